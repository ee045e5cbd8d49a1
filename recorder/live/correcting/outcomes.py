"""All that a correction changes in how things come out, in words. It reads only what everybody at a table sees."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Final

from engine import facts
from engine.facts import Fact
from engine.game import foresee
from engine.model.state import Card, State
from engine.model.terms import HIDDEN_ZONES, ON_TABLERO, PLAYERS, RECURSOS, Player, Winner
from engine.queries.turns import Turn
from recorder.live.correcting.same_cards import SameCards
from recorder.visibility.matches import cards_shown
from schemas.log.bodies import MoveBody
from schemas.log.entries import Entry, facts_in, of_kind
from schemas.notation.lines.moves import without_despite
from schemas.words.phrases import Phrase, phrase

Names = Mapping[Player, str]
_IN_SIGHT: Final = (*ON_TABLERO, "sepultura", "retirada")


@dataclass(frozen=True, slots=True)
class _Course:
    """A line of play with all its facts and its last state, as they are once nothing is left to go without saying."""

    line: list[Entry]
    facts: list[Fact]
    state: State

    @classmethod
    def of(cls, line: list[Entry], state: State) -> "_Course":
        ahead = foresee(state)
        return cls(line, facts_in(line) + ahead.scratch.facts, ahead)

    def turns(self) -> dict[int, Turn]:
        """The turn in which each entry falls."""
        turn, turns = Turn(), {}
        for entry in self.line:
            turns[entry.seq] = turn.after(entry.facts[: entry.implied])
            turn = turn.after(entry.facts)
        return turns

    def asaltos(self) -> dict[int, Winner]:
        number, winners = 0, {}
        for fact in self.facts:
            number = Turn(asalto=number).after([fact]).asalto
            if isinstance(fact, facts.AsaltoEnded):
                winners[number] = fact.winner
            elif isinstance(fact, facts.AsaltoReopened | facts.Gap):
                winners.pop(number, None)
        return winners

    def deaths(self) -> Counter[int]:
        return Counter(fact.card for fact in self.facts if isinstance(fact, facts.Died))


def _changed(what: Phrase, before: object, after: object) -> Iterator[Phrase]:
    if before != after:
        yield phrase("outcome.changes", what=what, before=before, after=after)


def _results(old: _Course, new: _Course, names: Names) -> Iterator[Phrase]:
    def result(winner: Winner | None) -> Phrase:
        if winner is None or winner == "draw":
            return phrase("outcome.draw" if winner else "outcome.undecided")
        return phrase("outcome.wins", player=names[winner])

    yield from _changed(phrase("outcome.partida"), result(old.state.partida_winner), result(new.state.partida_winner))
    before, after = old.asaltos(), new.asaltos()
    for asalto in sorted(before | after):
        what = phrase("outcome.asalto", asalto=asalto)
        yield from _changed(what, result(before.get(asalto)), result(after.get(asalto)))


def _moves_in_another_turn(old: _Course, new: _Course, names: Names) -> Iterator[Phrase]:
    before, after = old.turns(), new.turns()
    moved = [
        (after[entry.seq].mover, entry.replaces)
        for entry in new.line
        if entry.seq not in before and entry.replaces in before and after[entry.seq].under_way
        if before[entry.replaces].under_way and before[entry.replaces].mover != after[entry.seq].mover
    ]
    for player, group in groupby(sorted(moved), key=lambda each: each[0]):
        moves = [entry for _, entry in group]
        yield phrase("outcome.other_turn", number=len(moves), moves=moves, player=names[player])


def _deaths(old: _Course, new: _Course, ids: Mapping[int, int], names: Names) -> Iterator[Phrase]:
    def said(key: str, course: _Course, cards: Iterable[int]) -> Iterator[Phrase]:
        shown, whose = cards_shown(course.facts), {str(player): name for player, name in names.items()}
        return (phrase(key, name=shown[card][0], player=whose[shown[card][1]]) for card in cards)

    before, after, recorded = old.deaths(), new.deaths(), {its: card for card, its in ids.items()}
    yield from said("outcome.no_death", old, (card for card in before if before[card] > after[ids.get(card, 0)]))
    yield from said("outcome.new_death", new, (card for card in after if after[card] > before[recorded.get(card, 0)]))


def _standing_of(card: Card | None) -> list[Phrase]:
    if card is None or card.zone not in _IN_SIGHT:
        return [phrase("outcome.absent")]
    if card.host:
        return [phrase("outcome.joined", name=card.host.spec.name)]
    if card.zone != "standing":
        return [phrase("trait.sepultura" if card.zone == "sepultura" else "outcome.retirada")]
    traits = {card.area: True, "cadaver": card.cadaver, "infected": card.infected, "damaged": card.damage}
    said = [phrase(f"trait.{name}", number=card.damage) for name, holds in traits.items() if holds]
    if card.living:
        said += [phrase("outcome.stats", stats=f"{card.agresor or 0}/{card.defensor}/{card.vitalidad}")]
    said += [phrase("outcome.counters", number=count, kind=kind) for kind, count in card.counters]
    return said + [phrase("outcome.borrowed")] * (card.controller != card.owner)


def _cards(old: State, new: State, ids: Mapping[int, int], names: Names) -> Iterator[Phrase]:
    pairs: list[tuple[Card, Card | None, Card | None]]
    pairs = [(card, card, new.cards.get(ids.get(card.id, 0))) for card in old.cards.values()]
    paired = {now for _, _, now in pairs}
    for card, was, now in pairs + [(card, None, card) for card in new.cards.values() if card not in paired]:
        what = phrase("outcome.card", name=card.spec.name, player=names[card.owner])
        yield from _changed(what, _standing_of(was), _standing_of(now))


def _numbers(old: State, new: State, names: Names) -> Iterator[Phrase]:
    def turn(state: State) -> Phrase:
        return phrase("outcome.turn_of", turn=state.turn, player=names[state.active])

    yield from _changed(phrase("outcome.turn"), turn(old), turn(new))
    for player in PLAYERS:
        was, now = old.sides[player], new.sides[player]
        yield from _changed(phrase("outcome.of", what="VIDA", player=names[player]), was.vida, now.vida)
        for kind in RECURSOS:
            what = phrase("outcome.of", what=phrase(f"rewind.{kind}"), player=names[player])
            yield from _changed(what, was.recursos.get(kind, 0), now.recursos.get(kind, 0))
        for zone in HIDDEN_ZONES:
            what = phrase("outcome.size", zone=phrase(f"rewind.zone.{zone}"), player=names[player])
            yield from _changed(what, *("?" if (size := side.size(zone)) is None else size for side in (was, now)))


def reworded_moves(recorded: Sequence[Entry], corrected: Sequence[Entry]) -> list[tuple[int, str]]:
    """The recorded moves that name their cards in other words since the correction, with those words."""
    lines = {entry.seq: without_despite(entry.line) for entry in recorded}
    again = ((entry.replaces or 0, entry) for entry in of_kind(corrected, MoveBody) if entry.body.reworded)
    return [(seq, entry.line) for seq, entry in again if lines.get(seq) not in (None, without_despite(entry.line))]


def changed_outcomes(
    recorded: list[Entry], corrected: list[Entry], state: State, same: SameCards, names: Names
) -> list[Phrase]:
    """What differs between two lines of play, the gravest first. `same` has followed both, the second to `state`."""
    old, new = _Course.of(recorded, same.recorded), _Course.of(corrected, state)
    same.follow(old.state.scratch.facts)
    same.pair(new.state)
    said = [*_results(old, new, names), *_moves_in_another_turn(old, new, names), *_deaths(old, new, same.ids, names)]
    if old.state.asalto == new.state.asalto:
        said += [*_numbers(old.state, new.state, names), *_cards(old.state, new.state, same.ids, names)]
    return said
