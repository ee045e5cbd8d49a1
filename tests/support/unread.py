"""Headers that add cards whose text no edition reads."""

import json

_CARDS = [
    ("Halcón", "entidad", "Entidad/ PASIVO: Vuela sobre quienes defienden y alcanza al oponente."),
    ("Mellizos", "entidad", "Entidad/ PASIVO: Cada hermano agrede por su cuenta."),
    ("Estandarte", "estructura", "IGN AL BAJAR: Un compañero marcha con más brío mientras ondee."),
    ("Prisa", "milagro", "Hoy cabe otra Bajada."),
    ("Conjuro", "milagro", "Sucede lo que digan las runas."),
]
_STATS = {"entidad": {"agresor": 2, "vitalidad": 3}, "estructura": {"vitalidad": 3}, "milagro": {}}


def added(name, kind, text):
    card = {"nombre": name, "tipo": kind, "habilidades": text} | _STATS[kind]
    return f"Carta añadida: {json.dumps(card, ensure_ascii=False)}"


UNREAD = tuple(added(*card) for card in _CARDS)
