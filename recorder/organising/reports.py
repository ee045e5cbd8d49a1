"""A tournament's penalties and results, as rows."""

from recorder.judging.penalties import penalties_in
from recorder.log.summaries import SUMMARIES, summaries
from recorder.organising.rounds.rounds import natural_order
from recorder.store.database import Store
from schemas.files.spreadsheets import Cells
from schemas.words.phrases import Language, phrase


def _headings(report: str, language: Language) -> list[object]:
    return [*phrase(f"report.{report}").say(language).split(", ")]


def penalty_rows(store: Store, tournament: str, language: Language) -> Cells:
    rows = [_headings("penalties", language)]
    for each in penalties_in(store, tournament):
        what = (each.infraction_in(language), phrase(f"level.{each.level}").say(language), each.reason)
        lifted = (each.lifted_at, each.lifted_by, each.lifted_because)
        rows.append([each.player_name, each.ronda, each.mesa, *what, each.judge, each.given_at, *lifted])
    return rows


def result_rows(store: Store, tournament: str, language: Language) -> Cells:
    rows = [_headings("results", language)]
    matches = summaries(store, f"{SUMMARIES} WHERE m.tournament = ? ORDER BY m.number", tournament)
    for match in sorted(matches, key=lambda each: (natural_order(each.ronda), natural_order(each.mesa))):
        winners: dict[object, str] = {"A": match.names["A"], "B": match.names["B"]}
        outcome = "nobody" if (match.winner, match.cause) == ("draw", "no_show") else match.winner or "unfinished"
        result = winners.get(match.winner) or phrase(f"report.{outcome}").say(language)
        cause = phrase(f"cause.{match.cause}").say(language) if match.cause else ""
        players = (
            match.names["A"],
            match.name_b if match.cause == "bye" else match.names["B"],
            match.score_a,
            match.score_b,
        )
        rows.append([match.ronda, match.mesa, *players, result, match.extra_minutes, match.id, cause])
    return rows
