"""How a whole ability is spelled, and what goes without saying in one (12.14)."""

from dataclasses import replace
from itertools import takewhile
from typing import Any, Final

from engine.model.abilities import Ability, Condition, Effect, Options, Origin
from engine.model.nodes import walk, within
from engine.model.terms import Kind
from engine.script.effects.flow import ByHand, If, May, without_leading_may
from engine.script.effects.granting import Grant, Instead
from engine.script.effects.moving import Join, PlaceCards
from engine.script.effects.players import Generate, LoseRecursos, Pay, StealRecursos
from engine.script.effects.standing import TakeCounters
from engine.script.phrases.conditions import WasDone
from engine.script.phrases.events import OPENS_A_WINDOW, Answers, When
from engine.script.phrases.filters import Whose
from engine.script.phrases.selectors import Cards
from engine.script.restrictions import is_of_its_own_play
from schemas.cards.fixed_form.checks import is_continuous, is_playable
from schemas.cards.fixed_form.forms import NonsenseError, Parts, custom, many, same, values
from schemas.cards.fixed_form.sense import could_be_anothers

_ORIGINS: Final = {"entidad": "Entidad", "cadaver": "Cadáver", "unida": "Unida", "mano": "Mano"}
values("origin", _ORIGINS | {"sepultura": "Sepultura", "intangible": "Intangible"})
values("clave", {"basico": "BÁSICO", "pasivo": "PASIVO", "respuesta": "RESPUESTA", "sepultar": "SEPULTAR"})
values("clave", {"inmediato": "INMEDIATO"})
values(
    "ignicion",
    {each: f"AL {each.upper()}" for each in ("bajar", "colocarse", "sepultarse", "revivir", "morir", "agredir")},
)
many("igniciones", "ignicion", "/")
custom(
    "heading",
    "IGN {events:igniciones}",
    lambda events: {"header": "ignicion", "events": events},
    lambda it: {"events": it["events"]} if it["header"] == "ignicion" else None,
)
for _ign in ("", "IGNICIÓN", "IGN ."):
    custom("heading", f"{_ign} {{events:igniciones}}", lambda events: {"header": "ignicion", "events": events})
custom("heading", "<{origin} /> {header:clave}", dict, lambda it: {"origin": it["origin"], "header": it["header"]})
same("header", "{it:heading} :")
same("header", "( {it:heading} ) ~:", is_written=False)

custom("cost", "{amount:n} ~de {what:recurso}", Pay)
same("cost", "{it:scaled}")
many("cost_list", "cost", "y", ",")
many("cost_options", "cost_list", "o", least=2)
custom(
    "costs",
    "{branches:cost_options}",
    lambda branches: (Options(branches),),
    lambda it: {"branches": it[0].branches} if isinstance(it[0], Options) else None,
)
same("costs", "~puedes {it:cost_list}")


def _of_lead(parts: Parts) -> Parts:
    return {"when": parts["when"], "condition": parts["condition"]}


custom("lead", "cuando {when:events} <, si {condition}> :", dict, _of_lead)
custom("lead", "si {condition} :", dict, _of_lead)
custom("lead", "cada vez que {when:events} :", dict)
for _when in ("cuando", "cada vez que"):
    custom("lead", f"{_when} {{when:events}} ,", lambda when: {"when": when, "runs_on": True})


def _frame(header: Parts | None = None, lead: Parts | None = None, **said: Any) -> Parts:
    return (header or {}) | (lead or {}) | said


def _of_frame(it: Parts) -> Parts:
    said = {name: it[name] for name in ("phase", "is_shared", "once_a_turn", "costs", "limit")}
    return said | {
        "header": it if it["header"] != "played" else None,
        "lead": it if it["when"] or it["condition"] else None,
    }


# What comes before an ability's effects.
custom(
    "frame",
    "<{header}> <[ {phase} ] ~:> <is_shared= cualquier jugador puede activarla .> "
    "<once_a_turn= una vez por turno ,> <{lead}> <{costs} ;>".replace(" ~:>", ">"),
    _frame,
    _of_frame,
)
values("limit", {"asalto": "por Asalto", "name_turn": "por turno y nombre", "name_asalto": "por Asalto y nombre"})
custom(
    "frame",
    "<{header}> <[ {phase} ]> <is_shared= cualquier jugador puede activarla .> una vez {limit} , <{lead}> <{costs} ;>",
    _frame,
    lambda it: _of_frame(it) | {"once_a_turn": None},
)
custom("frame", "{header} [ {phase} ] : <{lead}> <{costs} ;>", _frame)


