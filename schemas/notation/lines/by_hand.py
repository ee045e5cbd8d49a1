"""Reading an `aplica` line, whose effects people enter by hand."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import cast

from engine.model.abilities import Ability, Ref
from engine.model.moves import Move
from engine.model.terms import Area, Player
from schemas.cards.card_files import CardSet
from schemas.cards.edition_1.abilities import unread_words
from schemas.cards.edition_1.phrasebook import NotInPhrasebookError, parse
from schemas.files.quotes import NAME, split_names
from schemas.files.text import tidy
from schemas.notation.lines.names import AREA, CHOSEN, take_qualifiers
from schemas.words.errors import UnreadableError, excerpt, unreadable

_PARTS = re.compile(f"(?P<effects>.*?)(?: ?\\.)?{CHOSEN}(?:{AREA})?(?: ?\\.)?".replace("@", NAME))


def _with_their_mazo(refs: list[Ref], between: list[str]) -> list[Ref]:
    """Gives the Mazo to every name of a list such as `"X", "Y" del Mazo Tangible`.

    `between` is the text before each name.
    """
    for index in range(len(refs) - 1, 0, -1):
        later, earlier = refs[index], refs[index - 1]
        if later.zone == "tangible" and between[index].strip() in (",", "y") and not (earlier.zone or earlier.nth):
            refs[index - 1] = replace(earlier, zone="tangible", owner=earlier.owner or later.owner)
    return refs


def _in_edition_1(text: str, refs: list[Ref], cards: CardSet) -> Ability | None:
    with suppress(NotInPhrasebookError):
        return Ability(0, "", "manual", effects=parse("effects", text, refs, cards.traits, by_hand=True))
    return None


def _effects(text: str, refs: list[Ref], names: list[str], cards: CardSet) -> Ability:
    """Reads the effects as the match's own edition always has, or failing that in the fixed form."""
    if cards.edition == 1 and (ability := _in_edition_1(text, refs, cards)):
        return ability
    # Building its grammar takes time that most records need not spend.
    from schemas.cards.fixed_form.reader import read_effects

    ability, stopped_at = read_effects(text, refs, cards.traits)
    if ability:
        return ability
    raise unreadable("effects", text=excerpt(unread_words(text, names, stopped_at)))


def read_by_hand(player: Player, line: str, cards: CardSet) -> Move:
    text = tidy(line.partition(":")[2])
    skeleton, names = split_names(text)
    bare, qualifiers = take_qualifiers(skeleton)
    parts = _PARTS.fullmatch(bare)
    assert parts is not None
    between = bare.split(NAME)
    # A quoted especie or bandera is not a card's name.
    is_trait = [part.rstrip().endswith(("de especie", "de bandera")) for part in between]
    refs = [
        Ref(name if trait else cards.name(name), *each)
        for name, each, trait in zip(names, qualifiers, is_trait, strict=False)
    ]
    refs, count = _with_their_mazo(refs, between), parts["effects"].count(NAME)
    try:
        ability, area = _effects(parts["effects"], refs[:count], names, cards), parts["area"]
    except UnreadableError:
        # The Área may be part of the last effect, as in `cada Entidad en Área Defensor`.
        if parts["chosen"] or not parts["area"]:
            raise
        ability, area = _effects(bare, refs, names, cards), None
    if area and not parts["chosen"] and not ability.places and cards.edition > 1:
        with suppress(UnreadableError):
            ability, area = _effects(bare, refs, names, cards), None
    by_hand = replace(ability, text=text)
    return Move("aplica", player, area=cast("Area | None", area), chosen=tuple(refs[count:]), by_hand=by_hand)
