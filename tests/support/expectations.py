"""Checks the `#=` lines of a case against what `acta replay --json` prints. docs/notation.md describes them."""

import json
import re

CARD_KEY = re.compile(r'"(?P<name>[^"]+)"(?:\((?P<nth>\d)\))? (?P<rest>.+)')


def expectations(path):
    lines = (line.strip() for line in path.read_text("utf-8").splitlines())
    return [re.split(r"\s+#", line[2:])[0].strip() for line in lines if line.startswith("#=")]


def is_refused(path):
    return expectations(path)[0].startswith(("illegal", "unreadable"))


def compare(view, expectation):
    """What the view has, and what the expectation wants."""
    if not expectation.startswith(("A ", "B ")):
        key, wanted = expectation.split(" ", 1)
        shorten = {"windows": "{player} {closed}", "findings": "{rule}"}.get(key)
        return [shorten.format(**each) for each in view[key]] if shorten else view[key], json.loads(wanted)
    holder, rest = view["players"][expectation[0]], expectation[2:]
    if card := CARD_KEY.fullmatch(rest):
        holder = [each for each in holder["tablero"] if each["name"] == card["name"]][int(card["nth"] or 1) - 1]
        rest = card["rest"]
    key, wanted = rest.split(" ", 1)
    found, wanted = holder[key], json.loads(wanted)
    if key == "tablero":
        return [each["name"] for each in found], wanted
    return (sorted(found, key=repr), sorted(wanted, key=repr)) if isinstance(found, list) else (found, wanted)


def assert_meets(view, path):
    wanted = expectations(path)
    assert "error" not in view
    if not any(each.startswith("findings") for each in wanted):
        wanted.append("findings []")
    for expectation in wanted:
        found, value = compare(view, expectation)
        assert (found, type(found)) == (value, type(value)), expectation


def assert_refused(view, path):
    [expectation] = expectations(path)
    expectation, _, offset = expectation.partition(" at ")
    kind, _, rules = expectation.partition(" ")
    lines = enumerate(path.read_text("utf-8").splitlines(), 1)
    numbers = [number for number, line in lines if line.strip() and not line.strip().startswith("#")]
    error = view["error"]
    assert (error["kind"], error["line"]) == (kind, numbers[int(offset or -1)])
    assert error.get("rule") in rules.split("|") if rules else kind == "illegal" or "rule" not in error
    assert f"{path}, " in error["message"]
