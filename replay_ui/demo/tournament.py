"""The demo's pairings, and playing each of them out."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Final

from engine.facts import Rolled
from engine.game import Game
from engine.lines.checking import check
from engine.model.abilities import Ref
from engine.model.moves import Move
from engine.model.state import Fact, State
from engine.model.terms import PLAYERS, Player
from engine.queries.options import decider
from recorder.access.accounts import Account, create_account
from recorder.access.links import make_link
from recorder.judging.hearings import open_dispute
from recorder.judging.rulings import rule_on
from recorder.log.tournaments import tournament_named
from recorder.organising.editing import save_cards
from recorder.organising.rounds.opening import NewMatch, open_match
from recorder.organising.rounds.pairing import pair_round
from recorder.organising.rounds.rounds import work_clock
from recorder.organising.setup.registered_lists import register_list
from recorder.organising.setup.roster import NEW_PLAYER
from recorder.replaying.driver import Replay, replay_record
from recorder.replaying.importing import import_replay
from recorder.store.database import Store
from recorder.store.stamps import new_token
from replay_ui.demo.player import choose_move
from schemas.api.audiences import View
from schemas.cards.card_files import read_new_cards
from schemas.cards.reader import NEWEST_EDITION
from schemas.notation.reader import parse_acta
from schemas.notation.record import Line
from schemas.tournament.deck_lists import read_deck_list
from schemas.tournament.pairings import read_pairings

TORNEO: Final = "Cartas no oficiales (demo)"
ORGANISER: Final = "demo"
_UNRECORDED: Final = "6 Olmo vs Vera\n7 Iker vs Uxía\n8 Ciro vs BYE"
# Chosen for short Partidas, since they are played at start-up, in which most kinds of effect happen.
_SEED: Final = "demo-3"
_DECKS: Final = {
    "Inés": "faro",
    "Bruno": "cienaga",
    "Marisol": "faro",
    "Teo": "cienaga",
    "Lucía": "cienaga",
    "Gael": "faro",
}


@dataclass(frozen=True, slots=True)
class DemoMatch:
    ronda: int
    mesa: int
    a: str
    b: str
    on_paper: bool = False
    readings: str = ""
    # A second Bajada is made at the first chance from this turn on, and goes unnoticed.
    slip_from_turn: int | None = None
    # The first agresión's window is disputed, and ruled on.
    window_disputed: bool = False


PAIRINGS: Final = (
    DemoMatch(1, 1, "Inés", "Bruno"),
    DemoMatch(1, 2, "Marisol", "Teo", on_paper=True, window_disputed=True),
    DemoMatch(1, 3, "Lucía", "Gael", readings="dano = se_cura"),
    DemoMatch(2, 1, "Bruno", "Marisol", on_paper=True, slip_from_turn=4),
    DemoMatch(2, 2, "Gael", "Teo", on_paper=True),
    DemoMatch(2, 3, "Inés", "Lucía"),
)


def _swap(state: State, player: Player, chance: Random) -> Move:
    deck = state.decks[player].cards
    put_in = chance.sample([name for name in deck.apoyo if state.setup.cards[name].home == "mano"], 2)
    return Move("apoyo", player, taken_out=tuple(chance.sample(deck.tangible, 2)), put_in=tuple(put_in))


def _second_bajada(state: State) -> Move | None:
    held = state.sides[state.active].piles["mano"].known
    moves = (Move("baja", state.active, Ref(name), area="agresor") for name in held)
    return next((move for move in moves if [each.rule for each in check(state, move)] == ["6.1"]), None)


def _moves(game: Game, pairing: DemoMatch, chance: Random) -> Iterator[Move]:
    """The moves of a whole Partida. Each must be played before the next is asked for."""
    state, slip_from_turn = game.state, pairing.slip_from_turn
    while not state.partida_winner:
        player = decider(state)
        if player is None:
            yield from (_swap(state, each, chance) for each in PLAYERS if state.asalto)
            yield Move("empieza", state.chooser or "A", asalto=state.asalto + 1)
        elif slip_from_turn and state.turn >= slip_from_turn and not state.chain and (slip := _second_bajada(state)):
            slip_from_turn = None
            yield slip
        else:
            yield choose_move(state, player, chance)


def _what_came_up(facts: Iterable[Fact]) -> Iterator[Move]:
    """The lines that tell of coins and dice, which a paper record has no seed to work out."""
    for fact in facts:
        if isinstance(fact, Rolled):
            answer = ("cara", "cruz")[fact.result - 1] if fact.what == "coin" else str(fact.result)
            yield Move("obtiene", fact.player, answer=answer)


def play_out(pairing: DemoMatch) -> Replay:
    seed = f"{_SEED}-{pairing.ronda}-{pairing.mesa}"
    headers = {
        "Torneo": TORNEO,
        "Ronda": pairing.ronda,
        "Mesa": pairing.mesa,
        "A": pairing.a,
        "B": pairing.b,
        "Lenguaje": NEWEST_EDITION,
        "Cartas": "cartas.csv",
        "Mazo A": f"{_DECKS[pairing.a]}.txt",
        "Mazo B": f"{_DECKS[pairing.b]}.txt",
        "Lecturas": pairing.readings,
        "Semilla": seed,
    }
    record = parse_acta("\n".join(f"{name}: {value}" for name, value in headers.items()), Path(__file__).parent)
    game, chance = Game(record.setup), Random(seed)
    for move in _moves(game, pairing, chance):
        outcome = game.play(move, lenient=True)
        # A scribe writes down few of the passes.
        if not (pairing.on_paper and move.verb == "pasa" and chance.random() < 0.7):
            record.lines.append(Line(len(record.lines) + 1, move, bool(outcome.findings)))
        for said in _what_came_up(outcome.facts) if pairing.on_paper else ():
            record.lines.append(Line(len(record.lines) + 1, said))
    if pairing.on_paper:
        record.setup = replace(record.setup, seed=None)
    return replay_record(record)


def _raise_disputes(store: Store, match: str, judge: str, pairing: DemoMatch, played: Replay) -> None:
    moves = [line.move for line in played.record.lines]
    for finding in played.findings:
        open_dispute(store, match, judge, finding.line, "El rival dice que hubo dos Bajadas en este turno.")
    if pairing.window_disputed:
        unanswered = next(
            n for n, move in enumerate(moves, 1) if move.verb == "agrede" and moves[n].player == move.player
        )
        dispute = open_dispute(store, match, judge, unanswered, "Dice que no le preguntaron si respondía.")
        reason = "La agresión se mantiene. Hay que preguntar antes de pasar al daño."
        rule_on(store, match, judge, dispute, {"reason": reason, "rules": ["9.2"]})


def _set_up(store: Store, organiser: Account) -> None:
    tournament, folder = tournament_named(store, TORNEO), Path(__file__).parent
    cards = read_new_cards((folder / "cartas.csv").read_bytes())
    save_cards(store, tournament, organiser.id, cards, "cartas.csv")
    for name, deck in _DECKS.items():
        register_list(store, tournament, name, read_deck_list((folder / f"{deck}.txt").read_bytes(), cards).deck)


def fill(store: Store, pairings: Iterable[DemoMatch]) -> dict[View, str]:
    """Stores the tournament, and returns the tokens of two links to its last match."""
    organiser = create_account(store, ORGANISER, password=new_token(), is_owner=True)
    _set_up(store, organiser)
    match = ""
    for pairing in pairings:
        played = play_out(pairing)
        match = import_replay(store, played, author="demo")
        _raise_disputes(store, match, organiser.id, pairing, played)
    views: tuple[View, ...] = ("A", "spectator")
    return {view: make_link(store, match, view, made_by=organiser.id) for view in views}


def open_table(store: Store, organiser: Account, mesa: int, a: str, b: str, seats: bool = False) -> dict[View, str]:
    """Makes a match of round 3, Faro against Ciénaga, and returns the tokens of its table or its seats."""
    cards, *lists = ((Path(__file__).parent / name).read_bytes() for name in ("cartas.csv", "faro.txt", "cienaga.txt"))
    new = NewMatch(
        f"demo-{mesa}",
        a,
        b,
        "3",
        str(mesa),
        seats,
        cards=cards,
        lists=dict(zip(PLAYERS, lists, strict=True)),
        language=NEWEST_EDITION,
    )
    return open_match(store, organiser, tournament_named(store, TORNEO), new).tokens


def open_next_round(store: Store, organiser: Account) -> dict[View, str]:
    """Opens round 3, with its clock running, two tables that have no scribe, and a bye."""
    tournament, unrecorded = tournament_named(store, TORNEO), read_pairings(_UNRECORDED.encode())
    pair_round(store, tournament, organiser.id, "3", unrecorded, dict.fromkeys(_UNRECORDED.split(), NEW_PLAYER))
    work_clock(store, tournament, "3", "start")
    table = open_table(store, organiser, 1, "Inés", "Teo")
    return table | open_table(store, organiser, 2, "Marisol", "Lucía", seats=True)
