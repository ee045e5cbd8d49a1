"""Parsing one part of an ability: its condition, its cost or its effects."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any, Final, Literal, cast

from lark import Lark, Token, Transformer, Tree, UnexpectedToken, v_args
from lark.exceptions import VisitError

from engine.model.abilities import Condition, Cost, Effect, Operation, Ref, Selector, Test
from engine.model.terms import ENTIDADES, KINDS, TANGIBLE_ENTIDADES, Kind, Stat, Zone
from schemas.cards.edition_1.words import trait, words
from schemas.cards.recursos import read_recursos

MOST_CARDS: Final = 99
_BUILDING: Final = Lock()

_NOUNS: dict[str, frozenset[Kind]] = {
    "entidad": ENTIDADES,
    "entidad tangible": TANGIBLE_ENTIDADES,
    "entidad intangible": frozenset({"intangible"}),
    "estructura": frozenset({"estructura"}),
    "herramienta": frozenset({"herramienta"}),
    "cadaver": TANGIBLE_ENTIDADES,
    "carta": frozenset(KINDS),
}
_SIMPLE_VERBS: dict[str, Operation] = {"mata": "kill", "sepulta": "bury", "revive": "revive", "infecta": "infect"}
_ANSWERS: dict[str, Test] = {
    "agrede": "answers_attack",
    "baja 1 carta": "answers_bajada",
    "activa 1 milagro": "answers_milagro",
    "activa 1 habilidad": "answers_ability",
}


class NotInPhrasebookError(Exception):
    """`at` counts the pieces of the text that were understood."""

    def __init__(self, at: int = 0) -> None:
        super().__init__(at)
        self.at = at


def _stopped_at(token: Token) -> NotInPhrasebookError:
    return NotInPhrasebookError(token.start_pos or 0)


@v_args(inline=True)
class _ToScript(Transformer[Token, Any]):
    def __init__(self, refs: Sequence[Ref], by_hand: bool) -> None:
        super().__init__(visit_tokens=False)
        self.refs = refs
        self.by_hand = by_hand

    def _text(self, *tokens: Token) -> str:
        return " ".join(tokens)

    status = action = simple_verb = stat = keyword = noun = _text

    def controls(self, number: Token, cards: Selector) -> Condition:
        return Condition("controls", int(number), cards)

    def opponent_controls(self, number: Token, cards: Selector) -> Condition:
        return Condition("opponent_controls", int(number), cards)

    def vida_at_most(self, number: Token) -> Condition:
        return Condition("vida_at_most", int(number))

    def status_is(self, status: Test) -> Condition:
        return Condition(status)

    def died_by_agresion(self) -> Condition:
        return Condition("died_by_agresion")

    def answers(self, action: str) -> Condition:
        if action not in _ANSWERS:
            raise NotInPhrasebookError
        return Condition(_ANSWERS[action])

    def costs(self, *costs: Cost) -> Cost:
        return sum(costs, Cost())

    def pay_recursos(self, amount: Token) -> Cost:
        return Cost(read_recursos(amount))

    def pay_vida(self, number: Token) -> Cost:
        return Cost(vida=int(number))

    def pay_burial(self, cards: Selector) -> Cost:
        return Cost(burials=(cards,))

    def effects(self, *effects: Effect) -> tuple[Effect, ...]:
        return effects

    def draw(self, number: Token) -> Effect:
        if int(number) > MOST_CARDS:
            raise _stopped_at(number)
        return Effect("draw", amount=int(number))

    def generate(self, amount: Token) -> Effect:
        return Effect("generate", recursos=read_recursos(amount))

    def gain_vida(self, number: Token) -> Effect:
        return Effect("vida", amount=int(number))

    def lose_vida(self, number: Token) -> Effect:
        return Effect("vida", amount=-int(number))

    def hit_opponent(self, number: Token) -> Effect:
        return Effect("hit_opponent", amount=int(number))

    def damage(self, number: Token, cards: Selector) -> Effect:
        return Effect("damage", cards, int(number))

    def heal(self, number: Token, cards: Selector) -> Effect:
        return Effect("heal", cards, int(number))

    def simple(self, verb: str, cards: Selector) -> Effect:
        return Effect(_SIMPLE_VERBS[verb], cards)

    def give_back(self, cards: Selector) -> Effect:
        return Effect("give_back", cards)

    def place(self, cards: Selector, as_cadaver: Tree[Token] | None) -> Effect:
        return Effect("place", cards, as_cadaver=as_cadaver is not None)

    def join(self, cards: Selector, host: Selector, as_recipiente: Tree[Token] | None) -> Effect:
        return Effect("join", cards, host=host, as_recipiente=as_recipiente is not None)

    def switch(self, cards: Selector) -> Effect:
        return Effect("switch", cards)

    def search(self, cards: Selector) -> Effect:
        if cards.which not in ("chosen", "named") or cards.zone != "standing":
            raise NotInPhrasebookError
        return Effect("search", replace(cards, zone="tangible"))

    def negate_agresion(self) -> Effect:
        return Effect("negate_agresion")

    def negate_activation(self) -> Effect:
        return Effect("negate_activation")

    def modify(self, cards: Selector, change: tuple[Stat, int], for_the_turn: Tree[Token] | None) -> Effect:
        return Effect("modify", cards, change[1], stat=change[0], for_the_turn=for_the_turn is not None)

    def raise_stat(self, number: Token, stat: str) -> tuple[str, int]:
        return stat.split()[-1], int(number)

    def lower_stat(self, number: Token, stat: str) -> tuple[str, int]:
        return stat.split()[-1], -int(number)

    def gain_keyword(self, keyword: str) -> tuple[str, int]:
        return keyword, 1

    def forbid_agresion(self) -> tuple[str, int]:
        return "no_agresion", 1

    def this(self) -> Selector:
        return Selector("this")

    def host(self) -> Selector:
        return Selector("host")

    def attacker(self) -> Selector:
        return Selector("attacker")

    def target(self) -> Selector:
        return Selector("target")

    def chosen(self, number: Token, cards: Selector) -> Selector:
        if not 1 <= int(number) <= MOST_CARDS:
            raise _stopped_at(number)
        return replace(cards, which="chosen", count=int(number))

    def each(self, cards: Selector) -> Selector:
        return cards

    def named(self, *names: Token) -> Selector:
        if not self.by_hand or len(names) > MOST_CARDS:
            raise _stopped_at(names[0])
        return Selector("named", len(names), refs=tuple(self.refs[int(name)] for name in names))

    def qualifier(self, *tokens: Token) -> Token:
        return tokens[-1]

    def clase(self, noun: str, *qualifiers: Token) -> Selector:
        cards = Selector("each", kinds=_NOUNS[noun], cadaver=None if noun == "carta" else noun == "cadaver")
        for qualifier in qualifiers:
            if qualifier.type == "NAME":
                ref = self.refs[int(qualifier)]
                if ref.owner or ref.nth:
                    raise NotInPhrasebookError
                cards = replace(cards, traits=cards.traits | {trait("nombre", ref.name)}, zone=ref.zone or cards.zone)
            elif qualifier.type == "TRAIT":
                cards = replace(cards, traits=cards.traits | {str(qualifier)})
            elif qualifier in ("tuya", "enemiga"):
                cards = replace(cards, whose="own" if qualifier == "tuya" else "enemy")
            else:
                cards = replace(cards, zone=cast("Zone", str(qualifier)))
        return cards


def _parser() -> tuple[Lark, dict[str, str]]:
    # Lark reads its grammar with `ast`, which in Python 3.11 fails at random in two threads at once.
    with _BUILDING:
        return _built()


@cache
def _built() -> tuple[Lark, dict[str, str]]:
    grammar = Path(__file__).with_suffix(".lark").read_text("utf-8")
    parser = Lark(grammar, parser="lalr", lexer="basic", start=["condition", "costs", "effects"])
    return parser, {terminal.pattern.value: terminal.name for terminal in parser.terminals}


def vocabulary() -> set[str]:
    """The phrasebook's plain words, folded."""
    return {word for word in _parser()[1] if word.isalpha()}


def parse(
    part: Literal["condition", "costs", "effects"],
    text: str,
    refs: Sequence[Ref],
    traits: Collection[str],
    by_hand: bool = False,
) -> Any:
    """`text` has had its names taken out, as `refs`. Only effects entered `by_hand` may use a name as ‹cartas›."""
    parser, terminals = _parser()
    reading = parser.parse_interactive(start=part)
    at = clause = 0
    try:
        for word in words(text, [ref.name for ref in refs], traits):
            at = word.at
            reading.feed_token(Token(word.kind or terminals.get(word.value, "PROSE"), word.value, start_pos=at))
            clause = at if word.value == "y" else clause
        # If the text ends too soon, no one word is at fault, but its last clause is.
        at = clause
        return _ToScript(refs, by_hand).transform(reading.feed_token(Token("$END", "")))
    except UnexpectedToken:
        raise NotInPhrasebookError(at) from None
    except VisitError as error:
        raise error.orig_exc from None
