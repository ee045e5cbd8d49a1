import pytest
from axe_playwright_python.sync_playwright import Axe

from recorder.access import staff
from tests.support.seats import Seats
from tests.support.taps import Hands

DESKTOP = {"viewport": {"width": 1366, "height": 850}, "is_mobile": False}


def serious_violations(page):
    found = Axe().run(page).response["violations"]
    return [
        (page.url, each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize(
    "device",
    [{"color_scheme": "light"}, {"color_scheme": "dark", "locale": "en"}, DESKTOP],
    ids=["phone, light, Spanish", "phone, dark, English", "desktop"],
)
def test_no_page_has_a_serious_violation(site, server, eventful, signed_in, new_page, device):
    viewer, link, found = f"/matches/{eventful.id}", site.link(eventful, "A", hours=1), []
    invitation = staff.invite(site.store, site.owner, eventful.tournament, "judge")
    page = new_page(**device)
    for path in ["/login", f"/join/{invitation}", "/rules", "/nada", f"{link}?at=12", f"{link}/share"]:
        page.goto(server + path)
        found += serious_violations(page)
    page = signed_in("Olga", **device)
    for path in [
        "/?ronda=2",
        "/account",
        "/account/password",
        f"/tournaments/{eventful.tournament}/new-match",
        f"/tournaments/{eventful.tournament}/staff",
        f"{viewer}/links?at=3",
        f"{viewer}/proof?receipt=x",
        f"{viewer}/disputes",
        f"{viewer}/disputes/{eventful.moves + 1}",
        f"{viewer}/disputes/{eventful.moves + 1}/report",
        f"{viewer}/disputes/{eventful.moves + 1}/precedent",
        f"{viewer}/compare?reading=escudo=siempre",
        "/calls",
        f"{viewer}/result",
        f"/tournaments/{eventful.tournament}/penalties?player=Ana",
        f"/tournaments/{eventful.tournament}/precedents",
        f"{viewer}?at=7",
        viewer,
    ]:
        page.goto(server + path)
        found += serious_violations(page)
    page.locator(".about summary").click()
    for opener in [
        '[data-place="B.vida"]',
        '.card [data-stat="agresor"]',
        "#log .evidence",
        '[data-place="B.sepultura"]',
    ]:
        found += serious_violations(page)
        page.keyboard.press("Escape")
        page.locator(opener).first.click()
    assert found + serious_violations(page) == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_nor_does_a_table_or_a_seat(site, server, paper, write_acta, scribe_of, new_page, scheme):
    position = ("Turno: 3", 'Mano A: "Escriba", "Rata"', 'Agresor A: "Lobo"', 'Agresor B: "Monje"')
    scribe = scribe_of(paper(*position, 'A agrede con "Lobo" a B', 'A baja "Escriba" en agresor'), color_scheme=scheme)
    found = serious_violations(scribe.page)
    for step in (
        lambda: scribe.standing("Escriba", "A"),
        lambda: scribe.press("Cancelar", "Buscar"),
        lambda: (scribe.page.keyboard.type("zz"), scribe.choose("Añadir «zz»…")),
    ):
        step()
        found += serious_violations(scribe.page)
    seat = Hands(new_page(color_scheme=scheme))
    seat.page.goto(f"{server}/s/{Seats(site, write_acta, *position).A.token}/play")
    seat.wait_until_sent()
    assert found + serious_violations(seat.page) == []
