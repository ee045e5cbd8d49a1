import json

from recorder.log.history import card_set_of
from schemas.cards import card_files, editions, reader
from schemas.notation import headers

PROSE = "Su llegada trae buena ventura."
HEALS = "IGN AL BAJAR: Gana 2 de VIDA."
PARTERA = {"nombre": "Partera", "tipo": "entidad", "vitalidad": 2, "habilidades": [PROSE]}
PEON = {"nombre": "Peón", "tipo": "entidad", "vitalidad": 2, "habilidades": ["IGN AL MORIR: Roba 1 carta."]}
CARDS = json.dumps([PARTERA, PEON])
OPENING = ("Asalto 1: empieza A", 'A baja "Partera" en agresor', "A termina")


def carta(card, **more):
    return f"Carta: {json.dumps(card | more)}"


def _forget_what_was_read():
    for cached in (card_files.read_cards, card_files._read_again, card_set_of, headers._inline_cards, editions._gains):
        cached.cache_clear()


def swapping_reader(monkeypatch):
    """Swaps edition 2's reader of printed text for one that takes each of these texts for another."""

    def swap(meanings):
        def read(number, text, name, kind, traits, edition, guion=""):
            meant = meanings.get(text, text) if edition > 1 else text
            ability = reader.read_ability(number, meant, name, kind, traits, edition, guion)
            ability.text = text
            return ability

        for module in (card_files, editions):
            monkeypatch.setattr(module, "read_ability", read)
        _forget_what_was_read()

    yield swap
    _forget_what_was_read()
