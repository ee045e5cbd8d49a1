from playwright.sync_api import expect

from schemas.cards.card_files import card_cells, read_cards
from schemas.files.spreadsheets import write_xlsx
from tests.browser.test_accessibility import serious_violations
from tests.support.organiser import CARDS, NORTE, SUR, Organiser
from tests.support.site import PASSWORD


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def test_from_an_empty_database_to_printed_slips(serve, database, new_page):
    page, found = new_page(), []

    def press(label):
        found.extend(serious_violations(page))
        page.get_by_role("button", name=label).or_(page.get_by_role("link", name=label)).first.click()
        page.wait_for_load_state()

    page.goto(serve("serve", "--db", database).urls[0])
    page.fill("[name=name]", "Olga")
    page.fill("[name=password]", PASSWORD)
    page.keyboard.press("Enter")
    page.get_by_label("Nombre de un torneo nuevo").fill("Copa de Otoño")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Cartas").click()
    page.set_input_files("[name=file]", file("cartas.xlsx", write_xlsx(card_cells(read_cards(CARDS.encode())))))
    page.get_by_role("button", name="Ver cómo se entiende").click()
    expect(page.locator(".compared", has=page.locator("mark")).first).to_contain_text("adivina su próxima jugada")
    press("Guardar estas cartas")
    press("Lecturas")
    page.get_by_label("Sigue viva").check()
    press("Guardar")

    page.get_by_role("link", name="Listas de mazo").click()
    page.fill("[name=text]", f"Jugador: Ana López\n{NORTE}\nJugador: Beto\n{SUR.replace('Lobo', 'Lovo')}")
    page.get_by_role("button", name="Comprobar").click()
    press("Ir a la línea")
    page.keyboard.type("3 Lobo")
    page.get_by_role("button", name="Comprobar").click()
    expect(page.locator(".success")).to_have_text("Listas guardadas: 2 de 2.")

    page.locator(".crumb a").click()
    page.get_by_role("link", name="Importar emparejamientos").click()
    pairings = "Mesa;Jugador 1;Jugador 2\r\n1;López, Ana;Beto\r\n2;Darío;Inés\r\n;Félix;BYE\r\n"
    page.set_input_files("[name=file]", file("ronda.csv", pairings.encode("cp1252")))
    page.get_by_role("button", name="Ver las mesas").click()
    page.get_by_label("¿Quién es «López, Ana»?").select_option("Ana López")
    press("Crear las mesas")
    press("Imprimir hojas")
    page.emulate_media(media="print")
    expect(page.locator(".slip:visible")).to_contain_text(["Ana López", "Darío"])
    expect(page.locator(".top")).to_be_hidden()
    assert page.pdf().startswith(b"%PDF")
    assert found == []

    table = new_page()
    table.goto(page.locator(".slip a").first.get_attribute("href"))
    table.get_by_role("button", name="Ana López").click()
    expect(table.locator("#board")).to_contain_text("25")


def test_a_judge_runs_the_round_and_counts_a_deck(site, server, signed_in, new_page):
    copa = Organiser(site)
    copa.cards()
    copa.lists(f"Jugador: Ana\n{NORTE}")
    copa.pair("1 Ana vs Beto", "2 Carla vs Darío")
    table = new_page()
    table.goto(
        server + copa.send("POST", "round/slips", ronda="1")["slips"][1]["link"]["path"].removesuffix("/play") + "/play"
    )
    copa.send("PUT", f"matches/{copa.tables['2']['id']}/seating", mesa="2", a="Darío", b="Carla")
    expect(table.locator("h1")).to_have_text("Darío contra Carla")

    page = signed_in("Olga", f"/tournaments/{copa.id}/round")
    page.get_by_role("button", name="Empezar").click()
    expect(page.get_by_role("timer")).to_contain_text("49:")
    table.locator("#call").click()
    expect(page.locator(".round-tables li").first).to_contain_text("Llama a un juez")
    page.get_by_role("link", name="Ana").click()
    page.get_by_role("link", name="Mazo de Ana").click()
    expect(page.locator("#tally")).to_have_text("Contadas: 0 de 48")
    page.evaluate("for (const all of document.querySelectorAll('[data-adds=all]')) all.click()")
    expect(page.locator("#tally")).to_have_text("El mazo coincide con la lista.")
    page.get_by_label("Una menos: Monje").click()
    page.get_by_label("Una carta que no está en la lista: Tangible").fill("Rata")
    page.keyboard.press("Enter")
    page.reload()
    expect(page.locator("#differences li")).to_have_text(
        ["Tangible: Monje, 2 en vez de 3", "Tangible: Rata, 1 en vez de 0"]
    )
    assert serious_violations(page) == []
    page.go_back()
    page.get_by_role("group", name="Gana Beto").get_by_role("button", name="2–1").click()
    expect(page.locator(".round-tables .over .contender")).to_contain_text(["1", "2"])
