import json

import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import serious_violations
from tests.support.organiser import Organiser
from tests.support.reviews import CARDS, DRAWS, MISSPELT, READINGS, card, fake_reviews
from tests.support.taps import Scribe


@pytest.fixture
def copa(site, monkeypatch):
    fake_reviews(monkeypatch)
    copa = Organiser(site)
    copa.cards(CARDS)
    return copa


def panel(page, name):
    return page.locator("#cards > li", has=page.get_by_role("heading", name=name))


def tap(page, button):
    """As somebody who has read the page since it last changed."""
    page.wait_for_timeout(650)
    button.tap()


def test_a_rewording_is_taken_in_place_once_and_undone(copa, signed_in):
    page = signed_in("Olga", f"/tournaments/{copa.id}/cards")
    escriba = panel(page, "Escriba")
    use = escriba.get_by_role("button", name="Usar").first
    assert serious_violations(page) == []

    page.context.set_offline(True)
    use.tap()
    expect(page.get_by_role("alert")).to_contain_text("No hay respuesta")
    page.context.set_offline(False)

    page.wait_for_timeout(650)
    use.scroll_into_view_if_needed()
    box, top = use.bounding_box(), escriba.bounding_box()["y"]
    for _ in range(3):
        page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        page.wait_for_timeout(150)
    expect(escriba).to_contain_text("Guardado como su guion")
    expect(page.locator("#understood")).to_contain_text("2 de 6")
    expect(page.get_by_role("alert")).to_have_count(0)
    assert (copa.send("GET", "cards")["version"], escriba.bounding_box()["y"]) == (2, pytest.approx(top, abs=2))

    page.reload()
    tap(page, escriba.get_by_role("button", name="Deshacer"))
    expect(escriba.locator("mark")).to_have_text("Rooba")


def test_the_second_of_two_organisers_is_told(copa, signed_in):
    first, second = (signed_in("Olga", f"/tournaments/{copa.id}/cards") for _ in range(2))
    first.locator("li li", has_text=READINGS[0]).get_by_role("button").tap()
    expect(panel(first, "Escriba")).to_contain_text("Guardado")
    second.locator("li li", has_text=READINGS[1]).get_by_role("button").tap()
    expect(panel(second, "Escriba").get_by_role("alert")).to_contain_text("Alguien ha cambiado")
    expect(panel(second, "Escriba").locator("b").last).to_have_text(READINGS[0])

    second.context.clear_cookies()
    tap(second, panel(second, "Sastre").get_by_role("button", name="Usar").first)
    expect(panel(second, "Sastre").get_by_role("alert")).to_contain_text("Recarga")


def test_a_typed_guion_takes_a_rewording_and_the_way_back_is_to_its_card(copa, signed_in):
    page = signed_in("Olga", f"/tournaments/{copa.id}/cards?show=by_hand")
    page.get_by_label("Editar el guion: Partera").click()
    page.locator("textarea").fill(MISSPELT)
    page.get_by_role("button", name="Usar").click()
    expect(page.locator("textarea")).to_have_value(DRAWS)
    page.get_by_role("button", name="Guardar").click()
    expect(page.locator("#state")).to_have_text("Guardado.")
    page.get_by_role("link", name="Todas las cartas").click()
    expect(page.locator("#cards > li:target:first-child")).to_contain_text(DRAWS)


def test_a_card_is_tried_on_a_scratch_board(copa, signed_in):
    rayo = {"nombre": "Rayo", "tipo": "milagro", "costo": "2 fe", "habilidades": ["Mata 1 Entidad enemiga."]}
    copa.cards(json.dumps([rayo, card("Peón"), card("Mudo"), card("Sordo")]))
    page = signed_in("Olga", f"/tournaments/{copa.id}/cards")
    page.route("**/trial/**", lambda route: route.abort())
    page.get_by_label("Probarla: Rayo").click()
    expect(page.locator("#offers")).to_contain_text("Sin conexión")
    page.unroute("**/trial/**")
    expect(page.locator("#offers")).to_contain_text("en el Mazo Intangible")
    expect(page.locator("#offers")).to_contain_text("Mata 1 Entidad enemiga.")
    assert serious_violations(page) == []

    hands = Scribe(page)
    hands.hidden("Rayo")
    hands.standing("Mudo", "B")
    hands.told("muere")
    hands.press("Deshacer")
    expect(page.locator("#told")).not_to_contain_text("muere")
    page.locator("a.home").click()
    expect(page.locator("#cards > li:target")).to_contain_text("Rayo")
    assert copa.api.get("matches").json["matches"] == []


def test_a_search_on_the_scratch_board_offers_the_cards_of_the_mazo(copa, signed_in):
    seeker = card("Guía", "IGN AL BAJAR: Busca 1 Estructura en tu Mazo Tangible.")
    copa.cards(json.dumps([seeker, *(card(f"Peón {each}") for each in range(9)), card("Torre", tipo="estructura")]))
    hands = Scribe(signed_in("Olga", f"/tournaments/{copa.id}/cards/try?card=guia"))
    hands.play("Guía", "Bajar a Agresor")
    hands.press("Resolver")
    hands.choose("Torre")
    expect(hands.button("Torre")).to_be_visible()
