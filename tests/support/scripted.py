"""Paper matches with the cards of `conformance/edicion`, whose `guion` makes them automatic, and a few more."""

from tests.support.paths import CONFORMANCE

MORE = [
    "Fogón,,estructura,,0,3,,,,,Entidad/ BÁSICO: Cualquier jugador puede activarla. Gana 1 de VIDA.,",
    "Hambruna,,milagro,,,,,,,,Sepulta 6 cartas de tu Mano; gana 6 de VIDA.,",
    "Olvido,,milagro,,,,,,,,Devuelve 2 cartas de tu Mano al Mazo Tangible abajo.,",
    "Bendición,,milagro,,,,,,,,1 Entidad tuya gana la habilidad (BÁSICO: Inflige 1 de daño a 1 Entidad).,",
]
PLENTY = "9 fe, 9 devocion, 9 conocimiento, 9 alma, 9 karma, 9 incoloro"


def scripted_match(site, folder, *lines, rows=MORE):
    cards = (CONFORMANCE / "edicion" / "cartas.csv").read_text("utf-8")
    (folder / "guiones.csv").write_text("\n".join([cards.rstrip(), *rows, ""]), "utf-8")
    sides = [
        each
        for player in "AB"
        for each in (f"Recursos {player}: {PLENTY}", f"Mano {player}: 8 ocultas", f"Intangible {player}: 10 ocultas")
        if not any(line.startswith(each.partition(":")[0]) for line in lines)
    ]
    headers = ["Cartas: guiones.csv", "Lenguaje: 2", "A: Ana", "B: Beto", "Turno: 3", *sides]
    (folder / "guiones.acta").write_text("\n".join([*headers, *lines, ""]), "utf-8")
    return site.add_match(folder / "guiones.acta")
