"""A seat's moves and answers, one choice at a time."""

import json
import sys
from contextlib import contextmanager

import pytest

from engine.model.setup import DeckList
from recorder.judging.hearings import open_dispute
from tests.support.seats import answered, card, edicion, seats_with

FILLERS = [card(f"Figurante {number:03}") for number in range(260)]
NAMES = [each["nombre"] for each in FILLERS]
SIX = card("Hecatombe", "Sepulta 6 cartas de tu Mano; roba 1 carta.", "milagro")
TURN = ("Turno: 5", "Recursos A: 3 fe, 3 karma, 3 conocimiento")


def held(names):
    return ", ".join(f'"{name}"' for name in names)


@pytest.fixture
def sat(site, tmp_path):
    """Both pass by themselves."""

    def sit(*lines, **more):
        seats = seats_with(site, tmp_path, *TURN, *lines, **more)
        for seat in (seats.A, seats.B):
            seat.send("auto-pass", choice="always")
        return seats

    return sit


def opening(seat, start):
    [option] = [each for each in seat.get("choices").json["options"] if each["line"].startswith(start)]
    return option


def labels(seat, option):
    return [each["label"] for each in seat.get("choices", path=option["path"]).json["options"]]


def after(seat, start, *answers):
    option = opening(seat, start)
    for answer in answers:
        options = seat.get("choices", path=option["path"]).json["options"]
        option = next(each for each in options if each["label"].startswith(answer))
    return option


def play(seat, start, *answers):
    option = after(seat, start, *answers)
    assert "path" not in option
    seat.play(option["line"])
    return option["line"]


@contextmanager
def at_most(calls):
    """Counts calls of Python functions, and stops at once what takes more."""

    def count(_frame, event, _argument):
        nonlocal calls
        calls -= event == "call"
        if calls < 0:
            pytest.fail("too much work")

    sys.setprofile(count)
    try:
        yield
    finally:
        sys.setprofile(None)


def test_six_cards_of_twenty_are_chosen_one_at_a_time(sat):
    seats = sat(f"Mano A: {held(NAMES[:20])}", 'Intangible A: "Hecatombe"', more=[SIX, *FILLERS])
    assert len(edicion().specs) + len(FILLERS) >= 400
    with at_most(600_000):
        option = next(each for each in seats.A.get("scene").json["options"] if each["verb"] == "activa")
    with at_most(2_000_000):
        taken = answered(seats.A, option, lambda options: options[-1])
    assert [each["label"] for each in taken[1:]] == NAMES[19:13:-1]
    with at_most(2_000_000):
        state = seats.A.get("state").json
    assert (len(state["legal"]), state["legal_is_whole"]) == (500, False)
    assert {"A termina", "A concede", 'A baja "Figurante 019" en agresor'} <= set(state["legal"])
    with at_most(100_000):
        seats.A.play(taken[-1]["line"])
    assert sorted(seats.A.state["players"]["A"]["sepultura"]) == [*NAMES[14:20], "Hecatombe"]


def test_a_short_list_of_legal_moves_is_whole(sat):
    seats = sat(f"Mano A: {held(NAMES[:7])}", 'Intangible A: "Hecatombe"', more=[SIX, *FILLERS])
    state = seats.A.get("state").json
    assert (sum("Hecatombe" in line for line in state["legal"]), state["legal_is_whole"]) == (7, True)


def test_choosing_nearly_all_of_many_cards_tries_no_hopeless_combination(sat):
    more = [card("Diluvio", "Sepulta 24 cartas de tu Mano; roba 1 carta.", "milagro"), *FILLERS]
    seats = sat(f"Mano A: {held(NAMES[:25])}", 'Intangible A: "Diluvio"', more=more)
    with at_most(5_000_000):
        assert sum("Diluvio" in line for line in seats.A.get("state").json["legal"]) == 25


@pytest.mark.parametrize("then", ["niega la jugada", 'coloca 1 Entidad "Figurante 000" de tu Mano'])
def test_a_judges_view_of_a_paper_match_does_not_list_what_unknown_cards_could_be(site, tmp_path, then):
    text = f"Intangible/ RESPUESTA: Cuando tu oponente baja 1 Entidad: Sepulta 6 cartas de tu Mano; {then}."
    rows = [card("Hecatombe", text, "milagro"), *(card(f"Figurante {number:03}") for number in range(400))]
    (tmp_path / "cartas.json").write_text(json.dumps(rows), "utf-8")
    lines = [
        "Lenguaje: 2",
        "Cartas: cartas.json",
        "Turno: 5",
        "Mano A: 1 oculta",
        "Mano B: 9 ocultas",
        "Intangible B: 3 ocultas",
        'A baja "Figurante 007" en agresor',
    ]
    (tmp_path / "papel.acta").write_text("\n".join([*lines, "B pasa", "A termina"]), "utf-8")
    judge = site.program(site.add_match(tmp_path / "papel.acta"))
    with at_most(300_000):
        frames = judge.get("story").json["frames"]
    assert next(frame["window"] for frame in frames if frame.get("window"))["possible"] == ["Hecatombe"]


