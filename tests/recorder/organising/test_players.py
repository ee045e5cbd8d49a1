import html
import re
from io import BytesIO

import pytest

from recorder.organising.rounds.setting_aside import remove_match, restore_match
from recorder.store.stamps import new_id
from tests.support.organiser import NORTE, SUR

JUAN, SECOND = "Juan García", "Juan García (2)"


def under(name, deck):
    return f"Jugador: {name}\n{deck}\n"


def decks(copa):
    """Who has which of the two lists."""
    first_cards = {NORTE: "Monje", SUR: "Lobo"}
    found = {name: each["deck"] for name, each in copa.players.items()}
    return {
        name: deck and next(text for text, card in first_cards.items() if deck["tangible"][0] == card)
        for name, deck in found.items()
    }


def of(copa, name, path=""):
    return f"players/{copa.players[name]['id']}/{path}".rstrip("/")


class Page:
    """A form of the organiser's, sent again with the hidden fields, ticks and choices that the last answer had."""

    def __init__(self, copa, path):
        self.visitor, self.url, self.text = copa.site.visitor("Olga"), f"/tournaments/{copa.id}/{path}", ""

    def send(self, **fields):
        carried = re.findall(r'<input type="\w+" name="(kept|set_aside)" value="([^"]*)"', self.text)
        for name, options in re.findall(r'<select name="(who:[^"]+)">(.*?)</select>', self.text, re.DOTALL):
            carried += [(name, value) for value in re.findall(r'value="([^"]*)" selected', options)]
        response = self.visitor.submit(self.url, **dict(carried) | fields)
        self.text = html.unescape(response.text)
        return response.status_code

    def option(self, typed, label):
        options = self.text.partition(f'name="who:{typed}"')[2]
        return {f"who:{typed}": re.search(rf'<option value="([^"]*)"[^>]*>{re.escape(label)}', options)[1]}


def file(text):
    return BytesIO(text.encode()), "archivo.txt"


def test_a_second_list_under_a_name_waits_and_may_be_a_namesakes(copa):
    copa.lists(under(JUAN, NORTE))
    page = Page(copa, "lists")
    assert (page.send(text=under(JUAN, SUR)), decks(copa)) == (422, {JUAN: NORTE})
    answer = page.option(JUAN, "Somebody new")
    assert [page.send(text=under(JUAN, SUR), **answer) for _ in "12"] == [200, 200]
    assert decks(copa) == {JUAN: NORTE, SECOND: SUR}


def test_a_program_is_asked_too_and_its_answer_twice_adds_one(copa):
    copa.lists(under(JUAN, NORTE))
    [asked] = copa.lists(under(JUAN, SUR))
    assert (asked["is_saved"], asked["stranger"]) == (False, {"typed": JUAN, "nearest": JUAN})
    assert [copa.lists(under(JUAN, SUR), who={JUAN: "+"})[0]["player"] for _ in "12"] == [SECOND, SECOND]
    assert [copa.lists(under(name, NORTE))[0]["is_saved"] for name in (JUAN, SECOND)] == [False, False]
    assert decks(copa) == {JUAN: NORTE, SECOND: SUR}


def rows(name, deck):
    return "".join(f"{name};{copies};{card}\n" for copies, card in re.findall(r"(?m)^(\d)x? (.+)", deck)[:14])


@pytest.mark.parametrize(
    "text",
    [
        under(JUAN, NORTE) + under(JUAN, SUR),
        f"[12:03, 25/12/2026] {JUAN}: {NORTE}\n[12:04, 25/12/2026] {JUAN}: {SUR}",
        f"Jugador;Cantidad;Carta\n{rows(JUAN, NORTE)}Eva;1;Monje\n{rows(JUAN, SUR)}",
    ],
    ids=["labels", "chat", "sheet"],
)
def test_two_lists_under_one_name_in_one_paste_are_not_merged(copa, text):
    page = Page(copa, "lists")
    assert (page.send(text=text), JUAN in copa.players) == (422, False)
    answers = page.option(f"{JUAN} [1/2]", "Somebody new") | page.option(f"{JUAN} [2/2]", "Somebody new")
    assert page.send(text=text, **answers) == 200
    assert [decks(copa)[name] for name in (JUAN, SECOND)] == [NORTE, SUR]


def test_of_two_lists_one_is_left_out_and_both_are_never_one_players(copa):
    text, first, second = under(JUAN, NORTE) + under(JUAN, SUR), f"{JUAN} [1/2]", f"{JUAN} [2/2]"
    assert not any(each["is_saved"] for each in copa.lists(text, who={first: JUAN, second: JUAN}))
    assert (Page(copa, "lists").send(text=text, **{f"who:{first}": "-", f"who:{second}": JUAN})) == 200
    assert decks(copa) == {JUAN: SUR}


