"""The API's doors: who gets in, the one shape of error, and all that the pages do."""

import re

import pytest

from recorder.judging.hearings import open_dispute
from tests.replay_ui.web.test_access import VISITORS, hire
from tests.support.paths import CARTAS, CONFORMANCE
from tests.support.site import PASSWORD, handed_out

# The first of VISITORS who gets past the guard, by operation.
LET_IN_FROM = {
    "nobody": "openapi read_rules sign_in join list_precedents read_key",
    "outsider": (
        "me accept_invitation change_password list_tokens make_token revoke_token list_tournaments list_matches "
        "list_calls"
    ),
    "scribe": "make_match read_match read_settings browse_cards read_round",
    "judge": (
        "list_links make_link revoke_link list_disputes open_dispute rule_on call_at_table hear read_evidence "
        "list_findings dismiss_finding reinstate_finding "
        "list_decided_steps compare_readings try_moves plan_rewind list_penalties give_penalty read_the_policy "
        "read_report read_impact verify check_a_receipt list_players save_lists work_clock make_slips "
        "list_earlier_lists restore_list "
        "set_result extend change_table remove_table store_records remove_match restore_match list_earlier_records"
    ),
    "head_judge": (
        "list_staff dismiss invite withdraw_invitation decide_appeal lift_penalty replace_policy publish "
        "withdraw_precedent list_notes erase_notes erase_name change_settings save_cards add_players rename_player "
        "remove_player merge_players pair save_guion change_edition list_trial_cards try_card_moves"
    ),
    "owner": "make_tournament",
}
# These take any staff of the tournament, or a link to the match. What each may then do is in tests/recorder/live.
AT_THE_MATCH = (
    "read_state read_story read_scene export list_moves record_move undo preview_correction correct call_judge "
    "permit_move read_choice "
    "list_cards add_card read_lists set_auto_pass answer_proposal list_receipts read_deal"
)


@pytest.fixture
def match(paper):
    return paper("Torneo: Copa", "Asalto 1: empieza A")


def turned_away(site, match, program):
    """The operations that answer with the guard's refusal."""
    values = {"match": match.id, "tournament": match.tournament, "dispute": 1, "proposal": 1, "entry": 1}
    urls, names, refused = site.app.url_map.bind("localhost"), set(), set()
    for rule in (rule for rule in site.app.url_map.iter_rules() if rule.rule.startswith("/api/")):
        [method] = rule.methods - {"HEAD", "OPTIONS"}
        url = urls.build(rule.endpoint, {name: values.get(name, "x") for name in rule.arguments}, method)
        error = (program.client.open(url, method=method, json={}).get_json(silent=True) or {}).get("error", {})
        names.add(name := rule.endpoint.rpartition(".")[2])
        if re.match(
            "The credentials are missing|This token, or your role|There is nothing here", error.get("message", "")
        ):
            refused.add(name)
    assert names == {*" ".join([*LET_IN_FROM.values(), AT_THE_MATCH]).split()}
    return refused


def operations(*groups):
    return {*" ".join(groups).split()}


@pytest.mark.parametrize("who", VISITORS)
def test_each_operation_lets_in_exactly_those_it_should(site, match, who):
    account = hire(site, match, who)
    program = site.program(account=account) if account else site.program(token="wrong")
    later = VISITORS[VISITORS.index(who) + 1 :]
    shut = [names for first, names in LET_IN_FROM.items() if first in later] + [AT_THE_MATCH] * ("scribe" in later)
    assert turned_away(site, match, program) == operations(*shut)


def test_a_link_opens_only_its_own_match(site, match, paper):
    for_accounts = operations(*list(LET_IN_FROM.values())[1:]) - {"me"}
    assert turned_away(site, match, site.program(match, "table")) == for_accounts
    assert turned_away(site, match, site.program(paper("Mesa: 2"), "table")) == for_accounts | operations(AT_THE_MATCH)


def test_a_session_counts_only_with_the_header_that_another_site_cannot_send(site, match):
    visitor, url = site.visitor("Olga"), f"/api/v1/matches/{match.id}/calls"
    assert visitor.post(url, json={"client_id": "x"}).status_code == 401
    assert visitor.post(url, json={"client_id": "x"}, headers={"X-Acta-Page": "1"}).status_code == 200
    assert "Access-Control-Allow-Origin" not in visitor.options(url).headers