def test_a_card_that_a_later_choice_needs_is_not_offered_for_an_earlier_one(sat):
    more = [card("Trueque", "Sepulta 6 cartas de tu Mano; coloca 1 Estructura de tu Mano.", "milagro"), *FILLERS]
    seats = sat(f'Mano A: "Apacheta", {held(NAMES[:19])}', 'Intangible A: "Trueque"', more=more)
    with at_most(2_000_000):
        assert labels(seats.A, opening(seats.A, "A activa")) == NAMES[:19]
    assert play(seats.A, "A activa", *NAMES[:6], "Defensor").endswith('"Apacheta" en defensor')


def test_a_bajada_an_agresion_and_a_single_target_need_no_further_request(sat):
    board = ('Agresor A: "Tero"', 'Agresor B: "Tero", "Chasqui"')
    seats = sat(*board, 'Mano A: "Payador"', 'Intangible A: "Viento Zonda"')
    options = seats.A.get("scene").json["options"]
    assert {"baja", "agrede"} <= {each["verb"] for each in options if "path" not in each}
    [milagro] = [each for each in options if "path" in each]
    assert [each["label"] for each in milagro["next"]["options"]] == ["Tero", "Chasqui"]


def test_an_option_with_nothing_to_choose_is_not_offered(sat):
    seats = sat('Agresor A: "Curandera del Monte"')
    offered = labels(seats.A, opening(seats.A, "A activa"))
    assert offered == ["Option 2: Desinfecta 1 carta", "Option 3: Gana 3 de VIDA"]


def test_any_card_of_the_file_can_be_named(sat):
    seats = sat('Intangible A: "Adivinanza del Coquena"', 'Mano B: "Figurante 200"', more=FILLERS)
    assert "next" not in opening(seats.A, "A activa")
    assert len(labels(seats.A, opening(seats.A, "A activa"))) == len(edicion().specs) + len(FILLERS)
    play(seats.A, "A activa", "Figurante 200")
    assert seats.A.state["players"]["B"]["vida"] == 24


def test_a_file_of_only_the_two_lists_does_not_offer_the_opponents_names(sat):
    plain = [name for name, spec in edicion().specs.items() if spec.kind == "entidad" and not spec.most_copies]
    own = DeckList(tuple(plain[:10] * 3), ("Adivinanza del Coquena",), tuple(plain[10:20]))
    other = DeckList(tuple(plain[20:30] * 3), (), tuple(plain[30:40]))
    position = ('Intangible A: "Adivinanza del Coquena"', f'Agresor B: "{plain[20]}"')
    seats = sat(*position, lists=(own, other), only_listed=True)
    assert sorted(labels(seats.A, opening(seats.A, "A activa"))) == sorted([*plain[:21], "Adivinanza del Coquena"])
    assert sum("nombrando" in line for line in seats.A.get("state").json["legal"]) == 22


def test_a_question_is_put_to_its_seat_alone(sat):
    seats = sat('Intangible A: "Trato con Mandinga"', 'Agresor B: "Tero", "Chasqui"')
    play(seats.A, "A activa")
    assert seats.A.get("scene").json["question"] == {"player": "B"}
    question = seats.B.get("scene").json["question"]
    assert (question["name"], question["text"][:17]) == ("Trato con Mandinga", "Tu oponente elige")
    assert seats.A.refusal("A termina")["rule"] == "12.4"
    assert play(seats.B, "B elige", "Option 1: Sepulta") == "B elige opción 1"
    assert play(seats.B, "B elige", "Chasqui") == 'B elige "Chasqui"'
    assert seats.B.state["players"]["B"]["sepultura"] == ["Chasqui"]


def test_looked_at_cards_are_shown_to_the_looker_alone(site, sat):
    top = ["Chasqui", "Ekeko", "Bagual"]
    text = "Mira las 3 cartas superiores de tu Mazo Tangible. "
    text += "Devuelve las demás al Mazo Tangible arriba en cualquier orden."
    seats = sat('Intangible A: "Augurio"', f'Tangible A: {held(top)}, "Tero"', more=[card("Augurio", text, "milagro")])
    play(seats.A, "A activa")
    assert ", ".join(top) in seats.A.get("scene").text
    assert play(seats.A, "A elige", "Ekeko", "Bagual") == 'A elige "Ekeko", "Bagual", "Chasqui"'
    spectator = site.program(seats.match, "spectator")
    told = [seats.B.get(path) for path in ("scene", "state", "story", "moves", "choices")] + [spectator.get("story")]
    assert [name for name in top for answer in told if name in answer.text] == []


