import pytest

from recorder.access.links import links_of, revoke_link
from tests.support.paths import CONFORMANCE
from tests.support.site import handed_out, said_in, story_in

HANDS = {
    "A": "Ana draws 5 cards: Capitana, Muro, Novicio, Escolta, Gigante",
    "B": "Beto draws 5 cards: Sombra, Chispa, Furia, Pira, Rata",
}


@pytest.fixture
def finished(site):
    return site.add_match(CONFORMANCE / "matches" / "seeded-3.acta")


@pytest.fixture
def live(site):
    return site.add_match(CONFORMANCE / "matches" / "unfinished-2.acta")


@pytest.mark.parametrize(("view", "hands"), [("A", "A"), ("B", "B"), ("spectator", ""), ("open", "AB")])
def test_a_link_and_its_files_show_the_hands_of_its_view(site, finished, acta, view, hands):
    [shared] = acta("share", "--json", finished.id, "--as", view).json
    visitor = site.visitor()
    pages = [visitor.get(shared["path"]).text, visitor.get(f"{shared['path']}/offline").text]
    for page in (*pages, acta("export", finished.id, "--format", "html", "--as", view).stdout):
        assert "".join(player for player, hand in HANDS.items() if hand in said_in(page)) == hands
        assert ("Semilla</dt>" in page) == (view == "open")


def test_an_export_that_names_no_view_shows_no_hand_and_a_record_takes_no_view(finished, acta):
    assert "Ana draws 5 cards" in said_in(acta("export", finished.id, "--format", "html").stdout)
    refused = acta("export", finished.id, "--format", "acta", "--as", "A")
    assert (refused.exit_code, refused.stdout) == (2, "")


def test_a_link_needs_no_cookie_and_has_a_preview(site, finished):
    response = site.visitor().get(site.link(finished, "spectator"))
    assert "Set-Cookie" not in response.headers
    assert '<meta property="og:title" content="Ana v Beto">' in response.text
    assert '<meta property="og:description" content="Conformidad. A move-by-move replay' in response.text


def test_a_player_passes_on_a_link_without_their_hand_which_ends_with_theirs(site, finished):
    visitor, own = site.visitor(), site.link(finished, "A")
    passed_on = handed_out(visitor.get(f"{own}/share?at=12"))
    assert passed_on.endswith("?at=12")
    assert HANDS["A"] not in said_in(visitor.get(passed_on).text)
    assert own not in visitor.get(passed_on).text + visitor.get(passed_on.replace("?", "/share?")).text
    [link] = links_of(site.store, finished.id)
    site.visitor("Olga").submit(f"/matches/{finished.id}/links/{link.id}/revoke")
    assert [visitor.get(path).status_code for path in (own, f"{own}/offline", f"{own}/share", passed_on)] == [404] * 4


def test_a_link_expires(site, finished, monkeypatch):
    path = handed_out(site.visitor("Olga").submit(f"/matches/{finished.id}/links", view="B", hours="8", at="20.3.1"))
    assert path.endswith("?at=20.3")
    [link] = links_of(site.store, finished.id)
    assert site.visitor().get(path).status_code == 200
    monkeypatch.setattr("recorder.access.links.timestamp", lambda: link.expires_at)
    assert site.visitor().get(path).text == site.visitor().get("/s/never-was?at=20.3").text


def test_a_link_is_revoked_only_through_its_own_match(site, finished, live):
    path = site.link(finished, "A")
    site.visitor("Olga").submit(f"/matches/{live.id}/links/{links_of(site.store, finished.id)[0].id}/revoke")
    assert site.visitor().get(path).status_code == 200


@pytest.mark.parametrize(
    ("behind", "last"),
    [
        (0, "The Núcleo 1 phase begins"),
        (1, "The Final phase begins"),
        (3, "Ana loses 1 VIDA, leaving 29 (Pira)"),
        (99, "Before Asalto 1"),
    ],
)
def test_a_spectator_can_run_behind_a_live_match(site, live, behind, last):
    path = site.link(live, "spectator", turns_behind=behind)
    for page in (path, f"{path}/offline"):
        said = said_in(site.visitor().get(page).text)
        assert (sum(text.startswith("Turn ") for text in said), said[-1]) == (max(0, 14 - behind), last)


def test_a_delayed_link_does_not_name_a_card_before_its_time(site, live):
    assert "Rey Hueco" not in site.visitor().get(site.link(live, "spectator", turns_behind=8)).text
    assert "Rey Hueco" in story_in(site.visitor().get(site.link(live, "spectator", turns_behind=7)).text)["printed"]


