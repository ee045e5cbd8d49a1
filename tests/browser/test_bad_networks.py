import pytest
from playwright.sync_api import expect

from tests.browser.conftest import VENUE
from tests.support.relay import Relay
from tests.support.taps import Scribe

BATTLE = ("Turno: 3", 'Agresor A: "Monje"', 'Agresor B: "Lobo"', "Mano A: 5 ocultas", "Mano B: 5 ocultas")
WHILE_OFFLINE = [
    'A baja "Ariete" en agresor',
    'A agrede con "Ariete" a "Lobo"',
    "A termina",
    'B baja "Rata" en agresor',
    'B agrede con "Rata" a A',
]


@pytest.fixture
def wifi(server):
    with Relay(server) as relay:
        yield relay


def unsent(scribe):
    return scribe.page.locator("#told .unsent span")


def record_offline(scribe):
    scribe.play("Ariete", "Bajar a Agresor")
    scribe.standing("Ariete", "A")
    scribe.standing("Lobo", "B")
    scribe.press("Terminar turno")


def go_on_offline(scribe, wifi):
    expect(unsent(scribe)).to_have_text(WHILE_OFFLINE[:3])
    scribe.play("Rata", "Bajar a Agresor")
    scribe.standing("Rata", "B")
    scribe.place("A.vida")
    expect(scribe.page.locator("#connection")).to_have_text("Sin conexión · 5 sin enviar")
    expect(scribe.page.locator('[data-place="A.vida"] b')).to_have_text("30")
    wifi.is_up = True
    scribe.wait_until_sent()
    expect(scribe.page.locator('[data-place="A.vida"] b')).to_have_text("28")


def test_the_network_is_cut_mid_turn_and_a_reload_loses_nothing(site, paper, scribe_of, wifi):
    match = paper(*BATTLE)
    scribe = scribe_of(match, wifi.url)
    scribe.page.wait_for_selector("body[data-kept]")
    wifi.is_up = False
    record_offline(scribe)
    scribe.page.reload()
    go_on_offline(scribe, wifi)
    assert site.program(match).lines == WHILE_OFFLINE


def test_on_plain_http_the_queue_outlives_a_closed_tab(site, paper, scribe_of, wifi):
    match = paper(*BATTLE)
    first = scribe_of(match, wifi.url.replace("127.0.0.1", VENUE))
    assert first.page.evaluate("!navigator.serviceWorker && !crypto.randomUUID")
    wifi.is_up = False
    record_offline(first)
    again, url = Scribe(first.page.context.new_page()), first.page.url
    first.page.close()
    again.page.goto(url)
    go_on_offline(again, wifi)
    assert site.program(match).lines == WHILE_OFFLINE


def test_a_move_whose_answer_was_lost_is_recorded_once_and_can_be_undone(site, paper, scribe_of, wifi):
    match = paper(*BATTLE)
    scribe = scribe_of(match, wifi.url)
    wifi.loses_answers = True
    scribe.press("Terminar turno")
    expect(scribe.page.locator("#connection")).to_contain_text("1 sin enviar")
    assert site.program(match).lines == ["A termina"]
    scribe.press("Deshacer")
    scribe.play("Ariete", "Bajar a Agresor")
    wifi.loses_answers = False
    scribe.wait_until_sent()
    assert site.program(match).lines == ['A baja "Ariete" en agresor']


def test_a_move_that_cannot_be_taken_stops_the_queue_until_it_is_fixed(site, paper, scribe_of, wifi):
    match = paper(*BATTLE)
    scribe = scribe_of(match, wifi.url)
    wifi.is_up = False
    scribe.type_line('A agrede con "Ariete" a B')
    scribe.press("Terminar turno")
    wifi.is_up = True
    expect(scribe.page.locator("#sheet")).to_contain_text("No puede haber pasado")
    scribe.page.reload()
    expect(unsent(scribe)).to_have_count(2)
    assert site.program(match).lines == []
    scribe.choose("Anotar algo antes")
    scribe.play("Ariete", "Bajar a Agresor")
    expect(unsent(scribe)).to_have_count(0)
    assert site.program(match).lines == ['A baja "Ariete" en agresor', 'A agrede con "Ariete" a B', "A termina"]


def test_two_devices_that_submit_at_once_give_one_winner_and_one_clear_refusal(site, paper, scribe_of, wifi):
    match = paper(*BATTLE)
    scribes = [scribe_of(match, wifi.url) for _ in range(2)]
    wifi.is_up = False
    for scribe in scribes:
        scribe.press("Terminar turno")
    wifi.is_up = True
    for scribe in scribes:
        scribe.told("Turno 4")
    [loser] = [scribe for scribe in scribes if unsent(scribe).count()]
    expect(loser.page.locator("#sheet[open]")).to_contain_text("La partida cambió mientras tanto")
    expect(loser.page.locator("#sheet .lines")).to_have_text("A termina")
    loser.choose("Descartarla")
    loser.wait_until_sent()
    assert site.program(match).lines == ["A termina"]


