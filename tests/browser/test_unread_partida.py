"""The main job: a whole paper Partida, by taps on a phone, with cards that acta hardly plays."""

import csv
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from engine import judge_view
from recorder import replay
from recorder.log.summaries import find_match
from recorder.log.tournaments import tournament_named
from recorder.store.database import Store
from schemas import read_acta, write_move
from schemas.cards.card_files import read_cards
from tests.support.paths import CONFORMANCE
from tests.support.site import Site

SCRIPT = Path(__file__).with_name("unread_partida.txt")
CARDS = CONFORMANCE / "edicion" / "cartas.csv"
# All that the engine plays. The rest is left to people by its guion, since the reader of prose understands ever more.
PLAYED = {
    "Mulita Acorazada": "Entidad/ PASIVO: Esta carta no puede agredir. | a mano",
    "Mandinga de Pulpería": "IGN AL BAJAR: Tu oponente descarta 1 carta.",
    "Carancho": "Entidad/ BÁSICO: Sepulta 1 Cadáver enemigo; a mano",
    "Remolino del Huayra": "Intangible/ RESPUESTA: [Fase de agresión] Cuando 1 Entidad enemiga agrede: a mano",
}


@pytest.fixture
def partida(tmp_path):
    """The record that the taps must make, beside the cards as their publisher wrote them."""
    specs = read_cards(CARDS.read_bytes()).specs
    with (
        CARDS.open(encoding="utf-8", newline="") as given,
        (tmp_path / "cartas.csv").open("w", encoding="utf-8", newline="") as printed,
    ):
        rows = csv.DictReader(given)
        writer = csv.DictWriter(printed, rows.fieldnames)
        writer.writeheader()
        for row in rows:
            by_hand = " | ".join("a mano" for _ in specs[row["nombre"]].abilities)
            writer.writerow(row | {"guion": PLAYED.get(row["nombre"], by_hand)})
    return Path(shutil.copy(SCRIPT, tmp_path / "partida.acta"))


def test_a_partida_is_recorded_by_taps_and_replays_verifies_and_moves_as_itself(
    acta, site, scribe_of, partida, tmp_path
):
    cards = (tmp_path / "cartas.csv").read_text("utf-8")
    made = site.program().post(
        f"tournaments/{tournament_named(site.store, 'Copa')}/matches",
        client_id="1",
        a="Ana",
        b="Beto",
        cards=cards,
        language=2,
    )
    match = find_match(site.store, made.json["id"])
    scribe, judge = scribe_of(match), site.program(match)
    scribe.follow(SCRIPT.read_text("utf-8"))
    expect(scribe.page.locator("#offers")).to_contain_text("Ana gana la Partida")
    assert judge.lines == [write_move(line.move) for line in read_acta(partida).lines]
    assert acta("test", partida).exit_code == 0
    assert judge.get("findings").json["findings"] == []
    assert [each["result"] for each in acta("verify", "--json").json] == ["intact"]

    exported = tmp_path / "exportada.acta"
    exported.write_text(site.exported(match), "utf-8")
    again = replay(exported)
    assert (again.findings, judge_view(again.game.state)) == ([], judge_view(replay(partida).game.state))
    with Store(tmp_path / "other.db") as store:
        elsewhere = Site(store, apart=True)
        imported = elsewhere.add_match(exported)
        assert elsewhere.exported(imported) == exported.read_text("utf-8")
        assert elsewhere.program(imported).state == judge.state
