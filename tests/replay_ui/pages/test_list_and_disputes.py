import re

import pytest

from recorder.access.search import PAGE_SIZE
from recorder.judging.hearings import open_dispute
from recorder.log.entries import read_entries
from schemas.log.entries import hash_of
from tests.support.site import said_in, story_in


@pytest.fixture
def matches(site, write_acta):
    def add(torneo, ronda, mesa, a, b, card):
        headers = [f"Torneo: {torneo}", f"Ronda: {ronda}", f"Mesa: {mesa}", f"A: {a}", f"B: {b}"]
        return site.add_match(write_acta(*headers, "Asalto 1: empieza A", f'A baja "{card}" en agresor', "A termina"))

    return [
        add("Copa", 1, 1, "Ana María Pérez", "Beto", "Mártir"),
        add("Copa", 1, 12, "Cris", "Dani", "Monje"),
        add("Copa", 2, 1, "Beto", "Cris", "Monje"),
        add("Liga", 1, 1, "Anabel", "Eloy", "Muro"),
    ]


def listed(response):
    return re.findall(r'href="/matches/(\w+)"', response.text)


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("", [3, 2, 1, 0]),
        ("player=ana", [3, 0]),
        ("player=PEREZ+an", [0]),
        ("player=cris+beto", [2]),
        ("player=Cris+vs+Beto", [2]),
        ("player=bet+v.+pérez,+ana", [0]),
        ("player=Ana+contra+Eloy", [3]),
        ("player=ana+e", [3]),
        ("player=cris,+mesa+12", [1]),
        ("mesa=Mesa+01&ronda=R2", [2]),
        ("mesa=1", [3, 2, 0]),
        ("ronda=1&mesa=1&tournament=COPA", [0]),
        ("card=martir", [0]),
        ("card=onj&player=dani", [1]),
        ("card=Gigante", []),
        ("disputed=1", [1]),
        ("player=&mesa=&card=", [3, 2, 1, 0]),
    ],
)
def test_search(site, matches, query, found):
    open_dispute(site.store, matches[1].id, "test", 2)
    response = site.visitor("Olga").get(f"/?{query.replace('COPA', matches[0].tournament)}")
    assert (response.status_code, listed(response)) == (200, [matches[index].id for index in found])


def test_an_unclear_card_offers_only_those_shown_in_ones_own_tournaments(site, matches):
    site.add_staff("Eva", matches[0].tournament, "scribe")
    assert re.findall(r'href="\?card=[^"]+">(\w+)', site.visitor("Eva").get("/?card=m").text) == ["Mártir", "Monje"]
    assert listed(site.visitor("Eva").get("/")) == [each.id for each in matches[2::-1]]


def test_a_card_is_found_by_words_in_any_order_and_never_by_a_struck_move(site, matches):
    table, judge = site.program(matches[0], "table"), site.visitor("Olga")
    table.send("cards", card={"nombre": "Mago del Río", "tipo": "entidad", "agresor": 2, "vitalidad": 2})
    table.play('B baja "Mago del Río" en agresor')
    assert listed(judge.get("/?card=rio+mag")) == [matches[0].id]
    table.send("undo")
    assert re.findall(r'href="\?card=[^"]+">(\w+)', judge.get("/?card=m").text) == ["Mártir", "Monje", "Muro"]
    assert listed(judge.get("/?card=ma")) == [matches[0].id]


def test_pages_follow_one_another_within_a_search(site, write_acta):
    ids = [site.add_match(write_acta(f"Ronda: {n % 2}", f"Mesa: {n}")).id for n in range(2 * PAGE_SIZE + 4)]
    visitor = site.visitor("Olga")
    first = visitor.get("/?ronda=1")
    second = visitor.get("/" + re.search(r'rel="next" href="([^"]+)"', first.text)[1].replace("&amp;", "&"))
    assert listed(first) + listed(second) == ids[::-2]
    assert 'rel="next"' not in second.text


@pytest.mark.parametrize(
    "query", ["before=x", "before=-1", f"before={10**30}", "disputed=quizá", "player=" + "a" * 500]
)
def test_a_malformed_search_is_explained(site, query):
    assert site.visitor("Olga").get(f"/?{query}").status_code == 400


def test_a_dispute_is_the_judges_until_it_is_ruled_on(site, matches):
    match, judge = matches[0], site.visitor("Olga")
    url, link = f"/matches/{match.id}/disputes", site.link(match, "A")
    assert judge.submit(url, noticed="2", note="Solo para jueces").location == f"{url}/4"
    [frame] = [each for each in story_in(judge.get(f"/matches/{match.id}").text)["frames"] if each["kind"] == "dispute"]
    assert (frame["at"][0], frame["text"], frame["note"]) == (2, "Open dispute", "Solo para jueces")
    assert not any("ispute" in text for text in said_in(site.visitor().get(link).text))

    assert judge.submit(f"{url}/4/ruling", reason="Se mantiene.", after="3").status_code == 303
    assert judge.submit(f"{url}/4/ruling", reason="Otra cosa.", after="3").status_code == 422
    page = site.visitor().get(link).text
    assert "A judge's ruling: Se mantiene." in said_in(page) and "Solo para jueces" not in page
    assert listed(judge.get("/?disputed=1")) == []


def test_a_dispute_is_chained_to_the_log_and_leaves_the_line_of_play_alone(site, matches, acta):
    match = matches[0]
    exported = acta("export", match.id).stdout
    for noticed in (1, 3):
        open_dispute(site.store, match.id, "test", noticed)
    *_, move, first, second = read_entries(site.store, match.id)
    assert [(each.after, each.previous) for each in (first, second)] == [(move.seq, move.hash), (move.seq, first.hash)]
    assert second.hash == hash_of(second.hashed_fields())
    assert acta("export", match.id).stdout == exported
    assert site.visitor("Olga").submit(f"/matches/{match.id}/disputes", noticed=str(first.seq)).status_code == 422


def test_pages_are_spanish_unless_english_is_asked_for_and_the_choice_is_kept(site):
    client = site.app.test_client()
    assert "<h1>Reglas</h1>" in client.get("/rules", headers={"Accept-Language": "fr"}).text
    assert "<h1>Rules</h1>" in client.get("/rules?lang=en").text
    assert "<h1>Not found</h1>" in client.get("/nada", headers={"Accept-Language": "es"}).text


def test_every_rule_that_the_rules_page_cites_is_on_it(site):
    page = site.visitor().get("/rules").text
    cited, anchors = (set(re.findall(pattern, page)) for pattern in (r'href="#([^"]+)"', r' id="([^"]+)"'))
    assert '<a href="#r7.9">7.9</a> too' in page
    assert cited <= anchors
