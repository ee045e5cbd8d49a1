"""A tournament's edition and its guiones, through the API and the pages."""

import html
import io
import json

import pytest

from recorder.log.entries import read_start
from schemas.cards.card_files import read_cards
from tests.support.editions import CARDS, HEALS, OPENING, PARTERA, PEON, PROSE
from tests.support.organiser import Organiser

BY_HAND = "a mano"


@pytest.fixture
def copa(site, reader):
    """Its cards were saved in edition 1, and edition 2 would understand the Partera."""
    reader({PROSE: HEALS})
    organiser = Organiser(site)
    organiser.cards(CARDS, language=1)
    return organiser


def vida_after_opening(copa, match):
    table = copa.site.program()
    table.root += f"/matches/{match}"
    table.play(*OPENING)
    return table.state["players"]["A"]["vida"]


def guion_of(copa, name="Partera"):
    return [each["guion"] for each in copa.send("GET", "cards", q=name)["cards"][0]["abilities"]]


@pytest.mark.parametrize(
    ("sent", "vida"), [({"cards": CARDS}, 30), ({"cards": CARDS, "language": 2}, 32), ({}, 32), ({"language": 1}, 30)]
)
def test_a_program_s_own_cards_are_of_edition_1_and_an_upload_of_the_newest(copa, sent, vida):
    assert copa.cards(CARDS)["diff"]["language"] == [1, 2]
    assert vida_after_opening(copa, copa.send("POST", "matches", client_id="x", **sent)["id"]) == vida


def test_an_unknown_edition_is_invalid(copa):
    assert "language" in json.dumps(copa.send("POST", "matches", client_id="x", language=3)["error"])


@pytest.mark.parametrize(("has_own", "edition"), [(True, 2), (False, 1)])
def test_a_match_made_on_a_page_reads_its_own_cards_in_the_newest(copa, site, has_own, edition):
    own = {"file": (io.BytesIO(CARDS.encode()), "cartas.json")} if has_own else {}
    assert site.visitor("Olga").submit(f"/tournaments/{copa.id}/new-match", client_id="x", **own).status_code == 201
    [match] = copa.api.get("matches").json["matches"]
    assert read_start(site.store, match["id"]).language == edition


def test_the_newer_edition_is_offered_and_only_tables_that_have_not_started_take_it(copa, site):
    copa.pair("1 Ana vs Beto", "2 Caro vs Dino")
    started, olga = copa.tables["1"]["id"], site.visitor("Olga")
    assert vida_after_opening(copa, started) == 30
    url = f"/tournaments/{copa.id}/cards"
    assert "See what would change" in olga.get(url).text
    offer = olga.get(f"{url}/edition").text
    assert PROSE in offer and "now 1 of 2; in this edition, 2" in offer and "Peón" not in offer
    [change] = copa.send("PUT", "cards/language", language=2, preview=True)["diff"]["reread"]
    assert (change["card"], change["level"], copa.send("GET", "cards")["language"]) == ("Partera", "automatic", 1)

    assert [olga.submit(f"{url}/edition", version=1).status_code for _ in range(2)] == [303, 303]
    assert [copa.send("GET", "cards")[each] for each in ("version", "language")] == [2, 2]
    assert "Go back to edition 1" in olga.get(url).text
    assert vida_after_opening(copa, copa.tables["2"]["id"]) == 32
    assert (copa.tables["1"]["id"], copa.send("GET", f"matches/{started}/verdict")["result"]) == (started, "intact")


def test_an_offer_is_shown_again_if_the_cards_changed_meanwhile(copa, site):
    copa.send("PUT", "cards/guion", card="Peón", guion=[BY_HAND])
    answer = site.visitor("Olga").submit(f"/tournaments/{copa.id}/cards/edition", version=1)
    assert (answer.status_code, copa.send("GET", "cards")["language"]) == (409, 1)


def test_a_table_is_not_made_again_while_its_cards_stay_the_same(copa):
    copa.cards(CARDS)
    copa.pair("1 Ana vs Beto")
    table = copa.tables["1"]["id"]
    assert (copa.cards(CARDS)["version"], copa.tables["1"]["id"]) == (2, table)


