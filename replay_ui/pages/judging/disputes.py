"""The queue of calls, and each dispute from its opening to its appeal."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response
from werkzeug.datastructures import MultiDict

from recorder.access.accounts import JUDGES, MANAGERS
from recorder.access.staff import tournaments_of
from recorder.errors import RefusedError
from recorder.judging import hearings, rulings
from recorder.judging.precedents import precedent_of
from recorder.log.current import LiveMatch, snapshot
from recorder.log.disputes import Dispute, find_dispute
from recorder.organising.rounds import opening
from recorder.organising.rounds.opening import NewMatch
from recorder.organising.rounds.rounds import current_round
from recorder.organising.setup.roster import roster_of
from recorder.store.stamps import new_id
from replay_ui.pages.forms import asked_step, or_the_page_again
from replay_ui.pages.judging.hearing_form import hearing_values, keep_hearing, record_position
from replay_ui.pages.judging.ruling_form import appeal_in, ruling_in
from replay_ui.pages.uploads import typed_answers
from replay_ui.presenting.judging.arreglos import arreglo_choices
from replay_ui.presenting.judging.evidence import evidence_of
from replay_ui.presenting.judging.rewind import plan_of
from replay_ui.presenting.templating import script_words
from replay_ui.web import context
from replay_ui.web.access import SIGNED_IN, account, allow
from replay_ui.web.sent_forms import sent_id
from replay_ui.words.rules import rules_text
from schemas.api.forms import LONGEST_NOTE, CallForm, DisputeForm, move_of
from schemas.log.entries import Entry
from schemas.tournament.penalty_policy import LEVELS
from schemas.words.errors import InputError

blueprint = Blueprint("disputes", __name__)


@blueprint.get("/calls")
@allow(SIGNED_IN)
def calls(refused_in: str = "", problem: InputError | None = None) -> str:
    store = context.store()
    judged = {id_: name for id_, name in tournaments_of(store, account()).items() if account().judges(id_)}
    if refused_in:
        judged = {refused_in: judged[refused_in]}
    values = {"rondas": {each: current_round(store, each) for each in judged}, "roster": roster_of(store, refused_in)}
    return render_template(
        "staff/judging/calls.html", tournaments=judged, client_id=new_id(), problem=problem, **values
    )


@blueprint.post("/tournaments/<tournament>/calls")
@allow(JUDGES)
def call_at_table(tournament: str) -> ResponseReturnValue:
    typed = NewMatch(**CallForm().load(request.form))
    try:
        match, dispute = opening.call_at_table(context.store(), account(), tournament, typed, typed_answers())
    except RefusedError as error:
        return calls(tournament, error), 422
    return redirect(url_for("disputes.show", match=match, dispute=dispute), 303)


@blueprint.get("/matches/<match>/disputes")
@allow(JUDGES)
def index(match: str) -> str:
    live, at = snapshot(context.store(), match), asked_step()
    stored = live.as_match(context.store())
    step = max(seq for seq in (0, *live.lines) if at is None or seq <= move_of(at))
    # At a table that is still playing, the judge was called just now.
    noticed = live.last_move if live.is_recorded_live and not stored.summary.winner else step
    values = {"summary": stored.summary, "disputes": stored.disputes, "lines": live.lines, "longest": LONGEST_NOTE}
    return render_template(
        "staff/judging/disputes.html", happened=step, noticed=noticed, at=at, client_id=new_id(), **values
    )


@blueprint.post("/matches/<match>/disputes")
@allow(JUDGES)
def open_one(match: str) -> Response:
    dispute = hearings.open_dispute(context.store(), match, account().id, **DisputeForm().load(request.form))
    return redirect(url_for("disputes.show", match=match, dispute=dispute), 303)


def _gathered(match: str, dispute: int) -> tuple[LiveMatch, Dispute, dict[str, Any]]:
    store, language = context.store(), context.language()
    live = snapshot(store, match)
    stored = live.as_match(store)
    known = find_dispute(stored.disputes, dispute)
    evidence = evidence_of(store, live, known, language)
    data = evidence["drawing"] | {"words": script_words(language, "ui.") | {"hint": ""}}
    return live, known, {"summary": stored.summary, "dispute": known, "evidence": evidence, "board": data}


def _ruling_sent(known: Dispute) -> tuple[MultiDict[str, str], list[str]]:
    """The ruling's fields as they were sent. If another was recorded first, only the texts, to show and not refill."""
    form = request.form
    if form.get("rulings", int(request.endpoint == "disputes.appeal"), int) == len(known.rulings):
        return form, []
    return MultiDict(), [text for name in ("reason", "note", "typed") if (text := form.get(name, "").strip())]


