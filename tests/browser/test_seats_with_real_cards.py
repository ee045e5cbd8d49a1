"""Two phones go through cards that ask for options, names, orders and late answers."""

import pytest
from playwright.sync_api import expect

from tests.support.seats import card, seats_with
from tests.support.taps import Player

RICH = ("Turno: 5", "Recursos A: 9 fe, 9 karma, 9 conocimiento, 9 devocion", "Recursos B: 2 fe, 1 alma")
FILLERS = [card(f"Figurante {number:03}") for number in range(260)]
LOOKS = (
    "Mira las 3 cartas superiores de tu Mazo Tangible. Devuelve las demás al Mazo Tangible arriba en cualquier orden."
)
MORE = [
    card("Hecatombe", "Sepulta 3 cartas de tu Mano; gana 3 de VIDA.", "milagro"),
    card("Augurio", LOOKS, "milagro"),
    card("Pozo", "Entidad/ BÁSICO: Cualquier jugador puede activarla. Gana 2 de VIDA.", "estructura"),
    card("Don", "1 Entidad tuya gana la habilidad (Entidad/ BÁSICO: Inflige 1 de daño a tu oponente).", "milagro"),
    *FILLERS,
]


@pytest.fixture
def sit(site, server, new_page, tmp_path):
    """Both pass by themselves."""

    def open_seats(*lines):
        seats = seats_with(site, tmp_path, *RICH, *lines, more=MORE)
        players = [Player(new_page()) for _ in "AB"]
        for player, program in zip(players, (seats.A, seats.B), strict=True):
            program.send("auto-pass", choice="always")
            player.page.goto(f"{server}/s/{program.token}/play")
        return seats, *players

    return open_seats


def chosen(seats):
    return [line for line in seats.judge.lines if "pasa" not in line]


def cast(player, name, text):
    player.hold(name, "intangible")
    player.use(text)


def test_names_options_orders_and_the_opponents_answers(sit):
    seats, ana, beto = sit(
        'Intangible A: "Adivinanza del Coquena", "Trato con Mandinga", "Augurio"',
        'Tangible A: "Chasqui", "Ekeko", "Bagual", "Tero"',
        'Mano A: "Payador"',
        'Agresor A: "Curandera del Monte"',
        'Mano B: "Figurante 217", "Machi"',
        'Agresor B: "Tero", "Ñandú"',
    )
    cast(ana, "Adivinanza", "Di el nombre")
    ana.sees("¿Qué carta nombras?")
    ana.press("Buscar…")
    ana.page.locator("#sheet[open] input").fill("figu 21")
    ana.choose("Figurante 217")
    beto.told("24")

    cast(ana, "Trato", "Tu oponente elige")
    ana.sees("Esperando la respuesta de Beto")
    beto.sees("o sepulta una de sus Entidades")
    beto.press("Elegir")
    beto.use("Opción 1")
    beto.press("Elegir")
    beto.standing("Ñandú", "B")

    ana.sees("Tu turno")
    cast(ana, "Augurio", "Mira las 3")
    expect(ana.page.locator(".sight")).to_contain_text("Chasqui, Ekeko, Bagual")
    ana.press("Elegir", "Texto")
    expect(ana.page.locator("#sheet[open]")).to_contain_text("IGN AL BAJAR")
    ana.page.keyboard.press("Escape")
    ana.press("Ekeko")
    ana.sees("(2 de 3)")
    ana.press("Atrás", "Bagual", "Chasqui")
    beto.sees("Esperando a Ana")
    assert "Bagual" not in beto.page.content()

    ana.standing("Curandera", "A")
    ana.use("Entidad/ BÁSICO")
    ana.use("Opción 3")
    ana.hold("Payador")
    ana.press("Bajar a Agresor")
    beto.press("Elegir")
    beto.sees("¿Pagas para evitarlo?")
    beto.press("No")
    expect(ana.page.locator(".in-hand", has_text="Bagual")).to_be_visible()
    assert chosen(seats) == [
        'A activa "Adivinanza del Coquena" nombrando "Figurante 217"',
        'A activa "Trato con Mandinga"',
        "B elige opción 1",
        'B elige "Ñandú"',
        'A activa "Augurio"',
        'A elige "Bagual", "Chasqui", "Ekeko"',
        'A activa "Curandera del Monte" opción 3',
        'A baja "Payador" en agresor',
        'A resuelve "Payador"',
        "B elige no",
    ]


