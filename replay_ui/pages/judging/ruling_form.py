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
from schemas.files.text import tidy
from schemas.log.bodies import Remedies
from schemas.log.entries import Entry
from schemas.notation.values import read_reading_values


def _pairs(form: MultiDict[str, str], lines: str, blanks: str, part: str) -> list[str]:
    pairs = list(zip(form.getlist(lines), form.getlist(blanks), strict=False))
    if any(bool(line) != bool(blank) for line, blank in pairs):
        raise RefusedError(words("ruling.half_filled", part=words(part)))
    return [line.replace(BLANK, blank, 1) for line, blank in pairs if line]


def _correction(sent: dict[str, Any], log: list[Entry]) -> Remedies:
    """What is to be done with the disputed line. One that was edited replaces it, unless something else was chosen."""
    recorded = next((entry.line for entry in log if entry.seq == sent["entry"]), None)
    is_edited, action = "line" in sent and sent["line"] != tidy(recorded or ""), sent.get("correction", "replace")
    if is_edited and action == "remove":
        raise RefusedError(words("ruling.edited_and_removed"))
    if not is_edited and "correction" not in sent:
        return {}
    return {"correction": [{"entry": sent["entry"], "action": action, "line": sent.get("line", "")}]}


def _remedies(form: MultiDict[str, str], sent: dict[str, Any], log: list[Entry]) -> Remedies:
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
    elif sent.get("reshuffle"):
        raise RefusedError(words("ruling.half_filled", part=words("ruling.take_back")))
    remedies |= _correction(sent, log)
    if "result" in sent:
        of, winner = sent["result"].split()
        remedies["result"] = {"of": of, "winner": winner}
    return remedies


def ruling_in(form: MultiDict[str, str], log: list[Entry]) -> NewRuling:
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
        remedies=_remedies(form, sent, log),
        penalties=penalties,
    )


def appeal_in(form: MultiDict[str, str], log: list[Entry]) -> NewRuling:
    return {
        **ruling_in(form, log),
        "outcome": AppealForm().load(form)["outcome"],
        "fallen_remedies": form.getlist("fallen_remedy"),
        "fallen_penalties": form.getlist("fallen_penalty"),
    }
