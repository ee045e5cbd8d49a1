"""The legal moves of a position."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import combinations, product

from engine.lines.choices import may_choose
from engine.lines.naming import Play, exact_ref, oldest_of_each
from engine.lines.verbs import judge
from engine.model.abilities import Ability, Choice, Ref
from engine.model.copying import copy_of
from engine.model.moves import Move, UnclearMoveError, Verb
from engine.model.state import UNKNOWN, Card, State
from engine.model.terms import AREAS, OPPONENT, Player, Zone
from engine.rules.abilities import cost_violations, recursos_due
from engine.rules.activation import holders, may_respond
from engine.rules.payment import payments
from engine.rules.triggers import ability_of, due_triggers, trigger_move
from engine.rules.turn import next_phase, proceed
from engine.script.selectors import known_cards, unknown_count


def decider(state: State) -> Player | None:
    """Whose decision an Asalto under way is waiting for."""
    if not state.under_way:
        return None
    if state.window:
        return state.window
    if state.paused:
        return state.chain[-1].player
    return due_triggers(state)[0].card.owner if state.triggers else state.active


def options(state: State, player: Player, next_phase_too: bool = True) -> list[Move]:
    """The moves that a player can make now, with every choice and payment spelled out.

    Cards that are alike give one move. An unknown card may be any that the player could hold. Apoyo swaps and
    `aplica` are open-ended, and are not listed. `next_phase_too` adds the plays that advance the phase by themselves.
    """
    if not state.under_way:
        if state.partida_winner:
            return []
        return [Move("empieza", player, asalto=state.asalto + 1), Move("concede_partida", player)]
    moves = _decisions(state, player, next_phase_too) if decider(state) == player else []
    return [*moves, Move("concede", player), Move("concede_partida", player)]


def responses(state: State) -> dict[str, bool]:
    """The cards that could answer in the open window. False marks one that only an unknown card could be."""
    player = state.window
    assert player is not None
    found: dict[str, bool] = {}
    for card, ability in _usable(state, player, "responde"):
        if not found.get(card.spec.name):
            moves = _with_choices(state, _activation(state, "responde", card, ability), ability)
            if any(next(_completions(state, move), None) for move in moves):
                found[card.spec.name] = card.id != UNKNOWN
    return found


def _decisions(state: State, player: Player, next_phase_too: bool) -> list[Move]:
    if state.window:
        return [Move("pasa", player), *_legal(state, _activations(state, player, "responde"))]
    if state.paused:
        return [Move("sigue", player)]
    if state.triggers:
        return _legal(state, _trigger_moves(state))
    moves = _plays(state, player)
    if next_phase_too and state.phase != "nucleo_2":
        later = copy_of(state)
        next_phase(later)
        proceed(later)
        if later.under_way and not later.triggers:
            moves += _plays(later, player)
    return [*moves, Move("avanza", player), Move("termina", player)]


def _plays(state: State, player: Player) -> list[Move]:
    if state.phase == "agresion":
        return _legal(state, _attacks(state, player))
    return _legal(state, _nucleo_plays(state, player))


def _legal(state: State, candidates: Iterator[Move]) -> list[Move]:
    return _without_repeats(move for candidate in candidates for move in _completions(state, candidate))


def _without_repeats(moves: Iterable[Move]) -> list[Move]:
    def key(move: Move) -> tuple[object, ...]:
        payment = move.payment and tuple(sorted(move.payment.items()))
        return move.verb, move.card, move.target, move.area, move.ability, move.chosen, payment

    return list({key(move): move for move in moves}.values())


def _completions(state: State, move: Move) -> Iterator[Move]:
    """The move in each of its legal meanings and payments."""
    try:
        verdict = judge(state, move)
    except UnclearMoveError as unclear:
        for meaning in unclear.meanings:
            if meaning != move:
                yield from _completions(state, meaning)
        return
    play = verdict.play
    if verdict.violations or play is None or play.gap:
        return
    ways = list(payments(state, move.player, recursos_due(play), incoloro_first=False))
    if move.verb == "omite" or len(ways) == 1:
        yield move
    else:
        yield from (replace(move, payment=way) for way in ways)


def _possible(state: State, player: Player, zone: Zone, copies: int = 1) -> list[Card]:
    """A zone's known cards, and whatever its unknown ones could be."""
    cards = known_cards(state, player, zone)
    if unknown := min(copies, unknown_count(state, player, zone, copies)):
        specs = [spec for spec in state.setup.cards.values() if (spec.home == "intangible") == (zone == "intangible")]
        cards += [Card(UNKNOWN, spec, player, zone) for spec in specs for _ in range(unknown)]
    return cards


