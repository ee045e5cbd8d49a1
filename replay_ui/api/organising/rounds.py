"""Rounds: pairings, the clock, slips, results and uploaded records."""

from dataclasses import asdict
from typing import Any

from recorder.access.accounts import JUDGES, MANAGERS
from recorder.judging.rulings import give_extra_time
from recorder.log.appending import by_judge
from recorder.log.summaries import find_match
from recorder.organising.rounds import rounds, setting_aside, tables
from recorder.organising.rounds.lookup import WhichTableError
from recorder.organising.rounds.pairing import pair_round, plan_round
from recorder.organising.rounds.results import report_result
from recorder.organising.rounds.rounds import slip_links
from recorder.organising.rounds.uploading import upload_records
from recorder.organising.setup.roster import shared_names
from replay_ui.api.links import new_link_json
from replay_ui.api.matches import summary_json
from replay_ui.api.routes import Routes
from replay_ui.web import context
from replay_ui.web.access import account
from replay_ui.web.security import takes_files
from schemas.api import matches
from schemas.api import rounds as wire
from schemas.api.audiences import ROLES
from schemas.notation.uploads import read_one
from schemas.tournament.pairings import read_pairings
from schemas.words.errors import InputError

route = Routes("rounds", "Rounds and their tables")


@route("POST /tournaments/<tournament>/pairings", MANAGERS, body=wire.NewPairings, answer=wire.RoundPlan)
@takes_files
def pair(sent: dict[str, Any], tournament: str) -> dict[str, Any]:
    """Make all of a round's tables, or none if anything is unclear. The same pairings again make nothing."""
    store = context.store()
    pairings = read_one([sent["file"]], lambda data: read_pairings(data, shared_names(store, tournament)))
    asked = (sent["ronda"], pairings, sent["who"])
    is_preview = sent.get("preview", False)
    plan = plan_round(store, tournament, *asked) if is_preview else pair_round(store, tournament, account().id, *asked)
    planned = [asdict(each.at) | {"state": each.state, "notes": context.said(each.notes)} for each in plan.tables]
    return {"is_made": plan.is_ready and not is_preview, "tables": planned, "strangers": plan.strangers}


@route("GET /tournaments/<tournament>/round", ROLES, query=wire.RoundName, answer=wire.Round)
def read_round(query: dict[str, str], tournament: str) -> dict[str, Any]:
    """Its clock and its tables. By default the latest."""
    store = context.store()
    every = rounds.rounds_of(store, tournament)
    ronda, names = rounds.round_named(every, query.get("ronda")), [each.ronda for each in every]
    found = map(summary_json, rounds.tables_of(store, tournament, ronda))
    return {"ronda": ronda, "rounds": names, "clock": rounds.clock_of(store, tournament, ronda), "tables": found}


@route("POST /tournaments/<tournament>/round/clock", JUDGES, body=wire.ClockAction, answer=wire.Clock)
def work_clock(sent: dict[str, Any], tournament: str) -> rounds.Clock:
    """Start or pause it, or set it, which stops it with all of its minutes left."""
    return rounds.work_clock(context.store(), tournament, **sent)


@route("POST /tournaments/<tournament>/round/slips", JUDGES, body=wire.OneRound, answer=wire.Slips, status=201)
def make_slips(sent: dict[str, str], tournament: str) -> dict[str, Any]:
    """A new table link for each paper table that has no result."""
    made = slip_links(context.store(), tournament, sent["ronda"], account().id)
    return {"slips": [{"match": summary_json(match), "link": new_link_json(token)} for match, token in made]}


def _as_it_is_now(match: str) -> dict[str, Any]:
    return summary_json(find_match(context.store(), tables.successor_of(context.store(), match) or match))


@route("POST /matches/<match>/result", JUDGES, body=wire.NewResult, answer=matches.Match)
def set_result(sent: dict[str, Any], match: str) -> dict[str, Any]:
    """Report a result, in place of any that was reported. With no line, take that one away."""
    asking = by_judge(match, account().id, sent["client_id"], sent.get("after"))
    report_result(context.store(), asking, sent.get("line"))
    return _as_it_is_now(match)


@route("POST /matches/<match>/extra-time", JUDGES, body=wire.ExtraTime, answer=matches.Match)
def extend(sent: dict[str, Any], match: str) -> dict[str, Any]:
    """Give a table extra time, which is recorded as a dispute and its ruling."""
    store = context.store()
    give_extra_time(store, by_judge(match, account().id, sent["client_id"]), sent["minutes"], sent["reason"])
    return summary_json(find_match(store, match))


@route("PUT /matches/<match>/seating", JUDGES, body=wire.NewSeating, answer=matches.Match)
def change_table(sent: dict[str, str], match: str) -> dict[str, Any]:
    """Change a table that has not started. It gets a new id, to which its old one and its links lead."""
    store = context.store()
    return summary_json(find_match(store, tables.change_table(store, find_match(store, match), account().id, **sent)))


@route("DELETE /matches/<match>/seating", JUDGES)
def remove_table(match: str) -> None:
    """Take away a table that has not started."""
    tables.withdraw(context.store(), find_match(context.store(), match))


@route("DELETE /matches/<match>", JUDGES)
def remove_match(match: str) -> None:
    """Take a match out of its round and the results. If it took another's place, that one counts again."""
    setting_aside.remove_match(context.store(), match, account().id)


@route("POST /matches/<match>/restore", JUDGES, answer=matches.Match)
def restore_match(match: str) -> dict[str, Any]:
    """Bring back a match that was removed."""
    setting_aside.restore_match(context.store(), match, account().id)
    return _as_it_is_now(match)


@route("GET /matches/<match>/earlier", JUDGES, answer=wire.EarlierRecords)
def list_earlier_records(match: str) -> dict[str, Any]:
    """The matches whose place it took, the latest first."""
    return {"matches": map(summary_json, setting_aside.earlier_records(context.store(), match))}


def _error_json(error: InputError) -> dict[str, Any]:
    told = {"kind": error.kind, "line": error.line, "message": error.say(context.language())}
    return told | ({"tables": [each.id for each in error.tables]} if isinstance(error, WhichTableError) else {})


@route("POST /tournaments/<tournament>/records", JUDGES, body=wire.NewRecords, answer=wire.Records)
@takes_files
def store_records(sent: dict[str, Any], tournament: str) -> dict[str, Any]:
    """Store .acta files or logs. One that is refused does not stop the rest."""
    records = []
    asked = (sent["files"], sent["lenient"], sent["who"], sent["tables"])
    for each in upload_records(context.store(), tournament, account().id, *asked):
        told = {"file": each.file, "match": each.match and each.match.id, "warnings": context.said(each.warnings)}
        records.append(told | {"error": each.error and _error_json(each.error), "strangers": each.strangers})
    return {"records": records}
