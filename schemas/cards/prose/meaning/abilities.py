"""From a header and a row of steps to a whole ability: which of them are its trigger, its condition and its cost."""

from functools import partial
from typing import Any, Final

from engine.model.abilities import Ability, Condition
from engine.model.nodes import encode, within
from engine.script.effects.flow import If, May
from engine.script.effects.granting import Grant, Instead
from engine.script.effects.moving import Bury, Join, PlaceCards
from engine.script.effects.on_cards import OnCards
from engine.script.effects.standing import Kill, Pick
from engine.script.lasting import Add
from engine.script.phrases.conditions import AllOf, AnyOf, CardIs, IsPhase, IsTurnOf
from engine.script.phrases.events import When
from engine.script.phrases.filters import IsA, IsIn, Whose
from engine.script.phrases.selectors import Cards
from engine.script.restrictions import Rule
from schemas.cards.fixed_form.abilities import ability_from
from schemas.cards.fixed_form.checks import IGNICIONES, is_a_price, is_continuous
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.events import heard
from schemas.cards.prose.meaning.nouns import owner_of
from schemas.cards.prose.meaning.parts import Clause, Opener, Steps, Tail, playable
from schemas.cards.prose.meaning.pronouns import holder_of, own_card
from schemas.cards.prose.meaning.sentences import effects_of, split
from schemas.cards.prose.meaning.tidying import needs_of, of_a_chosen_player, only_origin, tidied, uses_of_it

_AFTER_IGNICION: Final = {"morir": "dead", "sepultarse": "sepultura"}
_FROM_ORIGIN: Final = {"mano": "mano", "sepultura": "sepultura", "cadaver": "dead"}
_IGNICIONES: Final = {what: event for event, what in IGNICIONES.items()}
_PASSIVE: Final = ("pasivo", "")


def _add_condition(said: dict[str, Any], condition: Condition | None) -> None:
    if condition:
        parts = [each for one in (said.get("condition"), condition) if one for each in _conjuncts(one)]
        said["condition"] = AllOf(tuple(parts)) if len(parts) > 1 else condition


def _conjuncts(condition: Condition) -> tuple[Condition, ...]:
    return condition.conditions if isinstance(condition, AllOf) else (condition,)


def _is_trigger(said: dict[str, Any]) -> bool:
    return bool(said.get("events") or said.get("when") or said.get("phase") in ("inicio", "final"))


def _is_the_condition(d: Discourse, opener: Opener, rest: Steps) -> bool:
    """Whether a first "si …" is the ability's condition (10.3), rather than part of its effect."""
    sentences = split(rest, ".")
    has_other_way = any(isinstance(each, Opener | Tail) and each.kind in ("otherwise", "instead") for each in rest)
    if has_other_way or not sentences:
        return False
    is_whole = len(sentences) == 1 and not any(isinstance(each, Opener) and each.kind == "if" for each in rest[1:])
    has_cost = ";" in sentences[0] and not any(isinstance(each, Opener) and each.kind == "if" for each in sentences[0])
    has_cost = has_cost or "para" in sentences[0]
    leads_on = isinstance(rest[0], Opener) and rest[0].kind in ("when", "once", "limit", "options")
    is_passive = d.header in _PASSIVE and not _is_trigger(d.said) and d.kind != "milagro"
    if opener.mark == ":" and not (is_passive and len(sentences) > 1):
        return True
    return has_cost or leads_on or (is_whole and _is_trigger(d.said)) or (is_whole and d.header == "respuesta")


def _in_whose_turn(d: Discourse, who: str) -> None:
    said = d.said
    if said.get("phase") in ("inicio", "final") and d.header in _PASSIVE and not said.get("when"):
        if who != "you":
            said["when"] = (When(said.pop("phase"), who="any" if who == "each" else who),)  # type: ignore[arg-type]
            # After "al inicio del turno de tu oponente,", a verb may be that player's.
            d.subject = ("any" if who == "each" else who) if d.players else ""
            d.players.append("any" if who == "each" else who)
    elif who not in ("each", "any"):
        _add_condition(said, IsTurnOf(who))  # type: ignore[arg-type]


