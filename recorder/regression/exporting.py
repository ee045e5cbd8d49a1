"""A stored match, one of its Asaltos or one of its disputes, as a case."""

import re
from dataclasses import dataclass, replace

from engine.model.terms import PLAYERS
from engine.queries.views import position_view
from recorder.errors import NotFoundError, RefusedError
from recorder.judging.precedents import precedent_of
from recorder.log.disputes import find_dispute
from recorder.log.matches import Match, as_record, load_match
from recorder.regression.cases import RULING_HEADER
from recorder.regression.disputed import small_case
from recorder.regression.excerpts import asalto_of_each_move, from_asalto
from recorder.regression.rulings import ruled_move
from recorder.regression.writing import write_case
from recorder.replaying.driver import replay_record
from recorder.store.database import Store
from schemas.files.text import normalise
from schemas.notation.record import Record
from schemas.words.errors import InputError
from schemas.words.phrases import phrase


@dataclass(frozen=True, slots=True)
class CaseScope:
    """What a case is of, by default the whole match. `expect` is what a dispute's move was ruled to be."""

    asalto: int | None = None
    dispute: int | None = None
    expect: str | None = None
    keep_names: bool = False


def _without_names(text: str, match: Match) -> str:
    seats = {
        word: seat for seat, name in match.summary.names.items() for word in re.findall(r"\w{3,}", normalise(name))
    }
    for name in match.cards.spellings:
        if name in normalise(text):
            seats = {word: seat for word, seat in seats.items() if word not in name.split()}
    named = re.sub(r"\w+", lambda word: seats.get(normalise(word[0]), word[0]), text)
    return re.sub(r"\b([AB])( \1\b)+", r"\1", named)


def _anonymous(record: Record) -> Record:
    """The record without headers and comments, which could tell who played."""
    return replace(record, headers=[(each, f"Jugador {each}") for each in PLAYERS], comments={})


def _of_asalto(record: Record, asalto: int) -> Record:
    asaltos = asalto_of_each_move(replay_record(record, lenient=True))
    if asalto not in asaltos:
        raise NotFoundError(phrase("case.no_asalto", number=asalto))
    record = replace(record, lines=[line for line, each in zip(record.lines, asaltos, strict=True) if each <= asalto])
    whole = replay_record(record, lenient=True)
    short = replace(from_asalto(whole, asaltos.index(asalto)), comments={})
    try:
        is_the_same = position_view(replay_record(short).game.state) == position_view(whole.game.state)
    except InputError:
        is_the_same = False
    return short if is_the_same else record


def _of_dispute(store: Store, match: Match, dispute: int, scope: CaseScope) -> str:
    published = precedent_of(store, match.summary, dispute)
    ruled_on = ruled_move(match, find_dispute(match.disputes, dispute), published.readings if published else {})
    record, expectations = small_case(ruled_on, None if scope.expect is None else scope.expect == "legal")
    headers = [header for header in record.headers if scope.keep_names and header[0] in PLAYERS]
    if ruled_on.reason is not None:
        reason = ruled_on.reason if scope.keep_names else _without_names(ruled_on.reason, match)
        # In a header, this would be a misplaced reading.
        headers.append((RULING_HEADER, re.sub(" ?= ?", ": ", reason)))
    return write_case(replace(record, headers=headers, comments={}), expectations)


def export_case(store: Store, match_id: str, scope: CaseScope) -> str:
    """A case's text. It expects what today's engine does, unless a judge ruled."""
    match = load_match(store, match_id)
    if (scope.asalto and scope.dispute is not None) or (scope.expect and scope.dispute is None):
        raise RefusedError(phrase("case.one_scope"))
    try:
        if scope.dispute is not None:
            return _of_dispute(store, match, scope.dispute, scope)
        record = _of_asalto(as_record(match), scope.asalto) if scope.asalto else as_record(match)
        return write_case(record if scope.keep_names else _anonymous(record))
    except InputError as error:
        if error.kind in ("illegal", "unreadable"):
            raise RefusedError(phrase("case.played_differently")) from None
        raise
