"""One sentence for each fact worth telling."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, Literal, get_args

from engine import facts
from engine.facts import Fact
from engine.model.rulebook import rule_of
from engine.model.state import State
from engine.model.terms import HIDDEN_ZONES, OPPONENT, RECURSOS, Player
from engine.rules.unread import doubtful
from replay_ui.phrases import words
from replay_ui.story.findings import as_asked
from schemas.notation.explanations import explain_violation
from schemas.words.phrases import Language

# "move" is something that a player did. A "detail" is left out of a log unless it is the current fact.
Kind = Literal[
    "move",
    "asalto",
    "turn",
    "result",
    "window",
    "death",
    "finding",
    "question",
    "dismissed",
    "dispute",
    "struck",
    "effect",
    "detail",
]

# What the sentence of the play itself has already told.
_TOLD_BY_THE_PLAY = ("6.1:book", "6.3:book", "6.4:book", "6.5:book", "6.6:book", "6.8:book", "8.3:book")


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    kind: Kind = "effect"


_Teller = Callable[[Any, Any], Sentence | None]
_TELLERS: dict[type, _Teller] = {}


def _tells(method: _Teller) -> _Teller:
    """As `singledispatchmethod`, which makes a new function at every call."""
    kinds = method.__annotations__["fact"]
    for kind in get_args(kinds) or [kinds]:
        _TELLERS.update(dict.fromkeys(kind.__subclasses__(), method) | _TELLERS | {kind: method})
    return method


class Narrator:
    """Is told every fact in order, each just before it is applied to `state`."""

    def __init__(self, state: State, names: Mapping[Player, str], language: Language) -> None:
        self.state = state
        self.names = names
        self.language = language
        # What was said of each action on the chain, from the bottom.
        self.chain: list[str] = []
        self._following: Sequence[Fact] = ()
        self._previous: Fact | None = None

    def tell(self, fact: Fact, following: Sequence[Fact]) -> Sentence | None:
        """`following` are the next facts of the same step."""
        self._following = following
        del self.chain[len(self.state.chain) :]
        sentence = teller(self, fact) if (teller := _TELLERS.get(type(fact))) else None
        self._previous = fact
        return sentence

    def word(self, key: str, **values: object) -> str:
        return words(key, **values).say(self.language)

    def _card(self, card: int) -> str:
        return self.state.cards[card].spec.name

    def _say(self, key: str, fact: Fact, kind: Kind = "effect", **values: object) -> Sentence:
        if (card := getattr(fact, "card", None)) is not None:
            values |= {"card": self._card(card), "player": self.names[self.state.cards[card].owner]}
        if player := getattr(fact, "player", None):
            values["player"] = self.names[player]
        text = self.word(f"tell.{key}", **values)
        source = getattr(fact, "source", None)
        if source and source != card:
            text = f"{text} ({self._card(source)})"
        return Sentence(text, kind)

    def _on_chain(self, sentence: Sentence) -> Sentence:
        self.chain.append(sentence.text)
        return sentence

    @_tells
    def _(self, fact: facts.CoinTossed) -> Sentence:
        return self._say("coin", fact, winner=self.names[fact.winner])

    @_tells
    def _(self, fact: facts.AsaltoStarted) -> Sentence:
        return self._say("asalto", fact, "asalto", number=fact.number)

    @_tells
    def _(self, fact: facts.AsaltoEnded) -> Sentence:
        if fact.winner == "draw":
            key = {"loop": "loop", "judge": "draw_by_judge"}.get(fact.reason, "draw")
            return self._say(key, fact, "result", asalto=self.state.asalto)
        winner, loser = self.names[fact.winner], self.names[OPPONENT[fact.winner]]
        return self._say(f"won_by_{fact.reason}", fact, "result", winner=winner, loser=loser, asalto=self.state.asalto)

    @_tells
    def _(self, fact: facts.ResultReported) -> Sentence:
        return self._say(f"reported.{fact.cause}", fact, "result", a=fact.score[0], b=fact.score[1])

    @_tells
    def _(self, fact: facts.PartidaEnded) -> Sentence:
        if fact.winner == "draw":
            return self._say("partida_drawn", fact, "result")
        key = {"2.4": "partida_conceded", "11.3": "partida_by_judge"}.get(rule_of(fact.why), "partida")
        return self._say(key, fact, "result", winner=self.names[fact.winner], loser=self.names[OPPONENT[fact.winner]])

    @_tells
    def _(self, fact: facts.AsaltoReopened) -> Sentence:
        return self._say("reopened", fact, "result", asalto=self.state.asalto)

    @_tells
    def _(self, fact: facts.Gap) -> Sentence:
        return self._say("gap", fact, "asalto", asalto=fact.asalto)

    @_tells
    def _(self, fact: facts.Noted) -> Sentence:
        what = self._measure(fact.what, self._card(fact.card) if fact.card else self.names[fact.player])
        key = "noted" if fact.recorded in (None, fact.seen) else "noted_other"
        return self._say(key, fact, "move", what=what, seen=fact.seen, recorded=fact.recorded)

    @_tells
    def _(self, fact: facts.Swapped) -> Sentence:
        key = "swapped" if fact.taken_out or fact.put_in else "apoyo"
        return self._say(key, fact, "move", out=", ".join(fact.taken_out) or "-", into=", ".join(fact.put_in) or "-")

    @_tells
    def _(self, fact: facts.SwapsUnrecorded) -> Sentence:
        return self._say("swaps_unrecorded", fact)

    @_tells
    def _(self, fact: facts.Shuffled) -> Sentence | None:
        return self._say("shuffled", fact) if self.state.turn else None

    @_tells
    def _(self, fact: facts.Drew) -> Sentence | None:
        def same_draw(other: Fact | None) -> bool:
            return isinstance(other, facts.Drew) and (other.player, other.why) == (fact.player, fact.why)

        if same_draw(self._previous):
            return None
        drawn = [fact, *takewhile(same_draw, self._following)]
        known = [each.name for each in drawn if isinstance(each, facts.Drew) and each.name]
        return self._say("drew_known" if known else "drew", fact, number=len(drawn), names=", ".join(known))

    @_tells
    def _(self, fact: facts.Searched) -> Sentence:
        return self._say("searched_known" if fact.name else "searched", fact, name=fact.name)

    @_tells
    def _(self, fact: facts.DrawFailed) -> Sentence:
        return self._say("draw_failed", fact)

    @_tells
    def _(self, fact: facts.TurnStarted) -> Sentence:
        return self._say("turn", fact, "turn", turn=fact.turn)

    @_tells
    def _(self, fact: facts.PhaseEntered) -> Sentence:
        by_itself = self.state.ending_turn or fact.phase == "nucleo_1"
        return self._say("phase", fact, "detail" if by_itself else "effect", phase=self.word(f"ui.phase.{fact.phase}"))

    @_tells
    def _(self, fact: facts.TurnEnding) -> Sentence:
        return self._say("turn_ending", fact, "move", player=self.names[self.state.active])

    @_tells
    def _(self, fact: facts.VidaChanged) -> Sentence:
        key = "vida_paid" if fact.why.startswith("5.2") else "vida_lost" if fact.amount < 0 else "vida_gained"
        return self._say(key, fact, amount=abs(fact.amount), total=self.state.sides[fact.player].vida + fact.amount)

    @_tells
    def _(self, fact: facts.RecursoChanged) -> Sentence:
        key = "paid" if fact.amount < 0 else "generated"
        return self._say(key, fact, amount=abs(fact.amount), recurso=self.word(f"ui.recurso.{fact.recurso}"))

    @_tells
    def _(self, fact: facts.EnteredByHand) -> Sentence:
        return self._say("by_hand", fact, "move")

    @_tells
    def _(self, fact: facts.RuleBroken) -> Sentence:
        why = explain_violation(fact.violation)
        if cards := doubtful(self.state):
            return Sentence(as_asked(why, cards).say(self.language), "question")
        return self._say("finding", fact, "finding", why=why)

    @_tells
    def _(self, fact: facts.Permitted) -> Sentence:
        return self._say("permitted", fact, name=fact.name, rule=fact.rule)

    @_tells
    def _(self, fact: facts.Moved) -> Sentence | None:
        return None if fact.why in _TOLD_BY_THE_PLAY else self._say(f"moved_to_{fact.zone}", fact)

    @_tells
    def _(self, fact: facts.Placed) -> Sentence | None:
        if fact.why in _TOLD_BY_THE_PLAY:
            return None
        return self._say("placed_as_cadaver" if fact.as_cadaver else "placed", fact, area=fact.area.title())

    @_tells
    def _(self, fact: facts.Joined) -> Sentence | None:
        if fact.why in _TOLD_BY_THE_PLAY:
            return None
        return self._say("recipiente" if fact.as_recipiente else "joined", fact, host=self._card(fact.host))

    @_tells
    def _(self, fact: facts.Switched) -> Sentence | None:
        return None if fact.counts else self._say("switched", fact, area=fact.area.title())

    @_tells
    def _(self, fact: facts.DamageChanged) -> Sentence:
        return self._say("healed" if fact.amount < 0 else "damaged", fact, amount=abs(fact.amount))

    @_tells
    def _(self, fact: facts.Shielded) -> Sentence:
        return self._say("shielded", fact, amount=fact.amount)

    @_tells
    def _(self, fact: facts.Infected) -> Sentence:
        return self._say("infected", fact)

    @_tells
    def _(self, fact: facts.Died) -> Sentence:
        return self._say("became_cadaver" if fact.leaves_cadaver else "died", fact, "death")

    @_tells
    def _(self, fact: facts.Revived) -> Sentence:
        return self._say("revived", fact)

    @_tells
    def _(self, fact: facts.Modified) -> Sentence:
        change = self.word(f"tell.stat.{fact.stat}", amount=f"{fact.amount:+}".replace("-", "−"))
        key = "modifier_ended" if isinstance(fact, facts.ModifierEnded) else f"modified_for_{fact.duration}"
        return self._say(key, fact, change=change)

    @_tells
    def _(self, fact: facts.Announced) -> Sentence | None:
        if fact.action == "attack":
            self.chain.append("")
            return None
        landing = next(
            (each for each in self._following if isinstance(each, facts.Placed | facts.Joined | facts.Switched)), None
        )
        area = landing.area.title() if isinstance(landing, facts.Placed | facts.Switched) else "?"
        host = self._card(landing.host) if isinstance(landing, facts.Joined) else "?"
        key = "response" if fact.why.startswith(("9.2", "10.6")) else fact.action
        return self._on_chain(self._say(f"play.{key}", fact, "move", area=area, host=host))

    @_tells
    def _(self, fact: facts.Chose) -> Sentence | None:
        names = [self._card(card) for cards in fact.picks for card in cards] + fact.sought
        return self._say("chose", fact, names=", ".join(names)) if names else None

    @_tells
    def _(self, fact: facts.WindowOpened) -> Sentence:
        return self._say("window_opened", fact, "detail")

    @_tells
    def _(self, fact: facts.WindowClosed) -> Sentence:
        return self._say(f"window_{fact.how}", fact, "window")

    @_tells
    def _(self, fact: facts.Negated) -> Sentence:
        return self._say("negated", fact)

    @_tells
    def _(self, fact: facts.Paused) -> Sentence:
        return self._say("paused", fact)

    @_tells
    def _(self, fact: facts.Skipped) -> Sentence:
        key = "no_room" if fact.why.startswith("4.1") else "skipped" if fact.card else "no_effect"
        return self._say(key, fact)

    @_tells
    def _(self, fact: facts.TriggerFired) -> Sentence:
        return self._say("fired", fact, "detail", trigger=self.trigger_name(fact.card, fact.ability))

    @_tells
    def _(self, fact: facts.TriggerEnded) -> Sentence:
        key = f"trigger_{fact.how}{'_unasked' * (fact.unasked and fact.how in ('announced', 'declined'))}"
        if fact.how == "missed" and not fact.unasked:
            # Whether it was mandatory is for the finding to say.
            key = "trigger_not_done"
        name = self.trigger_name(fact.card, fact.ability)
        sentence = self._say(key, fact, "effect" if fact.unasked else "move", trigger=name)
        return self._on_chain(sentence) if fact.how == "announced" else sentence

    @_tells
    def _(self, fact: facts.AgresionDeclared) -> Sentence:
        target = self._card(fact.target) if fact.target else self.names[fact.defender]
        self.chain.pop()
        return self._on_chain(self._say("attacks" if fact.target else "attacks_player", fact, "move", target=target))

    @_tells
    def _(self, fact: facts.AgresionFell) -> Sentence:
        return self._say("agresion_negated" if fact.negated else "agresion_fell", fact)

    @_tells
    def _(self, fact: facts.AgresionStruck) -> Sentence:
        return self._say("agresion_damage", fact, "detail")

    @_tells
    def _(self, fact: facts.ReadingChanged) -> Sentence:
        return self._say("reading_changed", fact, "move", name=fact.name, value=fact.value)

    @_tells
    def _(self, fact: facts.WindowReopened) -> Sentence:
        return self._say("window_reopened", fact, "move")

    @_tells
    def _(self, fact: facts.Fixed) -> Sentence:
        if fact.what in ("card", "bajada"):
            return self._say(f"fixed_{fact.what if fact.card or fact.what == 'bajada' else 'a_card'}", fact, "move")
        return self._say("fixed", fact, "move", what=self._measure(fact.what, self.names[fact.player]))

    @_tells
    def _(self, fact: facts.Cured) -> Sentence:
        return self._say("cured", fact)

    @_tells
    def _(self, fact: facts.Refreshed) -> Sentence | None:
        return self._say("refreshed", fact) if fact.card else None

    @_tells
    def _(self, fact: facts.PutBack) -> Sentence:
        return self._say("put_back", fact)

    def _measure(self, what: str, whose: str) -> str:
        group = "zone" if what in HIDDEN_ZONES else "recurso" if what in RECURSOS else "stat"
        return self.word("ui.of", what=self.word(f"ui.{group}.{what}"), name=whose)

    def trigger_name(self, card: int, ability: int) -> str:
        """The printed header, such as IGN AL BAJAR."""
        return self.state.cards[card].spec.abilities[ability - 1].text.partition(":")[0].strip()
