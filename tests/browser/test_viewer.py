"""The match page at phone size, as a judge."""

import re

import pytest
from playwright.sync_api import expect


@pytest.fixture
def judge_at(signed_in, eventful):
    return lambda at: signed_in("Olga", f"/matches/{eventful.id}{f'?at={at}' if at else ''}")


def button(page, name):
    return page.get_by_role("button", name=name).first


def expect_at(page, address):
    expect(page).to_have_url(re.compile(rf"\?at={re.escape(address)}$"))


def test_the_board_reads_like_the_table(judge_at):
    page = judge_at("9")
    ana, beto = (page.get_by_role("region", name=name) for name in ("Ana", "Beto"))
    expect(ana.locator(".space")).to_have_count(6)
    expect(ana.locator(".space.free")).to_have_count(1)
    monje = ana.locator(".space", has_text="Monje")
    expect(monje.locator('[data-stat="agresor"] b')).to_have_text("7")
    expect(monje.locator('[data-stat="agresor"] s')).to_have_text("4")
    assert monje.locator(".joined", has_text="Espada").bounding_box()["y"] > monje.locator(".card").bounding_box()["y"]
    cadaver = button(beto, "Mártir, Cadáver, Infectada").bounding_box()
    assert cadaver["width"] > cadaver["height"]
    expect(button(beto, "Lobo").locator(".damage")).to_have_text("−1")
    expect(ana.locator(".recurso")).to_have_text(["1 Fe", "1 Devoción", "1 Incoloro"])
    expect(ana.locator(".delta")).to_have_text("−3")
    expect(page.locator(".card.changed .name")).to_have_text(["Mártir", "Rata"])
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    button(beto, "Sepultura").tap()
    expect(page.locator("#sheet .held")).to_have_text(["Muro", "Alto"])
    button(page.locator("#sheet"), "Alto").tap()
    expect(page.locator("#sheet")).to_contain_text(
        "Intangible/ RESPUESTA: Cuando tu oponente agrede: Niega la agresión."
    )


def test_an_agresion_shows_its_stage_and_the_chain_as_a_stack(judge_at):
    page = judge_at("7")
    expect(page.locator(".agresion b")).to_have_text("Monje → Beto")
    expect(page.locator(".agresion [aria-current]")).to_have_text("Espera")
    expect(page.locator(".arrow")).to_be_visible()
    expect(page.locator(".chain li")).to_contain_text(
        ["Ana responde con Silencio", "Beto responde con Alto", "Ana agrede"]
    )
    expect(page.locator(".pending")).to_have_text("Ventana abierta: Beto")
    button(page, "Adelante").tap()
    expect(page.locator(".agresion [aria-current]")).to_have_text("Resultado")
    expect(page.locator(".chain")).to_have_count(0)


def test_every_unit_steps_both_ways_by_touch_and_by_key_with_no_request(judge_at):
    page = judge_at("3")
    page.wait_for_load_state("networkidle")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    caption = page.locator("#caption")
    for unit, key, arrives, returns in [
        ("Por hecho", "h", "Ana baja Novicio", "Ventana de Beto: no se anotó nada"),
        ("Por jugada", "j", "Infracción de Ana", "Ana baja Capitana"),
        ("Por fase", "f", "Empieza la fase Agresión", "posición inicial"),
        ("Por turno", "t", "Beto roba una carta", "posición inicial"),
        ("Por Asalto", "a", "Asalto 2", "posición inicial"),
    ]:
        page.get_by_label("Avanzar por").select_option(label=unit)
        for forward, back in [
            (button(page, "Adelante").tap, button(page, "Atrás").tap),
            (lambda key=key: page.keyboard.press(key), lambda key=key: page.keyboard.press(f"Shift+{key}")),
        ]:
            page.get_by_label("Línea de tiempo").fill("3")
            forward()
            expect(caption).to_contain_text(arrives)
            back()
            expect(caption).to_contain_text(returns)
    assert requests == []


def test_a_swipe_steps(judge_at):
    page = judge_at("10")
    touch = page.context.new_cdp_session(page)
    for kind, points in [("touchStart", [300]), ("touchMove", [200]), ("touchMove", [100]), ("touchEnd", [])]:
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": 180} for x in points]})
    expect_at(page, "11")


