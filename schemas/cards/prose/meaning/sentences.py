"""From a row of clauses to effects: how far each "si", "puedes" and "o" reaches."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any, Final

from engine.model.abilities import Options
from engine.model.nodes import within
from engine.script.effects.flow import Act, If, Later, May, Scaled
from engine.script.effects.granting import Grant, Instead
from engine.script.effects.moving import PlaceCards
from engine.script.effects.on_cards import OnCards
from engine.script.effects.players import LoseRecursos, Pay
from engine.script.effects.standing import Damage, Pick, PutCounters, Switch, TakeCounters
from engine.script.phrases.conditions import CardIs, WasDone
from engine.script.phrases.filters import HasStatus
from engine.script.phrases.selectors import Cards
from schemas.cards.fixed_form.checks import is_a_price, is_continuous
from schemas.cards.prose.meaning.discourse import Discourse, Mention, Sought
from schemas.cards.prose.meaning.durations import has_no_duration, lasting, settle
from schemas.cards.prose.meaning.events import Event, Heard, heard, threatened
from schemas.cards.prose.meaning.parts import Clause, Noun, Opener, Step, Steps, Tail, call, playable, sensible
from schemas.cards.prose.meaning.subjects import chosen_by, doer_of, done_by
from schemas.cards.prose.meaning.tails import Row, apply_tail, chosen_first, conditioned, put_off, scale
from schemas.cards.prose.meaning.tidying import gives_of, inner, may_take_the_place_of, needs_of, uses_of_it

_OUTSIDE_A_MODAL: Final = ("if", "while", "unless")
_CONDITIONS: Final = ("if", "while", "unless", "unless_paid", "otherwise", "if_able")
_INSTEAD: Final = (Opener("instead"), Tail("instead"))


def split(steps: Steps, *joints: str) -> list[Steps]:
    parts: list[list[Step]] = [[]]
    for step in steps:
        if isinstance(step, str) and step in joints:
            parts.append([])
        else:
            parts[-1].append(step)
    return [tuple(each) for each in parts if each]


def _is_a(step: Step, *kinds: str) -> bool:
    return isinstance(step, Opener) and step.kind in kinds


def _is_infinitive(step: Step) -> bool:
    return isinstance(step, Clause) and step.form == {"inf"} and not step.modal


def _clause(d: Discourse, clause: Clause, joint: str, row: Row, doer: str = "") -> None:
    d.clause += 1
    d.actor = d.own = "you"
    who = "you"
    if clause.kind == "deed":
        sensible(doer or not clause.form <= {"inf", "ger"})
        who = doer if doer and clause.form <= {"inf", "ger"} else doer_of(d, clause, joint)
    chooser, own = chosen_by(clause.meaning), "you" if who == "you" else "actor"
    if clause.kind == "deed":
        d.subject = d.last_doer = who
    if who != "you" and chooser == "you":
        playable(who != "each")
        who, own = "you", who
    elif who == "you" and chooser == "they":
        who, own = "opponent", "actor"
    d.actor, d.own, d.x = who, own, None
    d.said["effect_before"], d.said["same_subject"] = d.last_effect, d.said.get("same_subject", False)
    effects = d.value(clause.meaning)
    effects = effects if isinstance(effects, list) else [effects]
    if d.implied_lasts:
        effects, d.implied_lasts = [lasting(d, each, d.implied_lasts) for each in effects], None
    row.last = len(row.effects)
    # Within "puede", its player is already the one who acts.
    is_within_anothers = doer not in ("", "you") and who == "you" and clause.kind == "deed"
    playable(doer in ("", "you", who) or is_within_anothers)
    row.effects += (
        effects if doer == who else [Act("you", (e,)) if is_within_anothers else done_by(who, e) for e in effects]
    )
    d.last_effect = effects[-1] if effects else d.last_effect
    if d.x is not None:
        scale(row, row.last, d.x, "x", is_of_earlier_cards=d.said.pop("x_is_earlier", False))


def _nested(d: Discourse, steps: Steps, joint: str = "opener", doer: str = "") -> list[Any]:
    """The effects of steps that may not happen at all."""
    had_cards, before = any(each.which == "it" for each in d.mentions), len(d.mentions)
    with d.where(depth=d.depth + 1):
        effects: list[Any] = []
        _run(d, steps, effects, joint, doer)
    if had_cards and any(each.pointer is None for each in d.mentions[:before]):
        # The script's "esa carta" would mean the earlier cards if these were not found.
        d.forget("it")
    return effects


def _modal_end(steps: Steps, at: int) -> int:
    """Where the infinitives end that depend on the "puedes" or "debe" at this step."""
    end = at + 1
    while end < len(steps):
        step, following = steps[end], [each for each in steps[end:] if not isinstance(each, str)][:1]
        is_within = isinstance(step, Tail) and step.kind not in (*_OUTSIDE_A_MODAL, "instead")
        if step == ":":
            return len(steps)
        if not (is_within or (step not in (".", ";") and following and _is_infinitive(following[0]))):
            break
        end += 1
    return end


def _leaves_a_search_open(steps: Steps) -> bool:
    """Whether "puedes buscar …" has yet to say where the cards go, so that what follows is part of it."""
    clauses = [each for each in steps if isinstance(each, Clause)]
    return len(clauses) == 1 and getattr(clauses[0].meaning.function, "is_a_search", False)


def _modal(d: Discourse, steps: Steps, joint: str, row: Row) -> None:
    first = steps[0]
    assert isinstance(first, Clause)
    d.actor = d.own = "you"
    who = doer_of(d, first, joint)
    steps = (first._replace(form=frozenset({"inf"}), modal="", subject=None), *steps[1:])
    row.last = len(row.effects)
    if first.modal == "must":
        effects: list[Any] = []
        _run(d, steps, effects, joint, who)
        row.effects += [done_by(who, each) for each in effects]
        return
    price, *purpose = split(steps, "para")
    with d.where(in_cost=d.in_cost or bool(purpose)):
        effects = _nested(d, price, joint, who)
    if all(isinstance(inner(each), Grant) and inner(each).who for each in effects) and effects:
        # "Puedes hacer otra Bajada" allows something, and asks nothing.
        row.effects += effects
        return
    row.effects.append(done_by(who, May(tuple(effects))))
    if purpose:
        playable(len(purpose) == 1)
        then = tuple(done_by(who, each) for each in _nested(d, purpose[0], "y", who))
        row.effects.append(If(WasDone(), then))
        d.said["price_first"] = row.last == 0 and d.depth == 0 and who == "you"


def branches_of(d: Discourse, parts: list[Steps], doer: str = "", is_whole: bool = False) -> Iterator[tuple[Any, ...]]:
    """The effects of each option, as if it were the only one."""
    chosen: list[Mention] = []
    for part in parts:
        kept = {name: getattr(d, name) for name in ("viewed", "is_viewing_over", "last_effect", "last_doer", "subject")}
        with d.where(mentions=[*d.mentions, *chosen], **kept):
            known = len(d.mentions)
            if is_whole and not doer:
                with d.where(depth=d.depth + 1):
                    yield tuple(effects_of(d, part))
            else:
                yield tuple(_nested(d, part, "o", doer))
            # A pronoun in a later option may mean the cards of this one, which no script can.
            chosen += [
                each._replace(pointer=None)
                for each in d.mentions[known:]
                if each.which == "it" and each.noun.which == "chosen" and each.where in ("living", "board")
            ]


def options_from(branches: tuple[tuple[Any, ...], ...]) -> Options:
    first, *others = branches
    if [type(each) for each in first] == [Pay] and len(others) == 1:
        # Choosing to pay is no way out for a player who cannot.
        branches = ((*first, If(WasDone(done=False), others[0])), others[0])
        playable(all(each.which != "chosen" for each in within(others[0], Cards)))
    return Options(branches)


def _is_a_threat(steps: Steps) -> bool:
    clauses = [each for each in steps if isinstance(each, Clause)]
    return (
        len(clauses) == 2
        and clauses[0].subject is None
        and (clauses[1].kind != "deed" or clauses[1].subject is not None)
    )


def _pay_or_else(d: Discourse, steps: Steps, row: Row, joint: str) -> None:
    """Adds "paga 1 Recurso o esta carta muere", whose second part has a subject of its own."""
    first = steps[0]
    sensible(isinstance(first, Clause) and first.kind == "deed" and d.subject in ("", "card", "you"))
    row.last = len(row.effects)
    row.effects.append(options_from(tuple(branches_of(d, split(steps, "o")))))
    d.forget("it")


def _either_or(d: Discourse, steps: Steps, row: Row, joint: str, doer: str) -> None:
    """Adds "A o B", where the subject of A is also that of B."""
    playable("y" not in steps)
    if _is_a_threat(steps):
        return _pay_or_else(d, steps, row, joint)
    first = next((each for each in steps if isinstance(each, Clause)), None)
    sensible(first and all(each.kind == "deed" for each in steps if isinstance(each, Clause)))
    assert first
    who = doer or doer_of(d, first, joint)
    parts = [as_infinitives(each, first.subject) for each in split(steps, "o", ",")]
    options = options_from(tuple(branches_of(d, parts, who))) if not d.in_cost else Options(tuple(branches_of(d, parts, who)))  # fmt: skip
    row.last = len(row.effects)
    row.effects.append(options if doer else done_by(who, options))
    d.forget("it")


def as_infinitives(steps: Steps, subject: Any = None) -> Steps:
    """The steps with their verbs as infinitives, for a player who is already known to do them."""
    deeds = [each for each in steps if isinstance(each, Clause) and each.kind == "deed"]
    playable(all(each.subject in (None, subject) and not each.modal for each in deeds))
    return tuple(each._replace(form=frozenset({"inf"}), subject=None) if each in deeds else each for each in steps)  # type: ignore[union-attr]


def _scope_end(steps: Steps, at: int) -> int:
    """Where the reach of the opener at this step ends: with its sentence, or at the next of "si A, …; si B, …"."""
    for end in range(at + 2, len(steps)):
        is_another = _is_a(steps[end], "if", "otherwise") and isinstance(steps[end - 1], str)
        if is_another and _is_a(steps[at], "if", "otherwise", "while"):
            playable(steps[end - 1] in (";", "pero") or _is_a(steps[end], "otherwise") or _is_exclusive(steps[end]))
            return end - 1
    return len(steps)


def _is_exclusive(opener: Step) -> bool:
    assert isinstance(opener, Opener)
    return getattr(opener.value.function, "__name__", "") in ("CameUp", "came_up", "rolled", "WasDone")


def _in_place_of(d: Discourse, condition: Any, effects: list[Any], earlier: list[Any]) -> None:
    """Makes the effects take the place of the last sentence's, on a condition."""
    start = d.said.get("sentence_before", 0)
    old = earlier[start:]
    picks = [each for each in old if isinstance(each, Pick)][:1] if isinstance(old[0] if old else None, Pick) else []
    old = old[len(picks) :]
    playable(len(old) == 1 and not isinstance(old[0], If | May | Sought))
    if not picks and uses_of_it((condition, *effects)):
        picks, old = chosen_first(old)
    playable(picks or not any(each.which == "chosen" for each in within(old[0], Cards)))
    # Declining would do neither, and a card that is placed "en su lugar" may only take another's space.
    playable(not within(tuple(effects), May) and (within(old[0], PlaceCards) or not within(tuple(effects), PlaceCards)))
    # What the new effect leaves unsaid, such as "por cada …" or its Mazo, may be as it was.
    playable(not within(old[0], Scaled) or within(tuple(effects), Scaled))
    zones = [
        {each.zone for each in within(one, Cards) if each.is_of_a_class or each.places}
        for one in (old[0], tuple(effects))
    ]
    playable(
        not zones[0]
        or zones[1] <= zones[0]
        or not any(
            each.nouns == ("carta",) and not each.places for each in within(tuple(effects), Cards) if each.is_of_a_class
        )
    )
    lasts = next((each.lasts for each in within(old[0], Grant) if each.lasts), None)
    effects = [lasting(d, each, lasts) for each in effects] if lasts else effects
    earlier[start:] = [*picks, If(condition, tuple(effects), tuple(old))]


