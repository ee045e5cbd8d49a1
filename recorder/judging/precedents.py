"""Published rulings, and the readings that they set for matches that start later."""

import json
from dataclasses import dataclass

from recorder.errors import NotFoundError, RefusedError
from recorder.log.disputes import disputes_in, find_dispute
from recorder.log.summaries import Summary
from recorder.replaying.whatif import Changes
from recorder.store.database import Store
from recorder.store.stamps import new_id, timestamp
from schemas.files.text import has_words, sought_words
from schemas.notation.explanations import rule_of_reading
from schemas.words.phrases import LANGUAGES, phrase

_PRECEDENTS = """
    SELECT p.id, p.match, p.dispute, p.title, p.text, p.rules, p.cards, p.readings, p.published_at FROM precedents p
    WHERE p.tournament = ? AND p.withdrawn_at IS NULL ORDER BY p.published_at DESC, p.id
"""


@dataclass(frozen=True, slots=True)
class Precedent:
    """A published ruling. Anyone may read all of it but `match` and `dispute`. Its `cards` were shown at the table."""

    id: str
    match: str
    dispute: int
    title: str
    text: str
    rules: list[str]
    cards: list[str]
    readings: dict[str, str]
    published_at: str

    def fits(self, query: str) -> bool:
        """Whether it has every word. A reading is found by its name, its value, its meaning and its rule."""
        cited = {*self.rules, *map(rule_of_reading, self.readings)}
        cited |= {"regla", "rule"} if cited else set()
        meanings = [phrase(f"reading.{name}.{value}") for name, value in self.readings.items()]
        said = [each.say(language) for each in meanings for language in LANGUAGES]
        text = " ".join([self.title, self.text, *self.cards, *self.readings, *self.readings.values(), *said])
        return has_words(text, " ".join(word for word in sought_words(query) if word not in cited))


def precedents_of(store: Store, tournament: str, query: str = "") -> list[Precedent]:
    """Its precedents, newest first. A query is words, cards or rule numbers, all of which must be there."""
    rows = store.rows(_PRECEDENTS, tournament)
    found = (Precedent(**row | {key: json.loads(row[key]) for key in ("rules", "cards", "readings")}) for row in rows)
    return [each for each in found if each.fits(query)]


def precedent_of(store: Store, match: Summary, dispute: int) -> Precedent | None:
    published = precedents_of(store, match.tournament)
    return next((each for each in published if (each.match, each.dispute) == (match.id, dispute)), None)


def publish(
    store: Store, match: Summary, dispute: int, judge: str, title: str, text: str = "", readings: Changes | None = None
) -> str:
    """Publishes the ruling that stands, in its own words unless `text` gives others. Returns the precedent's id."""
    with store.writing():
        known = find_dispute(disputes_in(store, match.id), dispute)
        rulings, standing = known.rulings, known.standing
        if standing is None:
            raise RefusedError(phrase("judging.nothing_to_publish"))
        if first := precedent_of(store, match, dispute):
            if (first.title, first.text, first.readings) == (title, text or standing.reason, readings or {}):
                return first.id
            raise RefusedError(phrase("judging.published_already"))
        lists = {"rules": known.rules, "cards": rulings[0].cards, "readings": readings or {}}
        row = {"id": new_id(), "tournament": match.tournament, "match": match.id, "dispute": dispute, "title": title}
        row |= {"text": text or standing.reason, "published_by": judge, "published_at": timestamp()}
        store.insert("precedents", [row | {name: json.dumps(value) for name, value in lists.items()}])
    return str(row["id"])


def withdraw(store: Store, tournament: str, precedent: str) -> None:
    """Withdraws a precedent. Matches that started under it keep their readings."""
    sql = "UPDATE precedents SET withdrawn_at = coalesce(withdrawn_at, ?) WHERE tournament = ? AND id = ?"
    if not store.execute(sql, timestamp(), tournament, precedent):
        raise NotFoundError(phrase("judging.no_precedent"))
