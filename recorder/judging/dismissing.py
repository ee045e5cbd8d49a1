"""Dismissing a finding, and taking that back. Neither moves the position, and both stay in the log."""

from recorder.errors import NotFoundError, RefusedError
from recorder.log.appending import Draft, Request, append
from recorder.log.entries import name_of_account
from recorder.log.findings import Finding
from recorder.store.database import Store
from schemas.files.text import tidy
from schemas.log.bodies import DismissalBody
from schemas.words.phrases import phrase


def _find(store: Store, draft: Draft, entry: int, rule: str, player: str | None) -> Finding:
    found = [
        each
        for each in draft.live.as_match(store).findings()
        if (each.line, each.rule) == (entry, rule) and player in (None, each.player)
    ]
    if not found:
        raise NotFoundError(phrase("judging.no_finding"))
    if found[1:]:
        raise RefusedError(phrase("judging.whose_finding"))
    return found[0]


def _append(store: Store, draft: Draft, finding: Finding, reason: str = "") -> None:
    texts = map(draft.log.keep_any, (reason, name_of_account(store, draft.actor.author)))
    draft.log.append(DismissalBody(finding.line, finding.player, finding.rule, *texts))


def dismiss(store: Store, request: Request, entry: int, rule: str, reason: str, player: str | None = None) -> None:
    """Dismisses a finding, unless another judge has. `player` is needed only when both lists break the rule."""
    if not (reason := tidy(reason)):
        raise RefusedError(phrase("judging.dismissal_needs_reason"))

    def write(draft: Draft) -> None:
        finding = _find(store, draft, entry, rule, player)
        if not (earlier := finding.dismissal):
            _append(store, draft, finding, reason=reason)
        elif (earlier.judge, earlier.reason) != (name_of_account(store, draft.actor.author), reason):
            raise RefusedError(phrase("judging.already_dismissed"))

    append(store, request, ["dismiss", entry, rule, player, reason], write)


def reinstate(store: Store, request: Request, entry: int, rule: str, player: str | None = None) -> None:
    def write(draft: Draft) -> None:
        if (finding := _find(store, draft, entry, rule, player)).dismissal:
            _append(store, draft, finding)

    append(store, request, ["reinstate", entry, rule, player], write)