def _forget_what_was_not_done(d: Discourse) -> None:
    """After "descarta una carta. Si no puedes,", "-la" is not that card, since there was none."""
    last = inner(d.last_effect)
    if isinstance(last, OnCards) and last.cards.which in ("chosen", "random"):
        d.mentions = [each for each in d.mentions if each.which != "it"]


def _if(d: Discourse, opener: Opener, body: Steps, row: Row) -> None:
    # "Mientras siga en posición de Entidad" is a duration.
    is_of_living = dict(opener.value.parts).get("filter") == call(HasStatus, status="living")
    sensible(opener.kind == "if" or d.is_static or not is_of_living)
    playable(opener.kind == "if" or d.is_static)
    d.clause += 1
    if any(each in _INSTEAD for each in body):
        # What it replaces has not happened.
        d.mentions = [
            each._replace(where=d.said.get("were", {}).get(each.which, each.where)) if each.which == "it" else each
            for each in d.mentions
        ]
    condition = d.value(opener.value)
    playable(condition)
    if isinstance(condition, WasDone) and not condition.done:
        _forget_what_was_not_done(d)
    effects = _nested(d, tuple(each for each in body if each not in _INSTEAD))
    if any(each in _INSTEAD for each in body):
        _in_place_of(d, condition, effects, row.effects)
    elif not effects:
        # "Si lo haces, baraja" after a search, and "no pasa nada".
        playable(not (isinstance(condition, WasDone) and not condition.done))
    else:
        playable(not (len(effects) == 1 and row.effects and may_take_the_place_of(row.effects[-1], effects[0])))
        # A condition that comes first cannot be about cards that are chosen after it.
        is_plain = uses_of_it(condition) or not d.is_static
        row.effects += [If(condition, tuple(effects))] if is_plain else conditioned(d, condition, effects)


