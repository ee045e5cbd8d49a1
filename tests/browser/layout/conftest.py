from pathlib import Path

import pytest

from recorder.judging.hearings import open_dispute
from tests.support import doubts, lasting

ANA, BETO = "María de los Ángeles Fernández-Valderrama", "Maximiliano Etxeberria Goikoetxea"
HEADERS = (f"A: {ANA}", f"B: {BETO}", "Torneo: Campeonato Metropolitano de Primavera", "Ronda: 12", "Mesa: 104")
NOTE = "Dice que no le preguntaron si respondía, y que tenía la carta en la mano desde el turno anterior."
CROWDED = (
    *("Turno: 3", "Vida B: 12", 'Mano A: "Espada", "Capitana", "Novicio", "Curandera"', 'Intangible A: "Silencio"'),
    *(
        "Recursos A: 1 conocimiento, 2 devoción, 3 karma",
        'Agresor A: "Monje", "Rata"',
        'Defensor A: "Guardia" (cadáver)',
    ),
    'Agresor B: "Lobo" (daño 1), "Mártir", "Gigante", "Rey Hueco", "Centinela", "Curandera"',
    *('Intangible B: "Alto", "Alto"', "Recursos B: 2 fe"),
    *('A une "Espada" a "Monje"', "B pasa", 'A baja "Capitana" en defensor', f'! A baja "Novicio" en agresor # {NOTE}'),
    *('A agrede con "Monje" a B', 'B responde "Alto"', 'A responde "Silencio"', "B pasa"),
    *('A agrede con "Rata" a "Mártir"', 'A agrede con "Novicio" a "Lobo"', 'B responde "Alto"', "A termina"),
    *('B agrede con "Gigante" a "Monje"', "B concede", "Asalto 2: empieza B"),
)
# Width, height, size of text and colours. The heights are what a browser leaves.
PHONES = ((320, 568, 100, "dark"), (320, 568, 130, "light"), (360, 640, 130, "dark"), (390, 844, 100, "light"))
# As a phone's setting does, this enlarges all text and nothing else.
WITH_TEXT_AT = (
    "(size) => { document.documentElement.style.textSizeAdjust = `${size}%`; dispatchEvent(new Event('resize')) }"
)
SCRIPT = (Path(__file__).parent / "faults.js").read_text("utf-8")


class Sweep:
    """Gathers the faults of states on every phone, each with the first place where it was seen."""

    def __init__(self):
        self.faults = {}

    def look(self, page, state, script="(options) => layoutFaults(options)", phones=PHONES, **options):
        page.evaluate(SCRIPT)
        for width, height, text, colours in phones:
            page.set_viewport_size({"width": width, "height": height})
            page.emulate_media(color_scheme=colours)
            page.evaluate(WITH_TEXT_AT, text)
            for fault, example in page.evaluate(script, options):
                self.faults.setdefault(fault, f"{example!r} in {state}, {width} px, text at {text}%, {colours}")
        page.evaluate(WITH_TEXT_AT, 100)

    def check(self):
        if self.faults:
            pytest.fail("\n".join(f"{fault}: {where}" for fault, where in sorted(self.faults.items())), pytrace=False)


@pytest.fixture
def sweep():
    return Sweep()


@pytest.fixture
def named(site, write_acta):
    """Makes a paper match between players with long names."""
    return lambda *lines: site.add_match(write_acta(*HEADERS, *lines))


@pytest.fixture
def crowded(site, named):
    """Full Áreas, a chain, a finding, an undone move, a ruling and an open dispute."""
    match = named(*CROWDED)
    site.rule(match, open_dispute(site.store, match.id, "test", 4, NOTE), NOTE)
    open_dispute(site.store, match.id, "test", 9, NOTE)
    table = site.program(match)
    table.play('B baja "Lobo" en agresor')
    table.send("undo")
    return match


@pytest.fixture
def matches(site, named, crowded):
    """Between them they have every kind of frame, and all that a board can show."""
    doubted = named(*doubts.LINES)
    dismissed = site.program(doubted).send("findings/dismiss", **doubts.PLAIN, reason=NOTE)
    assert dismissed.status_code == 200, dismissed.json
    return [crowded, doubted, named(*lasting.LINES)]
