"""How effects are spelled, alone and together."""

from itertools import pairwise
from typing import Any

from engine.model.abilities import Effect, Options
from engine.model.nodes import within
from engine.script.effects import declaring, flow, mazo, moving, pairs, players, standing
from engine.script.effects.granting import Grant, Instead
from engine.script.lasting import Control
from engine.script.phrases.amounts import HowMany
from engine.script.phrases.events import When
from schemas.cards.fixed_form.cards import ONE
from schemas.cards.fixed_form.forms import NonsenseError, Parts, custom, form, many, refuse, same, values

values("own", {"you": "tu", "actor": "su"})
form("effect", players.Draw, "roba {count} carta/cartas")
form("effect", players.Vida, "gana {amount:count} de VIDA")
form("effect", players.Vida, "pierde {amount:count} de VIDA", is_loss=True)
form("effect", players.Hit, "recibe {amount:count} de daño", who="actor")
form("effect", players.Hit, "inflige {amount:count} de daño a {who:whom}")
form("effect", players.WinAsalto, "gana el Asalto")
form("effect", players.WinAsalto, "pierde el Asalto", is_loss=True)
same("some_recursos", "~de {it:recurso}")
values("some_recursos", {"named": "Recurso/Recursos a tu elección", "any": "Recurso/Recursos cualquiera/cualesquiera"})
values("some_recursos", {"lost": "Recurso/Recursos del tipo perdido"})
form(
    "effect",
    players.Convert,
    "convierte <up_to= hasta> {amount:count} {given:some_recursos} en {recurso:some_recursos}",
)
form("effect", players.Generate, "genera {amount:count} {recurso:some_recursos}")
form("effect", players.LoseRecursos, "pierde {amount:count} {recurso:some_recursos}")
form("effect", players.StealRecursos, "quita {amount:count} {recurso:some_recursos} al otro jugador")
form("effect", players.Pay, "paga {amount:count} ~de {what:recurso}")
form("effect", players.Pay, "paga {amount:count} de VIDA", what="vida")
# 12.2: a cost of Recursos with no kind is Incoloro.
custom("effect", "paga {amount:count} Recursos", lambda amount: players.Pay(amount, "incoloro"))

form("effect", standing.Damage, "inflige {amount:count} de daño a {cards}")
form("effect", standing.DivideDamage, "reparte {amount:count} de daño entre {cards}")
form("effect", standing.Heal, "cura {amount:count} de daño a {cards}")
form("effect", standing.Heal, "cura hasta {amount:count} de daño a {cards}", up_to=True)
form("effect", standing.Heal, "cura todo el daño a {cards}")
form("effect", standing.Kill, "mata {cards:object}")
form("effect", standing.Destroy, "destruye {cards:object}")
form("effect", standing.Revive, "revive {cards:object}")
form("effect", standing.Infect, "infecta {cards:object}")
form("effect", standing.Cure, "desinfecta {cards:object}")
custom("effect", "{cards} deja/dejan de estar infectada", standing.Cure)
form("effect", standing.Switch, "cambia de Área {cards:object}")
form("effect", standing.Switch, "mueve {cards:object} al {area}")
form("effect", standing.Redirect, "cambia el objetivo de la agresión a {cards}")
form("effect", standing.PutCounters, "pon {amount:count} contador/contadores <{kind:counter}> en {cards}")
form("effect", standing.TakeCounters, "quita {amount:count} contador/contadores <{kind:counter}> de {cards}")
form("effect", standing.TakeCounters, "quita todos los contadores <{kind:counter}> de {cards}")
form("effect", pairs.Fight, "enfrenta {cards:object} con {other:cards}")
form("effect", pairs.ExchangeControl, "intercambia el control de {cards} y de {other:cards}")
form("effect", standing.Pick, "elige {cards:object}")

form("effect", moving.Bury, "sepulta {cards:taken}")
form("effect", moving.Sacrifice, "sacrifica {cards:object}")
form("effect", moving.Discard, "descarta {cards:seen}")
form("effect", moving.GiveBack, "devuelve {cards:object} a la Mano")
form("effect", moving.TakeOut, "retira {cards:taken} del juego")
form(
    "effect",
    moving.PlaceCards,
    "coloca {cards:object} <as_cadaver= como Cadáver> <en el {area}> <bajo {for_whom:own} control>",
)
form("effect", moving.Join, "une {cards:object} a {host:cards} <as_recipiente= como Recipiente>")

form("effect", mazo.Search, "busca {cards:object} en {whose:own} Mazo Tangible")
values("end", {"top": "arriba", "bottom": "abajo"})
form("effect", mazo.Stow, "devuelve {cards:object} al Mazo Tangible {to:end} <ordered= en cualquier orden>")
custom("effect", "devuelve {cards:object} al Mazo Tangible", mazo.Stow)
form("effect", mazo.Stow, "baraja {cards:object} en el Mazo Tangible", to="shuffled")
form("effect", mazo.Shuffle, "baraja {whose:possessive} Mazo Tangible")
form("effect", mazo.Shuffle, "baraja el Mazo Tangible de {whose:who}")
form("effect", mazo.Look, "mira {cards:seen}")
form("effect", mazo.Reveal, "revela {cards:seen}")
form("effect", mazo.RevealUntil, "revela cartas de {mazo:zone} hasta revelar {cards:matching}")

