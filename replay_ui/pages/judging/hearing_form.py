"""The part of a dispute's form that is kept without a ruling: its two moves, the accounts, a note and a position."""

from typing import Any

from flask import request

from recorder.judging import hearings
from recorder.live.moves import record_move
from recorder.log.appending import by_judge
from recorder.log.current import LiveMatch, snapshot
from replay_ui.web import context
from replay_ui.web.access import account
from replay_ui.web.sent_forms import sent_id
from schemas.api.forms import HearingForm, PositionForm, SeenForm
from schemas.files.text import tidy


def _seen(live: LiveMatch) -> int:
    return int(SeenForm().load(request.form).get("seen", live.log[-1].seq))


def _edits(live: LiveMatch, dispute: int) -> dict[str, str]:
    """What the judge changed of what their page showed. The rest is not theirs to overwrite."""
    form = request.form
    # In the one form, `note` is the ruling's.
    note = "note" if request.endpoint == "disputes.hear" and "seen" not in form else "dispute_note"
    shown = hearings.said_by(context.store(), live, dispute, _seen(live))
    sent = {name: form.get(note if name == "note" else name) for name in shown}
    edits = {name: text for name, text in sent.items() if text is not None and tidy(text) != tidy(str(shown[name]))}
    return edits | ({"happened": form["origin"]} if "origin" in form else {})


def _position_id() -> str:
    return f"{sent_id()}-position"


def record_position(match: str) -> int:
    """Records the position that was typed, and returns the entry that the match then stands at."""
    form = PositionForm().load(request.form)
    line = "; ".join([f"Asalto {form['asalto']}: hueco", *filter(str.strip, form["position"].splitlines())])
    asking = by_judge(match, account().id, _position_id(), form.get("after"))
    return record_move(context.store(), asking, line).position


def keep_hearing(match: str, dispute: int) -> int | None:
    """Keeps it all. If a position was typed, returns the entry that the match then stands at."""
    live = snapshot(context.store(), match)
    if edits := _edits(live, dispute):
        emptied = {name: "" for name, text in edits.items() if not text and name in hearings.TEXTS}
        said = emptied | HearingForm().load(edits)
        hearings.hear(context.store(), match, account().id, dispute, seen=_seen(live), **said)
    return record_position(match) if request.form.get("position", "").strip() else None


def hearing_values(live: LiveMatch, dispute: int) -> dict[str, Any]:
    """For the page: what was `unsaved` of a form that was sent, and what of that another judge changed meanwhile."""
    store, seen = context.store(), live.log[-1].seq
    said, unsaved, theirs, position = hearings.said_by(store, live, dispute, seen), {}, {}, ""
    if request.method == "POST":
        unsaved = {name: text for name, text in _edits(live, dispute).items() if tidy(text) != str(said[name])}
        theirs = hearings.changed_since(store, live, dispute, _seen(live))
        if all(entry.client_id != _position_id() for entry in live.log):
            position = request.form.get("position", "").strip()
    return {
        "seen": seen,
        "said": said | unsaved,
        "unsaved": unsaved,
        "theirs": {name: value for name, value in theirs.items() if name in unsaved},
        "typed_position": position,
    }
