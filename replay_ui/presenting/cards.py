"""Each card as it was understood, for the command, the pages and the API alike."""

from collections import Counter
from typing import Any

from engine.model.abilities import Ability
from engine.model.cards import CardSpec
from engine.model.nodes import within
from engine.script.phrases.filters import HasTrait
from schemas.cards.card_files import CardSet, row_of
from schemas.cards.guiones import stopped_at
from schemas.cards.suggestions import nearest_phrase


def strangers_in(ability: Ability, cards: CardSet) -> list[str]:
    """The names, especies and banderas that it asks for and no card of the set has, which may be slips."""
    asked = within(ability, HasTrait)
    is_known = (
        each.trait in cards.traits or (each.trait.startswith("nombre:") and cards.find(each.spelling)) for each in asked
    )
    return list(dict.fromkeys(each.spelling for each, known in zip(asked, is_known, strict=True) if not known))


def ability_json(ability: Ability, spec: CardSpec, cards: CardSet) -> dict[str, Any]:
    read: dict[str, Any] = {
        "text": ability.text,
        "level": ability.level,
        "guion": ability.guion,
        "understood": ability.fixed or None,
    }
    if strangers := strangers_in(ability, cards):
        read["strangers"] = strangers
    if ability.level == "automatic":
        return read
    read |= {"unread": ability.unread, "nearest": nearest_phrase(ability, spec, cards)}
    # Only a guion that is being tried can have stopped, since it cannot be saved.
    return read | {"stopped": stopped, "understood": None} if (stopped := stopped_at(ability)) else read


def card_json(spec: CardSpec, cards: CardSet) -> dict[str, Any]:
    columns = {key: value for key, value in row_of(spec).items() if key not in ("nombre", "habilidades", "guion")}
    return {"name": spec.name, **columns, "abilities": [ability_json(each, spec, cards) for each in spec.abilities]}


def levels_in(cards: CardSet) -> dict[str, int]:
    levels = Counter(ability.level for spec in cards.specs.values() for ability in spec.abilities)
    return {level: levels[level] for level in ("automatic", "framed", "manual")}
