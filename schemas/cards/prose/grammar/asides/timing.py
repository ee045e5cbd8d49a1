"""When an ability may be used: "solo en tu Núcleo 1", "solo si …"."""

from typing import Any

from schemas.cards.prose.grammar.clauses import statement
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.parts import THIS, playable, sensible
from schemas.cards.prose.meaning.phrases.conditions import opposite


def _only_in(d: Discourse, phase: Any, itself: Any = None) -> list[Any]:
    is_activated = d.header in ("", "basico", "sepultar", "respuesta", "inmediato")
    playable(is_activated and not d.ability_parts.get("phase") and not d.depth)
    playable(d.kind == "milagro" or (d.header and itself is None))
    d.ability_parts["phase"] = phase
    return []


_IN_A_PHASE = "(en | durante) (tu | el | la) {phase:middle_phase}"
statement(f"$only {_IN_A_PHASE}", _only_in)
statement(f"$only @can.now. (@play.inf. -se | ser @play.part) {_IN_A_PHASE}", _only_in, itself=THIS)
_IT = "({itself} | $this_ability)"
statement(
    f"(@play.now. | @activate.now.) {_IT} $only {_IN_A_PHASE}"
    f" | $only (puedes | podes) (@play.inf. | @activate.inf.) {_IT} {_IN_A_PHASE}",
    _only_in,
)


def _only_if(
    d: Discourse,
    condition: Any = None,
    phase: Any = None,
    itself: Any = None,
    negated: bool = False,
    is_played: bool = False,
) -> list[Any]:
    """ "Activa esta habilidad solo si …" is the ability's condition."""
    # After an ability, "úsala" is of that ability.
    sensible(d.kind == "milagro" or itself is None or (d.header and not is_played))
    sensible(itself is None or d.notes.has_more)
    playable(not d.depth and not d.ability_parts.get("condition") and d.header not in ("pasivo", "ignicion"))
    with d.where(mentions=[], last_effect=None, viewed=None):
        found = d.value(condition)
    d.ability_parts["condition"] = opposite(found) if negated else found
    return _only_in(d, phase, itself) if phase else []


_USE = "(@play.inf. !is_played | @activate.inf.)"
statement(
    f"($only (puedes | podes) {_USE} {_IT}"
    f" | ((puedes | podes) {_USE} | @play.now. !is_played | @activate.now.) {_IT} $only)"
    f" [{_IN_A_PHASE} y] si {{condition:conditions}}",
    _only_if,
)
statement("no (puedes | podes) @activate.inf. $this_ability si {condition:conditions}", _only_if, negated=True)