def test_a_token_opens_no_page(site, match):
    assert site.program().client.get(f"/matches/{match.id}").status_code == 303


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "kind"),
    [
        ("GET", "nada", None, 404, "not_found"),
        ("PUT", "moves", "{}", 405, "method"),
        ("POST", "moves", "{", 400, "not_json"),
        ("POST", "moves", "[" * 50_000, 400, "not_json"),
        ("POST", "moves", '{"after": ' + "9" * 5_000 + "}", 400, "not_json"),
        ("POST", "moves", " " * 300_000, 413, "too_large"),
        ("POST", "moves", "[]", 422, "invalid"),
        ("POST", "moves", '{"client_id": "x", "after": NaN, "line": "A termina"}', 422, "invalid"),
        ("POST", "moves", '{"client_id": "x", "after": true, "line": "A termina"}', 422, "invalid"),
        ("POST", "moves", '{"client_id": "\\ud800", "after": 1, "line": "A termina"}', 422, "invalid"),
        ("POST", "moves", '{"client_id": "x", "after": 1, "line": "A baila"}', 409, "unreadable"),
        ("POST", "disputes/1/ruling", '{"reason": " "}', 409, "unreadable"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_every_refusal_has_the_one_shape(site, match, method, path, body, status, kind):
    program = site.program(match)
    response = program.client.open(f"{program.root}/{path}", method=method, data=body, mimetype="application/json")
    assert (response.status_code, list(response.json), response.json["error"]["kind"]) == (status, ["error"], kind)
    assert response.json["error"]["message"]
    assert status != 405 or "POST" in response.headers["Allow"]


def test_tokens_are_made_listed_and_ended(site, acta):
    nobody = site.program(token="wrong")
    first = nobody.post("sign-in", name="olga", password=PASSWORD, label="Mi programa").json
    programs = [site.program(token=each) for each in (first["token"], acta("token", "Olga").stdout.strip())]
    assert programs[0].get("me").json == {"account": {"name": "Olga", "is_owner": True}}
    assert first["token"] not in programs[1].get("me/tokens").text + site.visitor("Olga").get("/account").text
    programs[1].client.delete(f"/api/v1/me/tokens/{first['id']}")
    assert [each.get("me").status_code for each in programs] == [401, 200]
    programs[1].post("me/password", password=PASSWORD, new_password="otra contraseña")
    assert programs[1].get("me").status_code == 401


def test_wrong_passwords_count_against_the_same_limit_as_the_pages(site):
    nobody = site.program(token="wrong")
    guesses = [nobody.post("sign-in", name="Olga", password="mal", label="x").status_code for _ in range(11)]
    assert guesses == [401] * 10 + [429]
    assert site.visitor().submit("/login", name="Olga", password=PASSWORD).status_code == 429


def test_staff_are_invited_and_dismissed(site, match):
    owner, staff = site.program(), f"tournaments/{match.tournament}/staff"
    invitation = owner.post(f"tournaments/{match.tournament}/invitations", role="judge").json["path"].split("/")[-1]
    joined = site.program(token="wrong").post("join", invitation=invitation, name="Eva", password=PASSWORD, label="x")
    eva = site.program(token=joined.json["token"])
    assert eva.get("tournaments").json["tournaments"] == [{"id": match.tournament, "name": "Copa", "role": "judge"}]
    owner.client.delete(f"/api/v1/{staff}/{owner.get(staff).json['members'][-1]['id']}")
    assert eva.get("matches").json["matches"] == []


def test_a_scribe_is_not_told_of_findings_or_disputes(site, match):
    open_dispute(site.store, match.id, "test", 1)
    scribe = site.program(account=site.add_staff("Eva", match.tournament, "scribe"))
    assert site.program().get(f"matches/{match.id}").json["open_disputes"] == 1
    assert {"findings", "open_disputes"} & set(scribe.get(f"matches/{match.id}").json) == set()


def test_an_export_is_in_the_readers_view(site, match):
    seat = site.program(match, "A")
    assert site.program(match).get("export").text == site.exported(match)
    assert seat.get("export", format="html").headers["Content-Disposition"].endswith("-A.html")
    assert [seat.get("export", **query).status_code for query in ({}, {"format": "html", "view": "B"})] == [403, 403]


def test_making_a_match_twice_makes_one(site, match):
    make = lambda client_id: site.program().post(f"tournaments/{match.tournament}/matches", client_id=client_id).json  # noqa: E731
    assert make("one")["id"] == make("one")["id"] != make("two")["id"]


def test_the_form_makes_a_match_and_hands_out_its_table(site):
    tournament = site.program().post("tournaments", name="Nueva").json["id"]
    visitor, url = site.visitor("Olga"), f"/tournaments/{tournament}/new-match"
    form = {"client_id": "x", "a": "Ana #1", "list_A": (CONFORMANCE / "norte.txt").read_text("utf-8")}
    assert "no cards yet" in visitor.submit(url, **form).text
    refused = visitor.submit(url, file=CARTAS.open("rb"), **form | {"list_B": "3 Monje\n2 Lobbo"})
    assert (refused.status_code, "Lobo" in refused.text, "2 Lobbo</textarea>" in refused.text) == (422, True, True)
    kept = re.search('name="kept" value="([^"]+)"', refused.text)[1]
    table = handed_out(visitor.submit(url, kept=kept, **form))
    assert 'id="play-data"' in site.visitor().get(table).text
