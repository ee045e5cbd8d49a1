"""`Play`, one thing that a move could mean, and the scope in which its text is announced."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.model.abilities import Ability
from engine.model.card_state import Card
from engine.model.moves import Move, UnclearMoveError
from engine.model.rulebook import Violation
from engine.model.state import NO_CONTEXT, State, Trigger
from engine.script.phrases.events import Answers
from engine.script.scope import Scope


@dataclass(slots=True)
class Play:
    """One thing that a move could mean, with its names matched to cards.

    `unclear` is the error to raise if this is what it means, and it leaves something out.
    """

    move: Move
    card: Card
    target: Card | None = None
    ability: Ability | None = None
    trigger: Trigger | None = None
    picks: Sequence[Sequence[Card]] = ()
    unclear: UnclearMoveError | None = None
    # What was already seen to be wrong while its names were matched.
    faults: tuple[Violation, ...] = ()
    # What it names, such as "especie:humano".
    named_trait: str = ""
    # The ability, encoded, if the card has gained it.
    script: str = ""
    # For `aplica`, the card whose effects they are.
    source: Card | None = None
    # Once it is being announced, how its text read just before.
    scope: Scope | None = None

    def named(self) -> list[Card]:
        """Every card that the play names: its own, its target and its choices."""
        cards = [self.card, self.target] if self.target else [self.card]
        for group in self.picks:
            cards += group
        return cards


def scope_of(state: State, play: Play) -> Scope:
    """The scope in which the play's text is read as it is announced."""
    trigger, ability = play.trigger, play.ability
    card = play.source or play.card
    host = trigger.host if trigger else play.target or card.host
    scope = Scope(state, play.move.player, card, host, trigger.context if trigger else NO_CONTEXT)
    scope.died_by_agresion = (trigger or card).died_by_agresion
    if play.scope:
        scope.bound, scope.values = play.scope.bound.copy(), play.scope.values.copy()
    if play.named_trait:
        scope.values["named"] = play.named_trait
    if ability:
        scope.edition = ability.edition
        for condition in ability.conditions if ability.edition > 1 and not play.scope else ():
            if isinstance(condition, Answers) and (answered := condition.answered(scope)):
                when, event = answered
                roles = event.cards(when.is_about_the_other)
                scope.bound |= {role: [state.cards[each] for each in ids] for role, ids in roles.items()}
                scope.values |= event.values()
    return scope
