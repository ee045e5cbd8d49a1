"""The rules."""

from dataclasses import asdict
from typing import Any

from replay_ui.api.routes import Routes
from replay_ui.web import context
from replay_ui.web.access import ANYONE
from replay_ui.words.rules import rules_text
from schemas.api import matches

route = Routes("rules", "The rules and their readings")


@route("GET /rules", ANYONE, answer=matches.Rules)
def read_rules() -> dict[str, Any]:
    """Every clause with its basis, and every reading with its unofficial default."""
    text = rules_text(context.language())
    rules = [rule for section in text.sections for rule in section.rules.items()]
    return {
        "clauses": [asdict(clause) | {"rule": number} for number, clauses in rules for clause in clauses],
        "readings": [asdict(each) | {"default": next(iter(each.meanings))} for each in text.readings],
    }