def _at_a_moment(d: Discourse, opener: Opener) -> None:
    """Makes "al inicio de tu turno," a trigger."""
    parts = dict(opener.value.parts)
    playable(not parts.get("is_next") and d.said.get("phase") in (None, parts["phase"]))
    who = d.value(parts.get("who")) or ("you" if d.said.get("phase") else d.either("you", "each"))
    if parts["phase"] in ("inicio", "final"):
        d.said["phase"] = parts["phase"]
        _in_whose_turn(d, who)
    else:
        d.said.pop("phase", None)
        d.said["when"] = (When(parts["phase"], who="any" if who == "each" else who),)  # type: ignore[arg-type]


def _suits_its_turn(d: Discourse, opener: Opener, steps: Steps, effects: tuple[Any, ...]) -> bool:
    """Whether "durante tu turno," is of all the text, and is a turn in which that could be used."""
    if d.is_static and is_continuous(effects):
        return "." not in steps
    is_own = opener.kind == "phase" or opener.value in ("you", "each")
    return is_own or _is_trigger(d.said) or d.header in ("respuesta", "inmediato")


def _lead(d: Discourse, steps: Steps) -> tuple[Steps, str]:
    """Takes the trigger, condition and limit from the start. It gives the other steps, and what joins them on."""
    said, joint = d.said, "."
    while steps and isinstance(opener := steps[0], Opener):
        may_listen = not said.get("when") and not said.get("events")
        if opener.kind == "once":
            said["once_a_turn"] = True
        elif opener.kind == "limit":
            said["limit"] = opener.value
        elif opener.kind == "turn_of":
            d.claims.append(partial(_suits_its_turn, d, opener, steps))
            if opener.value == "each":
                # "Cada turno, gana +1" may add up.
                d.claims.append(lambda effects: not (d.is_static and within(effects, Add)))
                # "Cada turno, pierde 1 de VIDA" is not for its player to activate.
                d.claims.append(
                    lambda effects: (
                        d.header or is_continuous(effects) or _is_trigger(d.said) or within(effects[:1], May)
                    )
                )
            _in_whose_turn(d, d.value(opener.value))
        elif opener.kind == "phase":
            playable(not said.get("phase"))
            d.claims.append(partial(_suits_its_turn, d, opener, steps))
            said["phase"], who = opener.value
            _in_whose_turn(d, d.value(who) or ("you" if said["phase"] in ("inicio", "final") else "each"))
        elif opener.kind == "moment" and may_listen and d.header in _PASSIVE and d.kind != "milagro":
            _at_a_moment(d, opener)
            joint = "opener"
        elif (
            opener.kind in ("when", "first", "if_it_happens")
            and may_listen
            and (d.header in (*_PASSIVE, "respuesta", "inmediato"))
        ):
            said["when"], condition, this_turn = heard(d, opener.value)
            playable(not this_turn)
            if opener.kind == "first":
                # One that could be declined or could fail would fire again at the second.
                said["once_a_turn"] = True
                d.claims.append(
                    lambda effects: (
                        not (
                            within(effects[:1], May)
                            or d.said.get("costs")
                            or d.said.get("condition")
                            or any(each.which == "chosen" for each in within(effects, Cards))
                        )
                    )
                )
                playable(d.header in _PASSIVE)
            _add_condition(said, condition)
            joint = "opener" if opener.mark == "," else joint
        elif opener.kind in ("if", "while") and _is_the_condition(d, opener, steps[1:]):
            d.clause += 1
            condition = d.value(opener.value)
            if isinstance(condition, IsTurnOf):
                _in_whose_turn(d, condition.who)
            else:
                _add_condition(said, condition)
            joint = "opener" if opener.mark == "," else joint
        else:
            break
        steps = steps[1:]
    return steps, joint


def _reads_as_a_cost(d: Discourse, cost: Any, rest: Steps) -> bool:
    """Whether what comes before a semicolon is paid for the rest, and is not just the first of two effects."""
    on_cards = within(cost, OnCards)
    if any(
        each.cards.which in ("that", "cause", "attacker", "target")
        or (each.cards.up_to and owner_of(each.cards) != "you")
        for each in on_cards
    ):
        return False
    of_anybody = [
        each for each in on_cards if each.selector.is_of_a_class and owner_of(each.selector) not in ("you", "actor")
    ]
    if not of_anybody:
        return True
    if (
        any(each.cards.which == "each" for each in of_anybody)
        or isinstance(rest[0], Opener)
        or _speaks_of_a_holder(rest)
    ):
        return False
    # 12.2 makes a cost's cards one's own, which suits "sepulta" and "mata". It may not suit "inflige" or "devuelve".
    return all(isinstance(each, Bury | Kill) or within(each.cards, Whose) for each in of_anybody) or d.either(
        True, False
    )


