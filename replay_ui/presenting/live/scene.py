"""One moment of a live match: its board, its last turns in words, and what its page offers."""

from typing import Any

from engine import facts
from engine.game import foresee
from engine.model.state import Card, State
from engine.model.terms import OPPONENT, PLAYERS, Player
from engine.queries.options import decider
from recorder.live.calls import open_calls
from recorder.live.choosing import permitting_cards
from recorder.live.permissions import open_questions
from recorder.live.roles import is_closed
from recorder.live.seats import auto_pass_of, is_ready, may_enter_effects
from recorder.live.views import proposal_shown_to, seen_by
from recorder.log.actors import Actor, require_part
from recorder.log.current import LiveMatch, unsettled
from recorder.log.entries import seed_hash_of
from recorder.store.database import Store
from recorder.visibility.matches import Seen, Shown
from replay_ui.presenting.live import prompts
from replay_ui.presenting.live.answers import awaited
from replay_ui.presenting.live.seat_options import seat_options
from replay_ui.presenting.live.seat_questions import question_for
from replay_ui.presenting.live.undoing import undoable_moves
from replay_ui.presenting.live.ways import gained_ways
from replay_ui.story.frames import last_turns
from schemas.files.quotes import quoted
from schemas.notation.explanations import explain_violation
from schemas.notation.lines.names import ZONE_WORDS
from schemas.words.phrases import Language


def _reference(state: State, card: Card) -> dict[str, Any]:
    """The parts of a name that means this very card, even beside one that is alike."""
    namesakes = [each for each in state.sides[card.controller].shown[card.zone] if each.spec is card.spec]
    return {
        "name": quoted(card.spec.name),
        "zone": ZONE_WORDS.get(card.zone, ""),
        "nth": namesakes.index(card) + 1 if len(namesakes) > 1 else 0,
    }


def _board_notes(state: State) -> dict[str, Any]:
    cards = [*state.in_play, *(card for side in state.sides.values() for card in side.shown["sepultura"])]
    return {
        "references": {card.id: _reference(state, card) for card in cards},
        "spent": [card.id for card in state.in_play if card.attacked_on == state.turn],
    }


def _seen_names(shown: Shown) -> dict[Player, list[str]]:
    """Each player's cards so far, the latest first."""
    latest = [*reversed(shown.values())]
    return {each: list(dict.fromkeys(name for name, owner in latest if owner == each)) for each in PLAYERS}


def _gained(state: State, language: Language) -> dict[int, list[dict[str, Any]]]:
    ways = {card.id: gained_ways(card, state.readings, language) for card in state.in_play if state.has_lasting}
    return {card: [way.brief() for way in each] for card, each in ways.items() if each}


def _ends(state: State, seen: Seen) -> list[int]:
    """It changes when there is a new receipt to ask for."""
    return [state.asalto - state.under_way, 0 if state.under_way else seen.steps[-1].seq]


def table_scene(store: Store, live: LiveMatch, reader: Actor, language: Language) -> dict[str, Any]:
    """The board is shown as it will stand if nobody speaks up, and as it stands `now` for a response."""
    now, line = live.game.state, unsettled(live.line)
    ahead = foresee(now)
    to_come = ahead.scratch.facts
    seen, windows = seen_by(store, live, reader, to_come), prompts.windows(now, to_come)
    story = last_turns(seen, language)
    scene = {
        "story": story | _board_notes(ahead),
        "windows": windows,
        "mover": OPPONENT[ahead.active] if ahead.ending_turn else ahead.active,
        "waiting": prompts.waiting_triggers(ahead, language),
        "awaited": awaited(ahead, language),
        "gained": _gained(ahead, language),
        "unasked": prompts.unasked_triggers(ahead, line, to_come),
        "paused": prompts.paused_ability(ahead),
        "payments": prompts.other_payments(live),
        "seen": _seen_names(story["cards"]),
        "swapped": _swapped(seen) if not ahead.under_way else [],
        "undoable": undoable_moves(live, reader),
        "ends": _ends(ahead, seen),
    }
    if windows and len(to_come) > 2:
        told = last_turns(seen_by(store, live, reader, []), language, turns=1)
        scene["now"] = told | _board_notes(now)
    return scene


def _swapped(seen: Seen) -> list[Player]:
    """Who has recorded their swaps since the last Asalto began."""
    players: list[Player] = []
    for fact in (fact for step in reversed(seen.steps) for fact in reversed(step.facts)):
        if isinstance(fact, facts.AsaltoStarted | facts.Gap):
            break
        if isinstance(fact, facts.Swapped):
            players.append(fact.player)
    return players


def _seats(store: Store, live: LiveMatch, reader: Actor, language: Language) -> dict[str, Any]:
    state, seat, seen = live.game.state, reader.seat, seen_by(store, live, reader, [])
    scene: dict[str, Any] = {
        "story": last_turns(seen, language) | _board_notes(state),
        "ends": _ends(state, seen),
        "decider": decider(state),
        "chooser": state.chooser,
        "ready": [player for player in PLAYERS if is_ready(state, player)],
        "paused": prompts.paused_ability(state),
        "proposal": proposal_shown_to(live, reader),
        "question": question_for(state, seat),
        "seed_hash": seed_hash_of(live.log[0]),
        "options": [],
    }
    if seat:
        scene["options"] = seat_options(live, seat, language)
        scene["permitting"] = permitting_cards(live, seat)
        scene["by_hand"] = may_enter_effects(state, seat)
        scene["auto_pass"] = auto_pass_of(live.log, seat)
    return scene


def _questions(live: LiveMatch, reader: Actor, language: Language) -> list[dict[str, Any]]:
    return [
        {
            "entry": question.entry,
            "line": question.line,
            "why": " ".join(explain_violation(each).say(language) for each in question.broken),
            "cards": question.cards,
            "lacks_before": question.lacks_before,
        }
        for question in open_questions(live, reader)
    ]


def scene_of(store: Store, live: LiveMatch, reader: Actor, language: Language) -> dict[str, Any]:
    require_part(live, reader)
    common = {
        "match": live.log[0].match,
        "position": live.position,
        "closed": is_closed(live) and not reader.is_judge,
        "judge_called": bool(open_calls(live)),
        "cards_version": sum(entry.kind == "card" for entry in live.log),
    }
    if live.has_seats:
        return common | _seats(store, live, reader, language)
    return common | table_scene(store, live, reader, language) | {"questions": _questions(live, reader, language)}
