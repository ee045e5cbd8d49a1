"""A viewer that follows a live match: what it shows stays true, and it says when it has stopped."""

from datetime import datetime

import pytest
from playwright.sync_api import expect

from recorder.access.links import links_of, revoke_link

TURNS = ("Asalto 1: empieza A", 'A baja "Monje" en agresor', "A termina", 'B baja "Lobo" en agresor')


@pytest.fixture
def watch(site, server, new_page):
    def open_link(match, at="", **options):
        page = new_page()
        page.goto(f"{server}{site.link(match, 'spectator', **options)}?at={at}")
        return page

    return open_link


def test_a_spectator_is_told_of_a_lost_network_and_then_of_a_revoked_link(site, paper, watch):
    match = paper(*TURNS)
    page = watch(match, 4, hours=1)
    page.context.set_offline(True)
    expect(page.get_by_role("alert")).to_contain_text("Sin conexión")
    site.program(match).play("B termina")
    page.context.set_offline(False)
    expect(page.locator(".moment b")).to_have_text("Asalto 1 · Turno 3")
    expect(page.locator("#stopped")).to_be_empty()
    revoke_link(site.store, match.id, links_of(site.store, match.id)[0].id)
    expect(page.get_by_role("alert")).to_contain_text("fue revocado")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)


def test_a_spectator_is_told_of_an_expired_link(site, paper, watch, monkeypatch):
    match = paper(*TURNS)
    page = watch(match, hours=1)
    [link] = links_of(site.store, match.id)
    page.clock.set_fixed_time(datetime.fromisoformat(link.expires_at).timestamp() + 1)
    monkeypatch.setattr("recorder.access.links.timestamp", lambda: link.expires_at)
    expect(page.get_by_role("alert")).to_contain_text("caducó")


def test_a_judge_is_told_of_an_ended_session(paper, signed_in):
    page = signed_in("Olga", f"/matches/{paper(*TURNS).id}")
    page.context.clear_cookies()
    expect(page.get_by_role("alert")).to_contain_text("Tu sesión terminó")


def test_a_hidden_step_is_announced_and_opens_in_time_and_the_label_ends_with_the_delay(site, paper, watch):
    match = paper(*TURNS)
    page, table = watch(match, 4, turns_behind=1), site.program(match)
    expect(page.locator("#elsewhere")).to_contain_text("La jugada 4 aún no se ve")
    expect(page.locator("header")).to_contain_text("1 turno de retraso")
    table.play("B termina")
    expect(page.locator("#caption")).to_contain_text("Beto baja Lobo")
    expect(page.locator("#elsewhere")).to_be_empty()
    table.play("A concede la partida")
    expect(page.locator("header")).not_to_contain_text("retraso")


def test_a_link_to_a_move_that_was_undone_says_so_until_the_reader_moves_on(site, paper, watch):
    match = paper(*TURNS)
    table = site.program(match)
    undone = table.play("B termina")
    table.send("undo")
    page = watch(match, undone)
    expect(page.locator("#elsewhere")).to_contain_text(f"No hay jugada {undone}")
    page.get_by_role("button", name="Atrás").tap()
    expect(page.locator("#elsewhere")).to_be_empty()


def test_an_open_sheet_follows_play_keeps_the_focus_and_closes_with_its_card(site, paper, watch):
    match = paper()
    page, table = watch(match), site.program(match)
    page.locator('[data-place="B.vida"]').tap()
    expect(page.locator(".ledger .amount")).to_have_text(["30", "30"])
    page.locator(".ledger .said").focus()
    table.play(*TURNS[:2], "B tiene vida 25")
    expect(page.locator(".ledger .amount")).to_have_text(["30", "−5", "25"])
    expect(page.locator(".ledger .said").first).to_be_focused()
    page.keyboard.press("Escape")
    table.play(*TURNS[2:])
    page.get_by_role("button", name="Lobo,").tap()
    table.send("undo")
    expect(page.locator("#sheet")).to_be_hidden()


@pytest.mark.parametrize("part", ["#caption", "#log"])
def test_the_keyboard_keeps_its_place_while_play_is_followed_into_another_turn(site, paper, watch, part):
    match = paper(*TURNS)
    page = watch(match, 4)
    page.keyboard.press("Tab")
    page.locator(f"{part} .said", has_text="baja Lobo").focus()
    site.program(match).play("B termina")
    expect(page.locator(".moment b")).to_have_text("Asalto 1 · Turno 3")
    expect(page.locator(f"{part}:focus-within")).to_be_visible()