def _speaks_of_a_holder(part: Any) -> bool:
    return part is holder_of or (isinstance(part, tuple) and any(map(_speaks_of_a_holder, part)))


def _tried_as_costs(d: Discourse, steps: Steps, joint: str, rest: Steps) -> tuple[Any, ...] | None:
    saved = {name: getattr(d, name) for name in ("viewed", "is_viewing_over", "last_effect", "subject")}
    copies = {name: getattr(d, name).copy() for name in ("mentions", "players", "said", "claims", "searched")}
    with d.where(in_cost=True, is_static=False):
        costs = tidied(effects_of(d, steps, joint))
    is_offered = [type(each) for each in costs] == [May]
    costs = costs[0].effects if is_offered else costs  # type: ignore[attr-defined]
    # "Descarta una carta y elige una Entidad; mátala" chooses as it pays.
    picks = costs[-1:] if len(costs) > 1 and isinstance(costs[-1], Pick) else ()
    costs = costs[: len(costs) - len(picks)]
    if costs and all(is_a_price(each) and (is_offered or _reads_as_a_cost(d, each, rest)) for each in costs):
        d.said["picks"] = picks
        return costs
    for name, value in (saved | copies).items():
        setattr(d, name, value)
    return None


def _costs(d: Discourse, steps: Steps, joint: str) -> tuple[Steps, str]:
    """Takes the cost from the start, if there is one."""
    sentence = next(iter(split(steps, ".")), ())
    is_said = bool(sentence) and isinstance(sentence[0], Opener) and sentence[0].kind == "cost"
    # A Herramienta is also played by joining it, which a price of its Bajada would not cover.
    playable(not (is_said and sentence[0].value and d.kind not in ("entidad", "estructura")))  # type: ignore[union-attr]
    first = sentence[0] if sentence else None
    ends = (";", "para", ":") if isinstance(first, Clause) and first.kind == "deed" else ()
    end = next((at for at, each in enumerate(sentence) if isinstance(each, str) and each in ends), None)
    if is_said:
        # A cost that may be paid is not one that must.
        playable(not any(isinstance(each, Clause) and each.modal == "may" for each in sentence[1:2]))
        end = sentence.index(";") if ";" in sentence else len(sentence)
    if end is None or any(isinstance(each, Opener) for each in steps[is_said:end]):
        playable(not is_said)
        return steps, joint
    if (costs := _tried_as_costs(d, steps[is_said:end], joint, steps[end + 1 :] or steps)) is None:
        playable(not is_said)
        return steps, joint
    d.said["costs"] = costs
    rest = steps[end + 1 :]
    if steps[end : end + 1] == ("para",):
        # "Puedes pagar 1 para robar 1 carta" is "Paga 1; roba 1 carta".
        stop = rest.index(".") if "." in rest else len(rest)
        # A later "Luego, …" or "Si …," may hold whether or not that was paid.
        playable(not any(isinstance(each, Opener) or each == "luego" for each in rest[stop + 1 : stop + 2]))
        rest = (*map(_as_an_order, rest[:stop]), *rest[stop:])
    return rest, ";"


def _as_an_order(step: Any) -> Any:
    is_infinitive = isinstance(step, Clause) and step.form == {"inf"}
    return step._replace(form=frozenset({"imp"})) if is_infinitive else step


def _start(d: Discourse) -> None:
    """Notes where this card is as the text begins, and the card that an ignición attacks."""
    events = d.said.get("events", ())
    where: Any = _FROM_ORIGIN.get(d.origin or "", "") if len(events) != 1 else _AFTER_IGNICION.get(events[0], "")
    if where and where != "dead":
        d.mentions.append(own_card(d, "this")._replace(where=where))
    phases = d.said.get("phases", ())
    # Whatever is activated in one's own turn is so in either Núcleo.
    if phases and not (d.header in ("basico", "sepultar") and {*phases} == {"nucleo_1", "nucleo_2"}):
        playable(not {"inicio", "final"} & {*phases})
        d.said["condition"] = AnyOf(tuple(map(IsPhase, phases)))
    if events == ("agredir",):
        d.events = (When("attacks", Cards("this")),)


