"""All that a scribe does besides the usual plays."""

from time import time

from playwright.sync_api import expect

from schemas import read_acta, write_move
from tests.support.paths import CONFORMANCE
from tests.support.taps import Scribe

BATTLE = ("Turno: 3", 'Agresor A: "Monje", "Oráculo"', 'Agresor B: "Lobo"', "Mano A: 5 ocultas", "Mano B: 5 ocultas")
OPENING = ["Asalto 1: empieza A", 'A baja "Monje" en agresor', "A termina", 'B baja "Lobo" en agresor', "B termina"]


def lines(site, match, scribe):
    scribe.wait_until_sent()
    return site.program(match).lines


def test_windows_and_unasked_triggers_take_one_optional_tap(site, paper, scribe_of):
    match = paper(*BATTLE)
    scribe = scribe_of(match)
    scribe.play("Escriba", "Bajar a Agresor")
    scribe.in_window("B", "No se ofreció")
    expect(scribe.page.locator(".prompt", has_text="Escriba")).to_contain_text("sin preguntar")
    scribe.press("No se hizo")
    assert lines(site, match, scribe)[1:] == ["B sin preguntar", 'A olvida "Escriba"']
    expect(scribe.page.locator('[data-place="A.mano"] b')).to_have_text("4")


def test_a_trigger_is_recorded_as_missed_after_play_has_gone_on(site, paper, scribe_of):
    match = paper(*BATTLE, 'A baja "Escriba" en agresor', "A termina")
    scribe = scribe_of(match)
    scribe.press("No se hizo")
    assert lines(site, match, scribe)[1:] == ['A olvida "Escriba"', "A termina"]


def test_an_illegal_move_is_not_pointed_out_but_on_a_judges_device(paper, scribe_of, signed_in):
    match = paper(*BATTLE)
    scribe = scribe_of(match)
    for name in ("Guardia", "Ariete"):
        scribe.play(name, "Bajar a Agresor")
    scribe.told("Ana baja Ariete")
    assert scribe.page.locator(".is-finding, .alarm, dialog[open]").count() == 0
    expect(signed_in("Olga", f"/matches/{match.id}/table").locator(".is-finding")).to_have_count(1)


def test_only_staff_are_offered_the_list_and_the_qr_leads_them_to_it(site, server, paper, scribe_of, signed_in):
    match = paper("Mazo A: norte.txt", "Asalto 1: empieza A")
    site.add_staff("Eva", match.tournament, "scribe")
    assert scribe_of(match).page.locator(".chip").count() == 0
    page = signed_in("Eva")
    page.goto(f"{server}{site.link(match, 'table')}/play")
    expect(Scribe(page).button("Monje")).to_be_visible()


def test_effects_are_entered_through_a_form(site, paper, scribe_of):
    match = paper(*BATTLE, 'A activa "Oráculo"', "B pasa")
    scribe = scribe_of(match)
    scribe.press("Anotar efecto")
    scribe.choose("Poder Agresor")
    scribe.standing("Lobo", "B")
    scribe.press("−2", "Hasta el fin del turno")
    scribe.wait_until_sent()
    scribe.press("Anotar efecto")
    scribe.choose("Sepultar")
    scribe.press("Mano de Beto")
    scribe.pick("Rata")
    scribe.wait_until_sent()
    scribe.press("Hecho")
    assert lines(site, match, scribe)[2:] == [
        'A aplica por "Oráculo": "Lobo" pierde 2 de Poder Agresor hasta el fin del turno',
        'A aplica por "Oráculo": Sepulta "Rata" de B de la Mano',
        "A sigue",
    ]


def test_a_missing_card_is_added_on_the_spot(site, paper, scribe_of):
    match = paper(*BATTLE)
    scribe = scribe_of(match)
    scribe.press("Buscar")
    scribe.page.keyboard.type("Dragón")
    scribe.choose("Añadir «Dragón»…")
    scribe.fill_in({"Poder Agresor": "7", "Vitalidad": "6", "Genera": "2 karma"}, "Añadir")
    scribe.press("Bajar a Agresor")
    assert lines(site, match, scribe) == ['A baja "Dragón" en agresor']
    expect(scribe.page.locator('[data-place="A.karma"]')).to_have_text("2 Karma")


def test_a_payment_that_spared_the_incoloro_is_recorded(site, paper, scribe_of):
    match = paper(*BATTLE, "Recursos A: 1 fe, 1 incoloro", "Intangible A: 2 ocultas")
    scribe = scribe_of(match)
    scribe.hidden("Llamado")
    scribe.pick("Rata")
    scribe.press("Otro pago…")
    scribe.choose("1 Fe")
    assert lines(site, match, scribe) == ['A activa "Llamado" sobre "Rata" pagando 1 fe']


def test_undo_and_redo(site, paper, scribe_of):
    match = paper(*OPENING)
    scribe = scribe_of(match)
    scribe.press("Deshacer")
    assert lines(site, match, scribe) == OPENING[:-1]
    scribe.press("Rehacer")
    assert lines(site, match, scribe) == OPENING