def test_the_delay_ends_with_the_match(site, finished):
    assert (
        said_in(site.visitor().get(site.link(finished, "spectator", turns_behind=4)).text)[-1] == "Ana wins the Partida"
    )


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--as", "A", "--at", "9999"], "no such move"),
        (["--as", "open"], "only once the Partida is over"),
        (["--as", "A", "--turns-behind", "2"], "Only a spectator's"),
    ],
)
def test_a_link_that_makes_no_sense_is_refused(live, acta, arguments, words):
    result = acta("share", "--json", live.id, *arguments)
    assert (result.exit_code, words in result.json[0]["error"]["message"]) == (2, True)


def test_no_link_gives_the_judges_view(site, live):
    judge = site.visitor("Olga")
    assert judge.submit(f"/matches/{live.id}/links", view="judge").status_code == 400
    assert judge.get(f"/matches/{live.id}/offline?view=open").status_code == 422


def test_an_address_means_the_same_moment_to_a_judge_and_to_a_spectator(site, write_acta):
    lines = ["Turno: 3", 'Mano A: "Monje", "Escriba"', 'A baja "Monje" en agresor', '! A baja "Escriba" en agresor']
    match = site.add_match(write_acta(*lines))
    pages = site.visitor("Olga").get(f"/matches/{match.id}"), site.visitor().get(site.link(match, "spectator"))
    judge, spectator = ([(each["at"], each["text"]) for each in story_in(page.text)["frames"]] for page in pages)
    assert [frame for frame in judge if not frame[1].startswith("Finding")] == spectator != judge


def test_what_a_player_passes_on_runs_as_far_behind_as_the_judges_links(site, live):
    site.link(live, "spectator", turns_behind=3)
    passed_on = handed_out(site.visitor().get(f"{site.link(live, 'A')}/share"))
    assert sum(text.startswith("Turn ") for text in said_in(site.visitor().get(passed_on).text)) == 11


def turns_shown(site, path):
    return sum(text.startswith("Turn ") for text in said_in(site.visitor().get(path).text))


@pytest.mark.parametrize("end", ["expires", "is revoked"])
def test_the_delay_stays_when_the_link_that_brought_it_ends(site, live, monkeypatch, end):
    passed_on = handed_out(site.visitor().get(f"{site.link(live, 'table')}/share"))
    delayed = site.link(live, "spectator", turns_behind=3, hours=1)
    [link] = (each for each in links_of(site.store, live.id) if each.turns_behind)
    if end == "expires":
        monkeypatch.setattr("recorder.access.links.timestamp", lambda *_: link.expires_at)
    else:
        revoke_link(site.store, live.id, link.id)
    assert site.visitor().get(delayed).status_code == 404
    assert turns_shown(site, passed_on) == 11


def test_a_new_link_has_the_delay_of_the_match_unless_it_is_given_its_own(site, live, acta):
    site.link(live, "spectator", turns_behind=3)
    assert site.program(live).post("links", view="spectator").json["turns_behind"] == 3
    assert turns_shown(site, acta("share", "--json", live.id, "--as", "spectator").json[0]["path"]) == 11
    judge = site.visitor("Olga")
    assert '<option value="3" selected>' in judge.get(f"/matches/{live.id}/links").text
    undelayed = handed_out(judge.submit(f"/matches/{live.id}/links", view="spectator", turns_behind="0"))
    assert [turns_shown(site, path) for path in (undelayed, site.link(live, "A"))] == [14, 14]


def test_a_judge_changes_the_delay_of_every_spectator(site, live):
    seat = site.link(live, "A")
    paths = [seat, handed_out(site.visitor().get(f"{seat}/share")), site.link(live, "spectator", turns_behind=8)]
    site.visitor("Olga").submit(f"/matches/{live.id}/links/delay", turns_behind="2")
    assert [turns_shown(site, path) for path in paths] == [14, 12, 12]


def test_a_link_to_a_live_match_follows_play_and_says_its_delay_and_expiry(site, live, finished):
    judge = site.visitor("Olga")
    pages = [judge.get(f"/matches/{each.id}/links?at=5").text for each in (live, finished)]
    assert ['name="at" value="5" checked' in page for page in pages] == [False, True]
    made = judge.submit(f"/matches/{live.id}/links", view="spectator", turns_behind="2", hours="8")
    [link] = links_of(site.store, live.id)
    share = f"{handed_out(made)}/share?at=5"
    for page in (made, site.visitor().get(share)):
        terms = page.text.partition('id="terms"')[2].partition("</span>")[0]
        assert all(each in terms for each in ("It follows play", "It runs 2 turns behind", link.expires_at))
        assert "?" not in handed_out(page)
    assert handed_out(site.visitor().get(f"{share}&here=1")).endswith("?at=5")
