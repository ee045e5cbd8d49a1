"""Two seated matches that differ only in what a seat may not know must send it the same, at every move."""

import os
import re
from dataclasses import replace
from random import Random

import pytest

from engine import facts
from engine.model.terms import OPPONENT
from engine.queries.options import decider
from recorder.log.current import snapshot
from tests.support.seated_play import ZONES, headers_of, random_deals, random_line, stand_in, stand_ins
from tests.support.seats import edicion, seats_with

SEEDS = int(os.environ.get("ACTA_SEEDS", "2"))
MOVES = 40
# So many cards at the bottom of each Mazo are put in another order. Play stops before it comes near them.
REORDERED = 8


class Watched:
    """A match with what one seat, and a spectator, are sent of it."""

    def __init__(self, site, folder, deals, viewer, asked_always):
        self.seats = seats_with(site, folder, *headers_of(deals), more=stand_ins())
        self.site, self.seat = site, getattr(self.seats, viewer)
        self.spectator = site.program(self.seats.match, "spectator")
        self.stories = {}
        for seat in () if asked_always else (self.seats.A, self.seats.B):
            seat.send("auto-pass", choice="except_agresion")

    @property
    def game(self):
        return snapshot(self.site.store, self.seats.match.id).game

    def _masked(self, response):
        return re.sub(f"{self.seats.match.id}|[0-9a-f]{{64}}", "*", f"{response.status} {response.text}")

    def _story(self, reader):
        """Only its end, as a page asks for it."""
        response = reader.get("story", **self.stories.get(reader, {}))
        if response.json:
            self.stories[reader] = {"since": response.json["version"], "step": reader.get("state").json["position"]}
        return response

    def sent(self, illegal):
        seat, spectator = self.seat, self.spectator
        answers = {path: seat.get(path) for path in ("scene", "state", "moves")}
        for option in answers["scene"].json["options"]:
            if "path" in option and "next" not in option:
                answers[option["line"]] = seat.get("choices", path=option["path"])
        answers |= {"story": self._story(seat), "watching": self._story(spectator), "board": spectator.get("state")}
        for line in illegal:
            answers[line] = seat.send("moves", line=line, after=answers["state"].json["position"])
            assert answers[line].status_code != 200, line
        return {key: self._masked(response) for key, response in answers.items()}


def guesses(state, viewer, chance):
    """Illegal lines about a card that the opponent holds."""
    other = OPPONENT[viewer]
    piles = state.sides[other].piles
    name = chance.choice([*piles["mano"].known, *piles["intangible"].known, *piles["tangible"].known])
    forms = ('activa "{}" de {}', 'responde "{}" de {}', 'elige "{}" de {} de la Mano (9)')
    return [f"{viewer} {form.format(name, other)}" for form in forms if decider(state) == viewer]


def shown_to(viewer, happened):
    """The names of the opponent's cards that a text or a play let the viewer see."""
    names = set()
    for fact in happened:
        if isinstance(fact, facts.Shown | facts.Unearthed) and fact.owner != viewer:
            names.add(fact.name)
        elif isinstance(fact, facts.Looked) and fact.player != viewer and fact.viewer in (None, viewer):
            names.update(fact.names)
    return names


def otherwise_dealt(deals, other, shown, chance):
    held = {name for zone in ZONES for name in getattr(deals[other], zone)}
    names = {name: stand_in(name) for name in held - shown}
    deals = deals | {other: deals[other].renamed(names)}

    def reordered(deal):
        bottom = chance.sample(deal.tangible[-REORDERED:], REORDERED)
        return replace(deal, tangible=[*deal.tangible[:-REORDERED], *bottom])

    return {player: reordered(deal) for player, deal in deals.items()}, names


def is_taken(seat, line, names):
    """The opponent may have to name their own hidden cards by their new names."""
    renamed = re.sub(r'"([^"]+)"', lambda found: f'"{names.get(found[1], found[1])}"', line)
    return any(seat.send("moves", line=each).status_code == 200 for each in dict.fromkeys([line, renamed]))


def compared_moves(site, folder, seed, most=MOVES):
    chance, viewer = Random(seed), "AB"[seed % 2]
    deals, asked_always = random_deals(edicion().specs, chance), seed % 4 == 3
    first, played = Watched(site, folder / "1", deals, viewer, asked_always), []
    while len(played) < most and (move := random_line(first.seats, chance)):
        getattr(first.seats, move[0]).play(move[1])
        state = first.game.state
        if any(len(side.order) < REORDERED + 4 for side in state.sides.values()):
            break
        illegal = guesses(state, viewer, chance)
        played.append((*move, illegal, first.sent(illegal)))
    other_deals, names = otherwise_dealt(deals, OPPONENT[viewer], shown_to(viewer, first.game.facts), chance)
    second = Watched(site, folder / "2", other_deals, viewer, asked_always)
    for number, (player, line, illegal, sent) in enumerate(played):
        if player == viewer:
            second.seat.play(line)
        elif not is_taken(getattr(second.seats, player), line, names):
            # With other cards they could not have done the same, such as finding nothing in a search.
            return number
        again = second.sent(illegal)
        for key in sorted(sent.keys() | again.keys()):
            assert sent.get(key) == again.get(key), (key, [each[1] for each in played[: number + 1]][-4:])
    return len(played)


@pytest.mark.parametrize("seed", range(SEEDS))
def test_nothing_that_a_seat_is_sent_depends_on_hidden_cards(site, tmp_path, seed):
    assert compared_moves(site, tmp_path, seed) > 0


def test_the_comparison_notices_a_leak(site, tmp_path, monkeypatch):
    monkeypatch.setattr("recorder.live.seats.redact_state", lambda state, _: state)
    with pytest.raises(AssertionError, match="activa"):
        compared_moves(site, tmp_path, 0, 6)