def _with_an_otherwise(last: If, effects: tuple[Any, ...]) -> If:
    if last.otherwise:
        playable([type(each) for each in last.otherwise] == [If])
        effects = (_with_an_otherwise(last.otherwise[0], effects),)  # type: ignore[arg-type]
    return replace(last, otherwise=effects)


def _otherwise(d: Discourse, body: Steps, row: Row) -> None:
    last = row.effects[-1] if row.effects else None
    if isinstance(last, If):
        # After "si sale 1, …. Si sale 2, …", "si no" may be of both.
        playable(len(row.effects) < 2 or not isinstance(row.effects[-2], If))
        d.mentions = d.said.get("before_if", d.mentions).copy()
        row.effects[-1] = _with_an_otherwise(last, tuple(_nested(d, body)))
    else:
        playable(within(last, May))
        _forget_what_was_not_done(d)
        row.effects.append(If(WasDone(done=False), tuple(_nested(d, body))))


def _replacement(d: Discourse, opener: Opener, body: Steps, row: Row, optional: bool = False) -> None:
    subject, would = threatened(d, opener.value)
    says_so = any(each in _INSTEAD or (isinstance(each, Tail) and each.kind == "instead_of") for each in body)
    body = tuple(each for each in body if each not in _INSTEAD and getattr(each, "kind", "") != "instead_of")
    # A script replaces the event whatever comes of its effects.
    tests = [each.value for each in body if isinstance(each, Opener | Tail) and each.kind in _CONDITIONS]
    playable(all(each and getattr(each, "function", None) and each.function.__name__ == "_was_done" for each in tests))
    with d.where(is_static=False, is_replaced=False, events=would):
        effects = _nested(d, body) if not _has_costs(body) else _paid_first(d, body)
        moves_it = effects and isinstance(effects[0], OnCards) and effects[0].moves
        moves_it = moves_it and effects[0].cards.which == getattr(subject.get("cards"), "which", "").replace(
            "each", "that"
        )
        playable(effects and (says_so or d.is_replaced or moves_it))
    if isinstance(effects[0], May):
        optional, effects = True, [*effects[0].effects, *(e for each in effects[1:] for e in _if_done(each))]
    playable(not within(tuple(effects), If) and (optional or not _may_fail(effects[0])))
    row.effects.append(Grant((Instead(would, tuple(effects), optional),), **subject))


