"""Two paper matches that differ only in a hidden card give a table the same answer to whatever it tries."""

import pytest

from tests.support.corrections import insert, preview, replace

TRIES = [
    ["B tiene mano 1", 'B baja "Lobo" en agresor'],
    ["B tiene mano 1", 'B activa "Lobo"'],
    ["B tiene mano 1", 'B une "Lobo" a "Monje"'],
    ["B tiene mano 1", 'B aplica: Descarta "Lobo"'],
    ['B activa "Rayo" sobre "Lobo"'],
    ['B aplica: Inflige 1 de daño a "Lobo"'],
    ["B tiene mano 2", "A aplica: Tu oponente descarta 1 carta", 'B elige "Lobo", "Monje", "Muro"'],
    ["B tiene mano 2", "B aplica: Descarta 1 carta al azar", 'B muestra "Lobo", "Monje", "Muro"'],
]
# These show the card for real once they are recorded.
ONLY_PREVIEWED = [
    ['A aplica: Coloca "Lobo" en agresor'],
    ["B tiene mano 1", "B aplica: Descarta 1 carta al azar"],
    ["B tiene mano 1", "B aplica: Revela tu Mano"],
    ["B tiene mano 1", "B aplica: Descarta tu Mano"],
]


@pytest.fixture
def matches(paper):
    """B has searched for Lobo in one, and for Rata in the other."""
    return [
        paper("Asalto 1: empieza B", f'! B activa "Llamado" sobre "{name}"', "B termina") for name in ("Lobo", "Rata")
    ]


def previews(program, lines):
    changes = [insert(3, line) for line in lines]
    return preview(program, *changes), preview(program, *changes, before=3)


@pytest.mark.parametrize("lines", TRIES + ONLY_PREVIEWED, ids=" / ".join)
def test_a_preview_is_the_same(site, matches, lines):
    one, other = (previews(site.program(match, "table"), lines) for match in matches)
    assert one == other
    assert "could not be read" not in str(one)


def test_the_comparison_notices_what_a_judge_may_know(site, matches):
    one, other = (previews(site.program(match), TRIES[0])[0]["problems"] for match in matches)
    assert ([each["kind"] for each in one], [each["kind"] for each in other]) == (
        ["illegal"],
        ["illegal", "impossible"],
    )


@pytest.mark.parametrize("lines", TRIES, ids=" / ".join)
@pytest.mark.parametrize("way", ["moves", "correction", "broken correction"])
def test_recording_it_is_answered_and_shown_the_same(site, matches, lines, way):
    def tried(table):
        changes = [insert(3, line) for line in lines] + [replace(3, 'B sepulta "Muro"')] * (way == "broken correction")
        sent = (
            [("moves", {"line": line}) for line in lines] if way == "moves" else [("corrections", {"changes": changes})]
        )
        return [table.send(path, **body).json for path, body in sent], *map(table.seen, ("moves", "state", "scene"))

    one, other = (tried(site.program(match, "table")) for match in matches)
    assert one == other


def test_a_judge_sees_that_a_move_did_not_fit_the_known_mano_and_the_record_holds(site, matches, acta, tmp_path):
    site.program(matches[1], "table").play("A termina", *TRIES[0], "A tiene vida 30")
    judge = site.program(matches[1])
    assert judge.lines[-2] == 'B baja "Lobo" en agresor pese a mano de B'
    assert judge.get("state").json["findings"][-1]["rule"] == "11.1"
    assert {each["result"] for each in acta("verify", "--json").json} == {"intact"}
    (tmp_path / "again.acta").write_text(site.exported(matches[1]), "utf-8")
    assert site.program(site.add_match(tmp_path / "again.acta")).state == judge.state