def _paying_tail_first(steps: Steps) -> Steps:
    """Moves "… pagando 2 de Fe" to the front, as a cost."""
    paid = [each for each in steps if isinstance(each, Tail) and each.kind == "paying"]
    if not paid:
        return steps
    lead = next(at for at, each in enumerate(steps) if not isinstance(each, Opener))
    playable(len(paid) == 1 and "." not in steps[: steps.index(paid[0])] and ";" not in steps)
    rest = tuple(each for each in steps[lead:] if each != paid[0])
    costs = tuple(
        each._replace(form=frozenset({"imp"})) if isinstance(each, Clause) else each for each in paid[0].value
    )
    conditions = tuple(Opener("if", each.value, ":") for each in rest if isinstance(each, Tail) and each.kind == "if")
    rest = tuple(each for each in rest if not (isinstance(each, Tail) and each.kind == "if"))
    return (*steps[:lead], *conditions, Opener("cost"), *costs, ";", *rest)


def _last_condition_first(d: Discourse, steps: Steps) -> Steps:
    """Makes the "si …" of "puedes colocar esta carta si …" the ability's condition."""
    last = steps[-1]
    is_simple = sum(isinstance(each, Clause) for each in steps) == 1 and isinstance(steps[0], Clause)
    if is_simple and isinstance(last, Tail) and last.kind == "if" and steps[0].modal == "may":  # type: ignore[union-attr]
        return (Opener("if", last.value, ":"), *steps[:-1])
    return steps


def _last_moment_first(d: Discourse, steps: Steps) -> Steps:
    """Makes the "al inicio de tu turno" of a PASIVO's one sentence its trigger."""
    last = steps[-1]
    is_simple = sum(isinstance(each, Clause) for each in steps) == 1 and not any(isinstance(e, Opener) for e in steps)
    is_free = d.header in _PASSIVE and not d.said.get("phase") and d.kind != "milagro"
    if is_simple and is_free and isinstance(last, Tail) and last.kind == "later":
        return (Opener("moment", last.value), *steps[:-1])
    return steps


