"""Pages that are updated in place: focus stays, and what is kept is up to date."""

import pytest
from playwright.sync_api import expect

from tests.support.organiser import Organiser

# Draws each frame over the last and also from nothing, and returns the frames at which the two differ.
STEP_AND_COMPARE = """async (url) => {
  const { viewer } = await import(url);
  const parts = ["board", "caption"].map((id) => document.getElementById(id));
  const frames = viewer.match.stops.fact;
  return [...frames, ...frames.map((at) => (at * 7) % frames.length)].filter((at, count) => {
    viewer.index = at;
    if (count % 5) viewer.draw();
    else viewer.flip();
    const updated = parts.map((part) => part.cloneNode(true));
    for (const part of parts) part.replaceChildren();
    viewer.draw();
    return parts.some((part, index) => !part.isEqualNode(updated[index]));
  });
}"""


def test_an_updated_board_is_the_same_as_one_drawn_from_nothing(signed_in, eventful):
    page = signed_in("Olga", f"/matches/{eventful.id}")
    url = page.locator('script[src$="/match-page.js"]').get_attribute("src")
    assert page.evaluate(STEP_AND_COMPARE, url) == []


@pytest.mark.parametrize("control", ["#board .card", "#log .said", "#log summary", "#timeline input", "#caption .said"])
def test_focus_in_the_viewer_survives_a_new_move(site, signed_in, paper, control):
    match = paper("Asalto 1: empieza A", 'A baja "Monje" en agresor', "A termina")
    page = signed_in("Olga", f"/matches/{match.id}?at=2")
    focused = page.locator(control).first
    focused.focus()
    site.program(match).play("B termina")
    expect(page.locator("#log")).to_contain_text("Turno 3:")
    expect(focused).to_be_focused()


def test_a_card_keeps_the_focus_as_it_changes_area(signed_in, paper):
    match = paper("Turno: 3", 'Agresor A: "Rata", "Monje"', 'A cambia "Monje"')
    page = signed_in("Olga", f"/matches/{match.id}?at=0")
    page.locator(".agresor .card", has_text="Monje").focus()
    page.keyboard.press("End")
    expect(page.locator(".defensor .card", has_text="Monje")).to_be_focused()


def test_a_kept_button_keeps_the_focus_and_runs_its_newest_action_once(site, paper, scribe_of):
    match = paper("Asalto 1: empieza A")
    scribe, other = scribe_of(match), site.program(match)
    end_turn = scribe.button("Terminar turno")
    end_turn.focus()
    other.play("A termina")
    expect(end_turn).to_contain_text("Beto")
    expect(end_turn).to_be_focused()
    scribe.read_the_screen()
    end_turn.tap()
    expect(end_turn).to_contain_text("Ana")
    scribe.wait_until_sent()
    assert [move["line"] for move in other.get("moves").json["moves"]][1:] == ["A termina", "B termina"]


def test_focus_follows_a_table_that_a_call_brings_to_the_top_of_the_round(site, server, signed_in, new_page):
    copa = Organiser(site)
    copa.cards()
    copa.pair("1 Ana vs Beto", "2 Carla vs Darío")
    table = new_page()
    table.goto(server + copa.send("POST", "round/slips", ronda="1")["slips"][1]["link"]["path"])
    page = signed_in("Olga", f"/tournaments/{copa.id}/round")
    link = page.get_by_role("link", name="Carla")
    link.focus()
    table.locator("#call").click()
    expect(page.locator(".round-tables li").first).to_contain_text("Carla")
    expect(link).to_be_focused()


def test_the_list_of_calls_says_when_the_last_one_has_been_ruled_on(site, signed_in, eventful):
    page = signed_in("Olga", "/calls")
    expect(page.locator("#calls a")).to_have_count(1)
    page.route(lambda url: "/api/v1/calls" in url, lambda route: route.fulfill(json={"calls": [], "now": ""}))
    expect(page.locator("#calls")).to_have_text(page.locator("#calls").get_attribute("data-none"))


def test_the_list_of_calls_says_when_it_is_no_longer_kept_up(signed_in):
    page = signed_in("Olga", "/calls")
    stopped = page.locator("#calls-stopped")
    page.context.set_offline(True)
    expect(stopped).to_have_text(stopped.get_attribute("data-offline"))
    expect(stopped).to_be_visible()
    page.context.set_offline(False)
    expect(stopped).to_be_hidden()
    page.context.clear_cookies()
    expect(stopped).to_have_text(stopped.get_attribute("data-refused"))
