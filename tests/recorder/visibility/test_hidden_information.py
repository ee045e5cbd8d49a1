"""Two matches that differ only in what a viewer may not know must give that viewer the same responses."""

import json
import re
from dataclasses import fields, replace
from random import Random

import pytest

from engine import Game, facts
from engine.model.setup import Position, SidePosition
from recorder.access.links import make_link, spectator_token
from recorder.judging.hearings import open_dispute
from recorder.log.summaries import find_match
from recorder.replaying.driver import replay_record
from recorder.replaying.importing import import_replay
from recorder.store.database import Store
from recorder.visibility.facts import PUBLIC_FACTS
from schemas import read_acta
from schemas.log.entries import FACT_TYPES
from tests.support.corrections import insert, preview, remove
from tests.support.random_play import random_partida
from tests.support.site import Site, said_in

KNOWS = {"A": "A", "B": "B", "spectator": "", "table": ""}


def previews_of(table, record):
    """What a table is told of taking out a move, or of putting before it a guess at each player's Mano."""
    entries = [move["entry"] for move in table.get("moves").json["moves"]]
    seen = {}
    for entry in entries[:: len(entries) // 3 + 1] + entries[-1:]:
        guesses = [f'{player} baja "{name}" en agresor' for player in "AB" for name in list(record.cards.specs)[:8]]
        for changes in ([remove(entry)], [insert(entry, each) for each in guesses]):
            seen[f"preview {changes}"] = (preview(table, *changes), preview(table, *changes, before=entry))
    return seen


def everything_seen(folder, record, view, private_note=None):
    """Every route that the viewer's link or role can reach, on a server that has only this match."""
    with Store(folder / "acta.db") as store:
        site = Site(store)
        match = find_match(store, import_replay(store, replay_record(record, lenient=True)))
        if private_note:
            open_dispute(store, match.id, "test", 0, private_note)
        site.rule(match, open_dispute(store, match.id, "test", 1, private_note or ""), "Se sigue.")
        token = site.link(match, "spectator" if view == "table" else view).removeprefix("/s/")
        if view == "table":
            site.add_staff("Eva", match.tournament, "scribe")
        # A staff scribe is offered the lists, so the API is asked with a link: the table's, where there can be one.
        bearer = make_link(store, match.id, "table") if view == "table" and not record.setup.seed else token
        visitor = site.visitor("Eva" if view == "table" else None)
        values = {
            "token": token,
            "match": match.id,
            "tournament": match.tournament,
            "filename": "shared/styles/base.css",
        }
        values |= {"dispute": 1, "report": "penalties", "form": "csv", "player": "x"}
        urls = site.app.url_map.bind("localhost")
        paths = [
            urls.build(rule.endpoint, {name: values[name] for name in rule.arguments}, "GET")
            for rule in site.app.url_map.iter_rules()
            if "GET" in rule.methods and rule.endpoint != "static"
        ]
        paths += [
            f"/s/{spectator_token(token)}",
            f"/api/v1/matches/{match.id}/export?format=html",
            "/?disputed=1",
            *(f"/?card={name}" for name in list(record.cards.specs)[:40]),
        ]
        may_differ = "|".join(
            [
                token,
                spectator_token(token),
                spectator_token(bearer),
                r'(?:client|form)_id" value="[^"]+',
                match.id,
                match.tournament,
                "[0-9a-f]{64,128}",
                r'csrf_token" value="[^"]+',
                r'class="qr".*?</svg>',
            ]
        )
        seen = {}
        for path in paths:
            response = visitor.get(path, headers={"Authorization": f"Bearer {bearer}"})
            headers = [
                header
                for header in response.headers
                if header[0] not in ("Set-Cookie", "Content-Length", "Date", "Expires")
                and "Limit" not in header[0]
                and header[0] != "Retry-After"
            ]
            seen[re.sub(may_differ, "*", path.replace(spectator_token(token), "passed-on"))] = re.sub(
                may_differ, "*", f"{response.status} {headers} {response.text}"
            )
        return seen | (previews_of(site.program(match, token=bearer), record) if bearer != token else {})


def assert_indistinguishable(tmp_path, first, second, view):
    one = everything_seen(tmp_path / "1", first, view)
    other = everything_seen(tmp_path / "2", second, view, private_note="Parece que miente.")
    assert one.keys() == other.keys()
    assert [path for path in one if one[path] != other[path]] == []
    assert "A judge's ruling: Se sigue." in said_in(one["/matches/*" if view == "table" else "/s/*"])


def dealt_by_hand(record):
    """The first Asalto of a seeded record, as a position that spells out every hidden card."""
    game = Game(record.setup)
    start = next(line.move for line in record.lines if line.move.verb == "empieza")
    game.play(start)
    sides = {}
    for player, side in game.state.sides.items():
        mano, intangible = (
            [name for name, count in side.piles[zone].known.items() for _ in range(count)]
            for zone in ("mano", "intangible")
        )
        sides[player] = SidePosition(mano=tuple(mano), tangible=tuple(side.order[::-1]), intangible=tuple(intangible))
    lines = []
    for line in record.lines[1:]:
        if not game.state.under_way:
            break
        game.play(line.move)
        lines.append(line)
    setup = replace(record.setup, lists={}, seed=None, position=Position(1, start.player, "nucleo_1", sides))
    return replace(record, setup=setup, lines=lines)


def with_other_hidden_cards(record, knows, chance):
    """Changes every card that the record never names, unless the viewer holds it, and reorders hands and lists."""
    happened = replay_record(record, lenient=True).game.facts
    named = {fact.name for fact in happened if isinstance(fact, facts.Shown | facts.Searched)}
    named |= {name for fact in happened if isinstance(fact, facts.Chose) for name in fact.sought}
    specs, sides = record.cards.specs, {}

    def other(name):
        alike = [each for each in specs if each not in named and specs[each].kind == specs[name].kind]
        return name if name in named else chance.choice(alike)

    for player, side in record.setup.position.sides.items():
        drawn = sum(isinstance(fact, facts.Drew) and fact.player == player for fact in happened)
        undrawn = chance.sample([other(name) for name in side.tangible[drawn:]], len(side.tangible[drawn:]))
        if player in knows:
            sides[player] = replace(side, tangible=(*side.tangible[:drawn], *undrawn))
        else:
            mano, intangible = (
                tuple(chance.sample([other(name) for name in zone], len(zone))) for zone in (side.mano, side.intangible)
            )
            sides[player] = replace(
                side, mano=mano, intangible=intangible, tangible=(*map(other, side.tangible[:drawn]), *undrawn)
            )
    setup = replace(record.setup, position=replace(record.setup.position, sides=sides))
    return replace(
        record, setup=setup, headers=[*record.headers, ("Notas", "Vigilar la mesa")], comments={1: "Dudó mucho"}
    )


@pytest.mark.parametrize(("seed", "view"), list(zip([2, 5, 10, 12, 15, 17, 20, 22], [*KNOWS, *KNOWS], strict=True)))
def test_a_random_partida_with_other_hidden_cards_looks_the_same(tmp_path, seed, view):
    played = next(
        each
        for each in (random_partida(seed + 100 * n, 90) for n in range(20))
        if each.setup.seed and len(each.lines) > 60
    )
    first = dealt_by_hand(played)
    second = with_other_hidden_cards(first, KNOWS[view], Random(seed))
    assert first.setup.position != second.setup.position
    assert_indistinguishable(tmp_path, first, second, view)


QUIET_PARTIDA = ["Asalto 1: empieza A", "A termina", "B termina", "B concede"]
PAIRS = {
    "the seed": (
        ["Mazo A: norte.txt", "Mazo B: sur.txt", "Semilla: a", *QUIET_PARTIDA],
        ["Mazo A: norte.txt", "Mazo B: sur.txt", "Semilla: c", *QUIET_PARTIDA],
        ["spectator", "table"],
    ),
    "the opponent's list and swaps": (
        [
            "Mazo A: norte.txt",
            "Mazo B: sur.txt",
            "Semilla: a",
            *QUIET_PARTIDA,
            'B apoyo: saca "Rata" mete "Gigante"',
            "Asalto 2: empieza B",
        ],
        [
            "Mazo A: norte.txt",
            "Mazo B: norte.txt",
            "Semilla: a",
            *QUIET_PARTIDA,
            "B apoyo: sin cambios",
            "Asalto 2: empieza B",
        ],
        ["A", "spectator"],
    ),
    "a finding that only the list reveals": (
        ["Mazo B: sur.txt", "Asalto 1: empieza B", 'B baja "Lobo" en agresor', "B termina"],
        ["Mazo B: norte.txt", "Asalto 1: empieza B", 'B baja "Lobo" en agresor', "B termina"],
        ["A", "table"],
    ),
    "whether a response was possible": (
        ["Turno: 3", 'Agresor A: "Lobo"', "Recursos B: 1 fe", 'Intangible B: "Alto"', 'A agrede con "Lobo" a B'],
        ["Turno: 3", 'Agresor A: "Lobo"', "Recursos B: 1 fe", 'Intangible B: "Rayo"', 'A agrede con "Lobo" a B'],
        ["A", "spectator"],
    ),
    "the card that was searched for": (
        ["Turno: 3", 'Intangible A: "Llamado"', "Recursos A: 1 fe", 'A activa "Llamado" sobre "Lobo"'],
        ["Turno: 3", 'Intangible A: "Llamado"', "Recursos A: 1 fe", 'A activa "Llamado" sobre "Rata"'],
        ["B", "table"],
    ),
}


@pytest.mark.parametrize(
    ("hidden", "view"), [(hidden, view) for hidden, (*_, views) in PAIRS.items() for view in views]
)
def test_a_viewer_cannot_tell(tmp_path, write_acta, hidden, view):
    first, second = (read_acta(write_acta(*lines)) for lines in PAIRS[hidden][:2])
    assert_indistinguishable(tmp_path, first, second, view)


def test_a_trigger_does_not_tell_whether_the_hand_held_a_card_for_it(tmp_path):
    text = "IGN AL BAJAR: Puedes colocar 1 Estructura de tu Mano."
    cards = [
        json.dumps({"nombre": "Guía", "tipo": "entidad", "vitalidad": 1, "habilidades": text}),
        json.dumps({"nombre": "Torre", "tipo": "estructura", "vitalidad": 1}),
    ]
    for number, held in enumerate(["Torre", "Guía"]):
        lines = [
            *(f"Carta: {card}" for card in cards),
            "Turno: 3",
            f'Mano A: "Guía", "{held}"',
            'A baja "Guía" en agresor',
            "B pasa",
            "A termina",
        ]
        (tmp_path / f"{number}.acta").write_text("\n".join(lines), "utf-8")
    assert_indistinguishable(tmp_path, read_acta(tmp_path / "0.acta"), read_acta(tmp_path / "1.acta"), "B")


def test_the_comparison_notices_what_a_viewer_may_know(tmp_path, write_acta):
    first, second = (read_acta(write_acta(*lines)) for lines in PAIRS["the card that was searched for"][:2])
    with pytest.raises(AssertionError, match="/s/"):
        assert_indistinguishable(tmp_path, first, second, "A")


def test_no_public_kind_of_fact_can_carry_a_cards_name():
    assert set(FACT_TYPES.values()) > PUBLIC_FACTS
    suspects = (
        each for kind in PUBLIC_FACTS for each in fields(kind) if each.name in ("name", "names", "cards", "sought")
    )
    ids_by_role = dict[str, list[int]]
    assert [each for each in suspects if each.type != ids_by_role] == []
