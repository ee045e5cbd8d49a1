import json

from playwright.sync_api import expect

from tests.support.seats import Seats


def test_a_seat_keeps_its_receipt_and_the_seeds_hash_and_checks_both_later(site, server, write_acta, new_page, acta):
    seats, page = Seats(site, write_acta), new_page()
    page.goto(f"{server}/s/{seats.A.token}/play")
    expect(page.locator(".prompts")).to_contain_text(seats.A.get("state").json["seed_hash"])
    seats.play("Asalto 1: empieza A", "B concede la partida")
    with page.expect_download() as saved:
        page.get_by_role("link", name="Guardar").click()
    assert json.loads(saved.value.path().read_text())["entry"] == 2
    assert acta("verify", "--receipt", saved.value.path()).stdout.endswith("the one that this server signed.\n")

    page.goto(server + site.link(seats.match, "open"))
    page.get_by_role("link", name="Recibos y pruebas").click()
    expect(page.get_by_text("La semilla corresponde al hash")).to_be_visible()
    page.locator("#check button").click()
    expect(page.locator(".success")).to_contain_text(["hashes", "El recibo cuadra", "La semilla", "La moneda"])
