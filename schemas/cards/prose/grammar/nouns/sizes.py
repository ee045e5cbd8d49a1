"""So much of something: damage, VIDA, cards and Recursos."""

from typing import Any

from schemas.cards.prose.grammar.nouns.amounts import X, same_amount, stands_for
from schemas.cards.prose.meaning.parts import call, sensible
from schemas.cards.prose.words.patterns import listed, rule, values


def _size(count: Any = X, equal: Any = None) -> Any:
    sensible(count == X or equal is None)
    return count if equal is None else call(stands_for, amount=equal)


def sized(category: str, unit: str) -> None:
    """Adds a category for so much of a unit: "2 de daño", "daño igual a …", "tanto daño como …"."""
    rule(category, f"{{count}} $of ({unit}) [{{equal}}]", _size)
    rule(category, f"[un cantidad de | un numero de] [puntos de] ({unit}) {{equal}}", _size)
    rule(
        category,
        f"(esa [misma] | la misma | igual) cantidad [de] [puntos de] ({unit}) | ese mismo ({unit})",
        lambda: _size(equal=call(same_amount)),
    )


sized("damage", "$damage")
sized("so_much_vida", "$vida")
sized("so_many_cards", "carta+")
rule("so_many_cards", "tantas {equal}", _size)
values(
    "so_many_cards",
    {
        _size(equal=call(same_amount)): (
            "(esa [misma] | la misma | igual) cantidad | (ese [mismo] | el mismo) numero [de cartas]"
            " | otras tantas [cartas]"
        )
    },
)
values("so_much_vida", {_size(equal=call(same_amount)): "(esa [misma] | la misma | igual) cantidad (como | en) $vida"})

# Recursos. A kind is "" where the text gives none, "named" where its player picks one, and "any" for any at all.
values(
    "recurso",
    {each: f"{each}+" for each in ("fe", "alma", "karma", "conocimiento", "devocion")} | {"incoloro": "incolor~"},
)
rule("kind_of_recurso", "[recurso+] [de] [tipo] {it:recurso}")
values("kind_of_recurso", {"": "recurso+"})
rule("some_recurso", "{it:kind_of_recurso}")
values(
    "some_recurso", {"named": "recurso+ [de (un | el) [mismo | solo] tipo [,]] ($your_choice | el que [tu] @want.now.)"}
)
values(
    "some_recurso",
    {
        "any": "(recurso+ | de) (cualquiera | cualesquiera | [de] cualquier (tipo | color | recurso))",
        "theirs": "recurso+ [de el tipo] $their_choice",
    },
)
rule(
    "recursos", "{count} {recurso:some_recurso} [$extra] [{equal}]", lambda recurso, **parts: (_size(**parts), recurso)
)
rule("recursos", "{recurso:some_recurso} {equal}", lambda recurso, **parts: (_size(**parts), recurso))
listed("all_recursos", "recursos", "y")
listed("any_recursos", "recursos", "o")