values(
    "nameable", {"nombre": "una carta", "especie": "una especie", "bandera": "una bandera", "tipo": "un tipo de carta"}
)
form("effect", declaring.Name, "nombra {what:nameable}")
form("effect", declaring.TossCoin, "lanza una moneda")
form("effect", declaring.RollDie, "tira un dado <de {faces:n} caras>")
values("negated", {"agresion": "la agresión", "activation": "la activación", "play": "la jugada"})
form("effect", declaring.Negate, "niega {what:negated}")
form("effect", declaring.EndAgresiones, "termina la Fase de agresión")

form("effect", Grant, "gana el control de {cards} <{lasts}>", changes=(Control(),))
form("effect", Grant, "{cards} {changes} <{lasts}>")
form("effect", Grant, "{who} {changes:player_changes} <{lasts}>")

# Where a sentence speaks of somebody else, what you do says so.
form("yours", players.Draw, "robas {count} carta/cartas")
form("yours", players.Vida, "ganas {amount:count} de VIDA")
form("yours", players.Vida, "pierdes {amount:count} de VIDA", is_loss=True)
form("yours", players.Generate, "generas {amount:count} {recurso:some_recursos}")
form("yours", players.LoseRecursos, "pierdes {amount:count} {recurso:some_recursos}")
form("yours", players.WinAsalto, "ganas el Asalto")
form("yours", players.WinAsalto, "pierdes el Asalto", is_loss=True)
form("yours", moving.Discard, "descartas {cards:seen}")
form("yours", moving.Sacrifice, "sacrificas {cards:object}")
custom(
    "effect",
    "tú {yours}",
    lambda yours: flow.Act("you", (yours,)),
    lambda it: {"yours": it.effects[0]} if isinstance(it, flow.Act) and it.who == "you" else None,
)

# An effect with what its amounts come to.

same("scaled", "{it:effect}")
form("scaled", flow.Scaled, "{effect} , siendo X {amount}", how="x")
custom(
    "scaled",
    "{effect} por cada {clase}",
    lambda effect, clase: flow.Scaled(effect, HowMany(clase), "times"),
    lambda it: {"effect": it.effect, "clase": it.amount.cards} if _is_for_each(it) else None,
    lambda _: ONE,
)


def _is_for_each(value: Any) -> bool:
    return isinstance(value, flow.Scaled) and value.how == "times" and isinstance(value.amount, HowMany)


# Clauses. One that holds others runs to the end of its sentence.

same("clause", "{it:scaled}")
same("clause", "{it:holder}")
many("any_clauses", "clause", "y", ", luego", "y luego")
same("deed", "{it:scaled}")
same("deed", "{it:holder}")
many("any_deeds", "deed", "y")
same("price", "{it:scaled}")
many("prices", "price", "y")
_HOLDERS = (flow.If, flow.May, flow.Unless, flow.Act, flow.Later, Options)


def _is_anothers_choice(value: Any) -> bool:
    return isinstance(value, flow.Act) and [type(each) for each in value.effects] == [flow.May]


def _holds_others(effect: Effect) -> bool:
    if isinstance(effect, flow.Act):
        return effect.who != "you"
    return isinstance(effect, _HOLDERS) or any(isinstance(each, Instead) for each in getattr(effect, "changes", ()))


def _ending_in_any_holder(it: tuple[Effect, ...]) -> tuple[Effect, ...]:
    """Refuses a list of effects in which it is unclear who does one, and otherwise returns it.

    After "tu oponente roba 1 carta, luego…", nobody could tell who goes on.
    """
    if any(map(_holds_others, it[:-1])):
        raise NonsenseError
    # Nor whose VIDA it is, after a card has been the subject.
    plain = [getattr(each, "effect", each) for each in it]
    if any(isinstance(one, Grant) and one.cards and isinstance(other, players.Vida) for one, other in pairwise(plain)):
        raise NonsenseError
    return it


def _if_it_is_plain(it: tuple[Effect, ...]) -> Parts | None:
    try:
        return {"it": _ending_in_any_holder(it)}
    except NonsenseError:
        return None


for _category in ("clauses", "deeds"):
    custom(_category, f"{{it:any_{_category}}}", _ending_in_any_holder, _if_it_is_plain)
    # Whole sentences, for effects that would be unclear in one.
    custom(
        _category,
        "( {it:text} )",
        lambda it: refuse() if within(it, flow.ByHand) else it,
        lambda it: None if within(it, flow.ByHand) else {"it": it},
    )
