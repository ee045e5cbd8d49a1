"""The phrasebook, edition 1's grammar: parsing an ability's condition, cost or effects into nodes."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any, Final, Literal, cast

from lark import Lark, Token, Transformer, Tree, UnexpectedToken, v_args
from lark.exceptions import VisitError

from engine.model.abilities import Condition, Effect, Ref
from engine.model.terms import Stat, Zone
from engine.script.effects.declaring import Negate
from engine.script.effects.granting import Grant, Lasts
from engine.script.effects.mazo import Search
from engine.script.effects.moving import Bury, GiveBack, Join, PlaceCards
from engine.script.effects.players import Draw, Generate, Hit, Pay, Vida
from engine.script.effects.standing import Damage, Heal, Infect, Kill, Revive, Switch
from engine.script.lasting import Add, Change, Keyword
from engine.script.phrases.amounts import VidaOf
from engine.script.phrases.conditions import CardIs, Compares, Controls, DiedByAgresion
from engine.script.phrases.events import Answers, Happening, When
from engine.script.phrases.filters import HasStatus, HasTrait, Whose
from engine.script.phrases.selectors import Cards, Filter, Place
from schemas.cards.edition_1.words import trait, words
from schemas.cards.recursos import SPELLINGS

MOST_CARDS: Final = 99
_BUILDING: Final = Lock()

_NOUNS: Final = {"entidad tangible": "entidad_tangible", "entidad intangible": "intangible"}
_SIMPLE_VERBS: Final = {"mata": Kill, "sepulta": Bury, "revive": Revive, "infecta": Infect}
_ANSWERS: Final[dict[str, Happening]] = {
    "agrede": "attacks",
    "baja 1 carta": "bajada",
    "activa 1 milagro": "milagro",
    "activa 1 habilidad": "ability",
}


class NotInPhrasebookError(Exception):
    """The grammar does not have this text. `at` counts the pieces of it that were understood."""

    def __init__(self, at: int = 0) -> None:
        super().__init__(at)
        self.at = at


def _stopped_at(token: Token) -> NotInPhrasebookError:
    return NotInPhrasebookError(token.start_pos or 0)


@v_args(inline=True)
class _ToScript(Transformer[Token, Any]):
    """Turns a parse tree into nodes, with a method for each rule of `phrasebook.lark`."""

    def __init__(self, refs: Sequence[Ref], by_hand: bool) -> None:
        super().__init__(visit_tokens=False)
        self.refs = refs
        self.by_hand = by_hand

    def _text(self, *tokens: Token) -> str:
        return " ".join(tokens)

    status = action = simple_verb = stat = keyword = noun = _text

    def controls(self, number: Token, cards: Cards) -> Condition:
        return Controls("you", int(number), cards)

    def opponent_controls(self, number: Token, cards: Cards) -> Condition:
        return Controls("opponent", int(number), cards)

    def vida_at_most(self, number: Token) -> Condition:
        return Compares(VidaOf("you"), "<=", int(number))

    def status_is(self, status: str) -> Condition:
        return CardIs(Cards("this"), HasStatus(status))

    def died_by_agresion(self) -> Condition:
        return DiedByAgresion()

    def answers(self, action: str) -> Condition:
        if action not in _ANSWERS:
            raise NotInPhrasebookError
        return Answers((When(_ANSWERS[action]),))

    def effects(self, *effects: Effect) -> tuple[Effect, ...]:
        return effects

    costs = effects

    def pay_recursos(self, amount: Token) -> Effect:
        number, recurso = amount.split()
        return Pay(int(number), SPELLINGS[recurso])

    def pay_vida(self, number: Token) -> Effect:
        return Pay(int(number), "vida")

    def pay_burial(self, cards: Cards) -> Effect:
        return Bury(cards)

    def draw(self, number: Token) -> Effect:
        if int(number) > MOST_CARDS:
            raise _stopped_at(number)
        return Draw(int(number))

    def generate(self, amount: Token) -> Effect:
        number, recurso = amount.split()
        return Generate(int(number), SPELLINGS[recurso])

    def gain_vida(self, number: Token) -> Effect:
        return Vida(int(number))

    def lose_vida(self, number: Token) -> Effect:
        return Vida(int(number), is_loss=True)

    def hit_opponent(self, number: Token) -> Effect:
        return Hit(int(number), "opponent")

    def damage(self, number: Token, cards: Cards) -> Effect:
        return Damage(cards, int(number))

    def heal(self, number: Token, cards: Cards) -> Effect:
        return Heal(cards, int(number))

    def simple(self, verb: str, cards: Cards) -> Effect:
        return _SIMPLE_VERBS[verb](cards)

    def give_back(self, cards: Cards) -> Effect:
        return GiveBack(cards)

    def place(self, cards: Cards, as_cadaver: Tree[Token] | None) -> Effect:
        return PlaceCards(cards, as_cadaver is not None)

    def join(self, cards: Cards, host: Cards, as_recipiente: Tree[Token] | None) -> Effect:
        return Join(cards, host, as_recipiente is not None)

    def switch(self, cards: Cards) -> Effect:
        return Switch(cards)

    def search(self, cards: Cards) -> Effect:
        if cards.which not in ("chosen", "named") or cards.places:
            raise NotInPhrasebookError
        return Search(cards)

    def negate_agresion(self) -> Effect:
        return Negate("agresion")

    def negate_activation(self) -> Effect:
        return Negate("activation")

    def modify(self, cards: Cards, change: Change, for_the_turn: Tree[Token] | None) -> Effect:
        return Grant((change,), cards, lasts=None if for_the_turn is None else Lasts("turn"))

    def raise_stat(self, number: Token, stat: str) -> Change:
        return Add(cast("Stat", stat.split()[-1]), int(number))

    def lower_stat(self, number: Token, stat: str) -> Change:
        return Add(cast("Stat", stat.split()[-1]), int(number), is_loss=True)

    def gain_keyword(self, keyword: Stat) -> Change:
        return Keyword(keyword)

    def forbid_agresion(self) -> Change:
        return Keyword("no_agresion")

    def this(self) -> Cards:
        return Cards("this")

    def host(self) -> Cards:
        return Cards("host")

    def attacker(self) -> Cards:
        return Cards("attacker")

    def target(self) -> Cards:
        return Cards("target")

    def chosen(self, number: Token, cards: Cards) -> Cards:
        if not 1 <= int(number) <= MOST_CARDS:
            raise _stopped_at(number)
        return replace(cards, which="chosen", count=int(number))

    def each(self, cards: Cards) -> Cards:
        return cards

    def named(self, *names: Token) -> Cards:
        if not self.by_hand or len(names) > MOST_CARDS:
            raise _stopped_at(names[0])
        return Cards("named", len(names), refs=tuple(self.refs[int(name)] for name in names))

    def qualifier(self, *tokens: Token) -> Token:
        return tokens[-1]

    def clase(self, noun: str, *qualifiers: Token) -> Cards:
        """A class of cards. Of two words for whose it is, or for its zone, the last counts."""
        traits: list[Filter] = []
        whose: tuple[Filter, ...] = ()
        zone: Zone | None = None
        for qualifier in qualifiers:
            if qualifier.type == "NAME":
                ref = self.refs[int(qualifier)]
                if ref.owner or ref.nth:
                    raise NotInPhrasebookError
                traits.append(HasTrait(trait("nombre", ref.name), ref.name))
                zone = ref.zone or zone
            elif qualifier.type == "TRAIT":
                traits.append(HasTrait(str(qualifier), qualifier.partition(":")[2]))
            elif qualifier in ("tuya", "enemiga"):
                whose = (Whose("you" if qualifier == "tuya" else "opponent"),)
            else:
                zone = cast("Zone", str(qualifier))
        places = (Place(zone, "you"),) if zone else ()
        return Cards("each", nouns=(_NOUNS.get(noun, noun),), filters=(*traits, *whose), places=places)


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
    """The phrasebook's plain words, normalised."""
    return {word for word in _parser()[1] if word.isalpha()}


def parse(
    part: Literal["condition", "costs", "effects"],
    text: str,
    refs: Sequence[Ref],
    traits: Collection[str],
    by_hand: bool = False,
) -> Any:
    """Parses one part of an ability into nodes, or raises NotInPhrasebookError.

    `text` has had its names taken out, as `refs`. Only effects entered `by_hand` may use a name as ‹cartas›.
    """
    parser, terminals = _parser()
    feeder = parser.parse_interactive(start=part)
    at = clause = 0
    try:
        for word in words(text, [ref.name for ref in refs], traits):
            at = word.at
            feeder.feed_token(Token(word.kind or terminals.get(word.value, "PROSE"), word.value, start_pos=at))
            clause = at if word.value == "y" else clause
        # If the text ends too soon, no one word is at fault, but its last clause is.
        at = clause
        return _ToScript(refs, by_hand).transform(feeder.feed_token(Token("$END", "")))
    except UnexpectedToken:
        raise NotInPhrasebookError(at) from None
    except VisitError as error:
        raise error.orig_exc from None