@pytest.mark.parametrize("sent", [{"text": under("Luis Pena", SUR)}, {"text": SUR, "player": "Luis Pena"}])
def test_pena_is_not_taken_for_peña(copa, sent):
    copa.enrol("Luis Peña")
    assert copa.lists(**sent)[0]["stranger"] == {"typed": "Luis Pena", "nearest": "Luis Peña"}
    copa.lists(under("luis peña", NORTE))
    assert not copa.lists(**sent)[0]["is_saved"] and not copa.pair("1 Luis Pena vs Eva")["is_made"]
    copa.lists(**sent, who={"Luis Pena": "+"})
    assert decks(copa) == {"Luis Peña": NORTE, "Luis Pena (2)": SUR}


def test_pena_and_peña_who_come_together_are_two(copa):
    copa.lists(under("Luis Peña", NORTE) + under("Luis Pena", SUR))
    assert decks(copa) == {"Luis Peña": NORTE, "Luis Pena (2)": SUR}
    assert copa.pair("1 Ana Peña vs Ana Pena")["is_made"] and copa.seating == {"1": ["Ana Peña", "Ana Pena (2)"]}


def test_an_import_which_cannot_ask_keeps_people_apart(copa, acta, write_acta):
    copa.enrol("Luis Peña")
    acta("import", write_acta("Torneo: Copa", "Mesa: 1", "A: Luis Pena", "B: Luis Pena", "Asalto 1: empieza A"))
    assert copa.seating == {"1": ["Luis Pena (2)", "Luis Pena (3)"]}


def test_a_replaced_list_is_kept_and_is_restored_at_its_table_too(copa):
    copa.lists(under("Ana", NORTE))
    copa.pair("1 Ana vs Beto")
    record, page = copa.record("1"), Page(copa, "lists")
    page.send(text=under("Ana", SUR))
    assert page.send(text=under("Ana", SUR), **page.option("Ana", "Ana: replace their list")) == 200
    assert decks(copa)["Ana"] == SUR and copa.record("1") != record
    [earlier] = copa.send("GET", of(copa, "Ana", "lists"))["earlier"]
    assert earlier["id"] in page.visitor.get(f"/tournaments/{copa.id}/{of(copa, 'Ana')}").text
    assert copa.send("PUT", of(copa, "Beto", "list"), earlier=earlier["id"])["error"]["kind"] == "not_found"
    assert [Page(copa, of(copa, "Ana", "list")).send(earlier=earlier["id"]) for _ in "12"] == [303, 303]
    assert decks(copa)["Ana"] == NORTE and copa.record("1") == record
    [replaced] = copa.send("GET", of(copa, "Ana", "lists"))["earlier"]
    copa.send("PUT", of(copa, "Ana", "list"), earlier=replaced["id"])
    assert decks(copa)["Ana"] == SUR


def test_a_namesake_who_is_chosen_beforehand_or_named_in_full_is_not_asked_about(copa):
    copa.enrol(JUAN, JUAN)
    assert Page(copa, "lists").send(text=NORTE, name=copa.players[JUAN]["id"]) == 200
    assert copa.lists(f"{SECOND}\n{SUR}")[0]["is_saved"] and decks(copa) == {JUAN: NORTE, SECOND: SUR}


def test_a_roster_takes_namesakes_once_and_offers_to_add_a_late_one(copa):
    page = Page(copa, "players")
    page.send(text=f"{JUAN}\nEva\n{JUAN}")
    assert f"“{SECOND}” is like “{JUAN}”" in page.text
    page.send(text=f"{JUAN}\nEva\n{JUAN}")
    assert list(copa.players) == ["Eva", JUAN, SECOND] and 'name="text" value="Eva (2)"' in page.text
    page.send(text="Eva (2)")
    assert list(copa.players) == ["Eva", "Eva (2)", JUAN, SECOND]


def test_pairings_ask_which_namesake_sits_where_and_each_gets_their_list(copa):
    copa.lists(under(JUAN, NORTE))
    copa.lists(under(JUAN, SUR), who={JUAN: "+"})
    copa.send("PATCH", of(copa, SECOND), name=(madrid := f"{JUAN} (Madrid)"))
    page, text = Page(copa, "pairings"), f"1 {JUAN} vs Ana\n2 Beto vs {JUAN}"
    assert (page.send(text=text, ronda="1", make="1"), copa.tables) == (422, {})
    answers = page.option(f"{JUAN} [Ronda 1, Mesa 1, A]", madrid) | page.option(f"{JUAN} [Ronda 1, Mesa 2, B]", JUAN)
    assert page.send(text=text, ronda="1", make="1", **answers) == 303
    assert copa.seating == {"1": [madrid, "Ana"], "2": ["Beto", JUAN]}
    assert [re.search(r"Mazo [AB]:.*?(Monje|Lobo)", copa.record(mesa))[1] for mesa in "12"] == ["Lobo", "Monje"]
    assert not copa.pair(f"1 {JUAN} vs Ana", ronda="2")["is_made"]
    assert copa.pair(f"1 {JUAN} vs {madrid}", ronda="2")["is_made"]


