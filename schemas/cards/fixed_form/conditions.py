"""How conditions and events are spelled."""

from typing import Any

from engine.script.phrases import conditions as it
from engine.script.phrases.amounts import HowMany, VidaOf
from engine.script.phrases.events import When
from engine.script.phrases.filters import HasStatus, IsNot
from engine.script.phrases.past import ThisTurn, Was
from schemas.cards.fixed_form.forms import Parts, custom, form, many, refuse, same, values

values(
    "phase",
    {
        "inicio": "Inicio del Turno",
        "nucleo_1": "Núcleo 1",
        "agresion": "Fase de agresión",
        "nucleo_2": "Núcleo 2",
        "final": "Fin del Turno",
    },
)
values("the_phase", {"agresion": "la Fase de agresión"})
same("the_phase", "el {it:phase}")

form("simple_condition", it.Controls, "controlas {count:n} o más {cards:clases}", who="you")
form("simple_condition", it.Controls, "{who} controla {count:n} o más {cards:clases}")
custom(
    "simple_condition",
    "controlas {count:n} {cards:clase}",
    lambda count, cards: it.Controls("you", 1, cards) if count == 1 else refuse(),
)
custom(
    "simple_condition",
    "no controlas {cards:clases}",
    lambda cards: it.Not(it.Controls("you", 1, cards)),
    lambda value: _none_of(value, "you"),
)
custom(
    "simple_condition",
    "tu oponente no controla {cards:clases}",
    lambda cards: it.Not(it.Controls("opponent", 1, cards)),
    lambda value: _none_of(value, "opponent"),
)
custom(
    "simple_condition",
    "tienes {right:n} {comparison:or_so} de VIDA",
    lambda right, comparison: it.Compares(VidaOf("you"), comparison, right),
    lambda value: _of_own_vida(value),
)
custom(
    "simple_condition",
    "hay {right:n} {comparison:or_so} {cards:clases}",
    lambda right, comparison, cards: it.Compares(HowMany(cards), comparison, right),
    lambda value: _of_how_many(value),
)
form("simple_condition", it.Compares, "{left:amount} es {right:count}", comparison="=")
form("simple_condition", it.Compares, "{left:amount} es {right:count} {comparison:or_so}")
form("simple_condition", it.Compares, "{left:amount} es {comparison:compared} {right:amount}")
form("simple_condition", it.CardIs, "{cards:pointed} ha agredido este turno", filter=HasStatus("attacked"))
form("simple_condition", it.CardIs, "{cards:pointed} no ha agredido este turno", filter=IsNot(HasStatus("attacked")))
for _words, _filter in {
    "ha muerto este turno": ThisTurn("died"),
    "ha matado este turno": ThisTurn("killed"),
    "estaba unida/unido/unidas/unidos": Was("joined"),
    "era un Cadáver": Was("cadaver"),
}.items():
    form("simple_condition", it.CardIs, f"{{cards:pointed}} {_words}", filter=_filter)
for _verb, _category in (("está", "state"), ("es|está", "being")):
    form("simple_condition", it.CardIs, f"{{cards:pointed}} {_verb} {{filter:{_category}}}")
    custom(
        "simple_condition",
        f"{{cards:pointed}} no {_verb} {{filter:{_category}}}",
        lambda cards, filter: it.CardIs(cards, IsNot(filter)),
        lambda value: _is_not(value),
    )
custom(
    "state",
    "{quality}",
    lambda quality: quality,
    lambda value: {"quality": value} if type(value).__name__ in ("HasStatus", "InArea") else None,
)
form("simple_condition", it.DiedByAgresion, "murió por agresión")
form("simple_condition", it.IsTurnOf, "es tu turno", who="you")
form("simple_condition", it.IsTurnOf, "es el turno de {who}")
form("simple_condition", it.IsPhase, "es {phase:the_phase}")
custom(
    "simple_condition",
    "no es {phase:the_phase}",
    lambda phase: it.Not(it.IsPhase(phase)),
    lambda value: {"phase": getattr(value.condition, "phase", None)} if isinstance(value, it.Not) else None,
)
values("side", {"cara": "cara", "cruz": "cruz"})
form("simple_condition", it.CameUp, "sale {side}")
for _ending, _is_of_another in (("s", False), ("", True)):
    form("simple_condition", it.WasDone, f"lo hace{_ending}", is_of_another=_is_of_another)
    form("simple_condition", it.WasDone, f"no lo hace{_ending}", done=False, is_of_another=_is_of_another)
    form(
        "simple_condition",
        it.WasDone,
        f"no puede{_ending}",
        done=False,
        is_about_being_able=True,
        is_of_another=_is_of_another,
    )
form("simple_condition", it.Not, "no es cierto que {condition:simple_condition}")
many("all_conditions", "simple_condition", "y", "y si", least=2)
many("any_conditions", "simple_condition", "o si", least=2)
same("condition", "{it:simple_condition}")
form("condition", it.AllOf, "{conditions:all_conditions}")
form("condition", it.AnyOf, "{conditions:any_conditions}")


def _none_of(value: Any, who: str) -> Parts | None:
    inner = value.condition if isinstance(value, it.Not) else None
    return {"cards": inner.cards} if isinstance(inner, it.Controls) and (inner.who, inner.count) == (who, 1) else None


