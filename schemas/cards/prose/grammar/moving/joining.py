"""Joining a card to another."""

from typing import Any

from engine.script.effects import moving
from engine.script.phrases.filters import JoinedTo
from schemas.cards.prose.grammar.clauses import deed
from schemas.cards.prose.grammar.moving.destinations import comes_from, note_search
from schemas.cards.prose.grammar.moving.putting import FOR_FREE
from schemas.cards.prose.grammar.nouns.classes import from_spots
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.parts import Noun, Spot, playable, sensible
from schemas.cards.prose.meaning.phrases.nouns import acted_on
from schemas.cards.prose.meaning.phrases.objects import is_a_class, with_what_is_unsaid
from schemas.cards.prose.words.patterns import rule


def _says_its_host(noun: Noun) -> bool:
    return any(each.function is JoinedTo for each in noun.filters)


def _join(
    d: Discourse,
    objects: tuple[Noun, ...],
    host: Noun,
    source: Any = None,
    as_recipiente: bool = False,
    unseen: bool = False,
) -> Any:
    sensible(not unseen)
    playable(len(objects) == 1)
    noun = from_spots(objects[0], source) if is_a_class(objects[0]) else objects[0]
    if source and not is_a_class(noun):
        comes_from(d, noun, source)
    # Nothing says where "una Herramienta" comes from.
    is_placed = noun.spots or noun.nouns == ("cadaver",) or d.viewed or _says_its_host(noun)
    playable(is_placed or not is_a_class(noun))
    hosts = None if is_a_class(host) else acted_on(d, host, "board")
    cards = acted_on(d, with_what_is_unsaid(d, noun, not d.viewed), "unburied", "board")
    sensible(hosts is None or cards.is_of_a_class or cards.which != hosts.which)
    note_search(d, cards)
    is_a_body = "cadaver" in cards.nouns or "entidad_tangible" in cards.nouns
    playable(as_recipiente or not is_a_body or d.kind != "intangible")
    return moving.Join(cards, hosts or acted_on(d, host, "board"), as_recipiente)


rule("to_host", "a {it:cards}")
rule("to_host", "{it:to_it}")


def _passed_on(d: Discourse, objects: tuple[Noun, ...], host: Noun) -> Any:
    """As in "Pasa esta Maldición a otra Entidad"."""
    is_joined = objects[0].spots == (Spot("joined"),) or _says_its_host(objects[0])
    sensible((d.is_joined and objects[0].which == "this") or is_joined)
    # "Otra" would be other than the card that carries it.
    host = host._replace(is_other=False) if is_joined else host
    return _join(d, objects, host)


deed("@switch < {objects:pointers} & a {host:cards} >", _passed_on)
rule("pointers", "{it:object}", lambda it: (it,))
deed(
    "@join [-le] < {objects} & [{source}] & {host:to_host}"
    f" & [[,] como [su] recipiente+ !as_recipiente [,]] > {FOR_FREE}",
    _join,
)
