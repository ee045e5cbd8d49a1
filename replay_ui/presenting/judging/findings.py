"""All of a match's findings, for its judges."""

from typing import TypedDict

from recorder.log.findings import PermittedMove, permissions_in
from recorder.log.matches import Match
from replay_ui.story.findings import stored_json
from replay_ui.story.shapes import MatchFinding
from schemas.words.phrases import Language


class MatchFindings(TypedDict):
    """A match's findings: those that count, questions among them, those dismissed, and what a card permitted."""

    findings: list[MatchFinding]
    dismissed: list[MatchFinding]
    permitted: list[PermittedMove]


def findings_json(match: Match, language: Language) -> MatchFindings:
    told = [stored_json(each, language) for each in match.findings()]
    return {
        "findings": [each for each in told if "dismissed" not in each],
        "dismissed": [each for each in told if "dismissed" in each],
        "permitted": permissions_in(match.line),
    }
