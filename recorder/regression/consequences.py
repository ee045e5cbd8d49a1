"""What came of a move, in a form that does not depend on the rest of the table."""

from dataclasses import asdict, dataclass, replace
from typing import Final

from engine import facts
from recorder.replaying.driver import Replay, replay_record
from schemas.notation.record import Record
from schemas.words.errors import InputError

_CARD_FIELDS: Final = ("card", "source", "target", "host")
# These depend on what else is known, or on what was played before.
_INCIDENTAL_FIELDS: Final = (
    "trigger",
    "was_unknown",
    "name",
    "cards",
    "unasked",
    "picks",
    "misfits",
    "mazos",
    "number",
    "alteration",
)
_INCIDENTAL_FACTS: Final = (
    *(facts.Shown, facts.Shuffled, facts.PartidaEnded, facts.SwapsUnrecorded, facts.RuleBroken),
    *(facts.Unearthed, facts.Learned, facts.Suspended, facts.SetAside),
)


@dataclass(frozen=True, slots=True)
class Consequences:
    """What a move does. `broken` are the rules that it breaks, each with how."""

    broken: dict[str, str]
    happened: list[str]


def _told(replay: Replay, happened: list[facts.Fact]) -> list[str]:
    """Facts as text, sorted, since PASIVOs end in the order that they began in, which a position loses."""
    cards = {
        fact.card: (fact.owner, fact.name)
        for fact in replay.game.facts
        if isinstance(fact, facts.Shown | facts.Unearthed)
    }

    def values(fact: facts.Fact) -> list[object]:
        kept = (each for each in asdict(fact).items() if each[0] not in _INCIDENTAL_FIELDS)
        return [cards.get(value) if name in _CARD_FIELDS else value for name, value in kept]

    return sorted(
        f"{type(fact).__name__} {values(fact)}"
        for fact in happened
        if not isinstance(fact, _INCIDENTAL_FACTS)
        and not (isinstance(fact, facts.WindowClosed) and fact.how in ("pass", "automatic", "implied"))
    )


def index_of(record: Record, number: int) -> int:
    return next(index for index, line in enumerate(record.lines) if line.number == number)


def up_to(record: Record, last: int) -> Record:
    return replace(record, lines=[line for line in record.lines if line.number <= last])


def consequences_of(record: Record, number: int) -> Consequences | None:
    """What comes of a line and those after it. None if they cannot be played, or if any other is newly illegal."""
    index = index_of(record, number)
    lines = [replace(line, forced=line.forced or at == index) for at, line in enumerate(record.lines)]
    try:
        replay = replay_record(replace(record, lines=lines))
    except InputError:
        return None
    own, *later = replay.moves[index:]
    happened = [*own.facts[own.implied :], *(fact for each in later for fact in each.facts), *(replay.closing or ())]
    return Consequences({each.rule: each.code for each in own.violations}, _told(replay, happened))
