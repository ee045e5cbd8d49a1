"""Whatever a card's text does is told, drawn and added up, in each language and for each viewer."""

from functools import cache

import pytest

from recorder import replay
from recorder.judging.rewind import rewind_plan
from recorder.log.summaries import Heading
from recorder.visibility.facts import RedactedSteps
from recorder.visibility.matches import Seen
from replay_ui.story.frames import frames_of
from replay_ui.story.narration.narrator import UNTOLD
from replay_ui.story.narration.sentences import TELLERS
from replay_ui.story.transcript import transcript
from schemas.log.entries import FACT_TYPES
from schemas.notation.expectations import read_expectations
from tests.replay_ui.story.test_frames import boards
from tests.support.lasting import LINES
from tests.support.paths import CONFORMANCE

CASES = {
    f"{folder}/{path.stem}": path
    for folder in ("by-hand", "edicion")
    for path in sorted((CONFORMANCE / folder / "cases").glob("*.acta"))
    if not read_expectations(path.read_text("utf-8")).refusal
}
HEADING = Heading("", "", "", "Ana", "Beto")


@cache
def played(case):
    return replay(CASES[case])


def story(case, knows=None, language="en"):
    """`knows` are the players whose hidden cards the viewer knows. With None, the viewer is a judge."""
    _, steps = RedactedSteps.for_viewer(knows)._redacted(played(case).steps())
    return frames_of(Seen("judge", HEADING, [], played(case).record.setup, steps, {}, []), language)


def told(case, knows=None):
    return [frame["text"] for frame in story(case, knows)["frames"]]


def test_every_kind_of_fact_has_a_teller_or_is_listed_as_untold():
    assert set(FACT_TYPES.values()) - UNTOLD == set(TELLERS)


@pytest.mark.parametrize("case", CASES)
def test_each_viewer_is_told_it_and_every_number_is_the_sum_of_its_ledger(case):
    for knows, language in ((None, "es"), (("A",), "en"), (("B",), "es"), ((), "en")):
        whole, sums = story(case, knows, language), {}
        for frame, board in boards(whole["frames"]):
            assert not any(
                each in frame["text"] for each in ("None", "{", "what its text says", "lo que dice su texto")
            )
            assert {str(card) for card in frame.get("cards", ())} <= {str(card) for card in whole["cards"]}
            for key, amount, *restart in frame.get("ledger", []):
                sums[key] = amount + (0 if restart else sums.get(key, 0))
            for player in "AB":
                assert sums[f"{player}.vida"] == board[f"{player}.vida"]
                for card in board[f"{player}.tablero"]:
                    for stat in {"agresor", "defensor", "vitalidad", "damage", "contadores"} & set(board[str(card)]):
                        assert board[str(card)][stat] in (None, max(0, sums[f"{card}.{stat}"]))
    assert "Last position" in "\n".join(transcript(played(case), "en"))
    plan = rewind_plan(played(case).record.setup, played(case).steps(), HEADING.names, 1)
    said = [*(task for move in plan.moves for task in move.tasks), *plan.learned["A"], *plan.learned["B"]]
    assert not [each for each in said if "None" in each.say("es")]


def test_a_record_that_ends_in_a_reopened_window_says_so(write_acta):
    path = write_acta("Turno: 3", 'Agresor A: "Lobo"', 'A agrede con "Lobo" a B', "Juez reabre la ventana de B")
    assert [*transcript(replay(path), "en")][-1].endswith("The Partida goes on: a response window is open.")


def test_cards_that_were_looked_at_are_named_only_to_who_looked():
    case, looked = "edicion/rastreador-de-huellas", "Ana looks in their Mazo Tangible: {} (Rastreador de Huellas)"
    assert looked.format("Peón de Estancia, Carpincho, Puma Cebado") in told(case, ("A",))
    for knows in (("B",), ()):
        assert looked.format("3 hidden cards") in told(case, knows)
        assert "Puma Cebado" not in repr(story(case, knows))


def test_what_was_looked_at_stays_on_the_board_while_its_player_chooses():
    waiting = [board for _, board in boards(story("edicion/rastreador-de-huellas")["frames"]) if "wait" in board]
    assert waiting[-1]["wait"] == "Ana has to order cards (Rastreador de Huellas)"
    assert waiting[-1]["sights"][0][1] == ["Peón de Estancia", "Carpincho", "Puma Cebado"]


@pytest.mark.parametrize(
    ("case", "sentence"),
    [
        ("by-hand/counters", "Monje loses 1 veneno counter, leaving 1 (Conjuro)"),
        ("by-hand/lose-a-recurso", "Beto loses 1 Fe"),
        ("by-hand/reveal", "Revealed in Ana's Mano: Lobo"),
        ("by-hand/taken-card-goes-home", "Muro goes to the Sepultura of Beto, its owner"),
        ("by-hand/take-control", "Ana attacks Beto directly with Lobo"),
        ("by-hand/until-next-turn", "Monje gets +2 Poder Agresor until turn 7 starts (Conjuro)"),
        ("edicion/apacheta", "2 damage to Beto is prevented (Apacheta)"),
        ("edicion/difunta-correa", "Peón de Estancia would die, and a text replaces that (Difunta Correa)"),
        ("edicion/taba-2", "Ana tosses a coin: cruz (tails) (Taba)"),
        (
            "edicion/cerrazon-del-banado-2",
            "Cerrazón del Bañado leaves a delayed effect: “al final del turno, sepulta esa carta”, on Peón de Estancia",
        ),
    ],
)
def test_a_spectator_is_told(case, sentence):
    assert sentence in told(case, ())


def test_the_board_shows_control_counters_and_what_is_in_force_only_while_they_last():
    def on_cards(case, key):
        values = [board for _, board in boards(story(case)["frames"])]
        return [each[key] for board in values for each in board.values() if isinstance(each, dict) and key in each]

    assert on_cards("by-hand/counters", "counters")[-1] == ["1 veneno counter"]
    assert on_cards("by-hand/take-control", "borrowed")
    lasting = [board.get("lasting") for _, board in boards(story("edicion/pombero")["frames"])]
    assert {text for each in lasting for _, text in each or ()} == {
        "loses its abilities until the end of the turn (Pombero)"
    }
    assert lasting[-1] is None


def test_a_doubled_stat_and_counters_have_their_ledger_lines_and_a_gained_trigger_its_name(site, paper):
    frames = site.program(paper(*LINES, "A obtiene cara"), "spectator").get("story").json["frames"]
    assert [line[1] for frame in frames for line in frame.get("ledger", ()) if line[0] == "1.agresor"] == [4, 2, 2, 8]
    texts = [frame["text"] for frame in frames]
    assert "Lobo triggers the gained ability, with no announcement recorded" in texts
    assert texts[-1] == "Ana tosses a coin: cara (heads)"


def test_a_tables_link_is_not_told_what_a_player_looked_at(site, paper):
    table = site.program(paper(*LINES[:5], LINES[-2]), "table")
    for answer in (table.get("scene").text, table.get("story").text):
        assert "Ana looks in their Mazo Tangible: 2 hidden cards" in answer and "Escriba" not in answer
