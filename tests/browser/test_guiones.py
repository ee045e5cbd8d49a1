from playwright.sync_api import expect

from tests.browser.test_accessibility import serious_violations
from tests.support.editions import CARDS, HEALS
from tests.support.organiser import Organiser


def test_a_guion_is_read_as_it_is_typed_and_nothing_typed_is_lost(site, signed_in):
    copa = Organiser(site)
    copa.cards(CARDS)
    page = signed_in("Olga", f"/tournaments/{copa.id}/cards")
    page.get_by_label("Editar el guion: Partera").click()
    field, reading, state = (page.locator(each) for each in ("textarea", "#guion .ability", "#state"))

    field.fill("IGN AL BAJAR: Zurce dos medias.")
    expect(reading.locator("mark").first).to_contain_text("Zurce")
    assert serious_violations(page) == []

    page.context.set_offline(True)
    field.fill(HEALS)
    expect(reading).to_contain_text("No se ha podido comprobar")
    page.context.set_offline(False)
    page.reload()
    expect(field).to_have_value(HEALS)
    expect(reading).to_contain_text("automática")
    expect(state).to_have_text("Sin guardar.")

    copa.send("PUT", "cards/guion", card="Partera", guion=["a mano"])
    page.reload()
    page.get_by_role("button", name="Guardar").click()
    expect(page.get_by_role("alert")).to_contain_text("Alguien ha cambiado")
    page.get_by_role("button", name="Guardar").click()
    expect(state).to_have_text("Guardado.")
    assert copa.send("GET", "cards")["cards"][0]["abilities"][0]["guion"] == HEALS

    page.get_by_role("button", name="A mano").click()
    expect(state).to_have_text("Sin guardar.")
    page.get_by_role("button", name="Descartar").click()
    expect(field).to_have_value(HEALS)


def test_what_was_typed_before_the_script_came_is_read_too(site, signed_in):
    copa, held = Organiser(site), []
    copa.cards(CARDS)
    page = signed_in("Olga", f"/tournaments/{copa.id}/cards")
    page.route("**/guion.js", lambda route: held.append(route))
    with page.expect_request("**/guion.js"):
        page.get_by_label("Editar el guion: Partera").click()
    page.locator("textarea").fill(HEALS)
    held[0].continue_()
    expect(page.locator("#guion .ability")).to_contain_text("automática")
    expect(page.locator("#state")).to_have_text("Sin guardar.")