def _may_fail(effect: Any) -> bool:
    """Whether it is a price that a player may lack, without which nobody means the event to be replaced."""
    is_a_price = isinstance(effect, OnCards) and effect.cards.is_of_a_class and effect.cards.which != "top"
    return is_a_price or isinstance(effect, TakeCounters | Pay | LoseRecursos | Options)


def _if_done(effect: Any) -> tuple[Any, ...]:
    is_so = isinstance(effect, If) and isinstance(effect.condition, WasDone) and effect.condition.done
    playable(is_so and not effect.otherwise)
    return tuple(effect.then)


def _has_costs(steps: Steps) -> bool:
    return ";" in steps and not getattr(steps[0], "modal", "")


def _paid_first(d: Discourse, steps: Steps) -> list[Any]:
    """The effects of "coste; efecto" within a replacement, where paying is a choice."""
    at = steps.index(";")
    with d.where(in_cost=True):
        costs = _nested(d, steps[:at])
    playable(all(map(is_a_price, costs)))
    return [May((*costs, *_nested(d, steps[at + 1 :], ";")))]


def _listening(d: Discourse, opener: Opener, body: Steps, row: Row) -> None:
    """Adds "la próxima vez que …" or "este turno, cada vez que …"."""
    playable(not d.is_static)
    d.forget("that")
    when, condition, this_turn = heard(d, opener.value)
    this_turn = this_turn or d.said.get("this_turn", False)
    playable(condition is None and (this_turn or opener.kind == "next"))
    with d.where(events=when, viewed=None, last_effect=None):
        row.effects.append(Later(when, tuple(_nested(d, body)), this_turn, opener.kind == "when"))


