"""Penalties, which follow a player through a tournament, and the policy that suggests them."""

import json
from dataclasses import asdict, dataclass
from typing import Any

from engine.model.terms import Player
from recorder.errors import NotFoundError, RefusedError
from recorder.log.summaries import Summary
from recorder.log.tournaments import player_named, players_of
from recorder.store.database import Store
from recorder.store.stamps import new_id, timestamp
from schemas.files.text import normalise, suggestion
from schemas.log.entries import Entry
from schemas.tournament.penalty_policy import LEVELS, Infraction, PenaltyLevel, default_policy
from schemas.words.errors import excerpt
from schemas.words.phrases import Language, phrase

_PENALTIES = """
    SELECT p.id, p.player, r.name AS player_name, p.match, p.dispute, coalesce(m.ronda, '') AS ronda,
           coalesce(m.mesa, '') AS mesa, p.infraction, p.english, p.level, p.reason, p.given_at, p.lifted_at,
           coalesce(j.name, p.given_by) AS judge, coalesce(l.name, p.lifted_by, '') AS lifted_by, p.lifted_because
    FROM penalties p JOIN players r ON r.id = p.player LEFT JOIN matches m ON m.id = p.match
    LEFT JOIN accounts j ON j.id = p.given_by LEFT JOIN accounts l ON l.id = p.lifted_by
    WHERE p.tournament = ?
"""


@dataclass(frozen=True, slots=True)
class Penalty:
    """One that was given outside a match has no `match` or `dispute`. One that is lifted stays on record."""

    id: str
    player: str
    player_name: str
    match: str | None
    dispute: int | None
    ronda: str
    mesa: str
    infraction: str
    english: str
    level: PenaltyLevel
    reason: str
    judge: str
    given_at: str
    lifted_at: str | None
    lifted_by: str
    lifted_because: str | None

    def infraction_in(self, language: Language) -> str:
        return (language == "en" and self.english) or self.infraction


@dataclass(frozen=True, slots=True)
class Suggestion:
    """Only a judge applies it."""

    infraction: Infraction
    earlier_times: int
    level: PenaltyLevel


def own_policy(store: Store, tournament: str) -> list[Infraction] | None:
    row = store.row("SELECT infractions FROM policies WHERE tournament = ?", tournament)
    return [Infraction(**each) for each in json.loads(row["infractions"])] if row else None


def policy_of(store: Store, tournament: str) -> list[Infraction]:
    return own_policy(store, tournament) or default_policy()


def set_policy(store: Store, tournament: str, policy: list[Infraction]) -> None:
    """Penalties that were already given keep their words."""
    sql = "INSERT INTO policies VALUES (?, ?) ON CONFLICT (tournament) DO UPDATE SET infractions = excluded.infractions"
    store.execute(sql, tournament, json.dumps([asdict(each) for each in policy]))


def penalties_in(store: Store, tournament: str, player: str | None = None) -> list[Penalty]:
    """Oldest first."""
    sql = f"{_PENALTIES} AND ? IN ('', p.player) ORDER BY p.given_at, p.id"
    return [Penalty(**row) for row in store.rows(sql, tournament, player or "")]


def suggestions(policy: list[Infraction], earlier: list[Penalty]) -> list[Suggestion]:
    standing = [normalise(each.infraction) for each in earlier if not each.lifted_at]
    times = [standing.count(normalise(each.name)) for each in policy]
    return [Suggestion(each, count, each.step(count)) for each, count in zip(policy, times, strict=True)]


def is_disqualified(earlier: list[Penalty]) -> bool:
    return any(each.level == "disqualification" and not each.lifted_at for each in earlier)


def _give(store: Store, tournament: str, infraction: str, **row: Any) -> dict[str, Any]:
    policy = policy_of(store, tournament)
    known = {normalise(name): each for each in policy for name in (each.english, each.name) if name}
    if not (found := known.get(normalise(infraction))):
        hint = suggestion(infraction, {normalise(each.name): each.name for each in policy})
        raise RefusedError(phrase("judging.no_such_infraction", name=excerpt(infraction), hint=hint))
    row |= {"id": new_id(), "tournament": tournament, "infraction": found.name, "english": found.english}
    store.insert("penalties", [row | {"given_at": timestamp()}])
    return row


def give_in_match(
    store: Store,
    match: Summary,
    dispute: int,
    judge: str,
    reason: str,
    player: Player,
    infraction: str,
    level: PenaltyLevel,
) -> dict[str, Any]:
    """Returns what the ruling's entry says of it."""
    given = {"match": match.id, "dispute": dispute, "level": level, "reason": reason, "given_by": judge}
    row = _give(store, match.tournament, infraction, player=players_of(store, match.id)[player], **given)
    return {
        "id": row["id"],
        "player": player,
        "infraction": row["infraction"],
        "english": row["english"],
        "level": level,
    }


def restore_penalties(store: Store, entries: list[Entry], texts: dict[str, str]) -> None:
    """Those that the rulings of a log from elsewhere gave and lifted. Its judges are known only by name."""
    for entry in (each for each in entries if each.kind == "ruling"):
        [match] = store.rows("SELECT tournament FROM matches WHERE id = ?", entry.match)
        body, players = entry.body, players_of(store, entry.match)
        judge, reason = texts.get(body.get("judge", ""), ""), texts.get(body["reason"], "")
        for each in body.get("penalties", []):
            row = {"id": each["id"], "infraction": each["infraction"], "english": each.get("english", "")}
            row |= {"level": LEVELS[LEVELS.index(each["level"])], "player": players[each["player"]], "reason": reason}
            given = {"match": entry.match, "dispute": body["dispute"], "given_by": judge, "given_at": entry.at}
            store.insert("penalties", [match | row | given])
        for penalty in body.get("appeal", {}).get("fallen_penalties", []):
            sql = "UPDATE penalties SET lifted_at = ?, lifted_by = ?, lifted_because = ? WHERE id = ? AND match = ?"
            store.execute(sql, entry.at, judge, reason, penalty, entry.match)


def give_outside_a_match(
    store: Store, tournament: str, judge: str, player: str, infraction: str, level: PenaltyLevel, reason: str
) -> str:
    """`player` is a name. Returns the penalty's id."""
    with store.writing():
        given = {"player": player_named(store, tournament, player), "level": level, "reason": reason, "given_by": judge}
        return str(_give(store, tournament, infraction, **given)["id"])


def lift(store: Store, tournament: str, penalty: str, judge: str, reason: str, on_appeal: bool = False) -> None:
    with store.writing():
        row = store.row("SELECT match, lifted_at FROM penalties WHERE tournament = ? AND id = ?", tournament, penalty)
        if row is None:
            raise NotFoundError(phrase("judging.no_penalty"))
        if row["match"] and not on_appeal:
            raise RefusedError(phrase("judging.lifted_on_appeal"))
        sql = "UPDATE penalties SET lifted_at = ?, lifted_by = ?, lifted_because = ? WHERE id = ? AND lifted_at IS NULL"
        store.execute(sql, timestamp(), judge, reason, penalty)
