"""Finding the table that a typed round, number and names mean."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Final

from recorder.errors import RefusedError
from recorder.log.summaries import SUMMARIES, Summary, find_match, summaries
from recorder.organising.rounds.rounds import current_round
from recorder.organising.rounds.tables import Seating, has_paired_tables, matches_of_round, successor_of
from recorder.organising.setup.roster import Names, Stranger, roster_of
from recorder.store.database import Store
from schemas.files.text import normalise
from schemas.words.phrases import Phrase, phrase

# In place of a table's id, the answer that none of those offered is meant.
NEW_TABLE: Final = "+"
_MOST_OFFERED: Final = 6


@dataclass(frozen=True, slots=True)
class Answers:
    """What was answered to a WhichTableError. A program is asked less than somebody `at_a_form`."""

    table: str = ""
    who: Mapping[str, str] = field(default_factory=dict)
    at_a_form: bool = False


NO_ANSWERS: Final = Answers()


class WhichTableError(RefusedError):
    """What was typed could mean one of `tables` or, if it `may_be_new`, another. Or it has `strangers`."""

    kind = "which_table"

    def __init__(
        self, reason: Phrase, tables: Sequence[Summary], strangers: Sequence[Stranger] = (), may_be_new: bool = True
    ) -> None:
        super().__init__(reason)
        self.tables, self.strangers, self.may_be_new = tables[:_MOST_OFFERED], strangers, may_be_new


def table_with_id(store: Store, tournament: str, table: str) -> Summary:
    """That match of the tournament, or the one that now stands for it."""
    match = find_match(store, successor_of(store, table) or table)
    if match.tournament != tournament or match.replaced_by is not None:
        raise RefusedError(phrase("store.removed"))
    return match


def _require_two(at: Seating) -> Seating:
    if at.a and normalise(at.a) == normalise(at.b):
        raise RefusedError(phrase("setup.plays_themselves", name=at.a))
    return at


def near_misses(names: Names, typed: Seating) -> list[Stranger]:
    """Those of its names that are not on the roster, but are like one that is."""
    return [each for name in (typed.a, typed.b) if name and (each := names.stranger(name)) and each.nearest]


def matches_of_players(store: Store, tournament: str, at: Seating) -> list[Summary]:
    """The matches of any round that are of its two players, and have its number if it has one. The latest first."""
    sql = f"{SUMMARIES} WHERE m.tournament = ? AND a.name_key IN (?, ?) AND b.name_key IN (?, ?) ORDER BY m.number DESC"
    found = summaries(store, sql, tournament, *(normalise(at.a), normalise(at.b)) * 2) if at.a and at.b else []
    return [each for each in found if not at.mesa or at.has_number_of(Seating.of(each))]


class Lookup:
    """What was typed for a call or a new match, against the tournament. A blank round is the latest."""

    def __init__(self, store: Store, tournament: str, typed: Seating, answers: Answers) -> None:
        self.store, self.tournament, self.typed, self.answers = store, tournament, _require_two(typed), answers
        self.names = Names(roster_of(store, tournament), answers.who)
        self.near_misses = near_misses(self.names, typed)
        self.ronda = typed.ronda or current_round(store, tournament)
        self.likely = Seating(self.ronda, typed.mesa, *map(self._likeliest, (typed.a, typed.b)))
        self.in_round = matches_of_round(store, tournament, self.ronda)[::-1]
        self.numbered = [each for each in self.in_round if self.likely.has_number_of(Seating.of(each))]
        self.fitting = [each for each in self.numbered if self.likely.could_be(Seating.of(each))]

    def _likeliest(self, name: str) -> str:
        stranger = self.names.stranger(name) if name else None
        return (name and self.names.resolve(name)) or (stranger and stranger.nearest) or name

    def _could_be(self) -> list[Summary]:
        found = [*self.numbered]
        if self.answers.at_a_form and self.ronda:
            found += [each for each in self.in_round if self.likely.clashes_with(Seating.of(each))]
            found += matches_of_players(self.store, self.tournament, self.likely) if self.typed.mesa else []
        # With no rounds, a table's number is used again once its match is over.
        return [each for each in dict.fromkeys(found) if self.ronda or not each.winner]

    def _new(self, doubt: Phrase | None) -> Seating:
        """Where a new match goes. It asks first if there is a `doubt`, or if a name could be somebody else's."""
        typed, answers = self.typed, self.answers
        strangers = self.near_misses if answers.at_a_form else []
        if doubt and answers.table != NEW_TABLE:
            raise WhichTableError(doubt, self._could_be(), strangers)
        if unclear := [each.typed for each in strangers if not self.names.resolve(each.typed)]:
            reason = phrase("setup.who_plays", names=unclear)
            raise WhichTableError(reason, self._could_be(), strangers, may_be_new=doubt is not None)
        a, b = ((name and self.names.resolve(name)) or name for name in (typed.a, typed.b))
        return _require_two(replace(typed, ronda=self.ronda if typed.mesa else typed.ronda, a=a, b=b))

    def _answered(self) -> Summary | None:
        table = self.answers.table
        return None if table in ("", NEW_TABLE) else table_with_id(self.store, self.tournament, table)

    def for_a_call(self) -> Summary | Seating:
        """The table that is meant, or where to make one. Raises WhichTableError if that is not clear."""
        if chosen := self._answered():
            return chosen
        # Of several, a program means the latest. So does a second judge who was also told that there was none.
        if self.fitting and not (self.fitting[1:] and self.ronda and self.answers.at_a_form and not self.answers.table):
            return self.fitting[0]
        if self._could_be():
            return self._new(phrase("setup.which_table"))
        is_paired = has_paired_tables(self.store, self.tournament)
        no_such = phrase("setup.no_such_table", ronda=self.ronda, mesa=self.typed.mesa)
        return self._new(no_such if is_paired and self.ronda and self.answers.at_a_form else None)

    def for_a_match(self) -> Summary | Seating:
        """As `for_a_call`, but somebody who asks for a new match is told of the one that there is."""
        if chosen := self._answered():
            return chosen
        if not self.answers.at_a_form:
            if not self.ronda:
                return self._new(None)
            if self.fitting and not self.answers.table:
                return self.fitting[0]
        return self._new(phrase("setup.table_exists") if self._could_be() else None)