@pytest.mark.parametrize(("headers", "edition"), [((), 2), (("Cartas: cartas.csv",), 1), (("Lenguaje: 1",), 1)])
def test_an_uploaded_record_with_no_cards_takes_the_tournament_s_edition(copa, site, headers, edition):
    copa.cards(CARDS)
    [stored] = copa.send("POST", "records", files=[{"text": "\n".join([*headers, *OPENING])}])["records"]
    assert read_start(site.store, stored["match"]).language == edition


def test_a_guion_is_tried_then_saved_played_and_downloaded(copa, site):
    [tried] = copa.send("PUT", "cards/guion", card="partera", guion=["IGN AL BAJAR: Zurce."], preview=True)["abilities"]
    assert (tried["stopped"], tried["understood"]) == ("Zurce.", None)
    assert copa.send("PUT", "cards/guion", card="Partera", guion=["Zurce."])["error"]["kind"] == "unreadable"
    copa.pair("1 Ana vs Beto")
    assert [copa.send("PUT", "cards/guion", card="Partera", guion=[HEALS], version=1)["version"] for _ in "12"] == [
        2,
        2,
    ]
    assert vida_after_opening(copa, copa.tables["1"]["id"]) == 32
    download = site.visitor("Olga").get(f"/tournaments/{copa.id}/cards.csv").data
    assert read_cards(download).rows() == [PARTERA | {"guion": [HEALS]}, PEON]


def test_two_people_are_told_when_they_edit_one_card_and_not_when_they_edit_two(copa, site):
    olga, url = site.visitor("Olga"), f"/tournaments/{copa.id}/cards/guion"
    copa.send("PUT", "cards/guion", card="Partera", guion=[HEALS], version=1)
    assert olga.submit(url, card="Peón", guion=BY_HAND, version=1).status_code == 303
    mine = "IGN AL BAJAR: Roba 3 cartas."
    told = olga.submit(url, card="Partera", guion=mine, version=1)
    assert (told.status_code, guion_of(copa)) == (409, [HEALS])
    assert all(each in told.text for each in (f">{mine}</textarea>", f"<b>{HEALS}</b>", 'name="version" value="3"'))
    assert olga.submit(url, card="Partera", guion=mine, version=3).status_code == 303
    assert (guion_of(copa), guion_of(copa, "Peón")) == ([mine], [BY_HAND])


@pytest.mark.parametrize(
    ("card", "typed", "said"),
    [
        ("Partera", ["IGN AL BAJAR: Zurce <b>."], "is not understood from"),
        ("Partera", [f"{HEALS} | {BY_HAND}"], "cannot hold"),
        ("Partera", [HEALS, "PENETRAR"], "different numbers of parts"),
        ("Partera", ["Roba " * 3000 + "."], "too long"),
        ("Comadrona", [HEALS], "not in the card file"),
    ],
    ids=["unread", "bar", "two", "long", "gone"],
)
def test_a_guion_that_is_refused_is_still_on_the_page(copa, site, card, typed, said):
    answer = site.visitor("Olga").submit(f"/tournaments/{copa.id}/cards/guion", card=card, guion=typed, version=1)
    assert (answer.status_code, copa.send("GET", "cards")["version"]) == (422, 1)
    assert said in answer.text and all(html.escape(each) in answer.text for each in typed)


@pytest.mark.parametrize(
    ("card", "said"),
    [
        (PARTERA, "takes away the guion of: Partera"),
        (PARTERA | {"habilidades": "Otra cosa.", "guion": HEALS}, "Partera changes, but not its guion"),
    ],
)
def test_an_upload_that_loses_a_guion_or_outdates_it_says_so(copa, site, card, said):
    copa.send("PUT", "cards/guion", card="Partera", guion=[HEALS])
    file = (io.BytesIO(json.dumps([card]).encode()), "cartas.json")
    assert said in site.visitor("Olga").submit(f"/tournaments/{copa.id}/cards", file=file).text


def test_a_card_that_is_added_to_a_match_is_pinned_and_can_be_sent_again(copa, reader):
    table = copa.site.program()
    table.root += f"/matches/{copa.send('POST', 'matches', client_id='x', language=2)['id']}"
    card = PARTERA | {"nombre": "Comadrona", "habilidades": PROSE}
    assert table.send("cards", card=card).status_code == 200
    table.play("Asalto 1: empieza A", 'A baja "Comadrona" en agresor', "A termina")
    assert table.send("cards", card=card).status_code == 200
    reader({})
    assert (table.state["players"]["A"]["vida"], table.get("verdict").json["result"]) == (32, "intact")
