"""One moment of a live match: its board, its last turns in words, and what its page offers."""

from engine import facts
from engine.game import foresee
from engine.model.state import Card, State
from engine.model.terms import PLAYERS, Player
from engine.queries.options import decider
from engine.queries.pending import windows
from engine.queries.seats import is_ready, may_enter_effects
from engine.queries.turns import mover, spent_cards
from engine.queries.ways import gained_ways
from recorder.live.calls import callers
from recorder.live.choosing import permitting_cards
from recorder.live.permissions import open_questions
from recorder.live.roles import is_closed
from recorder.live.seats import auto_pass_of, rejected_line
from recorder.live.views import proposal_shown_to, seen_by
from recorder.log.actors import Actor, require_part
from recorder.log.current import LiveMatch
from recorder.log.entries import seed_hash_of, unsettled
from recorder.store.database import Store
from recorder.visibility.matches import Seen, Shown
from replay_ui.presenting.live import prompts
from replay_ui.presenting.live.answers import awaited
from replay_ui.presenting.live.scene_shapes import (
    CardReference,
    LiveSeatScene,
    LiveTableScene,
    PermissionPrompt,
    Scene,
    SceneHeader,
    SceneStory,
    SeatScene,
    TableScene,
)
from replay_ui.presenting.live.seat_options import seat_options
from replay_ui.presenting.live.seat_questions import question_for
from replay_ui.presenting.live.undoing import undoable_moves
from replay_ui.presenting.live.ways import WayForm, way_form
from replay_ui.story.frames import last_turns
from replay_ui.story.shapes import Story
from schemas.files.quotes import quoted
from schemas.log.bodies import CardBody
from schemas.notation.explanations import explain_violation
from schemas.notation.lines.names import ZONE_WORDS
from schemas.words.phrases import Language


def _reference(state: State, card: Card) -> CardReference:
    namesakes = [each for each in state.sides[card.controller].shown[card.zone] if each.spec is card.spec]
    return {
        "name": quoted(card.spec.name),
        "zone": ZONE_WORDS.get(card.zone, ""),
        "nth": namesakes.index(card) + 1 if len(namesakes) > 1 else 0,
    }


def _with_board_notes(story: Story, state: State) -> SceneStory:
    cards = [*state.in_play, *(card for side in state.sides.values() for card in side.shown["sepultura"])]
    return {**story, "references": {card.id: _reference(state, card) for card in cards}, "spent": spent_cards(state)}


def _seen_names(shown: Shown) -> dict[Player, list[str]]:
    latest = [*reversed(shown.values())]
    return {each: list(dict.fromkeys(name for name, owner in latest if owner == each)) for each in PLAYERS}


def _gained(state: State, language: Language) -> dict[int, list[WayForm]]:
    ways = {card.id: gained_ways(card, state.readings) for card in state.in_play if state.has_lasting}
    return {card: [way_form(way, language) for way in each] for card, each in ways.items() if each}


def _ends(state: State, seen: Seen) -> list[int]:
    return [state.asalto - state.under_way, 0 if state.under_way else seen.steps[-1].seq]


def table_scene(store: Store, live: LiveMatch, reader: Actor, language: Language) -> TableScene:
    now, line = live.game.state, unsettled(live.line)
    ahead = foresee(now)
    to_come = ahead.scratch.facts
    seen = seen_by(store, live, reader, to_come)
    story = last_turns(seen, language)
    scene: TableScene = {
        "story": _with_board_notes(story, ahead),
        "windows": windows(now, to_come),
        "mover": mover(ahead),
        "waiting": prompts.waiting_triggers(ahead, language),
        "awaited": awaited(ahead, language),
        "gained": _gained(ahead, language),
        "unasked": prompts.unasked_triggers(ahead, line, to_come),
        "paused": prompts.paused_ability(ahead),
        "payments": prompts.payment_prompt(live, reader),
        "seen": _seen_names(story["cards"]),
        "swapped": _swapped(seen) if not ahead.under_way else [],
        "undoable": undoable_moves(live, reader),
        "ends": _ends(ahead, seen),
    }
    if scene["windows"] and len(to_come) > 2:
        told = last_turns(seen_by(store, live, reader, []), language, turns=1)
        scene["now"] = _with_board_notes(told, now)
    return scene


def _swapped(seen: Seen) -> list[Player]:
    players: list[Player] = []
    for fact in (fact for step in reversed(seen.steps) for fact in reversed(step.facts)):
        if isinstance(fact, facts.AsaltoStarted | facts.Gap):
            break
        if isinstance(fact, facts.Swapped):
            players.append(fact.player)
    return players


def _seats(store: Store, live: LiveMatch, reader: Actor, language: Language) -> SeatScene:
    state, seat, seen = live.game.state, reader.seat, seen_by(store, live, reader, [])
    scene: SeatScene = {
        "story": _with_board_notes(last_turns(seen, language), state),
        "ends": _ends(state, seen),
        "decider": decider(state),
        "chooser": state.chooser,
        "ready": [player for player in PLAYERS if is_ready(state, player)],
        "paused": prompts.paused_ability(state),
        "proposal": proposal_shown_to(live, reader),
        "question": question_for(state, seat),
        "seed_hash": seed_hash_of(live.log),
        "callers": callers(live),
        "options": [],
    }
    if seat:
        scene["options"] = seat_options(live, seat, language)
        scene["permitting"] = permitting_cards(live, seat)
        scene["by_hand"] = may_enter_effects(state, seat)
        scene["auto_pass"] = auto_pass_of(live.log, seat)
        scene["rejected"] = rejected_line(live, seat)
    return scene


def _questions(live: LiveMatch, reader: Actor, language: Language) -> list[PermissionPrompt]:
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


def scene_of(store: Store, live: LiveMatch, reader: Actor, language: Language) -> Scene:
    require_part(live, reader)
    common: SceneHeader = {
        "match": live.log[0].match,
        "position": live.position,
        "closed": is_closed(live) and not reader.is_judge,
        "judge_called": bool(callers(live)),
        "cards_version": sum(isinstance(entry.body, CardBody) for entry in live.log),
    }
    if live.has_seats:
        seats: LiveSeatScene = {**common, **_seats(store, live, reader, language)}
        return seats
    table = table_scene(store, live, reader, language)
    recording: LiveTableScene = {**common, **table, "questions": _questions(live, reader, language)}
    return recording
