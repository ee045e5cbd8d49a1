"""A tournament's penalties and results, as rows."""

from recorder.judging.evidence import disputes_in
from recorder.judging.penalties import penalties_in
from recorder.store.database import Store
from recorder.summaries import SUMMARIES, Summary
from schemas.phrases import Language, phrase
from schemas.spreadsheets import Table


def _headings(report: str, language: Language) -> list[object]:
    return [*phrase(f"report.{report}").say(language).split(", ")]


def penalty_rows(store: Store, tournament: str, language: Language) -> Table:
    rows = [_headings("penalties", language)]
    for each in penalties_in(store, tournament):
        what = (each.infraction_in(language), phrase(f"level.{each.level}").say(language), each.reason)
        lifted = (each.lifted_at, each.lifted_by, each.lifted_because)
        rows.append([each.player_name, each.ronda, each.mesa, *what, each.judge, each.given_at, *lifted])
    return rows


def result_rows(store: Store, tournament: str, language: Language) -> Table:
    rows = [_headings("results", language)]
    judged = (
        "SELECT DISTINCT e.match FROM entries e JOIN matches m ON m.id = e.match WHERE m.tournament = ? AND kind = ?"
    )
    ruled = {row["match"] for row in store.rows(judged, tournament, "ruling")}
    for row in store.rows(f"{SUMMARIES} WHERE m.tournament = ? ORDER BY m.number", tournament):
        match = Summary(**row)
        winners: dict[object, str] = {"A": match.names["A"], "B": match.names["B"]}
        result = winners.get(match.winner) or phrase(f"report.{match.winner or 'unfinished'}").say(language)
        minutes = sum(each.minutes for each in disputes_in(store, match.id)) if match.id in ruled else 0
        players = (match.name_a, match.name_b, match.score_a, match.score_b)
        rows.append([match.ronda, match.mesa, *players, result, minutes, match.id])
    return rows
