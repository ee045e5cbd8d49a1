"""Effects by hand, as lines with blanks."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final, Literal

from engine.model.cards import CardSpec
from replay_ui.presenting.live.asks import (
    RECURSO_OPTIONS,
    Ask,
    LineForm,
    Option,
    area_ask,
    ask,
    card_ask,
    option_ask,
    places_of,
)
from replay_ui.words.catalogue import words
from schemas.files.quotes import quoted
from schemas.words.phrases import Language

# What a page with no network does to the card on its own board.
Shows = Literal["", "leaves", "stands", "changes_side"]


class EffectForm(LineForm):
    """In `line`, `{cause}` is for the card whose effect it is."""

    label: str
    group: str
    # A pattern that finds it in normalised card text, only to offer it sooner.
    cues: str
    shows: Shows


@dataclass(frozen=True, slots=True)
class _Effect:
    """An effect's text with blanks. `asks` name what fills each."""

    text: str
    asks: str
    cues: str
    shows: Shows = ""
    # A table names hidden cards as they come up, and for a seat the server knows them.
    only: Literal["", "paper", "seat"] = ""


_GROUPS: Final[dict[str, dict[str, _Effect]]] = {
    "vida": {
        "damage": _Effect("Inflige {1} de daño a {0}", "standing number", "de dano(?! a (su|la|tu) (vida|oponente))"),
        "hit_opponent": _Effect("Inflige {0} de daño a tu oponente", "number", "dano.*(vida|oponente)|vida.*dano"),
        "heal": _Effect("Cura {1} de daño a {0}", "standing number", r"\bcura|quita.*dano"),
        "gain_vida": _Effect("Gana {0} de VIDA", "number", r"(gana|recupera)[^.;]*\bvida"),
        "lose_vida": _Effect("{0} {1} de VIDA", "loses number", r"pierde[^.;]*\bvida|recibes"),
    },
    "card": {
        "agresor": _Effect("{0} {1} de Poder Agresor{2}", "standing change duration", "poder agresor"),
        "defensor": _Effect("{0} {1} de Poder Defensor{2}", "standing change duration", "poder defensor"),
        "vitalidad": _Effect("{0} {1} de Vitalidad{2}", "standing change duration", "(de|su) vitalidad"),
        "set": _Effect("{0} tiene {2} de {1}{3}", "standing stat number duration", "es igual a|con [0-9]+ de poder"),
        "animate": _Effect(
            "{0} es también una Entidad y tiene {1} de Poder Agresor{2}",
            "standing number duration",
            "(como|convierten? en) (una )?entidad",
        ),
        "especie": _Effect("{0} es de especie {1}{2}", "standing especie duration", "(dicha|esa|su) especie"),
        "keyword": _Effect("{0} {1}{2}", "standing keyword duration", "penetrar|infeccion|no puede agredir"),
        "silence": _Effect("{0} pierde sus habilidades{1}", "standing duration", "pierde.*habilidades"),
        "infect": _Effect("Infecta {0}", "standing", r"\binfecta\b"),
        "cure": _Effect("{0} deja de estar infectada", "standing", "quita.*infeccion|deja de estar infec"),
        "add_counters": _Effect("Pon {1}{2} en {0}", "standing counters counter_kind", r"\bpon.*contador"),
        "remove_counters": _Effect("Quita {1}{2} de {0}", "standing counters counter_kind", "quita.*contador"),
    },
    "tablero": {
        "kill": _Effect("Mata a {0}", "standing", r"\bmata|destru|mueren"),
        "bury": _Effect("Sepulta {0}", "unburied", r"sepulta(?!rse|d|r:)|sacrific|destru|a la sepultura", "leaves"),
        "revive": _Effect("Revive {0}", "standing", "revive"),
        "place": _Effect("Coloca {0}{1}", "off_tablero placing", r"\bcoloca(r|l[ao]s?)?\b", "stands"),
        "join": _Effect("Une {0} a {1}{2}", "anywhere host role", r"\bun(e|ir)(l[aoe])?\b"),
        "switch": _Effect("Cambia de Área {0}", "standing", r"\b(cambia(la)?|mueve(las?)?|pasa)\b.*area"),
        "control": _Effect("Gana el control de {0}", "standing", "(el|tu) control", "changes_side"),
        "exile": _Effect("Retira {0} del juego", "anywhere", "retira|destierra", "leaves"),
    },
    "mano": {
        "draw": _Effect("{0} {1}", "draws cards", r"\brob(a|an|ar|as)\b"),
        "discard": _Effect("Sepulta {1}", "whose from_mano", "descart"),
        "give_back": _Effect("Devuelve {0} a la Mano", "in_view", "(devu?[eo]lv|regres|recuper).*mano", "leaves"),
        "reveal": _Effect("Revela {1}", "whose from_mano", "revela|muestra", only="paper"),
        "look_at_mano": _Effect("Mira la Mano de tu oponente", "", "(mira|revela|muestra).*mano"),
    },
    "mazo": {
        "search": _Effect("Busca {0} en tu Mazo Tangible", "sought", "busca"),
        "mill": _Effect("Sepulta {1}", "whose from_mazo", "tope|superior|primeras cartas|mira el mazo", only="paper"),
        "mill_unseen": _Effect("Sepulta {1} {0}", "of_mazo cards", "tope|superior", only="seat"),
        "put_back": _Effect(
            "Devuelve {0} al Mazo Tangible{1}",
            "anywhere end",
            "(devu?[eo]lv|regres|pon).* (a|al|en|del?) (tu |su |el )?mazo",
            "leaves",
        ),
        "shuffle_in": _Effect(
            "Baraja {0} en el Mazo Tangible", "anywhere", "(baraja|mezcl).* en (tu|su|el) mazo", "leaves"
        ),
        "put_back_unseen": _Effect(
            "{0} {1} al Mazo Tangible{2}", "returns unseen end", r"\bmano.* (a|al|en) (tu |su )?mazo", only="paper"
        ),
        "shuffle": _Effect("{0} Mazo Tangible", "shuffles", "baraja|mezcl"),
        "look_at_mazo": _Effect("Mira {1} {0}", "of_mazo cards", "mira.*mazo"),
    },
    "other": {
        "generate": _Effect("Genera {1} {0}", "recurso number", r"\bgenera\b"),
        "lose_recurso": _Effect("{0} {2} {1}", "loses recurso number", "pierde.*recurso|paga|robale"),
        "negate_agresion": _Effect("Niega la agresión", "", "niega.*agresion|agresion (se cancela|termina)"),
        "negate_activation": _Effect("Niega la activación", "", "niega(?!.*agresion)"),
    },
}
_STATS: Final = {"agresor": "Poder Agresor", "defensor": "Poder Defensor", "vitalidad": "Vitalidad"}
_COUNTER_KIND: Final = re.compile(
    r"\bcontador(?:es)? ([+-][0-9]/[+-][0-9]|de (?!est[ae]\b|l[ao]s?\b|una?\b|ell[ao]s?\b|[ts]us?\b)[^\W\d_]+)"
)