def _of_own_vida(value: Any) -> Parts | None:
    is_one = isinstance(value, it.Compares) and isinstance(value.left, VidaOf) and value.left.who == "you"
    return {"right": value.right, "comparison": value.comparison} if is_one else None


def _of_how_many(value: Any) -> Parts | None:
    if isinstance(value, it.Compares) and isinstance(value.left, HowMany):
        return {"right": value.right, "comparison": value.comparison, "cards": value.left.cards}
    return None


def _is_not(value: Any) -> Parts | None:
    if isinstance(value, it.CardIs) and isinstance(value.filter, IsNot):
        return {"cards": value.cards, "filter": value.filter.filter}
    return None


# Events.

_BY_AGRESION = "<by_agresion= de agresión>"
values("ability_of", {"any": "una habilidad", "you": "una habilidad tuya", "opponent": "una habilidad enemiga"})
_BY_ABILITY = "por {by_ability:ability_of}"
for _what, _words in {
    "attacks": "agrede <a {other:matching}>",
    "attacked": "es agredida/agredido/agredidas/agredidos <por {other:matching}>",
    "bajada": "es bajada/bajado/bajadas/bajados",
    "played": "es jugada/jugado/jugadas/jugados",
    "placed": "es colocada/colocado/colocadas/colocados",
    "joined": "es unida/unido/unidas/unidos <a {other:matching}>",
    "enters": "entra al Tablero",
    "switches": "cambia de Área",
    "dies": "muere <by_agresion= por agresión> <de {other:matching}>",
    "buried": "es sepultada/sepultado/sepultadas/sepultados <from_tablero= desde el Tablero>",
    "discarded": "es descartada/descartado/descartadas/descartados",
    "leaves": "deja el Tablero",
    "revives": "revive",
    "infected": "es infectada/infectado/infectadas/infectados",
    "ability": "activa una habilidad",
    "damaged": f"recibe <{{at_least:n}} o más de> daño {_BY_AGRESION} <de {{other:matching}}>",
    "deals": f"inflige daño {_BY_AGRESION} <a {{other:matching}}>",
}.items():
    form("event", When, f"{{cards:matching}} {_words}", what=_what)
_BURIED = "es sepultada/sepultado/sepultadas/sepultados"
_DAMAGED = "recibe/reciben/recibes <{at_least:n} o más de> daño"
for _what, _words in {
    "placed": "es colocada/colocado/colocadas/colocados",
    "dies": "muere",
    "buried": f"{_BURIED} <from_tablero= desde el Tablero>",
    "discarded": "es descartada/descartado/descartadas/descartados",
    "damaged": _DAMAGED,
    "chosen": "es elegida/elegido/elegidas/elegidos",
}.items():
    form("event", When, f"{{cards:matching}} {_words} {_BY_ABILITY}", what=_what)
form("event", When, f"{{cards:matching}} {_BURIED} desde el Mazo <{_BY_ABILITY}>", what="buried", from_mazo=True)
form("event", When, f"{{who}} {_DAMAGED} {_BY_ABILITY}", what="damaged", is_of_player=True)
form("event", When, "{cards:matching} agrede a {victim:whom}", what="attacks")
form("event", When, f"{{cards:matching}} inflige daño {_BY_AGRESION} a {{victim:whom}}", what="deals")
for _what, _words in {
    "attacks": "agrede/agreden/agredes <con {cards:matching}>",
    "bajada": "baja/bajan/bajas {cards:matching}",
    "played": "juega/juegan/juegas {cards:matching}",
    "milagro": "activa/activan/activas un Milagro",
    "ability": "activa/activan/activas una habilidad",
    "discarded": "descarta/descartan/descartas {cards:matching}",
    "draws": "roba/roban/robas una carta",
    "generates": "genera/generan/generas Recursos",
    "gains_vida": "gana/ganan/ganas VIDA",
    "loses_vida": "pierde/pierden/pierdes VIDA",
    "inicio": "empieza/empiezan/empiezas un turno",
    "nucleo_1": "llega/llegan/llegas al Núcleo 1",
    "agresion": "llega/llegan/llegas a la Fase de agresión",
    "nucleo_2": "llega/llegan/llegas al Núcleo 2",
    "final": "termina/terminan/terminas un turno",
}.items():
    form("event", When, f"{{who}} {_words}", what=_what)
form("event", When, "{who} es/son/eres agredido <por {other:matching}>", what="attacked", is_of_player=True)
form(
    "event",
    When,
    f"{{who}} recibe/reciben/recibes <{{at_least:n}} o más de> daño {_BY_AGRESION} <de {{other:matching}}>",
    what="damaged",
    is_of_player=True,
)
many("events", "event", "o cuando")

form("would", When, "morir <by_agresion= por agresión> <de {other:matching}>", what="dies")
form("would", When, "ser sepultada/sepultado/sepultadas/sepultados", what="buried")
form("would", When, f"recibir daño {_BY_AGRESION} <de {{other:matching}}>", what="damaged")
for _what, _words in {
    "dies": "morir",
    "buried": "ser sepultada/sepultado/sepultadas/sepultados",
    "damaged": "recibir daño",
}.items():
    form("would", When, f"{_words} {_BY_ABILITY}", what=_what)
form("would", When, "robar una carta", what="draws")
form("would", When, "ganar VIDA", what="gains_vida")
many("woulds", "would", "o a")
