"""From the ruling's form to a decision. A part that is half filled in is refused, never skipped."""

import re
from typing import Any

from werkzeug.datastructures import MultiDict

from engine.model.terms import PLAYERS
from recorder.errors import RefusedError
from recorder.judging.rulings import Appeal, Decision, Sanction
from replay_ui.presenting.arreglos import BLANK
from replay_ui.words.catalogue import words
from schemas.api.forms import AppealForm, RulingForm
from schemas.notation.values import read_reading_values


def _pairs(form: MultiDict[str, str], lines: str, blanks: str, part: str) -> list[str]:
    pairs = list(zip(form.getlist(lines), form.getlist(blanks), strict=False))
    if any(bool(line) != bool(blank) for line, blank in pairs):
        raise RefusedError(words("ruling.half_filled", part=words(part)))
    return [line.replace(BLANK, blank, 1) for line, blank in pairs if line]


def _remedies(form: MultiDict[str, str], sent: dict[str, Any]) -> dict[str, Any]:
    fixes = _pairs(form, "fate", "card", "remedy.fix") + _pairs(form, "value", "number", "remedy.fix")
    typed = [line for line in sent.get("typed", "").splitlines() if line.strip()]
    remedies = {
        "readings": read_reading_values(",".join(form.getlist("reading"))),
        "fix": fixes + form.getlist("other") + typed,
        "minutes": sent.get("minutes"),
    }
    if back := sent.get("back"):
        move, _, player = back.partition(" ")
        target = {"move": int(move), "player": player} if player else {"before": int(move)}
        remedies["reopen" if player else "rewind"] = target | {"reshuffle": sent.get("reshuffle", False)}
    if "correction" in sent:
        remedies["correction"] = [{"entry": sent["entry"], "action": sent["correction"], "line": sent.get("line", "")}]
    if "result" in sent:
        remedies["result"] = dict(zip(("of", "winner"), sent["result"].split(), strict=True))
    return {kind: remedy for kind, remedy in remedies.items() if remedy}


def decision_in(form: MultiDict[str, str]) -> tuple[Decision, int]:
    """With the position that the judge saw."""
    sent, penalties = RulingForm().load(form), []
    for player in PLAYERS:
        infraction, level = sent.get(f"infraction_{player.lower()}"), sent.get(f"level_{player.lower()}")
        if bool(infraction) != bool(level):
            raise RefusedError(words("ruling.half_filled", part=words("penalty.one")))
        penalties += [Sanction(player, infraction, level)] if level else []
    rules = form.getlist("rule") + re.findall(r"[^\s,;]+", sent.get("rules", ""))
    return Decision(sent["reason"], sent.get("note", ""), rules, _remedies(form, sent), penalties), sent["after"]


def appeal_in(form: MultiDict[str, str]) -> Appeal:
    return Appeal(AppealForm().load(form)["outcome"], form.getlist("fallen_remedy"), form.getlist("fallen_penalty"))