def _said(frame: Parts, **said: Any) -> Parts:
    if frame.get("runs_on") and could_be_anothers(frame["when"], said["effects"]):
        raise NonsenseError
    return frame | said


custom(
    "said",
    "para jugar esta carta : {price:cost_list}",
    dict,
    lambda it: {"price": it["costs"]} if it["header"] == "played" and not it["effects"] else None,
)
many("keywords", "keyword", "/", "y", ",")
custom("said", "{keywords}", dict, lambda it: {"keywords": it["keywords"]})
custom(
    "said",
    "máximo {most_copies:n} copia/copias",
    dict,
    lambda it: None if it["effects"] else {"most_copies": it["most_copies"]},
)
custom(
    "said",
    "{frame} {effects:text} <. máximo {most_copies:n} copia/copias>",
    _said,
    lambda it: {"frame": it, "effects": it["effects"], "most_copies": it["most_copies"] or None},
)
custom(
    "said",
    "{frame} si quieres , a mano",
    lambda frame: frame | {"effects": (ByHand(),), "optional": True},
    lambda it: {"frame": it} if isinstance(it["effects"][0], May) and within(it["effects"][0], ByHand) else None,
)
many("saids", "said", ". otra habilidad :", least=2)


def _gained(said: Parts) -> Ability:
    ability = ability_from(said, "entidad")
    if (
        ability.level != "automatic"
        or ability.header in ("keyword", "inmediato")
        or ability.is_offered
        or ability.limit
        or ability.is_price
        or not is_playable(ability, "entidad")
    ):
        raise NonsenseError
    return ability


custom("gained", "{said}", _gained, lambda it: {"said": parts_of(it)})


def parts_of(ability: Ability) -> Parts:
    """Takes an ability apart into the values that its spelling is written from."""
    answers = [each for each in ability.conditions if isinstance(each, Answers)]
    conditions = [each for each in ability.conditions if each not in answers]
    effects = ability.effects
    if ability.optional and not ability.costs:
        effects = (May(effects[:1]), *effects[1:])
    return {
        **{name: getattr(ability, name) for name in ("header", "origin", "events", "keywords", "most_copies", "costs")},
        **{name: getattr(ability, name) for name in ("is_shared", "once_a_turn", "limit")},
        "phase": ability.phase or (ability.event if ability.header == "pasivo" else None),
        "when": answers[0].when if answers else ability.when,
        "condition": conditions[0] if conditions else None,
        "effects": effects,
    }


def _header_by_default(said: Parts, kind: Kind, lasts: bool) -> str:
    if kind == "milagro":
        return "respuesta" if said.get("when") else "pasivo" if _is_of_its_own_play(said["effects"]) else "played"
    if said.get("when") or lasts or (said.get("phase") in ("inicio", "final")):
        return "pasivo"
    return "played" if kind == "maldicion" else "basico"


def _is_of_its_own_play(effects: tuple[Effect, ...]) -> bool:
    grants = [each for each in within(effects, Grant) if each.cards]
    return any(is_of_its_own_play(change) for grant in grants for change in grant.changes)


def _origin(said: Parts, header: str, kind: Kind) -> Origin | None:
    """Where the card must be for the ability to work, as said or by default (12.14). None is anywhere."""
    origin: Origin | None = said.get("origin")
    tree = tuple(said.get(name, ()) for name in ("effects", "costs", "when", "condition"))
    if header == "inmediato":
        return "mano"
    if header == "ignicion" or _is_of_its_own_play(said["effects"]):
        return None
    if origin == "intangible" and kind == "intangible":
        arrives = any(isinstance(each, PlaceCards | Join) and each.cards.which == "this" for each in walk(tree))
        return "intangible" if arrives else "entidad"
    when = said.get("when", ())
    if origin or (header == "pasivo" and when and all(each.cards and each.cards.which == "this" for each in when)):
        return origin
    if kind == "milagro" or header == "played":
        return "intangible"
    speaks_of_host = said.get("speaks_of_host") or any(each.which == "host" for each in within(tree, Cards))
    return "unida" if kind == "maldicion" or (kind == "herramienta" and speaks_of_host) else "entidad"


