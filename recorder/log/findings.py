"""A stored match's findings, as its log tells them: which are questions, and which a judge has dismissed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from engine.facts import Permitted, RuleBroken
from engine.model.setup import Setup
from engine.model.state import State
from engine.model.terms import Player
from engine.rules.unread import doubtful
from schemas.log.entries import Entry
from schemas.notation.record import Dismissal

# A move has at most one finding for each rule. The start may have one for each player's list.
FindingKey = tuple[int, Player, str]


@dataclass(frozen=True, slots=True)
class StoredFinding:
    entry: int
    fact: RuleBroken
    # The cards whose unread text makes it a question.
    doubtful: list[str]
    dismissal: Dismissal | None

    @property
    def key(self) -> FindingKey:
        return self.entry, self.fact.player, self.fact.rule


def _broken(entry: Entry) -> Iterator[RuleBroken]:
    return (fact for fact in entry.facts if type(fact) is RuleBroken)


def first_recorded(log: Sequence[Entry], entry: Entry) -> int:
    """A move that a correction only played again is still the same move."""
    while entry.replaces is not None and entry.replaces < entry.seq:
        if log[entry.replaces].body.get("line") != entry.body.get("line"):
            break
        entry = log[entry.replaces]
    return entry.seq


def dismissals_in(log: Sequence[Entry], line: Sequence[Entry], texts: Mapping[str, str]) -> dict[FindingKey, Dismissal]:
    """Those that stand. One follows its finding through a correction, if the move still breaks the rule in that way."""
    latest: dict[tuple[int, Player, str, str], Entry] = {}
    for said in (entry for entry in log if entry.kind == "dismissal"):
        about = log[said.body["entry"]]
        for fact in _broken(about):
            if (fact.player, fact.rule) == (said.body["player"], said.body["rule"]):
                latest[first_recorded(log, about), fact.player, fact.rule, fact.code] = said
    standing = {}
    for entry, fact in ((each, fact) for each in line if latest for fact in _broken(each)):
        last = latest.get((first_recorded(log, entry), fact.player, fact.rule, fact.code))
        if last and "reason" in last.body:
            judge, reason = (texts.get(last.body.get(name, ""), "") for name in ("judge", "reason"))
            standing[entry.seq, fact.player, fact.rule] = Dismissal(fact.player, fact.rule, judge, reason)
    return standing


def findings_of(setup: Setup, line: Sequence[Entry], dismissals: Mapping[FindingKey, Dismissal]) -> list[StoredFinding]:
    """Doubt is read off the board that the stored facts give, so it needs no move to be played again."""
    found, state, folded = [], None, 0
    for count, entry in enumerate(line, 1):
        for fact in _broken(entry):
            state = state or State(setup)
            for each in (each for earlier in line[folded:count] for each in earlier.facts):
                each.apply(state)
            folded, dismissal = count, dismissals.get((entry.seq, fact.player, fact.rule))
            found.append(StoredFinding(entry.seq, fact, doubtful(state), dismissal))
    return found


def permissions_in(line: Sequence[Entry]) -> list[dict[str, int | str]]:
    """The rules that moves would have broken, but for the card that each names."""
    return [
        {"entry": entry.seq, "rule": fact.rule, "card": fact.name}
        for entry in line
        for fact in entry.facts
        if type(fact) is Permitted
    ]
