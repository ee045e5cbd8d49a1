"""A correction put together by taps, and undone."""

from playwright.sync_api import expect

from tests.browser.test_paper_table import OPENING, lines

ATTACK = 'A agrede con "Monje" a "Lobo"'


def test_a_later_line_is_mended_by_taps_no_closing_drops_it_and_it_is_undone_offline(site, paper, scribe_of):
    match = paper(*OPENING, ATTACK, "A termina")
    scribe = scribe_of(match)
    page = scribe.page
    scribe.press("Más")
    scribe.choose("Corregir jugadas")
    scribe.tap(page.locator(".history button", has_text='baja "Lobo"'))
    scribe.choose("Anotar otra en su lugar")
    scribe.play("Rata", "Bajar a Defensor")
    scribe.choose("Editar el texto")
    expect(page.get_by_label("Línea")).to_be_visible()
    page.keyboard.press("Escape")
    scribe.choose("Anotar otra en su lugar")
    scribe.press("Cancelar")
    expect(page.locator(".broken")).to_be_visible()
    page.reload()
    scribe.press("Seguir")
    scribe.choose("Anotar otra en su lugar")
    expect(page.locator(".alarm")).to_contain_text(ATTACK)
    for name in ("Monje", "Rata"):
        scribe.tap(page.locator("#board .card", has_text=name))
    expect(page.locator(".outcomes")).to_contain_text("Ahora muere Rata, de Beto.")
    scribe.choose("Corregir")
    assert lines(site, match, scribe)[-2] == ATTACK.replace("Lobo", "Rata")
    page.context.set_offline(True)
    scribe.press("Deshacer corrección")
    expect(page.locator('[data-action="Deshacer"]')).to_be_enabled()
    page.context.set_offline(False)
    assert lines(site, match, scribe) == [*OPENING, ATTACK, "A termina"]


def test_an_added_card_is_corrected_after_it_was_played(site, paper, scribe_of):
    match = paper(OPENING[0])
    table = site.program(match, "table")
    table.send("cards", card={"nombre": "Ogro", "tipo": "entidad", "agresor": 1, "vitalidad": 9})
    table.play('A baja "Ogro" en agresor', *OPENING[2:], 'A agrede con "Ogro" a B', "A termina")
    scribe = scribe_of(match)
    scribe.press("Más")
    scribe.choose("Corregir una carta añadida")
    scribe.page.locator('#sheet [name="agresor"]').fill("7")
    scribe.page.keyboard.press("Enter")
    expect(scribe.page.locator(".outcomes")).to_contain_text("VIDA de Beto. Antes: 29. Ahora: 23.")
    scribe.choose("Corregir")
    scribe.wait_until_sent()
    assert table.state["players"]["B"]["vida"] == 23


def test_a_rulings_form_says_what_its_correction_would_change(site, paper, signed_in):
    match = paper(*OPENING, ATTACK, "A termina")
    dispute = site.program(match).post("disputes", noticed=6).json["id"]
    page = signed_in("Olga", f"/matches/{match.id}/disputes/{dispute}")
    page.locator("details:has(#correction-preview) > summary").last.click()
    page.locator('[name="line"]').fill('A agrede con "Monje" a B')
    expect(page.locator("#correction-preview")).to_contain_text("VIDA de Beto. Antes: 30. Ahora: 26.")