def test_merging_passes_on_matches_penalties_and_lists(copa, acta):
    copa.lists(under("Ana López", NORTE) + under("Anita", SUR))
    copa.pair("1 Anita vs Beto")
    copa.send(
        "POST", f"matches/{copa.tables['1']['id']}/moves", client_id=new_id(), after=0, line="Asalto 1: empieza A"
    )
    copa.send("POST", "penalties", player="Anita", infraction="Trampa", level="warning", reason="Vale")
    page, into = Page(copa, of(copa, "Anita", "merge")), copa.players["Ana López"]["id"]
    assert "Matches: 1. Penalties: 1." in page.visitor.get(page.url, query_string={"into": into}).text
    assert "Anita" in copa.players and [page.send(into=into) for _ in "12"] == [303, 303]
    assert (decks(copa), copa.seating) == ({"Ana López": NORTE, "Beto": None}, {"1": ["Ana López", "Beto"]})
    assert [each["player"] for each in copa.send("GET", "penalties")["penalties"]] == ["Ana López"]
    assert len(copa.send("GET", of(copa, "Ana López", "lists"))["earlier"]) == 1
    assert [len(copa.api.get("matches", player=name).json["matches"]) for name in ("lopez", "anita")] == [1, 0]
    assert acta("verify").exit_code == 0


def test_a_merged_list_reaches_a_table_that_has_not_started_and_opponents_are_not_merged(copa):
    copa.pair("1 Ana vs Beto")
    copa.lists(under("Nita", NORTE), who={"Nita": "+"})
    into = copa.players["Ana"]["id"]
    refused = [copa.send("POST", of(copa, name, "merge"), into=into)["error"]["kind"] for name in ("Ana", "Beto")]
    assert (refused, copa.send("POST", of(copa, "Nita", "merge"), into=into)) == (["refused"] * 2, None)
    assert "Mazo A:" in copa.record("1") and list(copa.players) == ["Ana", "Beto"]


def test_removing_says_what_goes_and_a_refused_name_is_not_lost(copa):
    copa.lists(under("Ana", NORTE) + under("Beto", SUR))
    page = Page(copa, of(copa, "Ana"))
    assert page.send(name="BETO") == 422 and 'value="BETO"' in page.text
    assert re.search(r'class="confirm">.*Ana leaves the roster, and their list is deleted', page.text, re.DOTALL)
    assert ([page.send(remove="1") for _ in "12"], list(copa.players)) == ([303, 303], ["Beto"])


def test_pairings_come_from_what_was_given_last(copa):
    page = Page(copa, "pairings")
    page.send(ronda="1", file=file("1 Ana vs Beto"))
    page.send(ronda="1", text="1 Eva vs Gael", make="1")
    assert copa.seating == {"1": ["Eva", "Gael"]}
    page.send(ronda="2", text="1 Eva vs Gael", file=file("1 Inés vs Hugo"))
    assert "not from the pasted text" in page.text
    page.send(ronda="2", text="1 Eva vs Gael", make="1")
    assert copa.seating == {"1": ["Inés", "Hugo"]}


def test_a_kept_file_does_not_stop_a_pasted_list_and_a_roster_reads_both(copa):
    page = Page(copa, "lists")
    page.send(file=file(under("Ana", "3 Monge")))
    page.send(text=under("Ana", NORTE))
    Page(copa, "players").send(file=file("Beto"), text="Eva")
    assert decks(copa) == {"Ana": NORTE, "Beto": None, "Eva": None}


def test_the_penalties_page_offers_each_namesake_and_does_not_take_pena_for_peña(copa):
    copa.enrol(JUAN, JUAN, "Luis Peña")
    visitor, url = copa.site.visitor("Olga"), f"/tournaments/{copa.id}/penalties"
    juan, pena = (visitor.get(url, query_string={"player": name}).text for name in (JUAN, "Luis Pena"))
    assert f">{SECOND}</a>" in juan and ">Luis Peña</a>" in pena
    assert ['name="infraction"' in page for page in (juan, pena)] == [True, False]


def test_a_new_match_does_not_give_pena_the_list_of_peña(copa):
    copa.lists(under("Luis Peña", NORTE))
    copa.send("POST", "matches", client_id="x", a="Luis Pena", b="Eva", mesa="9")
    assert copa.seating == {"9": ["Luis Pena (2)", "Eva"]} and "Mazo A" not in copa.record("9")


def test_a_removed_match_is_found_by_the_merged_name_once_it_is_restored(site, copa):
    copa.pair("1 Nita vs Beto")
    copa.enrol("Ana")
    match = copa.tables["1"]["id"]
    copa.send("POST", f"matches/{match}/moves", client_id="x", after=0, line="Asalto 1: empieza A")
    remove_match(site.store, match, site.owner.id)
    copa.send("POST", of(copa, "Nita", "merge"), into=copa.players["Ana"]["id"])
    restore_match(site.store, match, site.owner.id)
    assert [len(copa.api.get("matches", player=name).json["matches"]) for name in ("ana", "nita")] == [1, 0]