def _with_a_duration(d: Discourse, opener: Opener, body: Steps, row: Row, doer: str) -> None:
    lasts = d.value(opener.value)
    is_listening = any(_is_a(each, "when", "next") for each in body[:1])
    playable(not is_listening or lasts.kind == "turn")
    effects: list[Any] = []
    d.said["this_turn"] = is_listening
    _run(d, body, effects, "lasts", doer)
    d.said["this_turn"] = False
    playable(is_listening or has_no_duration(tuple(effects)))
    row.effects += [lasting(d, each, lasts) for each in effects]


def _is_of_another_case(opener: Opener, row: Row) -> bool:
    """Whether a "si …" asks about a card that the one before it has just moved, and so is of when that one fails."""
    last = row.effects[-1] if row.effects else None
    if not isinstance(last, If) or not (within(last.condition, CardIs) or "viewed" in needs_of(last.condition)):
        return False
    has_changed_it = any(
        each.moves or isinstance(each, Switch) for each in within((last.then, last.otherwise), OnCards)
    )
    return has_changed_it and opener.value.function.__name__ in ("_card_is", "_guessed", "_holds_what_was_named")


def _opened(d: Discourse, opener: Opener, body: Steps, row: Row, doer: str) -> None:
    sensible(body)
    d.actor = d.own = "you"
    if opener.kind == "if_it_happens":
        # In a text that already has its event, "si" is a condition.
        sensible(not d.events or d.said.get("this_turn") or d.last_effect)
        # "Inflige 2 de daño a una Entidad. Si muere, …" is of that damage.
        sensible(
            not (
                isinstance(inner(d.last_effect), Damage)
                and opener.value == Heard((Event("dies", Noun("subject", is_plural=False)),))
            )
        )
        playable(False)
    if opener.kind == "counted":
        sensible(within(d.last_effect, PutCounters) or within((*d.said.get("costs", ()), d.last_effect), TakeCounters))
        opener = opener._replace(kind="if")
    start = len(row.effects)
    if opener.kind == "if" and _is_of_another_case(opener, row):
        _otherwise(d, (opener, *body), row)
    elif opener.kind in ("if", "while"):
        before = d.mentions.copy()
        _if(d, opener, body, row)
        d.said["before_if"] = before
    elif opener.kind == "otherwise":
        _otherwise(d, body, row)
    elif opener.kind == "lasts":
        _with_a_duration(d, opener, body, row, doer)
    elif opener.kind == "moment":
        moments = d.value(opener.value)
        with d.where(viewed=None, last_effect=None, is_static=False):
            row.effects += put_off(d, moments, _nested(d, body, "."))
    elif opener.kind == "each":
        amount = d.value(opener.value)
        _run(d, body, row.effects, ".", doer)
        playable(
            not any(uses_of_it(each) for each in row.effects[start:]) and not within(tuple(row.effects[start:]), May)
        )
        scale(row, start, amount, "times")
    elif opener.kind == "would":
        _replacement(d, opener, body, row)
    else:
        playable(opener.kind in ("when", "next"))
        _listening(d, opener, body, row)
    row.last = max(0, len(row.effects) - 1)


def _has_alternatives(steps: Steps) -> bool:
    """Whether an "o" joins these steps, and not only those that an opener or a "puedes" among them reaches."""
    for step in steps:
        if isinstance(step, Opener) or (isinstance(step, Clause) and step.modal):
            return False
        if step == "o":
            return True
    return False


