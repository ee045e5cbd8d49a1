"""From the ruling's form to what a program would send. A part that is half filled in is refused, never skipped."""

import re
from typing import Any

from werkzeug.datastructures import MultiDict

from engine.model.terms import PLAYERS
from recorder.errors import RefusedError
from recorder.judging.rulings import NewRuling, Sanction
from replay_ui.presenting.judging.arreglos import BLANK
from replay_ui.words.catalogue import words
from schemas.api.forms import AppealForm, RulingForm
from schemas.log.bodies import Remedies
from schemas.notation.values import read_reading_values


def _pairs(form: MultiDict[str, str], lines: str, blanks: str, part: str) -> list[str]:
    pairs = list(zip(form.getlist(lines), form.getlist(blanks), strict=False))
    if any(bool(line) != bool(blank) for line, blank in pairs):
        raise RefusedError(words("ruling.half_filled", part=words(part)))
    return [line.replace(BLANK, blank, 1) for line, blank in pairs if line]


def _remedies(form: MultiDict[str, str], sent: dict[str, Any]) -> Remedies:
    fixes = _pairs(form, "fate", "card", "remedy.fix") + _pairs(form, "value", "number", "remedy.fix")
    typed = [line for line in sent.get("typed", "").splitlines() if line.strip()]
    readings = read_reading_values(",".join(form.getlist("reading")))
    remedies = Remedies(readings=readings, fix=fixes + form.getlist("other") + typed, minutes=sent.get("minutes", 0))
    if back := sent.get("back"):
        (move, _, player), reshuffle = back.partition(" "), sent.get("reshuffle", False)
        if player:
            remedies["reopen"] = {"move": int(move), "player": player, "reshuffle": reshuffle}
        else:
            remedies["rewind"] = {"before": int(move), "reshuffle": reshuffle}
    if "correction" in sent:
        remedies["correction"] = [{"entry": sent["entry"], "action": sent["correction"], "line": sent.get("line", "")}]
    if "result" in sent:
        of, winner = sent["result"].split()
        remedies["result"] = {"of": of, "winner": winner}
    return remedies


def ruling_in(form: MultiDict[str, str]) -> NewRuling:
    sent, penalties = RulingForm().load(form), []
    for player in PLAYERS:
        infraction, level = sent.get(f"infraction_{player.lower()}", ""), sent.get(f"level_{player.lower()}")
        if bool(infraction) != bool(level):
            raise RefusedError(words("ruling.half_filled", part=words("penalty.one")))
        penalties += [Sanction(player=player, infraction=infraction, level=level)] if level else []
    rules = form.getlist("rule") + re.findall(r"[^\s,;]+", sent.get("rules", ""))
    return NewRuling(
        reason=sent["reason"],
        note=sent.get("note", ""),
        after=sent["after"],
        rules=rules,
        remedies=_remedies(form, sent),
        penalties=penalties,
    )


def appeal_in(form: MultiDict[str, str]) -> NewRuling:
    return {
        **ruling_in(form),
        "outcome": AppealForm().load(form)["outcome"],
        "fallen_remedies": form.getlist("fallen_remedy"),
        "fallen_penalties": form.getlist("fallen_penalty"),
    }