def test_a_path_is_refused_when_it_is_stale_or_leads_nowhere(site, sat):
    seats = sat('Agresor A: "Curandera del Monte"')
    position, path = seats.A.get("choices").json["position"], opening(seats.A, "A activa")["path"]
    kinds = [seats.A.get("choices", path=each).json["error"]["kind"] for each in ("99", f"{path}.9", "0.0.0", "x", "")]
    assert kinds == ["refused", "refused", "refused", "invalid", "invalid"]
    assert [each.get("choices").status_code for each in (seats.judge, site.program(seats.match, "spectator"))] == [
        403
    ] * 2
    seats.play("A termina")
    assert seats.A.get("choices", path=path, after=position).json["error"]["kind"] == "stale"


def test_a_line_does_not_say_whose_card_it_is_because_of_a_hidden_namesake(sat):
    seats = sat('Intangible A: "Viento Zonda"', 'Mano A: "Tero", "Lazo Trenzado"', 'Agresor B: "Tero", "Chasqui"')
    assert not any(" de B" in line for line in seats.A.get("state").json["legal"])


def test_plays_that_a_card_may_allow_are_offered_under_its_name(sat):
    seats = sat('Defensor A: "Socavón del Tío", "Tero"')
    assert seats.A.get("scene").json["permitting"] == ["Socavón del Tío"]
    lines = [each["line"] for each in seats.A.get("choices", por="Socavón del Tío").json["options"]]
    assert 'A agrede con "Tero" a B por "Socavón del Tío"' in lines
    assert not any(line.startswith('A cambia "Tero"') for line in lines)
    assert seats.A.get("choices", por="Tero").json["error"]["kind"] == "refused"


@pytest.mark.parametrize(("holds", "buried"), [("Apacheta", ["Tero"]), ("Machi", [])])
def test_a_text_that_counts_the_opponents_hidden_cards_asks_for_as_many_as_there_are(sat, holds, buried):
    text = "IGN AL BAJAR: Sepulta X Entidades enemigas, siendo X el número de Estructuras de la Mano de tu oponente."
    seats = sat('Mano A: "Espía"', f'Mano B: "{holds}"', 'Agresor B: "Tero"', more=[card("Espía", text)])
    seats.play('A baja "Espía" en agresor')
    assert opening(seats.A, "A resuelve")["line"] in seats.A.get("state").json["legal"]
    play(seats.A, "A resuelve")
    assert seats.A.state["players"]["B"]["sepultura"] == buried


@pytest.mark.parametrize("header", ["Entidad/ BÁSICO", "IGN AL AGREDIR"])
def test_what_a_gained_ability_searches_for_stays_hidden(sat, header):
    gift = card("Don", f"1 Entidad tuya gana la habilidad ({header}: Busca 1 carta en tu Mazo Tangible).", "milagro")
    seats = sat('Intangible A: "Don"', 'Agresor A: "Tero"', 'Tangible A: "Machi", "Ekeko"', more=[gift])
    play(seats.A, "A activa")
    if "IGN" in header:
        seats.play('A agrede con "Tero" a B')
    play(seats.A, "A resuelve" if "IGN" in header else "A activa", "Ekeko")
    assert seats.A.state["players"]["A"]["mano"] == ["Ekeko"]
    assert [path for path in ("scene", "state", "story", "moves") if "Ekeko" in seats.B.get(path).text] == []


def test_effects_by_hand_may_ask_the_opponent_without_telling_them_what_was_hidden(sat):
    seats = sat('Defensor A: "Socavón del Tío"', 'Mano A: "Ekeko"', 'Mano B: "Machi", "Bagual"')
    effects = 'Devuelve "Ekeko" de la Mano al Mazo Tangible abajo. Tu oponente descarta 1 carta'
    proposal = seats.A.play(f'A aplica por "Socavón del Tío": {effects}')
    told = seats.B.get("scene").text
    assert seats.B.send(f"proposals/{proposal}", accept=True).status_code == 200
    assert seats.B.get("scene").json["question"]["name"] == "Socavón del Tío"
    assert "Ekeko" not in told + seats.B.get("scene").text + seats.B.get("moves").text
    play(seats.B, "B elige", "Machi")
    assert "Bagual" not in seats.A.get("scene").text
    seats.B.send(f"proposals/{seats.A.play('A aplica: Mira la Mano de tu oponente')}", accept=True)
    assert seats.A.state["players"]["B"]["mano"] == ["Bagual"]


@pytest.mark.parametrize("gone", [["Tero"], ["Tero", "Chasqui"]])
def test_play_goes_on_when_a_judge_takes_away_what_a_question_asked_about(site, sat, gone):
    seats = sat('Intangible A: "Trato con Mandinga"', 'Agresor B: "Tero", "Chasqui"')
    play(seats.A, "A activa")
    seats.play("B elige opción 1")
    dispute = open_dispute(site.store, seats.match.id, "test", seats.A.get("state").json["position"], "")
    fix = [f'Juez mueve "{each}" de B a la Mano' for each in gone]
    site.rule(seats.match, dispute, "Sobran.", remedies={"fix": fix})
    assert seats.B.get("scene").json["question"] is None
    seats.play("A termina")