def _run(d: Discourse, steps: Steps, effects: list[Any], joint: str, doer: str = "") -> None:
    """Adds to `effects` those of steps within one sentence. `doer` is the player of any infinitives."""
    row, at = Row(effects, len(effects), len(effects)), 0
    while at < len(steps):
        step, end = steps[at], at + 1
        if isinstance(step, str):
            sensible(step != ":" or (d.last_effect and type(d.last_effect).__name__ in ("Name", "TossCoin", "RollDie")))
            playable(step not in ("•", "o"))
            if step == "para":
                # "Paga 2 de Fe para sepultar una Maldición", where it is not the ability's cost.
                playable(len(effects) == row.last + 1 and _is_infinitive(steps[at + 1]))
                effects.append(If(WasDone(), tuple(_nested(d, steps[at + 1 :], "y", doer or "you"))))
                break
            joint = joint if at == 0 else "," if step in ("luego", "ademas", "pero", ":") else step
            row.first = row.first if step in ("y", ",") or steps[at - 1 : at + 1] == ("y", "ademas") else len(effects)
        elif isinstance(step, Opener):
            end = _scope_end(steps, at)
            _opened(d, step, steps[at + 1 : end], row, doer)
        elif isinstance(step, Tail):
            apply_tail(d, row, step)
        elif step.modal:
            end = _modal_end(steps, at)
            end = len(steps) if _leaves_a_search_open(steps[at:end]) else end
            _modal(d, steps[at:end], joint, row)
        elif _has_alternatives(part := split(steps[at:], ";", "luego")[0]):
            end = at + len(part)
            playable(row.first == len(effects))
            _either_or(d, part, row, joint, doer)
        else:
            _clause(d, step, joint, row, doer)
        at = end


def _options(d: Discourse, opener: Opener, steps: Steps) -> Any:
    """ "Elige una opción:" with all that follows it."""
    chooser, most, *condition = opener.value
    who, only_if = d.value(chooser), d.value(condition[0]) if condition else None
    if len(steps) > 2 and isinstance(last := steps[-1], Tail) and last.kind == "more_options":
        (only_if, most), steps = last.value, steps[:-1]
        only_if = d.value(only_if)
    by = next((joints for joints in (("•",), (";",), (".",)) if len(split(steps, *joints)) > 1), ("o", ","))
    parts = [_trimmed(each) for each in split(steps, *by)]
    parts = [each for each in parts if each]
    playable(len(parts) > 1 and (by != ("o", ",") or "o" in steps))
    # A last sentence may follow any option, and not be one, or be of the last.
    is_bulleted = by == ("•",) and not any(pair == (".", "luego") for pair in pairwise(parts[-1]))
    sensible(not ("o" in parts[0] or "," in parts[0]) if by == (".",) else "." not in parts[-1] or is_bulleted)
    sensible(by != (".",) or "luego" not in steps)
    is_by_infinitives = all(_is_infinitive(each[0]) for each in parts)
    doer = who if who != "you" or is_by_infinitives else ""
    branches = tuple(branches_of(d, [_addressed(each, who) if doer else each for each in parts], doer, is_whole=True))
    # Fewer than none stands for exactly so many.
    how_many = {"most": min(most, len(branches))} if most > 0 else {"most": -most, "least": -most}
    return done_by(who, replace(options_from(branches), **how_many, only_if=only_if))


def _addressed(steps: Steps, who: str) -> Steps:
    """An option of another player's, whose verbs in the third person are theirs."""

    def theirs(step: Step) -> Step:
        is_theirs = isinstance(step, Clause) and step.kind == "deed" and step.subject is None and not step.modal
        return step._replace(form=frozenset({"inf"})) if is_theirs and "3" in step.form else step  # type: ignore[union-attr]

    sensible(
        not any(
            isinstance(each, Clause) and dict(each.meaning.parts).get("cards") == Noun("subject", is_plural=False)
            for each in steps
        )
    )
    playable("." not in steps and all(not isinstance(each, Clause) or each.kind == "deed" for each in steps))
    steps = tuple(map(theirs, steps))
    sensible(all(each.form == {"inf"} or each.form <= {"2", "s2"} for each in steps if isinstance(each, Clause)))
    return steps


