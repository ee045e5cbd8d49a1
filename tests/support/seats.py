import json
from collections import Counter
from functools import cache
from itertools import chain

from engine.model.setup import DeckList
from schemas.cards.card_files import read_cards
from schemas.cards.card_rows import row_of
from tests.support.paths import CONFORMANCE

EDICION = CONFORMANCE / "edicion" / "cartas.csv"
LISTS = ("Mazo A: norte.txt", "Mazo B: sur.txt")


class Seats:
    """A seeded match with a program in each seat. With the seed "a", A wins the coin."""

    def __init__(self, site, write_acta, *lines, seed="a"):
        headers = ("A: Ana", "B: Beto", *LISTS, f"Semilla: {seed}", "En línea: sí")
        self.match = site.add_match(write_acta(*headers, *lines))
        self.A, self.B = (site.program(self.match, view) for view in "AB")
        self.judge = site.program(self.match)

    def play(self, *lines):
        """Each from the seat whose line it is."""
        for line in lines:
            (self.B if line.startswith("B ") else self.A).play(line)


def answered(seat, option, pick):
    """An opening and the answers that `pick` takes after it. The last has the whole line."""
    taken = [option]
    while "path" in taken[-1]:
        taken.append(pick(seat.get("choices", path=taken[-1]["path"]).json["options"]))
    return taken


@cache
def edicion():
    return read_cards(EDICION.read_bytes(), edition=2)


def seats_with(site, folder, *lines, more=(), lists=None, seed="a", only_listed=False):
    """With the published-style cards and any `more`, as rows. Each list is a DeckList."""
    specs = edicion().specs
    plain = [name for name, spec in specs.items() if spec.kind == "entidad" and not spec.most_copies]
    lists = lists or [DeckList(tuple(part[:15] * 2), (), tuple(part[15:20] * 2)) for part in (plain, plain[20:])]
    listed = {name for deck in lists for name in (*deck.tangible, *deck.intangible, *deck.apoyo)}
    rows = [*(row_of(spec) for name, spec in specs.items() if name in listed or not only_listed), *more]
    folder.mkdir(exist_ok=True)
    (folder / "cartas.json").write_text(json.dumps(rows), "utf-8")
    for name, deck in zip(("norte", "sur"), lists, strict=True):
        parts = {"Tangible": deck.tangible, "Intangible": deck.intangible, "Apoyo": deck.apoyo}
        text = ([title, *(f"{n} {each}" for each, n in Counter(part).items())] for title, part in parts.items())
        (folder / f"{name}.txt").write_text("\n".join(chain(*text)), "utf-8")

    def write_acta(*every):
        (folder / "partida.acta").write_text("\n".join(["Lenguaje: 2", "Cartas: cartas.json", *every]), "utf-8")
        return folder / "partida.acta"

    return Seats(site, write_acta, *lines, seed=seed)


def card(name, text="", kind="entidad"):
    stats = {"agresor": 1, "vitalidad": 2} if kind != "milagro" else {}
    return {"nombre": name, "tipo": kind, "habilidades": [text] * bool(text), "guion": [text] * bool(text), **stats}
