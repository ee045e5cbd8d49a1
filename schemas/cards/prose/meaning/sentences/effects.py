"""From a row of steps to effects: what each "si", "puedes" and "o" makes of those that it reaches."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any, Final, Literal

from engine.model.abilities import Options
from engine.model.nodes import within
from engine.script.effects.declaring import Name, RollDie, TossCoin
from engine.script.effects.flow import If, Later, May
from engine.script.effects.granting import Grant, Instead
from engine.script.effects.standing import Damage, PutCounters, TakeCounters
from engine.script.phrases.conditions import WasDone
from engine.script.phrases.filters import HasStatus
from engine.script.scope import Who
from schemas.cards.fixed_form.checks import is_a_price
from schemas.cards.prose.meaning.discourse import Discourse, Mention
from schemas.cards.prose.meaning.parts import (
    ONE_UNSAID,
    Clause,
    Opener,
    Steps,
    Tail,
    UnplayableError,
    call,
    playable,
    sensible,
)
from schemas.cards.prose.meaning.phrases.durations import has_no_duration, lasting, settle
from schemas.cards.prose.meaning.phrases.events import Event, Heard, heard, threatened
from schemas.cards.prose.meaning.sentences.clauses import add_clause
from schemas.cards.prose.meaning.sentences.linking import (
    forget_what_was_not_done,
    goes_inside,
    if_done,
    in_place_of,
    is_of_another_case,
    may_be_another_ability,
    may_fail,
    moves_the_threatened,
    options_from,
    with_an_otherwise,
    with_more_inside,
)
from schemas.cards.prose.meaning.sentences.steps import (
    addressed_to,
    as_infinitives,
    asks_if_it_was_done,
    has_alternatives,
    has_costs,
    is_a_threat,
    is_infinitive,
    is_opener,
    leaves_a_search_open,
    modal_end,
    scope_end,
    split,
    trimmed,
    with_replacements_whole,
)
from schemas.cards.prose.meaning.sentences.subjects import doer_of, done_by
from schemas.cards.prose.meaning.sentences.tails import Row, apply_tail, conditioned, put_off, scale
from schemas.cards.prose.meaning.tidying import inner, may_take_the_place_of, needs_of, uses_of_it

# The player of any infinitives, if one is known.
_Doer = Who | Literal[""]
_CONDITIONS: Final = ("if", "while", "unless", "unless_paid", "otherwise", "if_able")
_INSTEAD: Final = (Opener("instead"), Tail("instead"))


def _nested(d: Discourse, steps: Steps, joint: str = "opener", doer: _Doer = "") -> list[Any]:
    """The effects of steps that may not happen at all."""
    had_cards, before = any(each.which == "it" for each in d.mentions), len(d.mentions)
    with d.where(depth=d.depth + 1):
        effects: list[Any] = []
        _run(d, steps, effects, joint, doer)
    if had_cards and any(each.pointer is None for each in d.mentions[:before]):
        # The script's "esa carta" would mean the earlier cards if these were not found.
        d.forget("it")
    return effects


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


def branches_of(
    d: Discourse, parts: list[Steps], doer: _Doer = "", is_whole: bool = False
) -> Iterator[tuple[Any, ...]]:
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


def _pay_or_else(d: Discourse, steps: Steps, row: Row) -> None:
    """Adds "paga 1 Recurso o esta carta muere", whose second part has a subject of its own."""
    first = steps[0]
    sensible(isinstance(first, Clause) and first.kind == "deed" and d.subject in ("", "card", "you"))
    row.last = len(row.effects)
    row.effects.append(options_from(tuple(branches_of(d, split(steps, "o")))))
    d.forget("it")


def _either_or(d: Discourse, steps: Steps, row: Row, joint: str, doer: _Doer) -> None:
    """Adds "A o B", where the subject of A is also that of B."""
    playable("y" not in steps)
    if is_a_threat(steps):
        _pay_or_else(d, steps, row)
        return
    first = next((each for each in steps if isinstance(each, Clause)), None)
    sensible(first and all(each.kind == "deed" for each in steps if isinstance(each, Clause)))
    assert first
    who = doer or doer_of(d, first, joint)
    parts = [as_infinitives(each, first.subject) for each in split(steps, "o", ",")]
    branches = tuple(branches_of(d, parts, who))
    options = Options(branches) if d.in_cost else options_from(branches)
    row.last = len(row.effects)
    row.effects.append(options if doer else done_by(who, options))
    d.forget("it")


def _if(d: Discourse, opener: Opener, body: Steps, row: Row) -> None:
    # "Mientras siga en posición de Entidad" is a duration.
    is_of_living = opener.value.part("filter") == call(HasStatus, status="living")
    sensible(opener.kind == "if" or d.is_static or not is_of_living)
    playable(opener.kind == "if" or d.is_static)
    d.clause += 1
    is_instead = any(each in _INSTEAD for each in body)
    if is_instead and (were := d.notes.were) is not None:
        # What it replaces has not happened.
        d.mentions = [each._replace(where=were) if each.which == "it" else each for each in d.mentions]
    condition = d.value(opener.value)
    playable(condition)
    if isinstance(condition, WasDone) and not condition.done:
        forget_what_was_not_done(d)
    effects = _nested(d, tuple(each for each in body if each not in _INSTEAD))
    if is_instead:
        in_place_of(d, condition, effects, row.effects)
    elif not effects:
        # "Si lo haces, baraja" after a search, and "no pasa nada".
        playable(not (isinstance(condition, WasDone) and not condition.done))
    else:
        playable(not (row.effects and may_take_the_place_of(row.effects[-1], effects[0])))
        # A condition that comes first cannot be about cards that are chosen after it.
        is_plain = uses_of_it(condition) or not d.is_static
        row.effects += [If(condition, tuple(effects))] if is_plain else conditioned(d, condition, effects)


def _otherwise(d: Discourse, body: Steps, row: Row) -> None:
    last = row.effects[-1] if row.effects else None
    if isinstance(last, If):
        # After "si sale 1, …. Si sale 2, …", "si no" may be of both.
        playable(len(row.effects) < 2 or not isinstance(row.effects[-2], If))
        d.mentions = (d.mentions if d.notes.before_if is None else d.notes.before_if).copy()
        row.effects[-1] = with_an_otherwise(last, tuple(_nested(d, body)))
    else:
        playable(within(last, May))
        forget_what_was_not_done(d)
        row.effects.append(If(WasDone(done=False), tuple(_nested(d, body))))


def _replacement(d: Discourse, opener: Opener, body: Steps, row: Row, optional: bool = False) -> None:
    subject, would = threatened(d, opener.value)
    says_so = any(each in _INSTEAD or (isinstance(each, Tail) and each.kind == "instead_of") for each in body)
    body = tuple(each for each in body if each not in _INSTEAD and getattr(each, "kind", "") != "instead_of")
    # A script replaces the event whatever comes of its effects.
    tests = [each for each in body if isinstance(each, Opener | Tail) and each.kind in _CONDITIONS]
    playable(all(map(asks_if_it_was_done, tests)))
    with d.where(is_static=False, is_replaced=False, events=would):
        effects = _nested(d, body) if not has_costs(body) else _paid_first(d, body)
        playable(effects and (says_so or d.is_replaced or moves_the_threatened(effects[0], subject.get("cards"))))
    if isinstance(effects[0], May):
        optional, effects = True, [*effects[0].effects, *(e for each in effects[1:] for e in if_done(each))]
    playable(not within(tuple(effects), If) and (optional or not may_fail(effects[0])))
    row.effects.append(Grant((Instead(would, tuple(effects), optional),), **subject))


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
    this_turn = this_turn or d.notes.this_turn
    playable(condition is None and (this_turn or opener.kind == "next"))
    with d.where(events=when, viewed=None, last_effect=None):
        row.effects.append(Later(when, tuple(_nested(d, body)), this_turn, opener.kind == "when"))


def _with_a_duration(d: Discourse, opener: Opener, body: Steps, row: Row, doer: _Doer) -> None:
    lasts = d.value(opener.value)
    is_listening = any(is_opener(each, "when", "next") for each in body[:1])
    playable(not is_listening or lasts.kind == "turn")
    effects: list[Any] = []
    d.notes.this_turn = is_listening
    _run(d, body, effects, "lasts", doer)
    d.notes.this_turn = False
    playable(is_listening or has_no_duration(tuple(effects)))
    row.effects += [lasting(d, each, lasts) for each in effects]


def _opened(d: Discourse, opener: Opener, body: Steps, row: Row, doer: _Doer) -> None:
    sensible(body)
    d.actor = d.own = "you"
    if opener.kind == "if_it_happens":
        # In a text that already has its event, "si" is a condition.
        sensible(not d.events or d.notes.this_turn or d.last_effect)
        # "Inflige 2 de daño a una Entidad. Si muere, …" is of that damage.
        asks_if_it_dies = opener.value == Heard((Event("dies", ONE_UNSAID),))
        sensible(not (asks_if_it_dies and isinstance(inner(d.last_effect), Damage)))
        raise UnplayableError
    if opener.kind == "counted":
        just_done = (*d.ability_parts.get("costs", ()), d.last_effect)
        sensible(within(d.last_effect, PutCounters) or within(just_done, TakeCounters))
        opener = opener._replace(kind="if")
    start = len(row.effects)
    if opener.kind == "if" and is_of_another_case(opener, row):
        _otherwise(d, (opener, *body), row)
    elif opener.kind in ("if", "while"):
        before = d.mentions.copy()
        _if(d, opener, body, row)
        d.notes.before_if = before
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
        repeated = tuple(row.effects[start:])
        playable(not uses_of_it(repeated) and not within(repeated, May))
        scale(row, start, amount, "times")
    elif opener.kind == "would":
        _replacement(d, opener, body, row)
    else:
        playable(opener.kind in ("when", "next"))
        _listening(d, opener, body, row)
    row.last = max(0, len(row.effects) - 1)


def _run(d: Discourse, steps: Steps, effects: list[Any], joint: str, doer: _Doer = "") -> None:
    """Adds to `effects` those of steps within one sentence. `doer` is the player of any infinitives."""
    row, at = Row(effects, len(effects), len(effects)), 0
    while at < len(steps):
        step, end = steps[at], at + 1
        if isinstance(step, str):
            sensible(step != ":" or isinstance(d.last_effect, Name | TossCoin | RollDie))
            playable(step not in ("•", "o"))
            if step == "para":
                # "Paga 2 de Fe para sepultar una Maldición", where it is not the ability's cost.
                playable(len(effects) == row.last + 1 and is_infinitive(steps[at + 1]))
                effects.append(If(WasDone(), tuple(_nested(d, steps[at + 1 :], "y", doer or "you"))))
                break
            joint = joint if at == 0 else "," if step in ("luego", "ademas", "pero", ":") else step
            row.first = row.first if step in ("y", ",") or steps[at - 1 : at + 1] == ("y", "ademas") else len(effects)
        elif isinstance(step, Opener):
            end = scope_end(steps, at)
            _opened(d, step, steps[at + 1 : end], row, doer)
        elif isinstance(step, Tail):
            apply_tail(d, row, step)
        elif step.modal:
            end = modal_end(steps, at)
            end = len(steps) if leaves_a_search_open(steps[at:end]) else end
            _modal(d, steps[at:end], joint, row)
        elif has_alternatives(part := split(steps[at:], ";", "luego")[0]):
            end = at + len(part)
            playable(row.first == len(effects))
            _either_or(d, part, row, joint, doer)
        else:
            add_clause(d, step, joint, row, doer)
        at = end


def _options(d: Discourse, opener: Opener, steps: Steps) -> Any:
    """ "Elige una opción:" with all that follows it."""
    chooser, most, *condition = opener.value
    who, only_if = d.value(chooser), d.value(condition[0]) if condition else None
    if len(steps) > 2 and isinstance(last := steps[-1], Tail) and last.kind == "more_options":
        (only_if, most), steps = last.value, steps[:-1]
        only_if = d.value(only_if)
    by = next((joints for joints in (("•",), (";",), (".",)) if len(split(steps, *joints)) > 1), ("o", ","))
    parts = [trimmed(each) for each in split(steps, *by)]
    parts = [each for each in parts if each]
    playable(len(parts) > 1 and (by != ("o", ",") or "o" in steps))
    # A last sentence may follow any option, and not be one, or be of the last.
    is_bulleted = by == ("•",) and not any(pair == (".", "luego") for pair in pairwise(parts[-1]))
    sensible(not ("o" in parts[0] or "," in parts[0]) if by == (".",) else "." not in parts[-1] or is_bulleted)
    sensible(by != (".",) or "luego" not in steps)
    is_by_infinitives = all(is_infinitive(each[0]) for each in parts)
    doer: _Doer = who if who != "you" or is_by_infinitives else ""
    branches = tuple(branches_of(d, [addressed_to(each, who) if doer else each for each in parts], doer, is_whole=True))
    # Fewer than none stands for exactly so many.
    how_many = {"most": min(most, len(branches))} if most > 0 else {"most": -most, "least": -most}
    return done_by(who, replace(options_from(branches), **how_many, only_if=only_if))


def effects_of(d: Discourse, steps: Steps, joint: str = ".") -> list[Any]:
    """The effects of whole sentences."""
    effects: list[Any] = []
    listing = next((at for at, each in enumerate(steps) if is_opener(each, "options")), len(steps))
    d.notes.sentences = d.notes.sentence_before = 0
    for sentence in with_replacements_whole(split(steps[:listing], ".")):
        start, last = len(effects), effects[-1] if effects else None
        d.notes.goes_on = sentence[0] in ("luego", "ademas")
        d.notes.same_subject = False
        d.subject = d.subject if d.subject != "card" or joint != "." else ""
        are_options_apart = listing == len(steps) or steps[listing - 1] == "."
        playable(are_options_apart or not any(isinstance(each, Opener) for each in sentence))
        _run(d, sentence, effects, joint)
        # After "solo puedes jugarlo si ….", what comes before a semicolon may still be the cost.
        playable(start or not (d.notes.sentences and ";" in sentence and effects and is_a_price(effects[0])))
        if len(effects) > start and (not start or effects[start - 1] is last):
            playable(not start or not may_be_another_ability(d, sentence, effects[start:]))
            # "Luego" may be after what was put off.
            playable(not (isinstance(last, Later) and d.notes.goes_on))
            effects[start:] = settle(d, effects[start:])
            if goes_inside(d, last, sentence, effects[start:]):
                effects[start - 1 :] = [with_more_inside(last, effects[start:])]
        d.notes.sentence_before, joint = min(start, max(0, len(effects) - 1)), "."
        d.notes.sentences += 1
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