def _trimmed(steps: Steps) -> Steps:
    while steps and isinstance(steps[0], str):
        steps = steps[1:]
    while steps and isinstance(steps[-1], str):
        steps = steps[:-1]
    return steps


def _goes_inside(d: Discourse, last: Any, sentence: Steps, effects: list[Any]) -> bool:
    """Whether a sentence goes on with the "si …," or "puedes" before it."""
    held = last.then if isinstance(last, If) and not last.otherwise else last.effects if isinstance(last, May) else ()
    if not held or not effects or within(tuple(effects[:1]), WasDone):
        return False
    if needs_of(tuple(effects[:1])) & gives_of(held):
        return True
    is_first_choice = isinstance(last, May) and d.said.get("sentence_before") == 0 and d.said["sentences"] == 1
    is_after_a_result = isinstance(last, If) and needs_of(last.condition)
    is_open = not is_first_choice and not is_after_a_result and not isinstance(last, May)
    return sentence[0] in ("luego", "ademas") and is_open and d.either(True, False)


def _may_be_another_ability(d: Discourse, sentence: Steps, effects: list[Any]) -> bool:
    """Whether a later sentence of a trigger, such as "No puede agredir", may rather hold at all times."""
    grants = within(tuple(effects), Grant)
    is_plain = is_continuous(tuple(effects)) and not needs_of(tuple(effects)) and not within(tuple(effects), WasDone)
    is_of_the_event = any(each.cards and each.cards.which in ("that", "cause", "attacker", "target") for each in grants)
    is_apart = (
        is_plain and not is_of_the_event and not any(each.lasts for each in grants) and not isinstance(sentence[0], str)
    )
    return is_apart and d.header in ("pasivo", "") and not d.is_static and d.kind != "milagro"


def _with_replacements_whole(sentences: list[Steps]) -> list[Steps]:
    """The sentences, where one that begins "Si lo haces," after a replacement is part of it."""
    whole: list[Steps] = []
    for each in sentences:
        is_of_it = whole and any(_is_a(step, "would") for step in whole[-1]) and _is_a(each[0], "if")
        if is_of_it and each[0].value.function.__name__ == "_was_done":  # type: ignore[union-attr]
            whole[-1] = (*whole[-1], "luego", *each)
        else:
            whole.append(each)
    return whole


def effects_of(d: Discourse, steps: Steps, joint: str = ".") -> list[Any]:
    """The effects of whole sentences."""
    effects: list[Any] = []
    listing = next((at for at, each in enumerate(steps) if _is_a(each, "options")), len(steps))
    d.said["sentences"] = d.said["sentence_before"] = 0
    for sentence in _with_replacements_whole(split(steps[:listing], ".")):
        start, last = len(effects), effects[-1] if effects else None
        d.said["goes_on"] = sentence[0] in ("luego", "ademas")
        d.said["same_subject"] = False
        d.subject = d.subject if d.subject != "card" or joint != "." else ""
        playable(
            listing == len(steps) or not any(isinstance(each, Opener) for each in sentence) or steps[listing - 1] == "."
        )
        _run(d, sentence, effects, joint)
        if len(effects) > start and (not start or effects[start - 1] is last):
            playable(not start or not _may_be_another_ability(d, sentence, effects[start:]))
            # "Luego" may be after what was put off.
            playable(not (isinstance(last, Later) and d.said["goes_on"]))
            effects[start:] = settle(d, effects[start:])
            if _goes_inside(d, last, sentence, effects[start:]):
                name = "then" if isinstance(last, If) else "effects"
                effects[start - 1 :] = [replace(last, **{name: (*getattr(last, name), *effects[start:])})]  # type: ignore[type-var]
        d.said["sentence_before"], joint = min(start, max(0, len(effects) - 1)), "."
        d.said["sentences"] += 1
    # A sentence between "si sale cara" and "si sale cruz" may be of the first.
    results = [
        at for at, each in enumerate(effects) if isinstance(each, If) and needs_of(each.condition) & {"coin", "result"}
    ]
    playable(all(second == first + 1 for first, second in pairwise(results)))
    if listing < len(steps):
        opener = steps[listing]
        assert isinstance(opener, Opener)
        effects.append(_options(d, opener, steps[listing + 1 :]))
    return effects