def test_a_correction_shows_what_would_break_before_anything_changes(site, paper, scribe_of):
    attack = 'A agrede con "Monje" a "Lobo"'
    match = paper(*OPENING, attack, "A termina")
    scribe = scribe_of(match)
    scribe.press("Más")
    scribe.choose("Corregir jugadas")
    scribe.tap(scribe.page.locator(".history button", has_text='baja "Lobo"'))
    scribe.choose("Anotar otra en su lugar")
    expect(scribe.page.locator(".alarm")).to_contain_text("en lugar de")
    scribe.play("Rata", "Bajar a Defensor")
    expect(scribe.page.locator(".broken")).to_contain_text(attack)
    assert site.program(match).lines == [*OPENING, attack, "A termina"]
    scribe.choose("Editar el texto")
    scribe.fill_in({"Línea": attack.replace("Lobo", "Rata")}, "Anotar")
    scribe.choose("Corregir")
    assert lines(site, match, scribe)[3:] == [
        'B baja "Rata" en defensor',
        "B termina",
        attack.replace("Lobo", "Rata"),
        "A termina",
    ]


def test_values_are_noted_and_a_gap_goes_on_from_the_board(site, paper, scribe_of):
    match = paper(*BATTLE)
    scribe = scribe_of(match)
    scribe.place("B.vida")
    scribe.press("27")
    scribe.wait_until_sent()
    scribe.press("Más")
    scribe.choose("Hueco en el acta")
    scribe.standing("Oráculo", "A")
    scribe.press("Quitar")
    scribe.standing("Lobo", "B")
    scribe.press("Es Cadáver")
    scribe.standing("Monje", "A")
    scribe.press("Unirle una carta")
    scribe.choose("Ana")
    scribe.pick("Espada")
    scribe.tap(scribe.page.locator(".prompt", has_text="Beto").get_by_text("Poner carta"))
    scribe.pick("Muro")
    scribe.press("Defensor", "Turno y marcador")
    scribe.fill_in({"Turno": "8"}, "Hecho")
    scribe.press("Seguir desde aquí")
    assert lines(site, match, scribe) == [
        "B tiene vida 27",
        "Asalto 1: hueco; Marcador: 0-0; Turno: 8; Juega: A; Fase: nucleo_1; Vida B: 27; "
        'Agresor A: "Monje" (unida "Espada"); Agresor B: "Lobo" (cadáver); Defensor B: "Muro"',
    ]


def test_a_call_reaches_the_judges_list_and_the_judge_sets_the_result(site, paper, scribe_of, signed_in):
    match = paper("Mesa: 7", *BATTLE)
    scribe, judge = scribe_of(match), Scribe(signed_in("Olga"))
    scribe.tap(scribe.page.get_by_role("button", name="Llamar juez"))
    expect(scribe.page.locator("#call")).to_have_text("Juez llamado")
    judge.tap(judge.page.locator("#calls a", has_text="Mesa 7"))
    judge.tap(judge.page.get_by_role("link", name="Volver a la partida"))
    judge.tap(judge.page.get_by_role("link", name="Anotar"))
    judge.press("Más")
    judge.choose("Resultado por decisión", "Beto gana la Partida", "Poner este resultado")
    expect(scribe.page.locator("#offers")).to_contain_text("Beto gana la Partida")
    expect(scribe.button("Deshacer")).to_have_count(0)


def test_a_concession_and_a_typed_line(site, paper, scribe_of):
    match = paper(*BATTLE)
    scribe = scribe_of(match)
    scribe.type_line("a cambia «oraculo»")
    scribe.press("Más")
    scribe.choose("Conceder", "Beto", "El Asalto")
    assert lines(site, match, scribe) == ['A cambia "Oráculo"', "B concede"]


def test_a_spectators_page_follows_the_table(site, server, paper, scribe_of, new_page):
    match = paper(*OPENING)
    scribe, page = scribe_of(match), new_page()
    page.goto(f"{server}{site.link(match, 'spectator')}?at=5")
    scribe.play("Guardia", "Bajar a Defensor")
    expect(page.locator("#caption")).to_contain_text("Ana baja Guardia")
    page.get_by_role("button", name="Atrás").click()
    scribe.press("Terminar turno")
    expect(page.locator("#log")).to_contain_text("Turno 4")
    expect(page.locator("#caption")).to_contain_text("Beto termina")


def test_a_page_that_followed_a_match_holds_what_a_fresh_one_does(site, server, paper, signed_in):
    match = paper("Mazo A: norte.txt", "Mazo B: sur.txt")
    judge, page = site.program(match), signed_in("Olga", f"/matches/{match.id}")
    held = "import(document.querySelector('script[src$=\"match-page.js\"]').src).then(({viewer}) => viewer.match.%s)"
    moves = [write_move(line.move) for line in read_acta(CONFORMANCE / "matches" / "paper-1.acta").lines[:44]]
    answers = []

    def is_news(response):
        return "story" in response.url and response.status == 200

    page.on("response", lambda response: is_news(response) and answers.append(response))
    for start in range(0, len(moves), 4):
        with page.expect_response(is_news):
            judge.play(*moves[start : start + 4])
        if start == 20:
            judge.post("disputes", noticed=2)
    version = judge.get("story").json["version"]
    assert any(page.wait_for_timeout(100) or page.evaluate(held % "version") == version for _ in range(150))
    followed = [page.evaluate(held % part) for part in ("frames", "cards", "printed", "rules")]
    assert sum("from" in answer.json() for answer in answers) > len(answers) / 2
    page.reload()
    assert followed == [page.evaluate(held % part) for part in ("frames", "cards", "printed", "rules")]


