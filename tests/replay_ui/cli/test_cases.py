"""`acta test`."""

import pytest

POSITION = (
    "Turno: 3",
    'Agresor A: "Monje", "Ariete"',
    'Defensor B: "Muro"',
    'Intangible B: "Alto"',
    "Recursos B: 1 fe",
)
RAM = 'A agrede con "Ariete" a "Muro"'
DIRECT = 'A agrede con "Monje" a B'


@pytest.fixture
def case(write_acta):
    return lambda *lines, **name: write_acta(*POSITION, *lines, **name)


@pytest.mark.parametrize(
    "lines",
    [
        ["#= B vida 30", RAM, "#= B vida 28", "#= B tablero []", DIRECT, "#= B vida 24"],
        [RAM, "#= B vida 28  # unless it is answered", 'B responde "Alto"', "#= B vida 30"],
        ["#= a “MONJE” Damage 0", "#= PHASE “Nucleo_1”"],
        ["! " + DIRECT, "#= turn 3", "A termina", '#= findings ["7.5"]'],
        ["! " + DIRECT, '#= findings ["7.5"]', "A termina", "#= turn 4"],
        ["A avanza", '#= phase "agresion"', DIRECT, "#= illegal 7.1|7.5"],
        [DIRECT, "A termina", "#= illegal at -2"],
        ['A baja "Nadie" en agresor', "#= unreadable"],
        ["#= strict", RAM, '#= phase "agresion"', "#= B vida 28", "#= B tablero []", '#= B sepultura ["Muro"]'],
    ],
)
def test_a_case_passes(acta, case, lines):
    result = acta("test", case(*lines))
    assert (result.stdout, result.exit_code) == ("1 passed, 0 failed\n", 0)


@pytest.mark.parametrize(
    ("lines", "line", "says"),
    [
        ([RAM, "#= B vida 27", DIRECT, "#= B vida 23"], 7, "B's VIDA: expected 27 (line 8), but it is 28."),
        ([RAM, "#= B vida 27"], 7, "B loses 2 VIDA, leaving 28 (Ariete)  [7.10]"),
        ([RAM, '#= B "Muro" damage 6'], 7, "no such card is on the Tablero"),
        (
            ["#= strict", RAM, '#= phase "agresion"', "#= B tablero []"],
            8,
            "B's VIDA: expected to stay 30, but it is 28.",
        ),
        (['#= A "Monje" cadaver 0'], 7, "expected 0 (line 7), but it is false"),
        (["! " + DIRECT, "#= turn 3"], 7, 'Findings: expected to stay [], but it is ["7.5"].\n  Line 7: '),
        ([DIRECT, "#= turn 3"], 7, "Illegal move (rule 7.5"),
        ([RAM, "#= illegal 7.5"], 7, "The engine does not refuse it."),
        ([DIRECT, "#= illegal 7.1"], 7, "Expected “illegal 7.1” on line 7."),
        ([DIRECT, "A termina", "#= illegal"], 7, "Expected “illegal” on line 8."),
        ([DIRECT, "#= illegal", "#= turn 3"], 9, "no state to expect"),
        ([RAM, "#= B vidas 28"], 8, "Did you mean “vida”?"),
        ([RAM, "#= phase agresion"], 8, "is not a JSON value"),
        ([RAM, "#= B vida 28 29"], 8, "is not a JSON value"),
        ([RAM, "#="], 8, "is not an expectation"),
        ([RAM, "#= illegal at -99"], 8, "not that many lines"),
    ],
)
def test_a_failure_points_at_its_first_line_in_the_words_of_the_game(acta, case, lines, line, says):
    path = case(*lines)
    result = acta("test", path)
    assert (result.stdout.split(": ")[0], result.exit_code) == (f"{path}:{line}", 1)
    assert says in result.stdout
    assert result.stdout.endswith("0 passed, 1 failed\n")


def test_nothing_to_check_is_a_failure(acta, case, tmp_path):
    assert acta("test", tmp_path).exit_code == acta("test", tmp_path / "no.acta").exit_code == 1
    assert "It expects nothing" in acta("test", case(RAM)).stdout


@pytest.mark.parametrize(
    ("lines", "becomes"),
    [
        (
            [RAM, "#= B vida 27  # PENETRAR", DIRECT, "#= turn 3"],
            [RAM, "#= B vida 28  # PENETRAR", DIRECT, "#= turn 3"],
        ),
        ([RAM, '#= B "Muro" damage 6'], [RAM, "#= B tablero []"]),
        (["! " + DIRECT, "#= turn 3"], ["! " + DIRECT, "#= turn 3", '#= findings ["7.5"]']),
        ([DIRECT, "A termina", "#= illegal 7.1 at -2"], [DIRECT, "A termina", "#= illegal 7.5 at -2"]),
        (["#= strict", "A avanza", "#= turn 3"], ["#= strict", "A avanza", "#= turn 3", '#= phase "agresion"']),
    ],
)
def test_update_rewrites_only_what_fails_and_shows_it(acta, case, lines, becomes):
    path = case(*lines)
    result = acta("test", "--update", path)
    assert (path.read_text("utf-8").splitlines()[6:], result.exit_code) == (becomes, 0)
    assert {f"+{each}" for each in becomes if each not in lines} <= set(result.stdout.splitlines())


@pytest.mark.parametrize("lines", [[RAM, DIRECT], [RAM, "#= illegal"]])
def test_update_gives_a_case_its_expectations_and_keeps_its_line_ends(acta, case, lines):
    path = case(*lines)
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert acta("test", "--update", path).exit_code == acta("test", path).exit_code == 0
    assert b"\r\n#= B vida 28\r\n" in path.read_bytes()


@pytest.mark.parametrize("lines", [[DIRECT, "#= B vida 26"], ["Fallo: Son 3.", RAM, "#= B vida 27"]])
def test_update_leaves_a_refused_line_and_a_ruling_to_a_person(acta, case, lines):
    path = case(*lines)
    before, result = path.read_bytes(), acta("test", "--update", path)
    assert (path.read_bytes(), result.exit_code, "It was not rewritten" in result.stdout) == (before, 1, True)


def test_coverage_lists_what_no_passing_case_reaches(acta, case, tmp_path):
    case(RAM, "#= B vida 28")
    case(RAM, 'B responde "Alto"', "#= B vida 1", name="failing.acta")
    case("Lecturas: defienden = entidades", DIRECT, "#= B vida 26", name="reading.acta")
    told = acta("test", "--coverage", tmp_path).stdout.partition("Rules reached")[2]
    missed = {each.strip() for each in told.replace(", ", "\n").splitlines()}
    assert {"7.11", "defienden = todas", "penetrar = vitalidad", "Alto", "Rata"} <= missed
    assert {"7.10", "defienden = entidades", "Ariete"}.isdisjoint(missed)
