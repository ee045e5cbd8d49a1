"""A finding in words: as an infraction, as a question, or as dismissed."""

from collections.abc import Sequence

from engine.model.rulebook import Violation
from recorder.log.findings import Finding
from replay_ui.story.shapes import FindingStatus, MatchFinding, ToldFinding
from replay_ui.words.catalogue import words
from schemas.notation.explanations import explain_violation
from schemas.notation.record import Dismissal
from schemas.words.phrases import Language, Phrase


def status_of(doubtful: Sequence[str], dismissal: Dismissal | None) -> FindingStatus:
    return "dismissed" if dismissal else "question" if doubtful else "finding"


def as_asked(why: Phrase, doubtful: Sequence[str]) -> Phrase:
    """The finding as a question, if it is doubtful. That names the cards that may explain it, and no player."""
    return words("tell.question", cards=[*doubtful], why=why) if doubtful else why


def as_dismissed(dismissal: Dismissal) -> Phrase:
    key = "tell.dismissed_by" if dismissal.judge else "tell.dismissed"
    return words(key, judge=dismissal.judge, reason=dismissal.reason or words("tell.reason_erased"))


def finding_json(
    violation: Violation, doubtful: Sequence[str], dismissal: Dismissal | None, language: Language
) -> ToldFinding:
    message = as_asked(explain_violation(violation), doubtful).say(language)
    told: ToldFinding = {"rule": violation.rule, "message": message, "doubtful": [*doubtful]}
    if dismissal:
        told["dismissed"] = {"judge": dismissal.judge, "reason": dismissal.reason}
    return told


def stored_json(finding: Finding, language: Language) -> MatchFinding:
    told = finding_json(finding.violation, finding.doubtful, finding.dismissal, language)
    return {"entry": finding.line, "player": finding.player, **told}