def test_autoplay_runs_to_the_end(judge_at):
    page = judge_at("11")
    play = button(page, "Reproducción automática")
    play.tap()
    expect(page.locator("#caption")).to_contain_text("Ana gana la Partida")
    expect(play).to_have_attribute("aria-pressed", "false")


def test_a_judge_lands_on_the_dispute_and_jumps_to_what_matters(judge_at):
    page = judge_at(None)
    caption = page.locator("#caption")
    expect(caption).to_contain_text("No le preguntaron")
    expect(page.locator(".timeline .curve")).to_have_count(2)
    page.locator(".timeline .pin.is-finding").tap()
    expect(caption).to_contain_text("La Bajada de este turno ya se usó")
    for kind, arrives in [
        ("window", "no se anotó nada"),
        ("death", "Rata muere"),
        ("dispute", "Disputa abierta"),
        ("finding", "Infracción"),
    ]:
        page.locator(f'[data-jump="{kind}"]').tap()
        expect(caption.locator("li").last).to_contain_text(arrives)
        expect(page.locator(".side.far")).to_be_in_viewport(ratio=1)


def test_the_log_is_searched_and_a_card_is_followed(judge_at):
    page = judge_at("1")
    page.get_by_label("Buscar texto").fill("martir MUERE")
    expect(page.locator("#log .said")).to_have_text(["Mártir muere y queda como Cadáver"])
    page.locator("#log .said").tap()
    button(page, "Monje,").tap()
    button(page, "Seguir esta carta").tap()
    expect(page.locator("#log .said")).to_have_count(5)
    button(page, "Atrás").tap()
    expect(page.locator("#caption li").last).to_contain_text("Beto pierde 7 de VIDA")
    button(page, "Dejar de seguir").tap()
    expect(page.get_by_label("Avanzar por")).to_have_value("move")


def test_the_readings_come_late_and_disturb_nothing(site, signed_in, write_acta):
    lines = ["Turno: 3", 'Agresor A: "Rata"', 'Agresor B: "Gigante"', 'A agrede con "Rata" a "Gigante"', "A termina"]
    match, page, asked = site.add_match(write_acta(*lines, "B termina")), signed_in("Olga"), []
    page.route(re.compile(r"/readings\?"), lambda route: asked.append(route))
    with page.expect_request(re.compile(r"/readings\?")):
        page.goto(f"{page.url.rstrip('/')}/matches/{match.id}?at=1")
    page.locator("#log summary").last.tap()
    focused = page.locator("#log .said").first
    focused.focus()
    card, open_turns = button(page, "Gigante").element_handle(), page.locator("#log details[open]").count()
    expect(page.locator(".decided")).to_have_count(0)
    asked[0].continue_()
    expect(page.locator("#log .decided", has_text="dano")).to_have_count(1)
    expect(focused).to_be_focused()
    expect(page.locator("#log details[open]")).to_have_count(open_turns)
    assert card.evaluate("node => node.isConnected")


def test_a_new_move_leaves_open_the_sheet_of_someone_following_a_card(site, signed_in, paper):
    match = paper("Asalto 1: empieza A", 'A baja "Monje" en agresor')
    page = signed_in("Olga", f"/matches/{match.id}?at=2")
    button(page, "Monje,").tap()
    button(page, "Seguir esta carta").tap()
    button(page, "Monje,").tap()
    with page.expect_request(re.compile(r"/readings\?")):
        site.program(match).play("A termina")
    expect(page.locator("#sheet")).to_be_visible()


def test_a_new_move_leaves_the_log_where_it_is_being_read(site, signed_in, paper):
    match = paper("Asalto 1: empieza A", *["A termina", "B termina"] * 8)
    page = signed_in("Olga", f"/matches/{match.id}?at=2")
    log, turn = page.locator("#log"), page.locator("#log details", has=page.get_by_text("Turno 14:"))
    turn.locator("summary").tap()
    expect(turn.locator(".line").first).to_be_visible()
    scrolled = log.evaluate("node => node.scrollTop")
    site.program(match).play("A termina")
    expect(log).to_contain_text("Turno 18:")
    expect(turn.locator(".line").first).to_be_visible()
    assert log.evaluate("node => node.scrollTop") == scrolled > 0


