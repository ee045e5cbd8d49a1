from random import Random

import pytest

from engine.model.rulebook import READINGS
from recorder import replay
from recorder.judging import impact
from recorder.log.entries import read_entries
from recorder.replaying.whatif import decided_steps, first_divergence, other_value
from tests.support.oracle import first_differing_move
from tests.support.paths import WHOLE_MATCHES

BATTLE = ("Turno: 3", 'Agresor A: "Monje"', 'Agresor B: "Guardia"')
ATTACK = 'A agrede con "Monje" a "Guardia"'


@pytest.mark.parametrize("path", WHOLE_MATCHES[::3], ids=lambda path: path.stem)
def test_the_first_differing_move_is_the_one_that_two_plain_replays_find(path):
    played = replay(path)
    played.record.lines[130:] = played.moves[130:] = []
    for name in Random(path.stem).sample(sorted(READINGS), 8):
        changes = {name: other_value(name, getattr(played.record.setup.readings, name))}
        found = first_divergence(played, changes)
        assert (found and found.number) == first_differing_move(played.record, changes), name


@pytest.mark.parametrize(
    ("lines", "readings", "diverges", "stops"),
    [
        ([ATTACK], ["escudo=siempre"], 5, None),
        ([ATTACK, "B pasa", "A termina", 'B sepulta "Guardia"'], ["escudo=siempre"], 5, 8),
        ([ATTACK, "A termina"], ["dano=se_cura"], 6, None),
        ([ATTACK, "A termina"], ["dano = se_cura", "Escudo=siempre"], 5, None),
        ([ATTACK, "A termina"], ["dano=persiste"], None, None),
        ([ATTACK, "A termina"], ["penetrar=restante"], None, None),
        (['Defensor B: "Muro"', ATTACK], ["objetivo=defensores_primero"], 6, 6),
        (['Defensor B: "Muro"', 'A agrede con "Monje" a B'], ["defienden=entidades"], 6, None),
        (["Recursos B: 1 fe", 'Intangible B: "Alto"', ATTACK, 'B responde "Alto"'], ["escudo=siempre"], None, None),
    ],
)
def test_the_command_tells_where_a_file_diverges_and_stops(acta, write_acta, lines, readings, diverges, stops):
    arguments = ["whatif", *(part for each in readings for part in ("--reading", each)), write_acta(*BATTLE, *lines)]
    [found] = acta(*arguments, "--json").json
    assert (found["diverges"], found["stops"] and found["stops"]["line"]) == (diverges, stops)
    assert (f"Line {diverges}:" if diverges else "No move changes") in acta(*arguments).stdout


def test_the_command_refuses_an_unknown_reading(acta, write_acta):
    result = acta("whatif", "--reading", "dano=se_kura", write_acta(*BATTLE))
    assert (result.exit_code, "se_cura" in result.stderr) == (2, True)


def test_a_step_is_marked_only_if_the_other_reading_changes_it(write_acta):
    lines = [
        'Mano A: "Espada", "Lobo"',
        'A une "Espada" a "Monje"',
        'A baja "Lobo" en agresor',
        ATTACK,
        "A termina",
        "B termina",
    ]
    marks = decided_steps(replay(write_acta(*BATTLE, *lines)))
    assert [(each.number, each.reading, each.start) for each in marks] == [
        (7, "unir", 6),
        (9, "dano", 9),
        (10, "dano", 10),
    ]


def test_questions_leave_the_record_alone(site, match, judge):
    before = read_entries(site.store, match.id)
    compared = judge.post("whatif", readings={"dano": "se_cura"}, start=6).json
    assert compared["moves"][0]["differences"] == [{"what": "Ana's Monje", "recorded": "Damage 3", "other": "Damage 0"}]
    lines = ['A baja "Guardia" en agresor', 'A agrede con "Gigante" a B', "A termina"]
    verdicts = judge.post("scratch", lines=lines).json["verdicts"]
    assert [([one["rule"] for one in each["broken"]], each["played"]) for each in verdicts] == [
        (["6.1"], True),
        (["4.3"], False),
    ]
    assert judge.post("scratch", lines=lines[:1], before=7).json["verdicts"][0]["broken"] == []
    assert read_entries(site.store, match.id) == before
    assert judge.send("moves", line="A termina").status_code == 200


def test_impact_comes_in_slices_that_cover_every_match_once(site, match, paper, monkeypatch):
    monkeypatch.setattr(impact, "SECONDS_IN_A_SLICE", 0)
    paper("Torneo: Otra", *BATTLE, ATTACK, "A termina")
    paper("Torneo: Copa", "Lecturas: dano = se_cura", *BATTLE, ATTACK, "A termina")
    last = paper("Torneo: Copa", *BATTLE, ATTACK, "A termina")
    answers, after = [], 0
    while after is not None:
        answers.append(
            site.program()
            .post(f"tournaments/{match.tournament}/impact", readings={"dano": "se_cura"}, after=after)
            .json
        )
        after = answers[-1]["rest"]
    assert [(each["done"], each["total"]) for each in answers] == [(1, 3), (2, 3), (3, 3)]
    assert [(one["match"]["id"], one["move"]) for each in answers for one in each["differing"]] == [
        (match.id, 6),
        (last.id, 2),
    ]