def _can_be_answered(when: When) -> bool:
    """Whether the event opens a window for the text's player. One's own move opens only the opponent's."""
    if when.what == "chosen":
        return when.by_ability != "you"
    cards = when.cards
    is_own_card = cards and (cards.which == "this" or any(each.who == "you" for each in within(cards.filters, Whose)))
    return when.what == "attacked" or (when.what in OPENS_A_WINDOW and when.who != "you" and not is_own_card)


def _as_optional_replacement(effects: tuple[Effect, ...]) -> tuple[Effect, ...] | None:
    """A RESPUESTA to what "fuera a" happen, as an optional replacement (12.9). None for any other effects."""
    grant = effects[0]
    if len(effects) == 1 and isinstance(grant, Grant) and isinstance(grant.changes[0], Instead) and not grant.lasts:
        return (replace(grant, changes=(replace(grant.changes[0], optional=True),)),)
    return None


def _is_all_optional(effects: tuple[Effect, ...], is_free_trigger: bool) -> bool:
    """Whether a "puedes" before any effect is only the choice of announcing the ability (12.4)."""
    tests = [each for each in effects[1:] if isinstance(each, If) and isinstance(each.condition, WasDone)]
    has_other_way = any(each.otherwise or not each.condition.done for each in tests)  # type: ignore[attr-defined]
    return len(effects) == 1 or (is_free_trigger and not has_other_way)


def ability_from(said: Parts, kind: Kind) -> Ability:
    """Builds an ability from its parsed parts, filling in what goes without saying. It has no number or text."""
    if "price" in said:
        return Ability(0, "", "played", costs=said["price"], edition=2)
    if "effects" not in said:
        return Ability(0, "", "keyword", edition=2, **said)
    effects, costs, when = said["effects"], said.get("costs", ()), said.get("when", ())
    is_framed = bool(within(effects, ByHand))
    lasts = not costs and is_continuous(effects) and not any(each.lasts for each in within(effects, Grant))
    header = said.get("header") or _header_by_default(said, kind, lasts)
    if header == "respuesta" and not (when or costs) and (replacement := _as_optional_replacement(effects)):
        header, effects = "pasivo", replacement
    is_optional = bool(costs) or said.get("optional", False)
    if header == "respuesta" and when and not all(map(_can_be_answered, when)):
        header, is_optional = "pasivo", True
    origin, phase, events = _origin(said, header, kind), said.get("phase"), said.get("events", ())
    if header == "pasivo" and phase in ("inicio", "final") and not when:
        phase, events = None, (phase,)
    conditions: tuple[Condition, ...] = (said["condition"],) if "condition" in said else ()
    if when and header != "pasivo":
        conditions, when = (Answers(when), *conditions), ()
    is_trigger = bool(events or when)
    if _is_all_optional(effects, is_trigger and not costs) and (is_trigger or header != "pasivo"):
        effects, said_may = without_leading_may(effects)
        is_optional |= said_may
    if not costs and (is_trigger or header != "pasivo") and _is_all_optional(effects, is_free_trigger=True):
        # "Paga 2 FE y roba 1 carta" does nothing unless it is paid.
        # A cost would not remember which kind was lost.
        is_remembered = any(each.recurso == "lost" for each in within(effects, Generate))
        prices = (Pay, TakeCounters, LoseRecursos) if is_optional and not is_remembered else Pay
        costs = tuple(
            takewhile(lambda each: isinstance(each, prices) and type(each) is not StealRecursos, effects[:-1])
        )
        effects, is_optional = effects[len(costs) :], is_optional or bool(costs)
    return Ability(
        0,
        "",
        header,  # type: ignore[arg-type]
        origin=origin,
        phase=phase,
        events=events,
        when=when,
        conditions=conditions,
        level="framed" if is_framed else "automatic",
        costs=costs,
        effects=effects,
        optional=is_optional and is_trigger,
        once_a_turn=said.get("once_a_turn", False) and header != "basico",
        most_copies=said.get("most_copies", 0),
        is_shared=said.get("is_shared", False),
        limit=said.get("limit"),
        edition=2,
    )
