import json

import pytest

from tests.support.reviews import BREATH, DOUBTFUL, DRAWS, MISSPELT, READINGS, UNPLAYABLE, WORDY, card, fake_reviews


@pytest.fixture
def check(acta, tmp_path):
    def run(cards, *flags):
        (file := tmp_path / "cartas.json").write_text(json.dumps(cards), "utf-8")
        return acta("cards", "check", *flags, file)

    return run


SET = [
    card("Una", BREATH, WORDY, DOUBTFUL, UNPLAYABLE),
    card("Otra", BREATH, DRAWS),
    card("Con guion", BREATH, BREATH, guion=[DRAWS, "a mano"]),
]


def test_the_json_sums_up_the_share_and_the_commonest_marked_words(check, monkeypatch):
    fake_reviews(monkeypatch)
    [read] = check(SET, "--json").json
    words = [(each["word"], each["abilities"]) for each in read["summary"].pop("unread_words")]
    assert words == [("aliento", 2), ("donaire", 1), ("zurce", 1)]
    assert read["summary"] == {"abilities": 8, "automatic": 2, "percent": 25, "by_guion": 1, "by_hand": 1, "unread": 5}
    una = read["cards"][0]["abilities"]
    assert [each["nearest"] for each in una] == [None, "IGN AL MORIR: Roba 1 carta.", READINGS[0], None]
    assert [each["obstacle"] for each in una] == ["words", "words", "ambiguous", "unplayable"]
    assert [BREATH[start:end] for start, end in una[0]["marks"]] == ["llegada", "el aliento"]


def test_the_text_says_the_same(check, monkeypatch):
    fake_reviews(monkeypatch)
    shown = check(SET).output
    assert shown.splitlines()[-3:-1] == [
        "Abilities understood: 2 of 8 (25%). Of those, by a guion: 1. Left to the table: 1. Unread: 5.",
        "Commonest unread words: aliento (2), donaire (1), zurce (1)",
    ]
    for said in ("Unread words: llegada · el aliento", "Reading 1 of 2.", "would not be played: “<b>", "cannot play"):
        assert said in shown


def test_a_misspelling_gets_its_rewording_from_the_real_review(check):
    [read] = check([card("Escriba", MISSPELT)], "--json").json
    assert read["cards"][0]["abilities"][0]["nearest"] == DRAWS
    assert read["summary"]["unread_words"] == [{"word": "rooba", "abilities": 1}]


def test_cards_with_no_abilities_have_nothing_to_sum_up(check):
    assert "understood" not in check([card("Mudo")]).output
    assert check([card("Mudo")], "--json").json[0]["summary"]["percent"] == 100
