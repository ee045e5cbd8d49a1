"""Unread text on the boards, what lasts on them, questions in the viewer, and dismissing a finding."""

from playwright.sync_api import expect

from tests.browser.test_accessibility import serious_violations
from tests.support import lasting
from tests.support.doubts import LINES, PLAIN, QUESTION
from tests.support.unread import UNREAD


def test_numbers_are_marked_only_while_unread_text_is_at_work(site, server, paper, new_page, tmp_path):
    match, page = paper(*LINES), new_page()
    page.goto(f"{server}{site.link(match, 'A')}?at={PLAIN['entry']}")
    expect(page.locator("#board .doubt")).to_have_count(1)
    expect(page.locator(".hand .held")).to_have_accessible_name("tiene texto sin leer Halcón")
    offline = tmp_path / "partida.html"
    offline.write_text(site.program(match, "spectator").get("export", format="html").text, "utf-8")
    page.goto(f"{offline.as_uri()}?at=99")
    expect(page.locator(".vida .doubt")).to_have_count(2)
    expect(page.locator(".card:has(.marks .doubt) .name")).to_have_text(["Halcón"])
    expect(page.locator(".card:not(:has(.stat .doubt))")).to_have_count(0)
    found = serious_violations(page)
    page.locator('[data-place="B.vida"]').click()
    expect(page.locator(".ledger .amount:has(.doubt)")).to_have_text(["−2?", "−3?", "25?"])
    expect(page.locator(".doubt-note")).to_contain_text("Halcón")
    assert found + serious_violations(page) == []
    page.keyboard.press("Escape")
    page.locator(".unread").click()
    expect(page.locator("#sheet")).to_contain_text("Vuela sobre quienes defienden")


def test_a_table_marks_a_card_that_it_has_not_sent(paper, scribe_of):
    scribe = scribe_of(paper(*UNREAD, "Turno: 3", 'Mano A: "Halcón"'))
    expect(scribe.page.locator(".unread")).to_have_count(0)
    scribe.go_offline()
    scribe.hidden("Halcón")
    scribe.press("Bajar a Agresor")
    expect(scribe.page.locator(".unread")).to_contain_text("Sin leer: Halcón")
    scribe.page.locator(".unread").click()
    expect(scribe.page.locator("#sheet")).to_contain_text("Vuela sobre quienes defienden")


def test_a_judge_dismisses_a_question_from_the_viewer_and_takes_that_back(paper, signed_in):
    page = signed_in("Olga", f"/matches/{paper(*LINES).id}")
    page.locator('[data-jump="question"]').click()
    expect(page.locator("#caption .is-question")).to_contain_text("¿Lo explica el texto sin leer de Halcón")
    page.locator("#caption").get_by_role("link", name="Revisar").click()
    form = page.locator(f'[id="f{QUESTION["entry"]}-7.5-A"]')
    form.get_by_role("textbox").fill("Halcón vuela")
    form.get_by_role("button", name="Desestimar").click()
    expect(form).to_contain_text("Desestimada por Olga: Halcón vuela")
    assert serious_violations(page) == []
    page.get_by_role("link", name="Volver", exact=False).first.click()
    expect(page.locator("#caption .is-dismissed")).to_contain_text("Halcón vuela")
    expect(page.locator('[data-jump="question"]')).to_be_hidden()
    page.locator("#caption").get_by_role("link", name="Revisar").click()
    form.get_by_role("button", name="Volver a contarla").click()
    expect(form.get_by_role("button", name="Desestimar")).to_be_visible()


def test_what_lasts_is_on_the_board_and_a_tap_away(site, server, paper, new_page):
    page = new_page()
    page.goto(f"{server}{site.link(paper(*lasting.LINES), 'A')}?at={len(lasting.LINES)}")
    expect(page.locator(".pending")).to_have_text("Falta anotar la moneda de Ana")
    expect(page.locator(".player-A .card", has_text="Lobo")).to_have_accessible_name("Lobo, Cadáver, Es de Beto")
    expect(page.locator(".hand .held").first).to_have_accessible_name("a la vista de ambos Rata")
    found = serious_violations(page)
    page.locator("#back").click()
    for opener, said in (
        (".sight", "Escriba"),
        ('[data-place="lasting"]', "pierde sus habilidades"),
        ('[data-place="retirada"]', "Mártir de Beto"),
        (".player-A .counters", "Monje recibe 2 contadores +1/+1"),
    ):
        page.locator(opener).click()
        expect(page.locator("#sheet .sheet-content")).to_contain_text(said)
        page.keyboard.press("Escape")
    assert found == []
