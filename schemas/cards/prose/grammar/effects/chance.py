"""Coins, dice and naming."""

from typing import Any

from engine.script.effects import declaring
from schemas.cards.prose.grammar.clauses import deed
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.words.patterns import values


def _name(d: Discourse, what: Any) -> Any:
    d.notes.named = what
    return declaring.Name(what)


deed("@toss un (moneda [a el aire] | volado)", declaring.TossCoin)
deed("@toss un dado [de 6 caras | de seis caras]", declaring.RollDie)
deed("@toss un dado de {faces:n} caras", lambda d, faces: declaring.RollDie(faces))
values(
    "nameable",
    {
        "especie": "un especie",
        "bandera": "un bandera",
        "tipo": "un tipo de carta",
        "nombre": "(el | un) nombre de [un] carta",
    },
)
deed("@name {what:nameable} [entidad , estructura [,] o herramienta]", _name)
deed("@name_only un carta", _name, what="nombre")
