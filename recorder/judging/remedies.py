"""What a ruling does to the position. Every entry that it appends is marked `ruled`, and only judges can undo those."""

from engine.model.moves import ARREGLO_VERBS, Move
from engine.model.terms import PLAYERS
from recorder.errors import RefusedError
from recorder.live.correcting.corrections import Change, apply_correction
from recorder.live.correcting.undoing import strike_back_to
from recorder.live.lines import read_line
from recorder.live.seats import play_on
from recorder.log.appending import Draft
from schemas.log.bodies import MoveBody, Remedies, Result
from schemas.log.entries import of_kind
from schemas.words.errors import InputError, excerpt
from schemas.words.phrases import phrase


def _take_play_back(draft: Draft, remedies: Remedies) -> None:
    moves = [entry.seq for entry in of_kind(draft.line, MoveBody)]
    rewind, reopen = remedies.get("rewind"), remedies.get("reopen")
    if (rewind and rewind["before"] not in moves) or (reopen and reopen["move"] not in (0, *moves)):
        raise RefusedError(phrase("refused.no_such_step"))
    if reopen and rewind and rewind["before"] <= reopen["move"]:
        raise RefusedError(phrase("judging.window_rewound"))
    first = min(rewind["before"] if rewind else 2**62, reopen["move"] + 1 if reopen else 2**62)
    if moves and first <= moves[-1]:
        strike_back_to(draft, first, "rewound")


def _fix(draft: Draft, text: str) -> None:
    try:
        move = read_line(text, draft.live.cards, draft.actor).move
        if move.verb not in (*ARREGLO_VERBS, "aplica", "hueco"):
            raise RefusedError(phrase("judging.not_an_arreglo"))
        draft.play(move, lenient=True)
    except InputError as error:
        error.reason = phrase("judging.in_line", line=excerpt(text, 100), reason=error.reason)
        raise
    if not draft.log.entries[-1].facts:
        raise RefusedError(phrase("judging.in_line", line=excerpt(text, 100), reason=phrase("live.no_effect")))


def _result(result: Result) -> Move:
    if result["winner"] == "draw":
        return Move("empate_partida" if result["of"] == "partida" else "empate", "A")
    return Move("gana_partida" if result["of"] == "partida" else "gana", result["winner"])


def apply_remedies(draft: Draft, remedies: Remedies) -> None:
    draft.is_ruling = True
    _take_play_back(draft, remedies)
    if "correction" in remedies:
        apply_correction(draft, [Change(**each) for each in remedies["correction"]])
    if "reopen" in remedies:
        draft.play(Move("reabre", remedies["reopen"]["player"]))
    taken_back = (remedies.get("rewind"), remedies.get("reopen"))
    if any(each and each.get("reshuffle") for each in taken_back) and draft.game.state.under_way:
        for player in PLAYERS:
            draft.play(Move("baraja", player))
    for reading in remedies.get("readings", {}).items():
        draft.play(Move("lee", "A", reading=reading))
    for text in remedies.get("fix", ()):
        _fix(draft, text)
    if "result" in remedies:
        state = draft.game.state
        if remedies["result"]["of"] == "asalto" and not (state.under_way or state.partida_winner):
            draft.play(Move("empieza", state.chooser or "A", asalto=state.asalto + 1))
        draft.play(_result(remedies["result"]))
    if draft.live.has_seats and draft.log.entries:
        play_on(draft)