def _page(match: str, dispute: int, problem: InputError | None = None) -> str:
    store, language = context.store(), context.language()
    live, known, values = _gathered(match, dispute)
    form, unrecorded = _ruling_sent(known)
    summary, state = values["summary"], live.game.state
    return render_template(
        "staff/judging/dispute.html",
        problem=problem,
        form=form,
        unrecorded=unrecorded,
        position=live.position,
        lines=live.lines,
        has_seats=live.has_seats,
        plan=known.happened in live.lines and plan_of(store, live, known.happened, language),
        choices=arreglo_choices(live.as_it_will_stand(), summary.names, language),
        readings=rules_text(language).readings,
        in_force=asdict(state.readings),
        is_head_judge=account().manages(summary.tournament),
        is_published=precedent_of(store, summary, dispute) is not None,
        levels=LEVELS,
        longest=LONGEST_NOTE,
        **hearing_values(live, dispute),
        **values,
    )


def _do(match: str, dispute: int, act: Callable[[], object], stays: bool = False) -> ResponseReturnValue:
    page = partial(_page, match, dispute)
    return or_the_page_again(act, page, page if stays else url_for("disputes.show", match=match, dispute=dispute))


def _rule(
    match: str, dispute: int, read: Callable[[MultiDict[str, str], list[Entry]], rulings.NewRuling]
) -> ResponseReturnValue:
    def act() -> None:
        position = keep_hearing(match, dispute)
        sent = read(request.form, snapshot(context.store(), match).log)
        sent.update({"client_id": sent_id(), "after": position or sent["after"]})
        rulings.rule_on(context.store(), match, account().id, dispute, sent)

    return _do(match, dispute, act)


@blueprint.get("/matches/<match>/disputes/<int:dispute>")
@allow(JUDGES)
def show(match: str, dispute: int) -> str:
    return _page(match, dispute)


@blueprint.post("/matches/<match>/disputes/<int:dispute>/hearing")
@allow(JUDGES)
def hear(match: str, dispute: int) -> ResponseReturnValue:
    """Saves all but the ruling, whose fields come back as they were sent."""
    return _do(match, dispute, partial(keep_hearing, match, dispute), stays="seen" in request.form)


@blueprint.post("/matches/<match>/disputes/<int:dispute>/position")
@allow(JUDGES)
def type_position(match: str, dispute: int) -> ResponseReturnValue:
    return _do(match, dispute, partial(record_position, match))


@blueprint.post("/matches/<match>/disputes/<int:dispute>/ruling")
@allow(JUDGES)
def rule(match: str, dispute: int) -> ResponseReturnValue:
    return _rule(match, dispute, ruling_in)


@blueprint.post("/matches/<match>/disputes/<int:dispute>/appeal")
@allow(MANAGERS)
def appeal(match: str, dispute: int) -> ResponseReturnValue:
    return _rule(match, dispute, appeal_in)


@blueprint.get("/matches/<match>/disputes/<int:dispute>/report")
@allow(JUDGES)
def report(match: str, dispute: int) -> str:
    return render_template("staff/judging/report.html", **_gathered(match, dispute)[2])