def test_a_queue_waits_out_a_revoked_link_and_goes_with_the_next(site, server, paper, scribe_of):
    match = paper(*BATTLE)
    scribe, judge = scribe_of(match), site.program(match)
    judge.client.delete(f"{judge.root}/links/{judge.get('links').json['links'][0]['id']}")
    scribe.press("Terminar turno")
    expect(scribe.page.locator("#connection")).to_have_text("Sin acceso · 1 sin enviar")
    scribe.page.goto(f"{server}{site.link(match, 'table')}/play")
    expect(unsent(scribe)).to_have_count(0)
    scribe.told("Turno 4")
    assert judge.lines == ["A termina"]


def undo_offline(scribe, wifi):
    scribe.press("Terminar turno")
    scribe.wait_until_sent()
    wifi.is_up = False
    scribe.press("Deshacer")


def redo_offline(scribe, wifi):
    scribe.press("Terminar turno")
    scribe.wait_until_sent()
    scribe.press("Deshacer")
    scribe.wait_until_sent()
    wifi.is_up = False
    scribe.press("Rehacer")


def phases_offline(scribe, wifi):
    wifi.is_up = False
    scribe.standing("Monje", "A")
    scribe.place("B.vida")
    scribe.press("Fase", "Fase")


def typed_offline(scribe, wifi):
    wifi.is_up = False
    scribe.type_line("a  Termina")


@pytest.mark.parametrize(
    ("before", "player"), [(undo_offline, "A"), (redo_offline, "B"), (phases_offline, "B"), (typed_offline, "B")]
)
def test_the_page_knows_whose_turn_it_is_with_no_network(site, paper, scribe_of, wifi, before, player):
    match = paper(*BATTLE)
    scribe = scribe_of(match, wifi.url)
    before(scribe, wifi)
    scribe.play("Guardia", "Bajar a Agresor")
    wifi.is_up = True
    scribe.wait_until_sent()
    judge = site.program(match)
    assert (judge.lines[-1], judge.get("state").json["findings"]) == (f'{player} baja "Guardia" en agresor', [])


def test_the_twin_that_was_tapped_is_recorded_and_a_trigger_is_asked_for(site, paper, scribe_of, wifi):
    match = paper(*BATTLE)
    scribe = scribe_of(match, wifi.url)
    wifi.is_up = False
    scribe.play("Monje", "Bajar a Defensor")
    scribe.standing("Monje (2)", "A")
    scribe.place("B.vida")
    scribe.play("Arquera", "Bajar a Agresor")
    scribe.press("Resolver")
    scribe.standing("Lobo", "B")
    wifi.is_up = True
    scribe.wait_until_sent()
    assert site.program(match).lines[1::2] == ['A agrede con "Monje" (2) a B', 'A resuelve "Arquera" sobre "Lobo"']


def test_a_stale_undo_cannot_strike_another_devices_move(site, paper, scribe_of, wifi):
    match = paper(*BATTLE, 'A baja "Guardia" en agresor')
    scribe = scribe_of(match, wifi.url)
    wifi.is_up = False
    scribe.press("Deshacer")
    site.program(match).play('A agrede con "Monje" a B')
    wifi.is_up = True
    expect(scribe.page.locator("#sheet[open] .menu button")).to_have_text(["Descartarla"])
    scribe.choose("Descartarla")
    assert scribe.button("Rehacer").count() == 0


def test_moves_that_a_result_overtook_are_handed_to_a_judge(site, paper, scribe_of, wifi):
    match = paper(*BATTLE)
    scribe, judge = scribe_of(match, wifi.url), site.program(match)
    wifi.is_up = False
    record_offline(scribe)
    judge.play("A gana la partida por decisión")
    wifi.is_up = True
    scribe.choose("Entregarlas a un juez")
    scribe.wait_until_sent()
    assert " / ".join(WHILE_OFFLINE[:3]) in judge.get("disputes").json["disputes"][0]["note"]


def test_a_gap_whose_added_card_is_discarded_can_still_be_corrected(paper, scribe_of, wifi):
    scribe = scribe_of(paper(*BATTLE), wifi.url)
    wifi.is_up = False
    scribe.press("Más")
    scribe.choose("Hueco en el acta")
    scribe.press("Poner carta")
    scribe.page.keyboard.type("Dragón  rojo")
    scribe.page.keyboard.press("Enter")
    scribe.fill_in({"Vitalidad": "3", "Genera": "mucho"}, "Añadir")
    scribe.press("Agresor", "Seguir desde aquí")
    wifi.is_up = True
    scribe.choose("Descartarla", "Anotar las marcadas (1)")
    scribe.page.reload()
    expect(scribe.page.locator("#sheet[open] .problem")).to_contain_text("Dragón rojo")