form("holder", flow.If, "si {condition} , {then:clauses}")
custom(
    "holder",
    "{who} puede {effects:prices}",
    lambda who, effects: flow.Act(who, (flow.May(effects),)),
    lambda it: {"who": it.who, "effects": it.effects[0].effects} if _is_anothers_choice(it) else None,
)
form("holder", flow.May, "si quieres , {effects:clauses}")
custom("holder", "puedes {effects:clauses}", flow.May)
custom(
    "holder",
    "{who} {effects:deeds}",
    lambda who, effects: flow.Act(who, effects) if who != "you" else refuse(),
    lambda it: vars(it) if isinstance(it, flow.Act) else None,
)
form("holder", flow.Later, "al final del turno , {effects:clauses}", when=(When("final"),))
form("holder", flow.Later, "al inicio de tu próximo turno , {effects:clauses}", when=(When("inicio", who="you"),))
form("holder", flow.Later, "<this_turn= este turno ,> la próxima vez que {when:events} , {effects:clauses}")
form("holder", flow.Later, "este turno , cada vez que {when:events} , {effects:clauses}", this_turn=True, repeats=True)
custom(
    "holder",
    "{effect:scaled} a menos que {who} quiera/quieran/quieras {price:prices}",
    lambda effect, who, price: flow.Unless((effect,), who, price),
    lambda it: {"effect": it.effects[0], "who": it.who, "price": it.price} if isinstance(it, flow.Unless) else None,
)


def _replacement(would: Any, effects: Any, optional: bool, lasts: Any = None, **subject: Any) -> Grant:
    return Grant((Instead(would, effects, optional),), lasts=lasts, **subject)


def _of_replacement(value: Any) -> Parts | None:
    if not (isinstance(value, Grant) and isinstance(rule := value.changes[0], Instead)):
        return None
    said = {"would": rule.would, "effects": rule.effects, "optional": rule.optional, "lasts": value.lasts}
    return said | {"cards": value.cards, "who": value.who}


same("threatened", "{it:matching}")
same("threatened", "{it:named}")
for _subject in ("{cards:threatened}", "{who}"):
    custom(
        "holder",
        f"<{{lasts}} ,> si {_subject} fuera/fueran/fueras a {{would:woulds}} , en vez de eso "
        "<optional= , si quieres ,> {effects:clauses}",
        _replacement,
        _of_replacement,
    )

# Sentences, and a whole text.

many("options", "clauses", ". •", "•", least=2)
custom(
    "sentence",
    "{it:any_clauses}",
    _ending_in_any_holder,
    lambda it: None if isinstance(it[0], flow.Act) and isinstance(it[0].effects[0], Options) else {"it": it},
)
custom(
    "sentence",
    "si {condition} , {then:clauses} . si no , {otherwise:clauses}",
    lambda condition, then, otherwise: (flow.If(condition, then, otherwise),),
    lambda it: vars(it[0]) if isinstance(it[0], flow.If) else None,
)


def _options(branches: Any, who: Any = None, most: int = 1, only_if: Any = None) -> tuple[Effect, ...]:
    options = Options(branches, most, only_if)
    return (flow.Act(who, (options,)) if who else options,)


def _so_many_options(branches: Any, least: int, who: Any = None) -> tuple[Effect, ...]:
    if not 1 < least < len(branches):
        raise NonsenseError
    options = Options(branches, most=least, least=least)
    return (flow.Act(who, (options,)) if who else options,)


def _of_options(sentence: tuple[Effect, ...]) -> Parts | None:
    [effect] = sentence
    who, options = (effect.who, effect.effects[0]) if isinstance(effect, flow.Act) else (None, effect)
    if not isinstance(options, Options):
        return None
    if options.least > 1:
        return {"who": who, "branches": options.branches, "least": options.least}
    most = options.most if options.most > 1 else None
    return {"who": who, "branches": options.branches, "most": most, "only_if": options.only_if}


for _more in ("<, o hasta {most:n}>", ", o hasta {most:n} si {only_if:condition}"):
    custom("sentence", f"<{{who}}> elige 1 opción {_more} : • {{branches:options}}", _options, _of_options)
custom("sentence", "<{who}> elige {least:n} opciones : • {branches:options}", _so_many_options, _of_options)
custom("sentence", "a mano", lambda: (flow.ByHand(),), lambda it: {} if isinstance(it[0], flow.ByHand) else None)


def _text(sentences: tuple[tuple[Effect, ...], ...]) -> tuple[Effect, ...]:
    """A sentence after the last option might belong to it, or to them all."""
    if within(sentences[:-1], Options):
        raise NonsenseError
    return tuple(effect for sentence in sentences for effect in sentence)


many("sentences", "sentence", ".", ". luego ,", ". luego")
custom(
    "text",
    "{sentences}",
    _text,
    lambda effects: {"sentences": tuple((effect,) for effect in effects)},
)
