"""One table of a round: reporting its result, giving it extra time, changing it, and removing it."""

from collections.abc import Callable
from functools import partial

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from recorder.access.accounts import JUDGES
from recorder.judging.rulings import give_extra_time
from recorder.log.appending import by_judge
from recorder.log.current import current
from recorder.log.summaries import find_match
from recorder.organising.rounds import setting_aside, tables
from recorder.organising.rounds.opening import call_at
from recorder.organising.rounds.results import report_result
from recorder.organising.setup.roster import roster_of
from recorder.store.stamps import new_id
from replay_ui.pages.forms import or_the_page_again
from replay_ui.pages.organising.home import page
from replay_ui.web import context
from replay_ui.web.access import account, allow
from replay_ui.words.catalogue import words
from schemas.api.forms import ExtraTimeForm, ResultForm, SeatingForm
from schemas.words.errors import InputError

blueprint = Blueprint("tables", __name__, url_prefix="/matches/<match>")


@blueprint.get("/result")
@allow(JUDGES)
def show(match: str, problem: InputError | None = None) -> str:
    store, summary = context.store(), find_match(context.store(), match)
    with current(store, match) as live:
        values: dict[str, object] = {"position": live.position, "client_id": new_id(), "problem": problem}
    roster, can_change = roster_of(store, summary.tournament), tables.can_be_changed(store, summary)
    values["earlier"] = setting_aside.earlier_records(store, match)
    values["former"] = setting_aside.withdrawn_from(store, summary)
    return page("table.html", summary.tournament, summary=summary, roster=roster, can_change=can_change, **values)


def _then_the_round(match: str, act: Callable[[], object]) -> ResponseReturnValue:
    summary = find_match(context.store(), match)
    return or_the_page_again(
        act, partial(show, match), url_for("rounds.show", tournament=summary.tournament, ronda=summary.ronda)
    )


@blueprint.post("/result")
@allow(JUDGES)
def report(match: str) -> ResponseReturnValue:
    form = ResultForm().load(request.form)
    asking = by_judge(match, account().id, form["client_id"], form["after"])
    return _then_the_round(match, lambda: report_result(context.store(), asking, form["line"]))


@blueprint.post("/extra-time")
@allow(JUDGES)
def extend(match: str) -> ResponseReturnValue:
    form, reason = ExtraTimeForm().load(request.form), words("result.extra_reason").say(context.language())
    asking = by_judge(match, account().id, form["client_id"])
    return _then_the_round(match, lambda: give_extra_time(context.store(), asking, form["minutes"], reason))


@blueprint.post("/seating")
@allow(JUDGES)
def change(match: str) -> ResponseReturnValue:
    store, summary, form = context.store(), find_match(context.store(), match), SeatingForm().load(request.form)
    if "remove" in request.form:
        # Its own page says that it is removed, and offers to bring it back.
        remove = partial(setting_aside.remove_match, store, match, account().id)
        return or_the_page_again(remove, partial(show, match), url_for("tables.show", match=match))
    return _then_the_round(match, lambda: tables.change_table(store, summary, account().id, **form))


@blueprint.post("/restore")
@allow(JUDGES)
def restore(match: str) -> ResponseReturnValue:
    return _then_the_round(match, lambda: setting_aside.restore_match(context.store(), match, account().id))


@blueprint.post("/call")
@allow(JUDGES)
def call(match: str) -> ResponseReturnValue:
    dispute = call_at(context.store(), by_judge(match, account().id))
    return redirect(url_for("disputes.show", match=match, dispute=dispute), 303)
