"""Drawing, gaining and losing VIDA, and winning."""

from typing import Any

from engine.script.effects import players
from engine.script.effects.mazo import Look, Reveal
from engine.script.phrases import amounts
from engine.script.phrases.selectors import Cards, Place
from schemas.cards.prose.grammar.clauses import deed
from schemas.cards.prose.grammar.nouns.amounts import stands_for
from schemas.cards.prose.meaning.discourse import Discourse, Mention
from schemas.cards.prose.meaning.parts import Noun, playable, sensible
from schemas.cards.prose.meaning.tidying import inner


def _draw_up_to(d: Discourse, n: int) -> Any:
    in_the_mano = amounts.HowMany(Cards("each", places=(Place("mano", d.own),)))
    return players.Draw(stands_for(d, amounts.Arithmetic(n, "-", in_the_mano)))


def _as_before(d: Discourse, cls: Any, count: Any, **fields: Any) -> Any:
    """As in "Tu oponente pierde 2 de VIDA y tú ganas 2": a number alone is of what the last effect was."""
    sensible(isinstance(inner(d.last_effect), cls))
    return cls(d.value(count), **fields)


def is_the_doers(d: Discourse, of: Any) -> None:
    """Checks that a "tu" or "su" which adds nothing is of whoever does the clause."""
    sensible(of is None or (of == "you") == (d.actor == "you"))


def _vida(d: Discourse, amount: Any, is_loss: bool = False, of: Any = None) -> Any:
    is_the_doers(d, of)
    return players.Vida(d.value(amount), is_loss)


def _draw(d: Discourse, count: Any, of: Any = None) -> Any:
    is_the_doers(d, of)
    # "Mira 3 cartas de tu Mazo y roba una" may be any one of them.
    sees_several = d.viewed and d.viewed.which == "top" and d.viewed.count != 1
    playable(not (sees_several and isinstance(inner(d.last_effect), Look | Reveal)))
    drawn, d.is_viewing_over = players.Draw(d.value(count)), True
    # No script points to them, and a later pronoun is not of this card for that.
    d.mentions.append(
        Mention(Noun("chosen", ("carta",), gender="f", is_plural=count != 1), None, "mano", d.clause, "object", d.actor)
    )
    return drawn


_FROM_THE_MAZO = "[de ({of:possessive} | el) $mazo]"
deed(f"@draw [$also] {{count:so_many_cards}} [$extra] {_FROM_THE_MAZO}", _draw)
deed("@pull {count:so_many_cards} de ({of:possessive} | el) $mazo", _draw)
deed("@draw {count:n} [$extra]", _draw)
deed(f"@draw otra [carta] {_FROM_THE_MAZO}", _draw, count=1)
deed("@draw [cartas] hasta (tener | quedar con | completar) {n} [cartas] [en [la | tu | su] mano]", _draw_up_to)
deed("(@regain | @heal [-te | -se]) [$also] {amount:so_much_vida} [$extra]", _vida)
deed("@heal [-te] {amount:count} $of [$damage] (a | de) {of:possessive} $vida", _vida)
deed("@raise {of:possessive} $vida en {amount:count} [punto+]", _vida)
deed("@lose [$also] {amount:so_much_vida} [$extra]", _vida, is_loss=True)


def _as_much_again(d: Discourse) -> Any:
    last: Any = d.last_effect
    playable(isinstance(last, players.Vida) and isinstance(last.amount, int) and not d.notes.is_scaled)
    return players.Vida(last.amount)


deed("@regain (esa [misma] | la misma) cantidad", _as_much_again)


def _loses_it_instead(d: Discourse) -> Any:
    playable([each.what for each in d.events] == ["gains_vida"] and not d.last_effect)
    d.is_replaced = True
    return players.Vida(stands_for(d, amounts.Noted("amount")), is_loss=True)


deed("@lose (esa [misma] | la misma) cantidad [en (vez | lugar) de @gain.inf. -la]", _loses_it_instead)
deed("@lose -la $instead_of @gain.inf. -la", _loses_it_instead)
deed("@regain {count}", _as_before, cls=players.Vida)
deed("@lose {count}", _as_before, cls=players.Vida, is_loss=True)
deed("@win el asalto", players.WinAsalto)
deed("@lose el asalto", players.WinAsalto, is_loss=True)