def test_a_double_tap_is_one_tap(site, paper, scribe_of):
    match = paper(*BATTLE)
    scribe = scribe_of(match)
    scribe.button("Terminar turno").dblclick(delay=40)
    assert lines(site, match, scribe) == ["A termina"]


def test_a_move_that_another_device_recorded_between_two_taps_is_not_doubled(site, paper, scribe_of):
    match = paper(*BATTLE)
    scribe = scribe_of(match)
    scribe.standing("Monje", "A")
    site.program(match).play('A agrede con "Monje" a B')
    scribe.told("agrede")
    scribe.place("B.vida")
    expect(scribe.page.locator("#sheet[open]")).to_contain_text("La partida cambió")
    assert len(site.program(match).lines) == 1


def test_undo_takes_back_a_missed_trigger_that_was_put_in_earlier(site, paper, scribe_of):
    recorded = ['A baja "Escriba" en agresor', "A termina"]
    match = paper(*BATTLE, *recorded)
    scribe = scribe_of(match)
    scribe.press("No se hizo")
    scribe.wait_until_sent()
    scribe.press("Deshacer corrección")
    assert lines(site, match, scribe) == recorded


def test_a_card_that_is_added_asks_for_what_its_text_chooses(site, paper, scribe_of):
    match = paper(*BATTLE, "Intangible A: 1 oculta")
    scribe = scribe_of(match)
    scribe.press("Buscar")
    scribe.page.keyboard.type("Trueno")
    scribe.choose("Añadir «Trueno»…")
    scribe.page.get_by_label("Tipo").select_option("milagro")
    scribe.fill_in({"Texto impreso": "Inflige 2 de daño a 1 Entidad."}, "Añadir")
    expect(scribe.page.locator(".asks")).to_contain_text("Toca la carta")
    scribe.standing("Lobo", "B")
    assert lines(site, match, scribe) == ['A activa "Trueno" sobre "Lobo"']


def test_what_staff_were_shown_leaves_the_device_with_them(site, server, paper, signed_in):
    match = paper("Mazo A: norte.txt", "Asalto 1: empieza A")
    page = signed_in("Olga", f"/matches/{match.id}/table")
    expect(Scribe(page).button("Monje")).to_be_visible()
    page.goto(f"{server}/account")
    page.get_by_role("button", name="Salir").tap()
    page.wait_for_url("**/login")
    assert "Monje" not in page.evaluate("JSON.stringify(localStorage)")
    page.goto(f"{server}{site.link(match, 'table')}/play")
    Scribe(page).wait_until_sent()
    assert page.locator(".chip").count() == 0


def test_responde_is_in_sight_on_the_blow_that_ends_an_asalto(paper, scribe_of):
    scribe = scribe_of(paper("Vida B: 1", *BATTLE), viewport={"width": 320, "height": 568})
    scribe.standing("Monje", "A")
    scribe.place("B.vida")
    expect(scribe.page.locator("#offers")).to_contain_text("Recibo")
    for label in ("Responde", "Beto+"):
        expect(scribe.button(label)).to_be_in_viewport(ratio=0.9)


def test_a_slow_second_tap_on_a_search_result_does_not_reach_the_card_beneath(site, paper, scribe_of):
    match = paper(*BATTLE, "Intangible A: 1 oculta")
    site.program(match).send("cards", card={"nombre": "Trueno", "tipo": "milagro", "habilidades": "Mata 1 Entidad."})
    scribe = scribe_of(match)
    lobo = scribe.page.locator("#board .card", has_text="Lobo").bounding_box()
    scribe.press("Buscar")
    scribe.page.keyboard.type("Trueno")
    result = scribe.page.locator("#sheet .names button").first
    result.evaluate("(node, box) => node.style.cssText = `position: fixed; left: ${box.x}px; top: ${box.y}px`", lobo)
    hand, start = scribe.page.context.new_cdp_session(scribe.page), time()

    def tap(seconds, aside):
        """The browser is told when each tap was, so that a busy machine makes no difference."""
        spot = {"x": lobo["x"] + 10 + aside, "y": lobo["y"] + 20, "timestamp": start + seconds}
        for kind in ("mousePressed", "mouseReleased"):
            hand.send("Input.dispatchMouseEvent", {"type": kind, "button": "left", "clickCount": 1, **spot})

    tap(1, 0)
    expect(scribe.page.locator(".asks")).to_contain_text("Trueno")
    tap(1.5, 30)
    scribe.press("Cancelar")
    assert lines(site, match, scribe) == []
