"""The sentences for what only a card's text does: lasting changes, hidden zones, chance and late choices."""

from collections.abc import Collection, Sequence
from itertools import dropwhile, groupby, takewhile

from engine import facts
from engine.model.state import Wait
from engine.model.terms import HIDDEN_ZONES
from replay_ui.story.narration.lasting import alteration_words, for_how_long, put_off_words
from replay_ui.story.narration.sentences import BaseNarrator, Sentence, tells
from replay_ui.story.shapes import FrameKind
from replay_ui.words.catalogue import words
from schemas.words.phrases import Phrase


def counters_words(kind: str, number: int) -> Phrase:
    key = "counters" if not kind else "counters_of" if kind[0].isalpha() else "counters_signed"
    return words(f"tell.{key}", number=number, kind=kind)


class CardTextNarrator(BaseNarrator):
    """The part of `Narrator` that tells those facts."""

    # The cards that the last sentence about looking or revealing named.
    sighted: Sequence[str] = ()
    _revealed: Collection[int] = ()

    def _holder(self, fact: facts.Altered | facts.Prevented | facts.Replaced) -> str:
        return self._card(fact.card) if fact.card else self.names[fact.player]

    def _listed(self, names: Sequence[str | None]) -> list[str | Phrase]:
        """The names in order, with each run of cards that this viewer does not know as a count."""
        listed: list[str | Phrase] = []
        for is_known, alike in groupby(names, key=bool):
            run = [name or "" for name in alike]
            listed += run if is_known else [words("tell.hidden_cards", number=len(run))]
        return listed

    @tells
    def _(self, fact: facts.Altered) -> Sentence:
        what = alteration_words(self.state, self.names, fact, fact.card is not None)
        if isinstance(fact, facts.AlterationEnded):
            return self._say("alteration_ended", fact, holder=self._holder(fact), what=what)
        key = "ruled" if fact.what == "rule" else "altered"
        return self._say(key, fact, holder=self._holder(fact), what=for_how_long(self.state, what, fact.duration))

    @tells
    def _(self, fact: facts.ControlChanged) -> Sentence:
        goes_home = fact.player == self.state.cards[fact.card].owner
        return self._say("control_returns" if goes_home else "control_changes", fact)

    @tells
    def _(self, fact: facts.Counted) -> Sentence:
        total = dict(self.state.cards[fact.card].counters).get(fact.kind, 0) + fact.amount
        counters = counters_words(fact.kind, abs(fact.amount))
        return self._say("counters_put" if fact.amount > 0 else "counters_taken", fact, counters=counters, total=total)

    @tells
    def _(self, fact: facts.Prevented) -> Sentence:
        return self._say("prevented", fact, holder=self._holder(fact), amount=fact.amount)

    @tells
    def _(self, fact: facts.Replaced) -> Sentence:
        return self._say(f"replaced.{fact.event}", fact, holder=self._holder(fact))

    @tells
    def _(self, fact: facts.PutOff) -> Sentence:
        cards = {role: [self.state.cards[card] for card in ids] for role, ids in fact.bound.items()}
        return self._say("put_off", fact, text=put_off_words(fact.script, fact.duration, fact.repeats, cards))

    @tells
    def _(self, fact: facts.DelayEnded) -> Sentence | None:
        return None if fact.fired else self._say("delay_expired", fact)

    @tells
    def _(self, fact: facts.OffersEnded) -> Sentence | None:
        return None if fact.unasked else self._say("offers_ended", fact, "move")

    @tells
    def _(self, fact: facts.AgresionRedirected) -> Sentence:
        return self._say("agresion_redirected", fact)

    @tells
    def _(self, fact: facts.AgresionesEnded) -> Sentence:
        return self._say("agresiones_ended", fact)

    @tells
    def _(self, fact: facts.Defeated) -> Sentence:
        return self._say("defeated", fact)

    @tells
    def _(self, fact: facts.Looked) -> Sentence:
        revealed = takewhile(lambda each: isinstance(each, facts.Shown), self._following if fact.viewer is None else ())
        shown = [each for each in revealed if isinstance(each, facts.Shown) and each.owner == fact.player]
        names = [*(self.state.cards[each].spec.name for each in fact.shown), *fact.names, *(e.name for e in shown)]
        self._revealed = {each.card for each in shown}
        self.sighted = [name for name in names if name]
        zone = words(f"tell.{'own_' * (fact.viewer == fact.player)}zone.{fact.zone}", name=self.names[fact.player])
        key = ("looked" if fact.viewer else "revealed") + ("" if names else "_nothing_new")
        viewer = self.names[fact.viewer] if fact.viewer else ""
        return self._say(key, fact, viewer=viewer, zone=zone, names=self._listed(names))

    @tells
    def _(self, fact: facts.Shown) -> Sentence | None:
        # A card is nearly always shown because something is done with it, which is then what is told.
        if fact.card in self._revealed or any(fact.card in facts.cards_concerned(each) for each in self._following):
            return None
        zone = words(f"tell.zone.{fact.zone}", name=self.names[fact.owner])
        return Sentence(self.word("tell.revealed", zone=zone, names=fact.name)) if fact.zone in HIDDEN_ZONES else None

    @tells
    def _(self, fact: facts.Stowed) -> Sentence:
        origin = fact.zone if fact.zone in ("mano", "tangible") else "shown"
        key = f"stowed.{fact.to}" if fact.to == "mano" else f"stowed.{origin}_{fact.to}"
        following = dropwhile(lambda each: isinstance(each, facts.Stowed | facts.Moved), self._following)
        shuffles = takewhile(lambda each: isinstance(each, facts.Shuffled), following)
        if fact.to == "bottom" and any(
            isinstance(each, facts.Shuffled) and each.player == fact.player for each in shuffles
        ):
            key = "stowed.shuffled_in"
        return self._say(key, fact, name=fact.name or words("tell.a_hidden_card"))

    @tells
    def _(self, fact: facts.Rolled) -> Sentence:
        kind: FrameKind = "move" if isinstance(self._previous, facts.Answered) else "effect"
        if fact.what == "coin":
            return self._say("rolled.heads" if fact.result == 1 else "rolled.tails", fact, kind)
        key = "rolled.die" if fact.what == "die" else "rolled.card" if fact.faces else "rolled.hidden_card"
        return self._say(key, fact, kind, faces=fact.faces, result=fact.result)

    @tells
    def _(self, fact: facts.Declared) -> Sentence:
        key = "_".join(["declared", *["options"] * bool(fact.options), *["name"] * bool(fact.named)])
        name = fact.named_as or fact.named.partition(":")[2]
        return self._say(key, fact, options=fact.options, number=len(fact.options), name=name)

    @tells
    def _(self, fact: facts.Asked) -> Sentence:
        return Sentence(self.awaited(fact), "detail")

    def awaited(self, wait: Wait | facts.Asked) -> str:
        """Who has to choose what, in words."""
        asks = f"yes_no_{wait.purpose}" if wait.asks == "yes_no" else wait.asks
        text = self.word(f"tell.asked.{asks}", player=self.names[wait.player])
        return self.word("tell.by_source", what=text, source=self._card(wait.source)) if wait.source else text

    @tells
    def _(self, fact: facts.Answered) -> Sentence | None:
        if fact.answer is None:
            return self._say("unanswered", fact)
        if fact.asks in ("coin", "die") or (fact.unasked and fact.asks != "yes_no"):
            return None
        key, given = f"answered.{fact.asks}", fact.answer
        if fact.asks == "yes_no":
            purpose = self.state.wait.purpose if self.state.wait else "may"
            key = "unanswered" if fact.unasked else f"answered.{purpose}_{'yes' if given == ['si'] else 'no'}"
        elif fact.asks in ("cards", "order", "shown"):
            key = (
                "answered.nothing" if not given else f"{key}_unseen" if fact.asks == "shown" and not any(given) else key
            )
            given = self._listed([self._card(each) if isinstance(each, int) else each for each in given])
        elif fact.asks in ("recurso", "area"):
            given = [words(f"ui.{fact.asks}.{each}") for each in given]
        return self._say(key, fact, "effect" if fact.unasked else "move", given=given, number=len(given))