def test_an_implied_window_never_looks_like_a_pass(judge_at):
    page = judge_at("9")
    passed, implied = (page.locator(f"#log .closing.{how}").last for how in ("pass", "implied"))
    looks = [
        each.evaluate("node => [node.textContent, getComputedStyle(node).borderStyle]") for each in (passed, implied)
    ]
    assert looks == [["Pasó", "solid"], ["Implícita", "dashed"]]
    page.locator("#log .line", has_text="Ventana de Beto").nth(2).get_by_role("button").tap()
    sheet = page.locator("#sheet")
    expect(sheet.get_by_role("heading")).to_have_text("Ventana de respuesta de Beto")
    expect(sheet).to_contain_text("Ana agrede con Rata a Mártir")
    expect(sheet).to_contain_text("No consta que se le ofreciera")
    expect(sheet.locator(".held")).to_have_text(["Alto", "Escolta"])


@pytest.mark.parametrize(
    ("number", "amounts"),
    [
        ('.space:has-text("Monje") [data-stat="agresor"]', ["4", "+2", "+1", "7"]),
        ('.space:has-text("Lobo") [data-stat="damage"]', ["0", "+1", "1"]),
        ('[data-place="B.fe"]', ["+2", "−1", "1"]),
        ('[data-place="B.vida"]', ["12", "−7", "5"]),
    ],
)
def test_any_number_gives_its_ledger(judge_at, number, amounts):
    page = judge_at("9")
    page.locator(number).tap()
    expect(page.locator(".ledger .amount")).to_have_text(amounts)


def test_a_ledger_line_leads_to_its_step_and_its_rule(judge_at):
    page = judge_at("9")
    page.locator('[data-place="B.vida"]').tap()
    page.locator(".ledger .said", has_text="pierde 7").tap()
    expect(page.locator("#caption li").last).to_contain_text("Beto pierde 7 de VIDA")
    page.wait_for_url(re.compile("at=8"))
    page.locator("#caption .rule").last.tap()
    rule = page.locator(":target")
    expect(rule.get_by_role("heading")).to_have_text("7.8")
    expect(rule.locator(".basis")).to_contain_text(["del reglamento", "lectura escudo", "decisión nuestra"])
    expect(rule.locator("code")).to_have_text(["en_defensor", "siempre"])
    page.go_back()
    expect(page.locator("#caption li").last).to_contain_text("Beto pierde 7 de VIDA")


def test_the_language_changes_without_losing_the_step(judge_at):
    page = judge_at("3")
    button(page, "Adelante").tap()
    page.get_by_role("link", name="EN", exact=True).tap()
    expect(page.locator("#caption")).to_contain_text("Finding, Ana: This turn's Bajada has been used.")


def test_long_names_on_the_chain_do_not_widen_the_page(site, signed_in, write_acta):
    lines = [f"A: {'María de los Ángeles ' * 4}", "Turno: 3", 'Agresor A: "Lobo"', 'A agrede con "Lobo" a B', "B pasa"]
    page = signed_in("Olga", f"/matches/{site.add_match(write_acta(*lines)).id}?at=1")
    expect(page.locator(".chain li")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_both_sides_fit_above_the_controls_on_a_short_phone(signed_in, eventful):
    page = signed_in("Olga", f"/matches/{eventful.id}?at=2", viewport={"width": 360, "height": 640})
    near, dock = (page.locator(part).bounding_box() for part in (".side.near", ".dock"))
    assert near["y"] + near["height"] <= dock["y"] + 2


def test_a_name_of_one_long_word_keeps_to_one_line(site, server, paper, new_page):
    match = paper("Asalto 1: empieza A")
    table = site.program(match, "table")
    table.send("cards", card={"nombre": "Contramaestre", "tipo": "entidad", "agresor": 1, "vitalidad": 2})
    table.play('A baja "Contramaestre" en agresor')
    table.play('A aplica: Inflige 2 de daño a "Contramaestre"', "A termina")
    page = new_page()
    page.goto(server + site.link(match, "spectator"))
    lines = """(name) => {
      const text = document.createRange();
      text.selectNodeContents(name);
      return text.getClientRects().length;
    }"""
    assert page.locator(".cadaver .name").evaluate(lines) == 1
