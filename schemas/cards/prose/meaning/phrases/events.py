"""The events that a text waits for, answers or replaces, and the cards and players that they bring into it."""

from dataclasses import replace
from typing import Any, Final, NamedTuple

from engine.model.abilities import Condition
from engine.script.phrases.amounts import Agresiones
from engine.script.phrases.conditions import Compares
from engine.script.phrases.events import Happening, When
from engine.script.phrases.filters import HasStatus, Whose
from engine.script.phrases.selectors import Cards
from engine.script.scope import Who
from schemas.cards.prose.meaning.discourse import Discourse, Mention, Where
from schemas.cards.prose.meaning.parts import Noun, playable, required, sensible
from schemas.cards.prose.meaning.phrases.nouns import class_of, note, owner_of, pointed, pointer_of, where_of
from schemas.cards.prose.meaning.phrases.pronouns import named_player, own_card

_AFTERWARDS: Final[dict[str, Where]] = {"dies": "dead", "buried": "sepultura", "discarded": "sepultura", "leaves": ""}
_OF_FIGHTERS: Final = ("attacks", "deals")
_OF_A_HOST: Final = (*_OF_FIGHTERS, "attacked", "dies", "damaged", "switches", "infected", "revives")
_THE_ATTACKER: Final = Noun("attacker", ("entidad",), gender="f", is_plural=False)


class Event(NamedTuple):
    """An event as the grammar gives it: the fields of a `When`, still as words."""

    what: Happening
    cards: Noun | None = None
    who: Any = None
    other: Noun | None = None
    victim: Any = None
    by_agresion: bool = False
    from_tablero: bool = False
    at_least: int = 0
    is_of_player: bool = False
    # Whether `other` is the text's subject, as in "cuando esta carta mate a una Entidad".
    is_turned: bool = False
    # Which of the turn's agresiones it must be, if only one.
    nth: int = 0
    # Whether it says "tu Tablero" or "tu Sepultura", and so is only of one's own cards.
    is_yours: bool = False
    by_ability: Who | None = None
    from_mazo: bool = False


class Heard(NamedTuple):
    """What follows "cuando"."""

    events: tuple[Event, ...]
    condition: Any = None
    this_turn: bool = False


def _matching(d: Discourse, noun: Noun, what: str) -> tuple[Cards, Mention]:
    if noun.which == "subject" and all(each.role in ("implied", "counted") for each in d.mentions):
        # In "cuando te agredan", the subject is nobody in particular.
        sensible(not noun.is_plural)
        of_its_host = what in _OF_A_HOST and (d.is_joined or (d.kind == "herramienta" and what in _OF_FIGHTERS))
        if what in ("buried", "leaves") and d.origin == "unida":
            of_its_host = d.either(False, True)
        mention: Mention | None = own_card(d, "host" if of_its_host else "this")
    else:
        mention = pointed(d, noun, "any")
    if mention:
        return pointer_of(mention), mention
    # A trigger fires once for each card, so "una o más" and "dos Entidades" are not it.
    sensible(noun.which in ("chosen", "each", "bare"))
    cards = class_of(d, noun)
    if what == "played" and [each.zone for each in cards.places] == ["intangible"]:
        cards = replace(cards, places=(), filters=(HasStatus("intangible"), *cards.filters))
    elif what in ("bajada", "discarded") and [each.zone for each in cards.places] == ["mano"]:
        cards = replace(cards, places=())
    playable(all(each.zone == "tablero" for each in cards.places))
    return replace(cards, places=()), Mention(noun, Cards("that"), where_of(cards), d.clause, "object", owner_of(cards))


