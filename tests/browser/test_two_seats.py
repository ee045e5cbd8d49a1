from random import Random

import pytest
from playwright.sync_api import expect

from engine import Game, judge_view
from engine.model.moves import Move
from engine.queries.options import decider
from recorder.log.current import current
from recorder.log.matches import load_match
from replay_ui.demo.player import choose_move
from schemas.notation.lines.moves import read_move
from tests.support.paths import DEMO
from tests.support.seats import Seats
from tests.support.taps import Player


@pytest.fixture
def sit(server, new_page):
    def open_seat(program):
        player = Player(new_page())
        player.page.goto(f"{server}/s/{program.token}/play")
        return player

    return open_seat


def next_move(state, chance):
    if player := decider(state):
        return player, choose_move(state, player, chance)
    for player, deck in state.decks.items():
        if deck.swapped_after < state.asalto:
            out, into = ((deck.cards.tangible[0],), (deck.cards.apoyo[0],)) if player == "A" else ((), ())
            return player, Move("apoyo", player, taken_out=out, put_in=into)
    return state.chooser, Move("empieza", state.chooser, asalto=state.asalto + 1)


def test_a_whole_partida_is_played_from_two_seats(site, sit, tmp_path):
    headers = [f"Cartas: {DEMO}/cartas.csv", f"Mazo A: {DEMO}/faro.txt", f"Mazo B: {DEMO}/cienaga.txt"]
    (tmp_path / "seats.acta").write_text(
        "\n".join(["Lenguaje: 2", *headers, "A: Ana", "B: Beto", "Semilla: 3", "En línea: sí"]), "utf-8"
    )
    match, chance = site.add_match(tmp_path / "seats.acta"), Random(1)
    programs = {view: site.program(match, view) for view in "AB"}
    players = {view: sit(program) for view, program in programs.items()}
    players["B"].press("Más")
    players["B"].choose("Pasar automáticamente", "Preguntarme solo en las agresiones")
    players["B"].wait_until_sent()
    tapped = []
    while True:
        with current(site.store, match.id) as live:
            state = live.detached().game.state
        if state.partida_winner:
            break
        seat, move = next_move(state, chance)
        players[seat].wait_for(live.position)
        tapped.append(read_move(players[seat].play(move, programs[seat], chance), live.cards))

    for player in players.values():
        expect(player.page.locator("#offers")).to_contain_text("gana la Partida")
    stored = load_match(site.store, match.id)
    chosen = [entry for entry in stored.line if entry.author.startswith("link:")]
    assert [read_move(entry.body.line, stored.cards) for entry in chosen] == tapped
    assert {"responde", "agrede", "apoyo", "resuelve"} <= {move.verb for move in tapped}
    game = Game(stored.setup)
    for line in site.program(match).lines:
        game.play(read_move(line, stored.cards))
    assert judge_view(game.state) == judge_view(state)


def test_an_illegal_line_is_refused_with_its_rule_and_effects_need_consent(site, write_acta, sit):
    seats = Seats(site, write_acta, "Turno: 1", 'Agresor A: "Oráculo"', 'Agresor B: "Lobo"', 'Mano B: "Gigante"')
    ana, beto = sit(seats.A), sit(seats.B)
    expect(beto.page.locator(".in-hand")).to_contain_text("Gigante")
    ana.type_line('A agrede con "Oráculo" a B')
    expect(ana.page.locator("#sheet[open]")).to_contain_text("(regla 7.1")
    assert "Gigante" not in ana.page.content()
    ana.page.keyboard.press("Escape")
    ana.standing("Oráculo", "A")
    ana.tap(ana.page.locator(".choices .long"))
    beto.press("Pasar")
    ana.press("Anotar efecto")
    ana.choose("Daño a una carta")
    ana.standing("Lobo", "B")
    ana.press("2")
    expect(beto.page.locator("#offers")).to_contain_text('Inflige 2 de daño a "Lobo"')
    beto.press("Confirmar")
    expect(ana.page.locator(".damage")).to_have_text("−2")
    ana.press("Hecho")
    expect(ana.page.locator("#offers")).to_contain_text("Tu turno")


def test_a_refused_swap_keeps_what_was_picked(site, write_acta, sit):
    seats = Seats(site, write_acta)
    seats.play("Asalto 1: empieza A", "B concede")
    ana = sit(seats.A)
    ana.press("Cambiar…")
    out, into = (ana.page.locator("#sheet[open] section").nth(half) for half in (0, 1))
    ana.tap(out.locator(".held"))
    ana.choose("Hacer los cambios")
    expect(ana.page.locator("#sheet[open] .problem")).to_contain_text("regla")
    expect(out.locator(".primary")).to_have_count(1)
    ana.tap(into.locator(".held"))
    ana.choose("Hacer los cambios")
    ana.wait_until_sent()
    assert " mete " in seats.judge.lines[-1].partition("saca")[2]


def test_a_seat_keeps_its_focus_through_a_move_and_is_told_of_a_rejection_and_a_call(site, write_acta, sit):
    seats = Seats(site, write_acta, "Turno: 1", 'Agresor A: "Oráculo"')
    ana = sit(seats.A)
    ana.button("Fase").focus()
    seats.play('A activa "Oráculo"', "B pasa")
    seats.B.send(f"proposals/{seats.A.play('A aplica: Gana 9 de VIDA')}", accept=False)
    seats.B.send("calls")
    ana.sees("Beto lo rechazó")
    ana.sees("Beto llamó a un juez")
    seats.play("A sigue")
    expect(ana.button("Fase")).to_be_focused()
