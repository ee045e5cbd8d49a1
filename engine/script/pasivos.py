"""10.7: turning continuous PASIVOs into facts, as they start and stop applying."""

from engine import facts
from engine.model.abilities import Effect
from engine.model.state import State
from engine.script.selectors import holds, in_origin, referred

_OF_THE_AGRESION = ("attacker", "target")


def refresh_pasivos(state: State) -> None:
    scratch = state.scratch
    if not scratch.pasivos_stale:
        return
    # Only the Tablero reports its changes, so a PASIVO that reads anything else is worked out every time.
    scratch.pasivos_stale = False
    due: dict[tuple[int, int, int, int], Effect] = {}
    for card in state.in_play:
        for ability in card.spec.continuous:
            if not in_origin(card, ability):
                continue
            if ability.phase or ability.conditions:
                scratch.pasivos_stale = True
                if ability.phase not in (None, state.phase):
                    continue
                if not all(holds(state, each, card, card.died_by_agresion) for each in ability.conditions):
                    continue
            for index, effect in enumerate(ability.effects):
                assert effect.cards is not None
                if effect.cards.which in _OF_THE_AGRESION:
                    scratch.pasivos_stale = True
                    if state.agresion and state.agresion.fallen:
                        continue
                for target in referred(state, effect.cards, card.owner, card, card.host):
                    if target.living:
                        due[card.id, ability.number, index, target.id] = effect
    if due.keys() != state.granted.keys():
        _grant(state, due)


def _grant(state: State, due: dict[tuple[int, int, int, int], Effect]) -> None:
    for key, old in list(state.granted.items()):
        if key not in due:
            state.emit(facts.ModifierEnded("10.7:book", key[3], old.stat, old.amount, "pasivo", key[0], [*key[1:3]]))
    for key, new in due.items():
        if key not in state.granted:
            state.emit(facts.Modified("10.7:book", key[3], new.stat, new.amount, "pasivo", key[0], [*key[1:3]]))