def ability_of(d: Discourse, steps: Steps) -> Ability:
    said = d.said
    _start(d)
    said["has_more"] = "." in steps
    for tail in (each for each in steps if isinstance(each, Tail) and each.kind == "once"):
        # At the end of a later sentence, it may limit that one alone.
        before = steps[: steps.index(tail)]
        playable("." not in before or before[-1] == ".")
        said["once_a_turn"], steps = True, tuple(each for each in steps if each != tail)
        steps = steps[:-1] if steps[-1] == "." else steps
    steps, joint = _lead(d, _last_moment_first(d, _last_condition_first(d, _paying_tail_first(steps))))
    steps, joint = _costs(d, steps, joint)
    said = d.said
    is_played = (
        (d.kind == "milagro" and d.origin != "sepultura")
        or _is_trigger(said)
        or "costs" in said
        or said.get("once_a_turn")
        or said.get("limit")
    )
    d.is_static = d.header in _PASSIVE and not is_played
    effects = of_a_chosen_player(tidied((*said.get("picks", ()), *effects_of(d, steps, joint))))
    said = d.said
    playable(all(claim((*said.get("costs", ()), *effects)) for claim in d.claims))
    if not effects and said.get("costs") and d.header in _PASSIVE and d.kind not in ("milagro", "maldicion"):
        playable(not (said.get("condition") or _is_trigger(said)))
        return ability_from({"price": said["costs"]}, d.kind)
    if not effects:
        playable(said.get("most_copies") and not (said.get("costs") or said.get("condition") or _is_trigger(said)))
        return ability_from({"most_copies": said["most_copies"]}, d.kind)
    # With no header, "puedes unir esta carta a …" may only say what it can be joined to.
    first = effects[0].effects[0] if isinstance(effects[0], May) else effects[0]
    is_of_its_own_joining = (
        isinstance(first, Join) and first.cards.which == "this" and d.kind in ("herramienta", "maldicion")
    )
    playable(d.header or _is_trigger(said) or not is_of_its_own_joining)
    # "Cuando agreda, no recibe daño" is hardly meant for good.
    is_of_a_fight = any(each.what in ("attacks", "attacked") for each in d.events)
    endless = [
        each for each in within(effects, Grant) if not each.lasts and any(isinstance(one, Rule) for one in each.changes)
    ]
    playable(not (is_of_a_fight and endless))
    # With no header, "si no controlas Brujos, muere" is hardly something that its player activates.
    is_a_watch = isinstance(effects[0], If) and not (within(effects, May) or is_continuous(effects) or is_played)
    playable(d.header or not is_a_watch)
    # With no header, a first sentence that lasts is a PASIVO, whatever follows it.
    is_lasting = is_continuous(effects[:1]) and not any(each.lasts for each in within(effects[:1], Grant))
    playable(not (d.is_static and is_lasting) or is_continuous(effects))
    # "Coloca esta carta. Mientras esté en el Tablero, tus Brujos…" is a PASIVO too.
    places_itself = any(each.cards.which == "this" for each in within(effects, PlaceCards))
    playable(not (places_itself and any(each.lasts and each.lasts.cards for each in within(effects, Grant))))
    # What a Maldición does to its host may last only while it is joined.
    on_its_host = [
        each for each in within(effects, Grant) if each.cards and each.cards.which == "host" and not each.lasts
    ]
    playable(not (d.kind == "maldicion" and d.is_static and on_its_host) or is_continuous(effects))
    # A sentence after a replacement may be part of it.
    playable(not (d.is_static and within(effects, Instead)) or is_continuous(effects))
    # "Elige" with nothing to follow says less than the card does.
    playable(
        not isinstance(effects[-1], Pick)
        and (not within(effects, Pick) or uses_of_it(effects) or "picked" in needs_of(effects))
    )
    # Read as holding at all times, "todas las Entidades … esas" are a class again, and not those that were found.
    playable(not d.is_static or is_continuous(effects) or d.header == "")
    return ability_from(_as_said(d, effects), d.kind)


def _is_an_ignicion(when: When) -> bool:
    return when.what in _IGNICIONES and encode(when) == encode(When(when.what, Cards("this")))


def _as_said(d: Discourse, effects: tuple[Any, ...]) -> dict[str, Any]:
    names = ("header", "origin", "events", "phase", "when", "condition", "costs", "once_a_turn", "most_copies")
    said = {name: d.said[name] for name in (*names, "is_shared", "limit") if d.said.get(name)} | {"effects": effects}
    if source := d.said.get("source"):
        # "Coloca esta carta desde tu Mano" says where it works.
        is_buried = said.get("events") == ("sepultarse",) and source == "sepultura"
        playable(is_buried or (not said.get("events") and said.setdefault("origin", source) == source))
    is_of_its_own_event = said.get("events") or any(
        each.cards and each.cards.which == "this" for each in said.get("when", ())
    )
    # "Si esta carta está en tu Sepultura" is never so of a living card.
    tests = [
        each.filter for each in within((said.get("condition") or (), effects), CardIs) if each.cards.which == "this"
    ]
    is_away = any(isinstance(each, IsIn) or (isinstance(each, IsA) and "cadaver" in each.nouns) for each in tests)
    playable(not is_away or said.get("origin") or is_of_its_own_event)
    if (
        not said.get("origin")
        and not is_of_its_own_event
        and d.header != "inmediato"
        and (origin := only_origin(said.get("costs", ()), effects, d.kind))
    ):
        said["origin"] = origin
    own = [each.what for each in said.get("when", ()) if _is_an_ignicion(each)]
    if own and not d.header and len(own) == len(said["when"]) and not said.get("once_a_turn"):
        said |= {"header": "ignicion", "events": tuple(_IGNICIONES[each] for each in own), "when": ()}
    if d.header == "respuesta" and not said.get("when") and d.said.get("answers"):
        said["when"] = d.said["answers"]
    if d.header == "pasivo" and d.kind == "milagro" and d.origin != "sepultura":
        said.pop("origin", None)
    return said
