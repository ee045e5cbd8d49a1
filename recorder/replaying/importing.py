"""Storing a replayed record as a match."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from engine.facts import RuleBroken
from engine.model.rulebook import ENGINE_VERSION
from recorder.log.matches import card_set_of
from recorder.log.summaries import Tally, summarise
from recorder.log.tournaments import player_named, tournament_named
from recorder.log.writing import LogWriter, Sealed, require_room
from recorder.replaying.driver import Replay
from recorder.store.database import Store
from recorder.store.stamps import new_id
from schemas.files.labels import plain_label
from schemas.files.text import tidy
from schemas.log.entries import Entry, canonical, digest
from schemas.notation.lines.moves import write_move
from schemas.notation.positions import write_position
from schemas.notation.record import Line, Record
from schemas.notation.writer import as_meant, write_acta


def _import_digest(record: Record) -> str:
    """The same for a file, its export, and the file in another encoding or with more or fewer `!` or dismissals."""
    lines = [Line(0, line.move) for line in record.lines]
    return digest(write_acta(replace(record, lines=lines, list_lines={}, dismissals={})))


def _note(log: LogWriter, record: Record, moves: int) -> dict[str, str]:
    return {"note": log.keep_text(record.comments[moves])} if moves in record.comments else {}


def _start_body(log: LogWriter, record: Record, cards: str) -> dict[str, Any]:
    setup = record.setup
    optional = _note(log, record, 0) | ({"seated": True} if setup.seated else {})
    return optional | {
        "engine": ENGINE_VERSION,
        "language": record.cards.edition,
        "cards": cards,
        "lists": {player: asdict(deck) for player, deck in setup.lists.items()},
        "readings": asdict(setup.readings),
        "seed": setup.seed,
        "position": write_position(setup.position) if setup.position else [],
        "headers": [(name, log.keep_text(value)) for name, value in record.headers],
    }


def _strike(log: LogWriter, record: Record, moves: int) -> None:
    if moves in record.struck:
        log.append("strike", {"lines": [asdict(each) for each in record.struck[moves]]}, [])


def _dismiss(log: LogWriter, record: Record, moves: int, about: Entry) -> None:
    for fact in about.facts if moves in record.dismissals else ():
        if isinstance(fact, RuleBroken) and (said := record.dismissal(moves, fact.player, fact.rule)):
            texts = {"judge": log.keep_text(said.judge), "reason": log.keep_text(said.reason)}
            log.append("dismissal", {"entry": about.seq, "player": fact.player, "rule": fact.rule} | texts, [])


def _log_of(replay: Replay, cards: str, author: str) -> LogWriter:
    record, log = replay.record, LogWriter(new_id(), author)
    log.append("start", _start_body(log, record, cards), replay.opening_facts)
    for card in record.cards.added_rows():
        log.append("card", {"card": card}, [])
    _dismiss(log, record, 0, log.entries[0])
    _strike(log, record, 0)
    for count, (line, outcome) in enumerate(zip(record.lines, replay.outcomes, strict=True), 1):
        body = {"line": write_move(line.move), "cards": outcome.cards, "implied": outcome.implied}
        log.append("move", body | _note(log, record, count), outcome.facts)
        _dismiss(log, record, count, log.entries[-1])
        _strike(log, record, count)
    if replay.closing_facts:
        log.append("settle", {}, replay.closing_facts)
    return log


def keep_card_set(store: Store, cards: str) -> None:
    if not store.row("SELECT 1 FROM card_sets WHERE digest = ?", digest(cards)):
        store.insert("card_sets", [{"digest": digest(cards), "cards": cards}])


def heading_headers(torneo: str, ronda: str, mesa: str, a: str, b: str) -> list[tuple[str, str]]:
    given = {"Torneo": torneo, "Ronda": ronda, "Mesa": mesa, "A": a, "B": b}
    return [(name, value) for name, value in given.items() if value]


def insert_match(
    store: Store, match: str, given: list[tuple[str, str]], import_digest: str | None, tournament: str | None
) -> None:
    headers = {name: tidy(as_meant(value)) for name, value in given}
    tournament = tournament or tournament_named(store, headers.get("Torneo", ""))
    player_a = player_named(store, tournament, headers.get("A", ""))
    [newest] = store.rows("SELECT coalesce(max(number), 0) AS number FROM matches")
    row = {
        "number": newest["number"] + 1,
        "id": match,
        "tournament": tournament,
        "ronda": plain_label(headers.get("Ronda", "")),
        "mesa": plain_label(headers.get("Mesa", "")),
        "player_a": player_a,
        "player_b": player_named(store, tournament, headers.get("B", ""), other_than=player_a),
        "import_digest": import_digest,
    }
    store.insert("matches", [row])


@dataclass(frozen=True, slots=True)
class Prepared:
    """All that storing a match needs. Making it takes no database, so another process can."""

    match: str
    import_digest: str
    cards: str
    headers: list[tuple[str, str]]
    log: Sealed
    tally: Tally


def prepare(replay: Replay, author: str = "import", identity: str = "") -> Prepared:
    """Two matches are the same if their records are, or if they are given the same `identity`."""
    record, cards = replay.record, canonical(replay.record.cards.pinned_rows())
    if record.cards.is_pinned_otherwise:
        # A match whose pinned cards could not be read would never open again.
        card_set_of(cards, record.cards.edition)
    log = _log_of(replay, digest(cards), author)
    require_room(len(log.entries))
    tally = Tally().after(log.entries, replay.game.state, log.entries[-1].seq).counting(log.entries, record.setup)
    import_digest = digest(identity) if identity else _import_digest(record)
    return Prepared(log.match, import_digest, cards, record.headers, log.sealed(), tally)


def store_prepared(store: Store, new: Prepared, tournament: str | None = None) -> str:
    """Whole or not at all. One that is there keeps its id. With no `tournament`, it goes to the one it names."""
    with store.writing():
        if row := store.row("SELECT id FROM matches WHERE import_digest = ?", new.import_digest):
            return str(row["id"])
        keep_card_set(store, new.cards)
        insert_match(store, new.match, new.headers, new.import_digest, tournament)
        new.log.save(store)
        summarise(store, new.match, new.tally)
    return new.match


def import_replay(
    store: Store, replay: Replay, author: str = "import", identity: str = "", tournament: str | None = None
) -> str:
    """Returns the match's id."""
    return store_prepared(store, prepare(replay, author, identity), tournament)