def _as_text(name: str) -> str:
    """The name in quotes, with no brace to be taken for a blank."""
    return quoted(name.replace("{", "").replace("}", ""))


def _cards_asks(language: Language) -> dict[str, Ask]:
    def among(*zones: str) -> Ask:
        return ask(language, "card", "card", **places_of(zones, is_own=False))

    return {
        "standing": card_ask(language, "card"),
        "host": card_ask(language, "host"),
        "sought": card_ask(language, "for.search", "tangible"),
        "unburied": among("standing", "mano"),
        "in_view": among("standing", "sepultura"),
        "anywhere": among("standing", "sepultura", "mano", "tangible"),
        "off_tablero": among("sepultura", "mano", "tangible"),
        "from_mano": ask(language, "pile", "card", zone="mano"),
        "from_mazo": ask(language, "pile", "top_first", zone="tangible"),
    }


def _asks(language: Language, counter_kinds: list[str], especies: list[str]) -> dict[str, Ask]:
    def options(key: str, *listed: Option) -> Ask:
        return option_ask(language, key, listed)

    def who(own: str, theirs: str) -> Ask:
        return ask(language, "player", "who", texts=(own, theirs))

    def how_many(one: str, several: str) -> Ask:
        return ask(language, "number", "how_many", unit=(one, several))

    source = card_ask(language, "source") | {"or_cause": True}
    return _cards_asks(language) | {
        "number": ask(language, "number", "number"),
        "cards": how_many("carta", "cartas"),
        "unseen": how_many("carta oculta", "cartas ocultas"),
        "counters": how_many("contador", "contadores"),
        "counter_kind": ask(language, "word", "counter_kind", before=" de ", known=counter_kinds),
        "stat": options("stat", *((f"ui.stat.{stat}", spelling) for stat, spelling in _STATS.items())),
        "especie": ask(language, "option", "which_especie", options=[(each, _as_text(each), []) for each in especies]),
        "change": ask(language, "change", "change", texts=("gana", "pierde")),
        "whose": ask(language, "player", "whose", texts=("", "")),
        "draws": who("Roba", "Tu oponente roba"),
        "loses": who("Pierde", "Tu oponente pierde"),
        "returns": who("Devuelve", "Tu oponente devuelve"),
        "shuffles": who("Baraja tu", "Tu oponente baraja su"),
        "of_mazo": ask(language, "player", "whose", texts=("de tu Mazo Tangible", "del Mazo Tangible de tu oponente")),
        "recurso": option_ask(language, "recurso", RECURSO_OPTIONS),
        "role": options("role", ("ui.joined", ""), ("ui.recipiente", " como Recipiente")),
        "placing": options(
            "area",
            ("ui.area.agresor", " en agresor"),
            ("ui.area.defensor", " en defensor"),
            ("option.as_cadaver", " como Cadáver en {0}", area_ask(language)),
        ),
        "end": options("end", ("option.top", " arriba"), ("option.bottom", " abajo")),
        "keyword": options(
            "keyword",
            ("option.gains_penetrar", "gana PENETRAR"),
            ("option.gains_infeccion", "gana INFECCIÓN"),
            ("option.loses_penetrar", "pierde PENETRAR"),
            ("option.loses_infeccion", "pierde INFECCIÓN"),
            ("ui.keyword.no_agresion", "no puede agredir"),
        ),
        "duration": options(
            "duration",
            ("option.for_the_turn", " hasta el fin del turno"),
            ("option.lasting", ""),
            ("option.until_next_turn", " hasta tu próximo turno"),
            ("option.while", " mientras {0} siga en juego", source),
        ),
    }


def effect_forms(language: Language, specs: Iterable[CardSpec], for_a_seat: bool = False) -> list[EffectForm]:
    """Every effect, in the order of their groups. `specs` are the cards whose kinds of counter are offered."""
    specs = list(specs)
    especies = sorted({spec.especie for spec in specs} - {""})
    texts = (ability.text.lower() for spec in specs for ability in spec.abilities)
    asks = _asks(language, sorted({kind for text in texts for kind in _COUNTER_KIND.findall(text)}), especies)
    return [
        {
            "label": words(f"effect.{name}").say(language),
            "group": words(f"effects.{group}").say(language),
            "line": f"aplica{{cause}}: {effect.text}",
            "asks": [asks[each] for each in effect.asks.split()],
            "cues": effect.cues,
            "shows": effect.shows,
        }
        for group, effects in _GROUPS.items()
        for name, effect in effects.items()
        if effect.only in ("", "seat" if for_a_seat else "paper") and (especies or name != "especie")
    ]
