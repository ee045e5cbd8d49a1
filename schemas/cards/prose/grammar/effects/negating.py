"""Negating what a text answers."""

from typing import Any, Final

from engine.model.nodes import within
from engine.script.effects import declaring
from engine.script.effects.on_cards import OnCards
from engine.script.phrases.events import When
from engine.script.phrases.selectors import Cards
from schemas.cards.prose.grammar.clauses import deed, statement
from schemas.cards.prose.meaning.discourse import Discourse, Mention
from schemas.cards.prose.meaning.parts import Noun, playable

_BY_EVENT: Final = {
    "attacks": "agresion",
    "attacked": "agresion",
    "ability": "activation",
    "chosen": "activation",
    "bajada": "play",
    "played": "play",
}


def _is_a_milagro(when: When) -> bool:
    is_of_milagros = when.cards is not None and when.cards.nouns == ("milagro",)
    return when.what == "milagro" or (when.what == "played" and is_of_milagros)


def _negate(d: Discourse, what: str = "", cards: Noun | None = None, is_text: bool = False) -> Any:
    """Negates what is answered. `what` is what the text calls it, if it does."""
    answered: set[Any] = {"activation" if _is_a_milagro(each) else _BY_EVENT.get(each.what, "") for each in d.events}
    if what == "agresion":
        playable(answered <= {"agresion"})
        if not d.events:
            attacker = Noun("attacker", ("entidad",), gender="f", is_plural=False)
            d.mentions.append(Mention(attacker, Cards("attacker"), "living", d.clause, "object", "opponent"))
        return declaring.Negate("agresion")
    if not d.events and d.header == "respuesta" and what and not is_text:
        # With no "cuando", a RESPUESTA answers anything, and "la activación" is whatever that is.
        playable(what == "activation")
        return declaring.Negate("activation")
    playable(len(answered) == 1 and answered != {""} and not (what and answered == {"agresion"}))
    [kind] = answered
    if kind == "play":
        # A card that stands or joins is there already, so the text must say where it goes.
        # Negating a card's text leaves the card, which a script does too unless it is then moved.
        d.claims.append(
            lambda effects: any(each.moves and each.cards.which == "that" for each in within(effects, OnCards))
        )
    return declaring.Negate(kind)


def _negate_a_milagro(d: Discourse) -> Any:
    playable(not d.events and d.header in ("respuesta", "") and not d.last_effect)
    d.players.append("opponent")
    milagro = Noun("chosen", ("milagro",), gender="m", is_plural=False)
    d.mentions.append(Mention(milagro, Cards("that"), "sepultura", d.clause, "object", "opponent"))
    d.notes.answers, d.ability_parts["header"], d.header = (When("milagro", who="opponent"),), "respuesta", "respuesta"
    return declaring.Negate("activation")


THE_OR_THAT = "(el | $that | esta | su)"
deed(
    f"(@negate | @stop) ({THE_OR_THAT} | un) $agresion [$enemy | de $opponent | declarada | en curso]",
    _negate,
    what="agresion",
)
statement("@negate.now. -se", _negate)
statement(
    f"< {THE_OR_THAT} $agresion & ((@negate.now. | @end.now.) -se | (@be.now. | @remain.now.) @negate.part) >"
    f" | {THE_OR_THAT} $agresion @end.now.",
    _negate,
    what="agresion",
)
deed("@negate -la", _negate)
deed(f"@negate {THE_OR_THAT} activacion", _negate, what="activation")
deed(f"@negate {THE_OR_THAT} (jugada | bajada | milagro | maldicion | carta)", _negate, what="play")
deed(
    f"@negate ({THE_OR_THAT} | sus) $ability [de {THE_OR_THAT} (milagro | carta | entidad)]"
    f" | @negate el activacion de {THE_OR_THAT} (milagro | habilidad)",
    _negate,
    what="play",
    is_text=True,
)
deed("@negate un milagro [$enemy | de $opponent | que $opponent (acabe de jugar | juegue | active)]", _negate_a_milagro)
