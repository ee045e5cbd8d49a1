import re

from playwright.sync_api import expect

from schemas import read_acta
from tests.support.paths import CONFORMANCE

PARTIDA = CONFORMANCE / "matches" / "seeded-3.acta"


def test_an_imported_match_is_stepped_through_to_its_winner(acta, signed_in):
    acta("import", PARTIDA)
    page = signed_in("Olga")
    page.get_by_role("link", name="Ana").click()
    forward, caption = page.get_by_role("button", name="Adelante"), page.locator("#caption")
    expect(caption).to_contain_text("Turno 1: Beto")
    forward.click()
    expect(caption).to_contain_text("Beto baja Sombra en el Área Defensor")
    expect(page.get_by_role("list", name="Área Defensor de Beto")).to_contain_text("Sombra")
    page.wait_for_url("**?at=2")
    second_move = page.url

    moves = 2
    while forward.get_attribute("aria-disabled") == "false":
        page.keyboard.press("ArrowRight")
        moves += 1
    assert moves == len(read_acta(PARTIDA).lines)
    expect(caption).to_contain_text("Ana gana la Partida")
    expect(page.locator('[data-place="B.vida"] b')).to_have_text("-2")

    page.get_by_role("button", name="Atrás").click()
    expect(page.locator('[data-place="B.vida"] b')).to_have_text("1")
    page.goto(second_move)
    expect(caption).to_contain_text("Beto baja Sombra")


def test_the_demo_opens_signed_in_on_a_tournament_labelled_unofficial(serve, new_page):
    page = new_page()
    signed_in, *links, table, seat_a, _ = serve("demo").urls
    for link, hands in zip(links, (1, 0), strict=True):
        page.goto(link)
        expect(page.locator("header")).to_contain_text("Cartas no oficiales")
        expect(page.locator(".hand")).to_have_count(hands)
    page.goto(signed_in)
    expect(page.get_by_role("link", name="Cartas no oficiales")).to_have_count(15)
    for link, prompt in ((table, "¿Quién empieza"), (seat_a, re.compile("¿Quién empieza|Esperando a"))):
        page.goto(link)
        expect(page.locator("#offers")).to_contain_text(prompt)
