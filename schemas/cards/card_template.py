"""The spreadsheet that an organiser fills in with cards."""

from schemas.files.spreadsheets import Cells

_HEADINGS = "nombre numero tipo agresor defensor vitalidad especie bandera genera costo habilidades guion"
_EXAMPLES: list[dict[str, object]] = [
    {"nombre": "Vigía de ejemplo", "tipo": "Entidad Tangible", "agresor": 2, "defensor": 1, "vitalidad": 3}
    | {"especie": "Humano", "bandera": "Faro", "genera": "2 fe", "habilidades": "PENETRAR|IGN AL BAJAR: Roba 1 carta."},
    {"nombre": "Espectro de ejemplo", "tipo": "Entidad Intangible", "agresor": 5, "defensor": 2, "vitalidad": 4}
    | {"costo": "2 fe, 1 incoloro", "habilidades": "Entidad/ BÁSICO: Paga 1 FE; inflige 2 de daño a tu oponente."},
    {"nombre": "Torre de ejemplo", "tipo": "Estructura", "defensor": 4, "vitalidad": 5, "genera": "1 devoción"},
    {"nombre": "Lanza de ejemplo", "tipo": "Herramienta", "defensor": 1, "vitalidad": 2, "genera": "1 conocimiento"}
    | {"habilidades": "Unida/ PASIVO: El Portador gana 2 de Poder Agresor."},
    {"nombre": "Tregua de ejemplo", "tipo": "Milagro", "costo": "1 fe"}
    | {"habilidades": "Intangible/ RESPUESTA: Cuando tu oponente agrede: Niega la agresión."},
    {"nombre": "Grillete de ejemplo", "tipo": "Maldición", "costo": "1 karma"}
    | {"habilidades": "Unida/ PASIVO: La carta Maldita no puede agredir."},
]


def card_template() -> Cells:
    """The headings, then a few unofficial cards to write over. None has a guion, which would outlast its text."""
    headings = _HEADINGS.split()
    cards = (card | {"numero": f"No oficial (unofficial) {number}"} for number, card in enumerate(_EXAMPLES, 1))
    return [list(headings), *([card.get(heading) for heading in headings] for card in cards)]