def test_an_opponents_card_a_gained_ability_a_put_off_trigger_and_a_recurso(sit):
    seats, ana, beto = sit(
        'Intangible A: "Don", "Piedras que Andan"',
        'Mano A: "Recaudador del Virrey"',
        'Agresor A: "Tero", "Apacheta", "Camposanto"',
        'Defensor B: "Pozo"',
    )
    ana.standing("Pozo", "B")
    ana.use("Entidad/ BÁSICO")
    cast(ana, "Don", "1 Entidad tuya")
    ana.wait_until_sent()
    ana.standing("Tero", "A")
    ana.use("Entidad/ BÁSICO: Inflige")
    ana.hold("Recaudador")
    ana.press("Bajar a Defensor")
    ana.press("Resolver")
    ana.press("Alma")
    ana.hold("Piedras", "intangible")
    ana.tap(ana.page.locator(".choices .long"))
    ana.sees("Tu turno")
    ana.press("Terminar turno")
    ana.press("Resolver")
    ana.standing("Camposanto", "A")
    beto.sees("Tu turno")
    assert chosen(seats) == [
        'A activa "Pozo" de B',
        'A activa "Don" sobre "Tero"',
        'A activa "Tero" habilidad 2',
        'A baja "Recaudador del Virrey" en defensor',
        'A resuelve "Recaudador del Virrey" nombrando "alma"',
        'A activa "Piedras que Andan"',
        "A termina",
        'A resuelve "Piedras que Andan" sobre "Camposanto"',
    ]


def test_choosing_survives_a_double_tap_a_lost_network_and_a_position_that_moves(sit):
    hand = ", ".join(f'"Figurante {number:03}"' for number in range(17))
    seats, ana, _ = sit('Intangible A: "Hecatombe", "Hecatombe"', f"Mano A: {hand}")
    cast(ana, "Hecatombe", "Sepulta 3")
    ana.read_the_screen()
    ana.button("Figurante 001").dblclick(delay=60)
    ana.sees("(2 de 3)")
    ana.go_offline()
    ana.press("Figurante 005")
    ana.sees("Lo elegido se conserva")
    ana.page.context.set_offline(False)
    ana.sees("(3 de 3)")
    ana.go_offline()
    ana.press("Figurante 002")
    ana.go_online()
    assert chosen(seats) == ['A activa "Hecatombe" sobre "Figurante 001", "Figurante 005", "Figurante 002"']

    cast(ana, "Hecatombe", "Sepulta 3")
    ana.press("Buscar…")
    seats.A.play("A avanza")
    expect(ana.page.locator("#sheet[open]")).to_contain_text("La partida avanzó mientras elegías")
    assert len(chosen(seats)) == 2


def test_unread_text_is_applied_and_allows_a_move_only_with_consent(sit):
    seats, ana, beto = sit('Defensor A: "Socavón del Tío", "Tero"', 'Tangible A: "Machi"')
    ana.press("Más")
    ana.choose("Anotar efecto", "Barajar")
    ana.press("Ana")
    beto.sees('por "Socavón del Tío": Baraja')
    beto.press("Confirmar")
    ana.sees("Tu turno")
    ana.press("Más")
    ana.choose("Jugada que permite una carta", "Socavón del Tío")
    ana.sees("¿Con qué carta?")
    ana.standing("Tero", "A")
    ana.place("B.vida")
    beto.sees("iría contra la regla 7.")
    beto.press("Confirmar")
    ana.told("29")
    assert chosen(seats)[-1] == 'A agrede con "Tero" a B por "Socavón del Tío"'
