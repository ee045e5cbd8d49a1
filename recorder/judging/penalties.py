"""Penalties, which follow a player through a tournament, and the policy that suggests them."""

import json
from dataclasses import asdict, dataclass

from engine.model.terms import Player
from recorder.errors import NotFoundError, RefusedError
from recorder.log.summaries import Summary
from recorder.log.tournaments import player_named, players_of
from recorder.store.database import Store
from recorder.store.stamps import new_id, timestamp
from schemas.files.text import normalise, suggestion
from schemas.log.bodies import GivenPenalty, RulingBody
from schemas.log.entries import Entry, digest, of_kind
from schemas.tournament.penalty_policy import Infraction, PenaltyLevel, default_policy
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
    """A penalty, which stays on record if it is lifted. One given outside a match has no `match` or `dispute`."""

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
    """The level that the policy gives for an infraction. Only a judge applies it."""

    infraction: Infraction
    earlier_times: int
    level: PenaltyLevel


def own_policy(store: Store, tournament: str) -> list[Infraction] | None:
    row = store.row("SELECT infractions FROM policies WHERE tournament = ?", tournament)
    return [Infraction(**each) for each in json.loads(row["infractions"])] if row else None


def policy_of(store: Store, tournament: str) -> list[Infraction]:
    return own_policy(store, tournament) or default_policy()


def set_policy(store: Store, tournament: str, policy: list[Infraction]) -> None:
    """Replaces the policy. Penalties that were already given keep their words."""
    sql = "INSERT INTO policies VALUES (?, ?) ON CONFLICT (tournament) DO UPDATE SET infractions = excluded.infractions"
    store.execute(sql, tournament, json.dumps([asdict(each) for each in policy]))


def penalties_in(store: Store, tournament: str, player: str | None = None) -> list[Penalty]:
    """A tournament's penalties, or one player's, oldest first."""
    sql = f"{_PENALTIES} AND ? IN ('', p.player) ORDER BY p.given_at, p.id"
    return [Penalty(**row) for row in store.rows(sql, tournament, player or "")]


def suggestions(policy: list[Infraction], earlier: list[Penalty]) -> list[Suggestion]:
    standing = [normalise(each.infraction) for each in earlier if not each.lifted_at]
    times = [standing.count(normalise(each.name)) for each in policy]
    return [Suggestion(each, count, each.step(count)) for each, count in zip(policy, times, strict=True)]


def disqualified(store: Store, tournament: str) -> dict[str, str]:
    """The names of the players who are disqualified, by their ids."""
    standing = (each for each in penalties_in(store, tournament) if not each.lifted_at)
    return {each.player: each.player_name for each in standing if each.level == "disqualification"}


def _give(store: Store, tournament: str, infraction: str, **row: object) -> tuple[str, Infraction]:
    """Stores a penalty, and returns its id and its infraction in the policy."""
    policy, penalty = policy_of(store, tournament), str(row.get("id") or new_id())
    known = {normalise(name): each for each in policy for name in (each.english, each.name) if name}
    if not (found := known.get(normalise(infraction))):
        hint = suggestion(infraction, {normalise(each.name): each.name for each in policy})
        raise RefusedError(phrase("judging.no_such_infraction", name=excerpt(infraction), hint=hint))
    row |= {"id": penalty, "tournament": tournament, "infraction": found.name, "english": found.english}
    store.insert("penalties", [row | {"given_at": timestamp()}])
    return penalty, found


def give_in_match(
    store: Store,
    match: Summary,
    dispute: int,
    judge: str,
    reason: str,
    player: Player,
    infraction: str,
    level: PenaltyLevel,
) -> GivenPenalty:
    """Gives a ruling's penalty, and returns what its entry says of it."""
    given = {"match": match.id, "dispute": dispute, "level": level, "reason": reason, "given_by": judge}
    penalty, found = _give(store, match.tournament, infraction, player=players_of(store, match.id)[player], **given)
    return GivenPenalty(id=penalty, player=player, infraction=found.name, english=found.english, level=level)


def restore_penalties(store: Store, entries: list[Entry], texts: dict[str, str]) -> None:
    """Gives and lifts the penalties of a log from elsewhere, whose judges are known only by name."""
    for entry in of_kind(entries, RulingBody):
        [match] = store.rows("SELECT tournament FROM matches WHERE id = ?", entry.match)
        body, players = entry.body, players_of(store, entry.match)
        judge, reason = texts.get(body.judge or "", ""), texts.get(body.reason, "")
        given = {
            "match": entry.match,
            "dispute": body.dispute,
            "reason": reason,
            "given_by": judge,
            "given_at": entry.at,
        }
        for each in body.penalties:
            store.insert("penalties", [match | given | {"english": "", **each, "player": players[each["player"]]}])
        for penalty in body.appeal.fallen_penalties if body.appeal else ():
            sql = "UPDATE penalties SET lifted_at = ?, lifted_by = ?, lifted_because = ? WHERE id = ? AND match = ?"
            store.execute(sql, entry.at, judge, reason, penalty, entry.match)


def give_outside_a_match(
    store: Store,
    tournament: str,
    judge: str,
    player: str,
    infraction: str,
    level: PenaltyLevel,
    reason: str,
    client_id: str = "",
) -> str:
    """Gives a penalty to the player of that name, once for each `client_id`, and returns its id."""
    penalty = digest(f"{tournament}|{judge}|{client_id}")[:16] if client_id else new_id()
    with store.writing():
        given = {"player": player_named(store, tournament, player), "level": level, "reason": reason}
        first = store.row("SELECT player, level, reason, infraction, english FROM penalties WHERE id = ?", penalty)
        if first is None:
            return _give(store, tournament, infraction, id=penalty, given_by=judge, **given)[0]
        names = [normalise(first.pop(column)) for column in ("infraction", "english")]
        if first != given or normalise(infraction) not in names:
            raise RefusedError(phrase("live.reused_id"))
    return penalty


def lift(store: Store, tournament: str, penalty: str, judge: str, reason: str, on_appeal: bool = False) -> None:
    with store.writing():
        row = store.row("SELECT match, lifted_at FROM penalties WHERE tournament = ? AND id = ?", tournament, penalty)
        if row is None:
            raise NotFoundError(phrase("judging.no_penalty"))
        if row["match"] and not on_appeal:
            raise RefusedError(phrase("judging.lifted_on_appeal"))
        sql = "UPDATE penalties SET lifted_at = ?, lifted_by = ?, lifted_because = ? WHERE id = ? AND lifted_at IS NULL"
        store.execute(sql, timestamp(), judge, reason, penalty)
