"""The demo's three calls, each from the queue to resumed play."""

import pytest
from playwright.sync_api import expect

from recorder.access.links import follow_link
from recorder.log.matches import as_record, load_match
from recorder.log.summaries import find_match
from recorder.replaying.importing import import_replay
from replay_ui.demo import calls, tournament
from tests.support.oracle import first_differing_move
from tests.support.taps import Hands, Scribe


class Judge(Hands):
    def link(self, name):
        self.tap(self.page.get_by_role("link", name=name))

    def submit(self, name, form="main"):
        with self.page.expect_navigation():
            self.tap(self.page.locator(form).get_by_role("button", name=name, exact=True))

    def unfold(self, title):
        self.tap(self.page.locator("summary", has_text=title))

    def rule(self, reason, button="Registrar el fallo"):
        self.page.locator("#ruling [name=reason]").fill(reason)
        self.submit(button)
        expect(self.page.locator(".ruling").last).to_contain_text(reason)


@pytest.fixture
def answer(site, server, new_page, signed_in):
    """Gives the match, its table, and a judge who has taken its call from the queue."""

    def answer_call(called):
        token = calls.record_until_the_call(site.store, site.owner, called)
        match = find_match(site.store, follow_link(site.store, token).match)
        site.add_staff("Julia", match.tournament, "judge")
        site.add_staff("Hugo", match.tournament, "head_judge")
        table, judge = Scribe(new_page()), Judge(signed_in("Julia", "/calls"))
        table.page.goto(f"{server}/s/{token}/play")
        expect(judge.page.locator("#calls a")).to_contain_text("0 min")
        judge.link(f"Mesa {called.mesa}")
        judge.page.wait_for_url("**/disputes/*")
        return match, table, judge

    return answer_call


def resume(table, ruling):
    table.told(ruling)
    expect(table.page.locator("#call")).to_have_text("Llamar juez")
    table.read_the_screen()


def test_a_second_bajada_noticed_two_turns_later_is_fixed_forward_with_a_warning(site, answer):
    match, table, judge = answer(calls.SECOND_BAJADA)
    page = judge.page
    page.get_by_label("Versión de Gael").fill("No me di cuenta.")
    judge.submit("Ocurrió aquí")
    expect(page.get_by_label("Versión de Gael")).to_have_value("No me di cuenta.")
    expect(page.locator("#plan")).to_contain_text("Robó una carta en el turno 4")
    expect(page.locator("#plan")).to_contain_text("Sabe que Sapo Bufo estaba en la Mano de Bruno")
    judge.unfold("Qué deshacer")
    expect(page.locator("#plan label").last).to_have_text("Arponero vuelve a la Mano de Gael")

    judge.unfold("Arreglo")
    page.locator("[name=card]").first.select_option(label="Arponero de Gael (Agresor)")
    page.locator("[name=fate]").first.select_option(label="Va a la Mano")
    page.locator("[name=value]").first.select_option(label="Conocimiento de Gael")
    page.locator("[name=number]").first.fill("0")
    judge.unfold("Sanción")
    page.locator("[name=infraction_A]").select_option("Jugada ilegal")
    expect(page.locator("[name=infraction_A] + small")).to_have_text("1.ª vez. La política sugiere: Advertencia")
    page.locator("[name=level_A]").select_option(label="Advertencia")
    judge.rule("Arponero vuelve a la Mano.")
    expect(page.locator(".ruling")).to_contain_text("Advertencia: Gael, Jugada ilegal")

    resume(table, "Arponero vuelve a la Mano.")
    expect(table.page.locator(".card", has_text="Arponero")).to_have_count(0)
    table.press("Terminar turno")
    table.told("Turno 6")
    assert site.program(match).state["players"]["A"]["recursos"] == {"fe": 3, "devocion": 1, "incoloro": 1}


def test_an_implied_window_is_reopened_answered_and_upheld_on_appeal(site, answer, signed_in):
    match, table, judge = answer(calls.WINDOW_NOT_OFFERED)
    window = judge.page.locator("#windows li", has_text="agrede con Caimán Viejo")
    expect(window).to_contain_text("Implícita")
    expect(window).to_contain_text("Calma Chicha")
    judge.unfold("reabrir una ventana")
    judge.tap(judge.page.locator("#ruling label", has_text="agrede con Caimán Viejo"))
    judge.rule("Noa puede responder.")
    expect(judge.page.locator("#ruling")).to_have_count(0)

    resume(table, "Noa puede responder.")
    table.press("Responde", "Calma Chicha")
    table.tap(table.page.locator(".choices .long"))
    table.wait_until_sent()
    table.press("Terminar turno")
    table.told("Turno 3")
    assert site.program(match).state["players"]["A"]["tablero"][0]["cadaver"] is False

    head = Judge(signed_in("Hugo", "/" + judge.page.url.split("/", 3)[3]))
    head.page.locator("[name=outcome][value=upheld]").check()
    head.rule("El fallo es correcto.", "Resolver la apelación")
    expect(head.page.locator(".ruling h2")).to_have_text(["Fallo", "Confirmado en apelación"])
    table.told("Fallo confirmado en apelación")
    head.link("Volver a la partida")
    expect(head.page.locator("#log")).to_contain_text("un juez la hizo retroceder: B termina")


