"""Reading one printed line as an ability: its header, then its parts, and so its level."""

import re
from bisect import bisect_right
from collections.abc import Collection
from dataclasses import replace
from typing import Any, Literal, cast

from engine.model.abilities import Ability, AbilityHeader, Event, Origin, Ref
from engine.model.terms import Kind, Phase, Stat
from engine.script.effects.flow import ByHand
from engine.script.effects.granting import Grant
from engine.script.phrases.events import Answers
from schemas.cards.edition_1.phrasebook import NotInPhrasebookError, parse
from schemas.cards.edition_1.words import piece_starts, pieces
from schemas.files.quotes import NAME, quoted, split_names
from schemas.files.text import normalise

_IGNICION = re.compile(r"ign(?:icion|\.)? al (bajar|sepultarse|revivir|morir|agredir|colocarse)")
_CLAVE = re.compile(
    r"(entidad|cadaver|unida|mano|sepultura|intangible) ?/ ?(basico|pasivo|respuesta|sepultar|inmediato)"
)
_MEANT_AS_HEADER = re.compile(r"^(?:ign|al )|^\w+ ?/ ?\w+$|^\w+(?: \w+)?$")
_BRACKETS = re.compile(r"\s*\[([^\]]*)\]\s*:?")
_PHASES: dict[str, Phase] = {
    "inicio del turno": "inicio",
    "nucleo 1": "nucleo_1",
    "fase de agresion": "agresion",
    "nucleo 2": "nucleo_2",
    "fin del turno": "final",
}
_BY_HAND = (ByHand(),)


def unread_words(text: str, names: list[str], at: int) -> str:
    """The text as it is printed, from piece `at`, the first that was not understood."""
    # `at` counts pieces of the normalised text, which has more or fewer of them: `…` is three, and a stray quote none.
    starts = [*piece_starts(text), len(text)]
    index = bisect_right(starts, at, key=lambda start: len(pieces(normalise(text[:start]))))
    start = starts[max(index - 1, 0)]
    remaining = iter(names[text.count(NAME, 0, start) :])
    return re.sub(NAME, lambda _: quoted(next(remaining)), text[start:]).strip()


class _Body:
    """The text after an ability's header. It parses its parts in printed order, and remembers the first that fails."""

    def __init__(self, text: str, traits: Collection[str]) -> None:
        self.rest, self.names = split_names(text)
        self.traits = traits
        self.unread: str | None = None

    def phase(self) -> Phase | None:
        match = _BRACKETS.match(self.rest)
        if match is None or NAME in match[0]:
            return None
        self.rest = self.rest[match.end() :]
        phase = _PHASES.get(normalise(match[1]))
        if phase is None:
            self.unread = f"[{match[1]}]"
        return phase

    def part(self, kind: Literal["condition", "costs", "effects"], length: int) -> Any:
        text, self.rest = self.rest[:length], self.rest[length + 1 :]
        count = text.count(NAME)
        names, self.names = self.names[:count], self.names[count:]
        try:
            return parse(kind, text, [Ref(name) for name in names], self.traits)
        except NotInPhrasebookError as error:
            if self.unread is None:
                self.unread = unread_words(text, names, error.at)
            return None


def _header(number: int, text: str, kind: Kind) -> tuple[Ability, str]:
    """The ability as far as its header tells, and the text after it."""
    head, _, body = text.partition(":")
    head = normalise(head)
    if match := _IGNICION.fullmatch(head):
        return Ability(number, text, "ignicion", events=(cast("Event", match[1]),)), body
    if match := _CLAVE.fullmatch(head):
        header = cast("AbilityHeader", match[2])
        return Ability(number, text, header, origin="mano" if header == "inmediato" else cast("Origin", match[1])), body
    if kind in ("milagro", "maldicion"):
        return Ability(number, text, "played", origin="intangible"), text
    unread = text.partition(":")[0].strip() if _MEANT_AS_HEADER.search(head) else text
    return Ability(number, text, "manual", "manual", effects=_BY_HAND, unread=unread), ""


def read_ability(number: int, text: str, kind: Kind, traits: Collection[str]) -> Ability:
    """Reads one printed line in edition 1. `traits` are the especies and banderas of the card's set."""
    if (keyword := normalise(text).removesuffix(".")) in ("penetrar", "infeccion"):
        return Ability(number, text, "keyword", keywords=(cast("Stat", keyword),))
    ability, rest = _header(number, text, kind)
    if ability.header == "manual":
        return ability
    body = _Body(rest, traits)
    phase = body.phase()
    colon = body.rest.partition(";")[0].find(":")
    condition = body.part("condition", colon) if colon >= 0 else None
    has_cost = ";" in body.rest
    cost = body.part("costs", body.rest.index(";")) if has_cost else None
    effects = body.part("effects", len(body.rest))
    ability = replace(
        ability,
        phase=phase,
        conditions=(condition,) if condition else (),
        costs=cost or (),
        effects=effects or (),
        optional=has_cost or "puedes" in pieces(normalise(split_names(rest)[0])),
    )
    if ability.header == "pasivo" and phase in ("inicio", "final"):
        ability = replace(ability, events=(phase,), phase=None)
    elif ability.header == "pasivo" and body.unread is None and not _is_continuous(ability):
        body.unread = rest.strip()
    if body.unread is None:
        return ability
    # With a part left empty, there are no words to point at but the whole.
    return replace(ability, level="framed", effects=_BY_HAND, unread=body.unread or text)


def _is_continuous(ability: Ability) -> bool:
    """Whether a PASIVO can hold at all times, with nothing to pay, choose or answer."""
    only_modifiers = all(isinstance(effect, Grant) for effect in ability.effects)
    answers = any(isinstance(condition, Answers) for condition in ability.conditions)
    return only_modifiers and not (answers or ability.optional or ability.choices)
