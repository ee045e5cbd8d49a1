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