def test_both_readings_of_damage_are_compared_and_the_ruling_becomes_a_precedent(site, answer, signed_in, new_page):
    old = [import_replay(site.store, tournament.play_out(each)) for each in tournament.PAIRINGS[1:3]]
    match, table, judge = answer(calls.DAMAGE_HEALS)
    exported, page, dispute = [site.exported(find_match(site.store, each)) for each in old], judge.page, judge.page.url
    judge.link("Volver a la partida")
    judge.tap(page.locator('[data-jump="reading"]'))
    page.goto(f"{page.url.partition('?')[0]}?at=6")
    judge.tap(page.locator("#caption .decided", has_text="dano"))
    expect(page.locator("#differences")).to_contain_text("Guardacostas de AlbaDaño 3Daño 0")
    judge.tap(page.locator("#last"))
    expect(page.locator("#recorded .differs")).to_contain_text("Cadáver")
    expect(page.locator("#other .differs")).to_contain_text("−4")

    page.goto(dispute)
    judge.unfold("Cambiar una lectura")
    judge.tap(page.locator("#ruling label", has_text="dano = se_cura"))
    judge.unfold("Arreglo")
    page.locator("[name=value]").first.select_option(label="Daño: Guardacostas de Alba (Agresor, Cadáver)")
    page.locator("[name=number]").first.fill("4")
    judge.rule("El daño se cura al final de cada turno.")
    resume(table, "El daño se cura")
    table.press("Terminar turno")
    table.told("Turno 5")
    expect(table.page.locator(".player-A .card", has_text="Guardacostas")).not_to_contain_text("−")

    head = Judge(signed_in("Hugo", "/" + dispute.split("/", 3)[3]))
    head.link("Publicar como precedente")
    expect(head.page.locator("#impact p")).to_contain_text("Revisadas 3 de 3")
    listed = {
        each.get_attribute("data-match"): int(each.get_attribute("data-move"))
        for each in head.page.locator("#impact li").all()
    }
    records = {each: as_record(load_match(site.store, each)) for each in (*old, match.id)}
    replayed = {each: first_differing_move(record, {"dano": "se_cura"}) for each, record in records.items()}
    assert listed == {each: move for each, move in replayed.items() if move} and len(listed) == 2
    head.page.get_by_label("Título").fill("El daño se cura")
    head.submit("Publicar")

    reader = new_page()
    reader.goto(f"{head.page.url}?q=guardacostas dano")
    expect(reader.locator("article")).to_contain_text("dano = se_cura")
    assert [site.exported(find_match(site.store, each)) for each in old] == exported
    later = site.program().post(f"tournaments/{match.tournament}/matches", client_id="x").json["id"]
    assert load_match(site.store, later).setup.readings.dano == "se_cura"


def test_a_judge_asks_whether_a_move_is_legal_without_touching_the_record(site, paper, signed_in):
    match = paper("Turno: 3", 'Agresor A: "Monje"', 'Defensor B: "Muro"', 'A cambia "Monje"')
    judge = Scribe(signed_in("Olga", f"/matches/{match.id}/scratch?at=0"))
    judge.standing("Monje", "A")
    judge.place("B.vida")
    expect(judge.page.locator(".alarm")).to_contain_text("Es ilegal7.5")
    judge.press("Deshacer")
    expect(judge.page.locator('[data-place="B.vida"] b')).to_have_text("30")
    judge.standing("Monje", "A")
    judge.standing("Muro", "B")
    expect(judge.page.locator(".prompt").first).to_contain_text("Es legal")
    assert site.program(match).lines == ['A cambia "Monje"']


def test_a_table_with_no_record_gets_its_position_built_on_the_board(site, paper, signed_in):
    paper("Torneo: Copa", "Mesa: 1")
    judge = Judge(signed_in("Olga", "/calls"))
    judge.page.get_by_label("Mesa").fill("12")
    judge.submit("Abrir disputa")
    dispute = judge.page.url
    judge.link("Montarla en el Tablero")
    judge.press("Poner carta")
    judge.pick("Lobo")
    judge.press("Agresor", "Seguir desde aquí")
    judge.wait_until_sent()
    judge.tap(judge.page.locator(".to-dispute"))
    expect(judge.page.locator("#hearing")).to_be_visible()
    judge.link("Probar jugadas")
    expect(judge.page.locator(".live #board .card")).to_contain_text("Lobo")
    judge.tap(judge.page.locator(".to-dispute"))
    expect(judge.page).to_have_url(dispute)
    expect(judge.page.locator("#board .card")).to_contain_text("Lobo")
    judge.rule("Se sigue.")
