"""One sentence for each fact worth telling."""

from itertools import takewhile
from typing import Final

from engine import facts
from engine.facts import Fact
from engine.model.rulebook import rule_of
from engine.model.state import Trigger
from engine.model.terms import HIDDEN_ZONES, OPPONENT, RECURSOS
from engine.rules.unread import doubtful
from replay_ui.story.findings import as_asked
from replay_ui.story.narration.card_text import CardTextNarrator
from replay_ui.story.narration.lasting import for_how_long, modifier_words
from replay_ui.story.narration.sentences import Sentence, tells
from schemas.notation.explanations import explain_violation

# These only keep the record's own books, or a fact beside them says all that there is to say.
UNTOLD: Final = frozenset[type[Fact]](
    {
        *(facts.PileSet, facts.TurnCleared, facts.BajadaUsed, facts.AbilityUsed, facts.Followed, facts.Resumed),
        *(facts.Resolved, facts.AgresionEnded, facts.Learned, facts.Forgotten, facts.Unearthed),
        *(facts.Bound, facts.SetAside, facts.AsideEnded, facts.Suspended),
        facts.Marked,
        *(facts.Tallied, facts.ExtraBajadaUsed, facts.LimitUsed, facts.Offered, facts.OfferTaken),
    }
)
# Anything longer before a colon is prose.
_LONGEST_HEADER: Final = 30
# What the sentence of the play itself has already told.
_TOLD_BY_THE_PLAY = ("6.1:book", "6.3:book", "6.4:book", "6.5:book", "6.6:book", "6.8:book", "8.3:book")
# A number that follows the table or an arreglo, so that nobody paid, lost or gained anything.
_SET_OUTRIGHT: Final = ("11.1:ours", "11.4:ours")