def _when(d: Discourse, event: Event) -> When:
    who: Who | None = d.value(event.who)
    if who is not None:
        d.subject = who
    with d.where(own="you" if who in (None, "you") else "that" if who in ("any", "each") else who):
        # Of two cards, the one that the text says first is worked out first.
        order = ("other", "cards") if event.is_turned else ("cards", "other")
        found = {}
        for name in (each for each in order if getattr(event, each)):
            found[name] = _matching(
                d, getattr(event, name), "deals" if event.is_turned and name == "other" else event.what
            )
    (cards, of_cards), (other, of_other) = (found.get(name, (None, None)) for name in ("cards", "other"))
    victim = d.value(event.victim)
    who = "any" if who == "each" else who
    when = When(
        event.what,
        cards,
        who,
        other,
        victim,
        by_agresion=event.by_agresion,
        from_tablero=event.from_tablero,
        at_least=event.at_least,
        is_of_player=event.is_of_player,
        by_ability=event.by_ability,
        from_mazo=event.from_mazo,
    )
    _note_cards(d, event, when, of_cards, of_other)
    is_any_milagro = event.what == "played" and who and cards and cards.nouns == ("milagro",) and not cards.filters
    return When("milagro", who=who) if is_any_milagro else when


def _note_cards(d: Discourse, event: Event, when: When, of_cards: Mention | None, of_other: Mention | None) -> None:
    said: list[tuple[Mention, str, Where | None]] = []
    is_the_attacker_said = (event.what, True) in (("attacks", bool(of_cards)), ("attacked", bool(of_other)))
    if event.what in ("attacks", "attacked") and not is_the_attacker_said:
        said.append((Mention(_THE_ATTACKER, Cards("attacker"), "living", d.clause, "implied"), "implied", None))
    if of_cards:
        owner = of_cards.owner or (when.who if when.who in ("you", "opponent") else "")
        role = "object" if event.is_turned or when.who else "subject"
        where = "sepultura" if when.cards and when.cards.nouns == ("milagro",) else _AFTERWARDS.get(event.what)
        if event.what == "attacks" and of_other and of_cards.which == of_other.which == "that":
            # With two classes of cards, "aquella carta" would be either.
            of_cards = of_cards._replace(pointer=Cards("attacker"))
        said.append((of_cards._replace(owner=owner), role, where))
    if of_other:
        pointer = of_other.pointer
        if of_other.which == "that" and not when.is_about_the_other:
            pointer = Cards("cause")
        fights_this = event.what in ("attacks", "attacked") and of_cards and of_cards.which == "this"
        owner = of_other.owner or ("opponent" if fights_this else "")
        role = "subject" if event.is_turned else "object" if event.what in (*_OF_FIGHTERS, "joined") else "agent"
        said.insert(len(said) - event.is_turned, (of_other._replace(pointer=pointer, owner=owner), role, None))
    for mention, role, where in said:
        note(d, mention, role, where)
        d.subject = "card" if role == "subject" else d.subject


def _is_the_nth(when: When, nth: int) -> Condition:
    cards = Cards("each", filters=(Whose(when.who),)) if when.who else when.cards
    cards = required(cards)
    playable(when.who in ("you", "opponent") or not cards.is_of_a_class)
    return Compares(Agresiones(replace(cards), against=when.what == "attacked"), "=", nth)


def heard(d: Discourse, said: Heard) -> tuple[tuple[When, ...], Condition | None, bool]:
    """The events, the condition that comes with them, and whether they are only this turn's."""
    d.clause += 1
    whens = tuple(_when(d, each) for each in said.events)
    d.events = whens
    subject = d.subject
    d.clause += 1
    condition = d.value(said.condition)
    d.subject = subject
    if any(each.nth for each in said.events):
        playable(len(whens) == 1 and condition is None)
        condition = _is_the_nth(whens[0], said.events[0].nth)
    return whens, condition, said.this_turn


def threatened(d: Discourse, said: tuple[Any, tuple[Event, ...]]) -> tuple[dict[str, Any], tuple[When, ...]]:
    """Whom a replacement is for, as a `Grant` says it, and what it replaces."""
    subject, events = said
    d.clause += 1
    d.forget("that")
    given: dict[str, Any]
    if isinstance(subject, Noun):
        cards, mention = _matching(d, subject, events[0].what)
        note(d, mention, "topic")
        d.subject, given = "card", {"cards": cards}
    else:
        d.subject = named_player(d, d.value(subject))
        given = {"who": "each" if d.subject == "any" else d.subject}
    would = (
        When(e.what, other=e.other and class_of(d, e.other), by_agresion=e.by_agresion, by_ability=e.by_ability)
        for e in events
    )
    return given, tuple(would)
