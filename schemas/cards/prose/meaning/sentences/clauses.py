"""From one clause to its effects, as those of the player who does it."""

from typing import Literal

from engine.script.effects.flow import Act
from engine.script.scope import Who
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.parts import Clause, playable, sensible
from schemas.cards.prose.meaning.phrases.durations import lasting
from schemas.cards.prose.meaning.sentences.subjects import chosen_by, doer_of, done_by
from schemas.cards.prose.meaning.sentences.tails import Row, scale


def add_clause(d: Discourse, clause: Clause, joint: str, row: Row, doer: Who | Literal[""] = "") -> None:
    d.clause += 1
    d.actor = d.own = "you"
    who: Who = "you"
    if clause.kind == "deed":
        sensible(doer or not clause.form <= {"inf", "ger"})
        who = doer if doer and clause.form <= {"inf", "ger"} else doer_of(d, clause, joint)
    chooser = chosen_by(clause.meaning)
    own: Who = "you" if who == "you" else "actor"
    if clause.kind == "deed":
        d.subject = d.last_doer = who
    if who != "you" and chooser == "you":
        playable(who != "each")
        who, own = "you", who
    elif who == "you" and chooser == "they":
        who, own = "opponent", "actor"
    d.actor, d.own, d.x = who, own, None
    d.notes.effect_before = d.last_effect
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
        x_is_earlier, d.notes.x_is_earlier = d.notes.x_is_earlier, False
        scale(row, row.last, d.x, "x", is_of_earlier_cards=x_is_earlier)
