"""Moments of a turn: "al final de tu próximo turno"."""

from typing import Any

from engine.script.phrases.events import When
from schemas.cards.prose.grammar.players import OPPONENT, THAT_PLAYER
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.parts import call, calling, playable
from schemas.cards.prose.words.patterns import rule, values

values("phase", {"inicio": "[fase de] inicio [de [el] turno]", "final": "$end de [el] turno | fase final | final"})
values(
    "phase", {"nucleo_1": "nucleo (1 | i | uno)", "nucleo_2": "nucleo (2 | ii | dos)", "agresion": "[fase de] agresion"}
)


def moment(d: Discourse, phase: Any, who: Any = None, is_next: bool = False) -> tuple[When, ...]:
    """What an effect that is put off waits for, in order."""
    who = d.value(who)
    if phase == "final" and not is_next:
        # In a response, "tu turno" is not this one.
        is_in_your_turn = who == "you" and d.header in ("basico", "sepultar", "")
        playable(who is None or is_in_your_turn or d.ability_parts.get("events") in (("bajar",), ("agredir",)))
        return (When("final"),)
    playable(is_next and who not in (None, "each", "any") and phase in ("inicio", "final"))
    return (When("inicio", who=who), *([When("final")] if phase == "final" else []))


values("edge", {"inicio": "$start", "final": "$end"})
values(
    "next_turn",
    {"you": "tu $next turno | tu turno $next", OPPONENT: "el $next turno $enemy", THAT_PLAYER: "su $next turno"},
)
rule("next_turn", "el ($next turno | turno $next) de {it:other_player}")
values("whose_turn", {"you": "cada turno tuyo"})
values("whose_turn", {"each": "cada turno | todos los turnos"})
rule("whose_turn", "{it:turn}")
rule(
    "moment",
    "(a | en | durante) el {phase:edge} de ([el | este | ese] turno | {who:whose_turn} | {who:next_turn} !is_next)",
    calling(moment),
)
rule(
    "moment",
    "a el (@end.inf | @start.inf !starts) ((el | este | ese) turno | {who:whose_turn} | {who:next_turn} !is_next)",
    lambda form, starts=False, **parts: call(moment, phase="inicio" if starts else "final", **parts),
)
rule(
    "moment",
    "(en | durante) (el | cada !each | tu !yours) ({phase:edge_phase})",
    lambda phase, each=False, yours=False: call(moment, phase=phase, who="each" if each else "you" if yours else None),
)
rule("moment", "(en | durante) (su | el) {phase:edge_phase} de {who:whose_turn}", calling(moment))
rule("moment", "(en | durante) tu $next {phase:edge_phase}", calling(moment, who="you", is_next=True))
values("edge_phase", {"inicio": "inicio de [el] turno | fase de inicio", "final": "$end de [el] turno | fase final"})
values("moment", {call(moment, phase="final"): "a el $start de el $next ($end de el turno | fase final)"})
rule("moment", "a el $start de tu {phase}", calling(moment, who="you"))
values("moment", {call(moment, phase="final"): "cuando @end.now. (el | este) turno"})
