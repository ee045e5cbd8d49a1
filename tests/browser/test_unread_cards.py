"""Cards whose text acta does not read, at a paper table."""

from playwright.sync_api import expect

from tests.support.unread import UNREAD

BOARD = (*UNREAD, "Turno: 3", 'Agresor A: "Monje", "Halcón"', 'Defensor B: "Muro"', 'Agresor B: "Mellizos", "Lobo"')


def lines(site, match, scribe):
    scribe.wait_until_sent()
    return site.program(match).lines


def test_moves_that_a_queue_brings_are_asked_about_and_answered_with_no_network(site, paper, scribe_of):
    match = paper(*BOARD)
    scribe = scribe_of(match)
    scribe.go_offline()
    for name in ("Halcón", "Monje", "Monje"):
        scribe.standing(name, "A")
        scribe.place("B.vida")
    scribe.press("Terminar turno")
    scribe.go_online()
    expect(scribe.page.locator(".permission")).to_contain_text("1 de 3")
    scribe.go_offline()
    scribe.press("por Mellizos", "Ninguna", "por Halcón", "Terminar turno")
    scribe.go_online()
    assert lines(site, match, scribe) == [
        'A agrede con "Halcón" a B por "Halcón"',
        'A agrede con "Monje" a B',
        'A agrede con "Monje" a B por "Mellizos"',
        "A termina",
        "B termina",
    ]
    scribe.page.reload()
    expect(scribe.button("Terminar turno")).to_be_visible()
    expect(scribe.page.locator(".permission")).to_have_count(0)


def test_a_double_tap_that_opens_or_closes_the_sheet_answers_nothing_under_it(site, paper, scribe_of):
    match = paper(*BOARD, "Intangible A: 1 oculta", 'A activa "Conjuro"')
    scribe = scribe_of(match)
    tap = "node => node.dispatchEvent(new MouseEvent('click', {bubbles: true, cancelable: true, detail: 1}))"
    twice = f"([first, second]) => [first, second].map((find) => ({tap})(document.querySelector(find)))"
    scribe.page.evaluate(twice, ['[data-action="Anotar efecto"]', "#sheet .effects button"])
    scribe.step("[Matar]")
    expect(scribe.page.locator(".asks b")).to_have_text("Matar")


def test_with_no_network_effects_follow_their_card_and_move_others(site, paper, scribe_of):
    match = paper(*BOARD, "Mano A: 3 ocultas", "Intangible A: 1 oculta", 'Sepultura A: "Rata", "Rata"')
    scribe = scribe_of(match)
    scribe.follow("""
        #> offline > +Conjuro > …
        #> Anotar efecto > [Ganar el control] > @Lobo
        #> Anotar efecto > [Colocar] > Sepultura de Ana > [Rata] > Agresor
        #> Otra carta > Sepultura de Ana > [Rata]
        #> Anotar efecto > [Devolver al Mazo] > @Muro > Abajo
        #> @Lobo > @B.vida > online
    """)
    assert lines(site, match, scribe)[1:] == [
        'A aplica por "Conjuro": Gana el control de "Lobo"',
        'A aplica por "Conjuro": Coloca "Rata" de A de la Sepultura (2) en agresor',
        'A aplica por "Conjuro": Coloca "Rata" de A de la Sepultura en agresor',
        'A aplica por "Conjuro": Devuelve "Muro" al Mazo Tangible abajo',
        'A agrede con "Lobo" a B',
    ]
    assert site.program(match).get("findings").json["findings"] == []