class Narrator(CardTextNarrator):
    """Tells every kind of fact but those in `UNTOLD`."""

    def _on_chain(self, sentence: Sentence) -> Sentence:
        """Keeps the sentence as that of the action on top of the chain."""
        self.chain.append(sentence.text)
        return sentence

    @tells
    def _(self, fact: facts.CoinTossed) -> Sentence:
        return self._say("coin", fact, winner=self.names[fact.winner])

    @tells
    def _(self, fact: facts.AsaltoStarted) -> Sentence:
        return self._say("asalto", fact, "asalto", number=fact.number)

    @tells
    def _(self, fact: facts.AsaltoEnded) -> Sentence:
        if fact.winner == "draw":
            key = {"loop": "loop", "judge": "draw_by_judge"}.get(fact.reason, "draw")
            return self._say(key, fact, "result", asalto=self.state.asalto)
        winner, loser = self.names[fact.winner], self.names[OPPONENT[fact.winner]]
        return self._say(f"won_by_{fact.reason}", fact, "result", winner=winner, loser=loser, asalto=self.state.asalto)

    @tells
    def _(self, fact: facts.ResultReported) -> Sentence:
        return self._say(f"reported.{fact.cause}", fact, "result", a=fact.score[0], b=fact.score[1])

    @tells
    def _(self, fact: facts.PartidaEnded) -> Sentence:
        # A judge who reports a bye, a no-show or a Partida with no record decides nothing.
        is_decided = not isinstance(self._previous, facts.ResultReported) or self._previous.cause == "decision"
        if fact.winner == "draw":
            return self._say("partida_drawn" if is_decided else "partida_reported_drawn", fact, "result")
        by_judge = "partida_by_judge" if is_decided else "partida"
        key = {"2.4": "partida_conceded", "11.3": by_judge}.get(rule_of(fact.why), "partida")
        return self._say(key, fact, "result", winner=self.names[fact.winner], loser=self.names[OPPONENT[fact.winner]])

    @tells
    def _(self, fact: facts.AsaltoReopened) -> Sentence:
        return self._say("reopened", fact, "result", asalto=self.state.asalto)

    @tells
    def _(self, fact: facts.Gap) -> Sentence:
        return self._say("gap", fact, "asalto", asalto=fact.asalto)

    @tells
    def _(self, fact: facts.Noted) -> Sentence:
        what = self._measure(fact.what, self._card(fact.card) if fact.card else self.names[fact.player])
        key = "noted" if fact.recorded in (None, fact.seen) else "noted_other"
        return self._say(key, fact, "move", what=what, seen=fact.seen, recorded=fact.recorded)

    @tells
    def _(self, fact: facts.Swapped) -> Sentence:
        key = "swapped" if fact.taken_out or fact.put_in else "apoyo"
        return self._say(key, fact, "move", out=", ".join(fact.taken_out) or "-", into=", ".join(fact.put_in) or "-")

    @tells
    def _(self, fact: facts.SwapsUnrecorded) -> Sentence:
        return self._say("swaps_unrecorded", fact)

    @tells
    def _(self, fact: facts.Shuffled) -> Sentence | None:
        return self._say("shuffled", fact) if self.state.turn else None

    @tells
    def _(self, fact: facts.Drew) -> Sentence | None:
        def same_draw(other: Fact | None) -> bool:
            return isinstance(other, facts.Drew) and (other.player, other.why) == (fact.player, fact.why)

        if same_draw(self._previous):
            return None
        drawn = [fact, *takewhile(same_draw, self._following)]
        known = [each.name for each in drawn if isinstance(each, facts.Drew) and each.name]
        return self._say("drew_known" if known else "drew", fact, number=len(drawn), names=", ".join(known))

    @tells
    def _(self, fact: facts.Searched) -> Sentence:
        return self._say("searched_known" if fact.name else "searched", fact, name=fact.name)

    @tells
    def _(self, fact: facts.DrawFailed) -> Sentence:
        return self._say("draw_failed", fact)

    @tells
    def _(self, fact: facts.TurnStarted) -> Sentence:
        return self._say("turn", fact, "turn", turn=fact.turn)

    @tells
    def _(self, fact: facts.PhaseEntered) -> Sentence:
        by_itself = self.state.ending_turn or fact.phase == "nucleo_1"
        return self._say("phase", fact, "detail" if by_itself else "effect", phase=self.word(f"ui.phase.{fact.phase}"))

    @tells
    def _(self, fact: facts.TurnEnding) -> Sentence:
        return self._say("turn_ending", fact, "move", player=self.names[self.state.active])

    @tells
    def _(self, fact: facts.VidaChanged) -> Sentence:
        if fact.why in _SET_OUTRIGHT:
            return self._was_set(fact, "vida", self.names[fact.player], self.state.sides[fact.player].vida)
        key = "vida_paid" if fact.why.startswith("5.2") else "vida_lost" if fact.amount < 0 else "vida_gained"
        return self._say(key, fact, amount=abs(fact.amount), total=self.state.sides[fact.player].vida + fact.amount)

    @tells
    def _(self, fact: facts.RecursoChanged) -> Sentence:
        if fact.why in _SET_OUTRIGHT:
            held = self.state.sides[fact.player].recursos.get(fact.recurso, 0)
            return self._was_set(fact, fact.recurso, self.names[fact.player], held)
        key = "generated" if fact.amount > 0 else "recurso_lost" if rule_of(fact.why) == "10.11" else "paid"
        return self._say(key, fact, amount=abs(fact.amount), recurso=self.word(f"ui.recurso.{fact.recurso}"))

    @tells
    def _(self, fact: facts.EnteredByHand) -> Sentence:
        return self._say("by_hand", fact, "move")

    @tells
    def _(self, fact: facts.RuleBroken) -> Sentence:
        why = explain_violation(fact.violation)
        if cards := doubtful(self.state):
            return Sentence(as_asked(why, cards).say(self.language), "question")
        return self._say("finding", fact, "finding", why=why)

    @tells
    def _(self, fact: facts.Permitted) -> Sentence:
        return self._say("permitted", fact, name=fact.name, rule=fact.rule)

    @tells
    def _(self, fact: facts.Moved) -> Sentence | None:
        if fact.why in _TOLD_BY_THE_PLAY:
            return None
        card, key = self.state.cards[fact.card], f"moved_to_{fact.zone}"
        if card.zone in HIDDEN_ZONES and fact.zone in ("sepultura", "mano", "retirada") and card.zone != "intangible":
            key = f"moved_from_{card.zone}_to_{fact.zone}" if card.zone != fact.zone else key
        elif card.held_by and fact.zone == "sepultura":
            key = "moved_to_owners_sepultura"
        return self._say(key, fact, player=self.names[card.owner])

    @tells
    def _(self, fact: facts.Placed) -> Sentence | None:
        if fact.why in _TOLD_BY_THE_PLAY:
            return None
        return self._say("placed_as_cadaver" if fact.as_cadaver else "placed", fact, area=fact.area.title())

    @tells
    def _(self, fact: facts.Joined) -> Sentence | None:
        if fact.why in _TOLD_BY_THE_PLAY:
            return None
        return self._say("recipiente" if fact.as_recipiente else "joined", fact, host=self._card(fact.host))

    @tells
    def _(self, fact: facts.Switched) -> Sentence | None:
        return None if fact.counts else self._say("switched", fact, area=fact.area.title())

    @tells
    def _(self, fact: facts.DamageChanged) -> Sentence:
        if fact.why in _SET_OUTRIGHT:
            return self._was_set(fact, "damage", self._card(fact.card), self.state.cards[fact.card].damage)
        return self._say("healed" if fact.amount < 0 else "damaged", fact, amount=abs(fact.amount))

    @tells
    def _(self, fact: facts.Shielded) -> Sentence:
        return self._say("shielded", fact, amount=fact.amount)

    @tells
    def _(self, fact: facts.Infected) -> Sentence:
        return self._say("infected", fact)

    @tells
    def _(self, fact: facts.Died) -> Sentence:
        if fact.why in _SET_OUTRIGHT:
            return self._say("marked_cadaver", fact)
        return self._say("became_cadaver" if fact.leaves_cadaver else "died", fact, "death")

    @tells
    def _(self, fact: facts.Revived) -> Sentence:
        return self._say("marked_living" if fact.why in _SET_OUTRIGHT else "revived", fact)

    @tells
    def _(self, fact: facts.Modified) -> Sentence:
        change = modifier_words(fact.stat, fact.amount)
        if isinstance(fact, facts.ModifierEnded):
            return self._say("modifier_ended", fact, change=change)
        return self._say("modified", fact, change=for_how_long(self.state, change, fact.duration))

    @tells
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

    @tells
    def _(self, fact: facts.Chose) -> Sentence | None:
        names = [self._card(card) for cards in fact.picks for card in cards] + fact.sought
        return self._say("chose", fact, names=", ".join(names)) if names else None

    @tells
    def _(self, fact: facts.WindowOpened) -> Sentence:
        return self._say("window_opened", fact, "detail")

    @tells
    def _(self, fact: facts.WindowClosed) -> Sentence:
        return self._say(f"window_{fact.how}", fact, "window")

    @tells
    def _(self, fact: facts.Negated) -> Sentence:
        return self._say("negated", fact)

    @tells
    def _(self, fact: facts.Paused) -> Sentence:
        return self._say("paused", fact)

    @tells
    def _(self, fact: facts.Skipped) -> Sentence:
        rule, is_the_draw = rule_of(fact.why), not fact.source and self.state.phase == "inicio"
        if fact.card:
            key = {"4.1": "no_room", "12.12": "no_room", "12.10": "protected"}.get(rule, "skipped")
        else:
            key = {"12.10": "draw_forbidden" if is_the_draw else "forbidden"}.get(rule, "no_effect")
        return self._say(key, fact)

    @tells
    def _(self, fact: facts.TriggerFired) -> Sentence:
        name = self.trigger_name(fact.card, fact.ability, is_put_off=rule_of(fact.why) == "12.8")
        return self._say("fired", fact, "detail", trigger=name)

    @tells
    def _(self, fact: facts.TriggerEnded) -> Sentence:
        key = f"trigger_{fact.how}{'_unasked' * (fact.unasked and fact.how in ('announced', 'declined'))}"
        if fact.how == "missed" and not fact.unasked:
            # Whether it was mandatory is for the finding to say.
            key = "trigger_not_done"
        trigger = next(each for each in self.state.triggers if each.id == fact.trigger)
        name, player = self.name_of(trigger), self.names[trigger.player]
        sentence = self._say(key, fact, "effect" if fact.unasked else "move", trigger=name, player=player)
        return self._on_chain(sentence) if fact.how == "announced" else sentence

    @tells
    def _(self, fact: facts.AgresionDeclared) -> Sentence:
        target = self._card(fact.target) if fact.target else self.names[fact.defender]
        self.chain.pop()
        return self._on_chain(self._say("attacks" if fact.target else "attacks_player", fact, "move", target=target))

    @tells
    def _(self, fact: facts.AgresionFell) -> Sentence:
        return self._say("agresion_negated" if fact.negated else "agresion_fell", fact)

    @tells
    def _(self, fact: facts.AgresionStruck) -> Sentence:
        return self._say("agresion_damage", fact, "detail")

    @tells
    def _(self, fact: facts.ReadingChanged) -> Sentence:
        return self._say("reading_changed", fact, "move", name=fact.name, value=fact.value)

    @tells
    def _(self, fact: facts.WindowReopened) -> Sentence:
        return self._say("window_reopened", fact, "move")

    @tells
    def _(self, fact: facts.Fixed) -> Sentence:
        if fact.what in ("card", "bajada"):
            return self._say(f"fixed_{fact.what if fact.card or fact.what == 'bajada' else 'a_card'}", fact, "move")
        return self._say("fixed", fact, "move", what=self._measure(fact.what, self.names[fact.player]))

    @tells
    def _(self, fact: facts.Cured) -> Sentence:
        return self._say("cured", fact)

    @tells
    def _(self, fact: facts.Refreshed) -> Sentence | None:
        return self._say("refreshed", fact) if fact.card else None

    @tells
    def _(self, fact: facts.PutBack) -> Sentence:
        return self._say("put_back", fact)

    def _was_set(
        self, fact: facts.VidaChanged | facts.RecursoChanged | facts.DamageChanged, what: str, whose: str, before: int
    ) -> Sentence:
        return self._say("was_set", fact, what=self._measure(what, whose), before=before, after=before + fact.amount)

    def _measure(self, what: str, whose: str) -> str:
        group = "zone" if what in HIDDEN_ZONES else "recurso" if what in RECURSOS else "stat"
        return self.word("ui.of", what=self.word(f"ui.{group}.{what}"), name=whose)

    def trigger_name(self, card: int, ability: int, is_put_off: bool = False) -> str:
        """What to call a trigger: its printed header, such as IGN AL BAJAR, if it has one."""
        printed = self.state.cards[card].spec.abilities
        if is_put_off or not 0 < ability <= len(printed):
            return self.word("tell.trigger.put_off" if is_put_off else "tell.trigger.gained")
        header, colon, _ = printed[ability - 1].text.partition(":")
        is_header = colon and len(header) <= _LONGEST_HEADER
        return header.strip() if is_header else self.word("tell.trigger.numbered", number=ability)

    def name_of(self, trigger: Trigger) -> str:
        is_put_off = bool(trigger.context.script) and trigger.ability <= len(trigger.card.spec.abilities)
        return self.trigger_name(trigger.card.id, trigger.ability, is_put_off)
