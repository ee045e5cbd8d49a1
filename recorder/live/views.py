"""What somebody at a live match may read of it."""

from dataclasses import dataclass, replace

from engine.facts import Fact
from engine.model.setup import DeckList
from engine.model.state import State
from engine.model.terms import Player
from recorder.live.lines import as_shown_to
from recorder.live.seats import pending_proposal
from recorder.log.actors import Actor, require_part
from recorder.log.current import LiveMatch, unsettled
from recorder.store.database import Store
from recorder.visibility.lines import redact_line
from recorder.visibility.matches import Seen, position_after, redact_match
from recorder.visibility.states import evident_violations
from schemas.log.entries import Entry
from schemas.notation.lines.moves import read_move


@dataclass(frozen=True, slots=True)
class RecordedLine:
    entry: int
    line: str
    struck: str = ""


def seen_by(store: Store, live: LiveMatch, actor: Actor, to_come: list[Fact] | None = None) -> Seen:
    """`to_come` are facts that will go without saying, shown as if they had."""
    match = live.as_match(store)
    if to_come is not None:
        line = unsettled(live.line)
        match = replace(match, entries=[*line, replace(line[-1], kind="settle", body={}, facts=to_come)])
    return redact_match(match, actor.view, actor.turns_behind, live.bookmarks)


def state_of(seen: Seen) -> State:
    state = position_after(seen, len(seen.steps) - 1, "state")[0]
    for fact in seen.steps[-1].facts:
        fact.apply(state)
    return state


def recorded_lines(live: LiveMatch, actor: Actor, since: int = -1) -> list[RecordedLine]:
    """The line of play after an entry, with what was struck from it."""
    require_part(live, actor)

    def lines_of(entry: Entry) -> list[dict[str, str]]:
        return [entry.body] if entry.kind == "move" else entry.body.get("lines", [])

    return [
        RecordedLine(entry.seq, as_shown_to(actor, each["line"], live.cards), each.get("how", ""))
        for entry in live.line
        if entry.seq > since
        for each in lines_of(entry)
    ]


def lists_shown_to(live: LiveMatch, actor: Actor) -> dict[Player, DeckList]:
    """A table's link is in the players' hands, so only staff are offered a list there."""
    require_part(live, actor)
    decks = live.game.state.decks
    return {player: deck.cards for player, deck in decks.items() if actor.is_staff or actor.seat == player}


def proposal_shown_to(live: LiveMatch, actor: Actor) -> dict[str, object] | None:
    if not (pending := pending_proposal(live)):
        return None
    player, line = pending.body["player"], pending.body["line"]
    shown = line if actor.seat == player else as_shown_to(actor, line, live.cards)
    proposal: dict[str, object] = {"id": pending.seq, "player": player, "line": shown}
    if (move := read_move(line, live.cards)).verb != "aplica":
        # What is wrong with cards that the line hides would name them.
        is_masked = redact_line(line, live.cards) != line
        rules = (each.rule for each in evident_violations(live.game.state, move))
        proposal["breaks"] = [rule for rule in rules if not (is_masked and rule == "10.4")]
    return proposal