def _standing(state: State, owner: Player, usual_owner: Player | None) -> list[Ref]:
    return [exact_ref(state, card, usual_owner) for card in oldest_of_each(state, state.sides[owner].shown["standing"])]


def _attacks(state: State, player: Player) -> Iterator[Move]:
    opponent = OPPONENT[player]
    targets = _standing(state, opponent, opponent)
    for attacker in _standing(state, player, player):
        yield Move("agrede", player, attacker, target_player=opponent)
        yield from (Move("agrede", player, attacker, target) for target in targets)


def _nucleo_plays(state: State, player: Player) -> Iterator[Move]:
    own = _standing(state, player, player)
    hosts = _standing(state, player, None) + _standing(state, OPPONENT[player], None)
    held = _possible(state, player, "mano") + _possible(state, player, "intangible")
    for spec in dict.fromkeys(card.spec for card in held):
        ref = Ref(spec.name)
        if spec.home == "mano":
            yield from (Move("baja", player, ref, area=area) for area in AREAS)
        if spec.kind in ("herramienta", "maldicion"):
            for host in hosts:
                yield from _with_choices(state, Move("une", player, ref, host), spec.played)
        if spec.kind == "intangible":
            for recipiente, area in product((None, *own), AREAS):
                yield Move("coloca", player, ref, recipiente, area=area)
    for ref in own:
        yield Move("cambia", player, ref)
        yield Move("sepulta", player, ref)
    yield from _activations(state, player, "activa")


def _usable(state: State, player: Player, verb: Verb) -> Iterator[tuple[Card, Ability]]:
    """The abilities that are worth judging in full: of the right kind, affordable, and with their card in place."""
    for spec in state.setup.cards.values():
        for ability in spec.activated:
            if not (may_respond(state, ability) if verb == "responde" else ability.header != "respuesta"):
                continue
            for card in oldest_of_each(state, holders(state, Ref(spec.name), player, ability)):
                if not any(cost_violations(state, Play(Move(verb, player), card, None, ability))):
                    yield card, ability


def _activation(state: State, verb: Verb, card: Card, ability: Ability) -> Move:
    number = ability.number if ability.number and len(card.spec.activated) > 1 else None
    return Move(verb, card.owner, exact_ref(state, card, card.owner), ability=number)


def _activations(state: State, player: Player, verb: Verb) -> Iterator[Move]:
    for card, ability in _usable(state, player, verb):
        yield from _with_choices(state, _activation(state, verb, card, ability), ability)


def _trigger_moves(state: State) -> Iterator[Move]:
    for trigger in due_triggers(state):
        yield from _with_choices(state, trigger_move("resuelve", trigger.card, trigger.ability), ability_of(trigger))
        yield trigger_move("omite", trigger.card, trigger.ability)


def _groups(state: State, player: Player, choice: Choice) -> list[tuple[str, ...]]:
    """The sets of names that could fill a choice."""
    selector = choice.selector
    pool = state.in_play if selector.zone == "standing" else _possible(state, player, selector.zone, selector.count)
    names = sorted(card.spec.name for card in pool if may_choose(card, choice, player))
    capped = [name for index, name in enumerate(names) if names[:index].count(name) < selector.count]
    return list(dict.fromkeys(combinations(capped, selector.count)))


def _with_choices(state: State, move: Move, ability: Ability | None) -> Iterator[Move]:
    """The move with each set of names. Which card a name means is left for `_completions` to spell out."""
    if ability is None or not ability.needs_choice:
        yield move
        return
    areas = AREAS if ability.places else (None,)
    for groups in product(*(_groups(state, move.player, choice) for choice in ability.choices)):
        chosen = tuple(Ref(name) for group in groups for name in group)
        yield from (replace(move, chosen=chosen, area=area) for area in areas)
