"""What a player cannot do."""

from typing import Any, Final

from engine.script.effects.flow import If
from engine.script.effects.granting import Grant, Lasts
from engine.script.phrases import amounts, conditions
from engine.script.phrases.filters import HasStatus, IsNot
from engine.script.phrases.selectors import Cards
from engine.script.restrictions import Cause, Forbid
from schemas.cards.prose.grammar.changes.granting import grant, ruling
from schemas.cards.prose.grammar.clauses import statement
from schemas.cards.prose.grammar.rules.card_bans import TO_ATTACK, only_from
from schemas.cards.prose.grammar.rules.causes import as_a_class
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.parts import Clause, Noun, call, playable, sensible
from schemas.cards.prose.meaning.phrases.nouns import owner_of
from schemas.cards.prose.meaning.phrases.objects import is_a_class
from schemas.cards.prose.words.conjugation import SECOND_PERSON
from schemas.cards.prose.words.patterns import listed, rule, values

ANY_CARD: Final = Noun("each", ("carta",))


def _player_ban(deed: str) -> Any:
    return lambda cards=None: call(Forbid, deed=deed, cards=cards)


rule("player_ban", f"{TO_ATTACK} [con {{cards:plural_class}}]", _player_ban("attack"))
rule("player_ban", "@switch.inf. < de area & [[a] {cards:plural_class}] >", _player_ban("switch"))
rule("player_ban", "@bajar.inf. [mas] {cards:plural_class}", _player_ban("bajada"))
values("player_ban", {call(Forbid, deed="bajada", cards=ANY_CARD): "(hacer | realizar | usar) [su | tu | la] bajada+"})
rule("player_ban", "@play.inf. [mas] {cards:plural_class}", _player_ban("play"))
values("player_ban", {call(Forbid, deed="play", cards=Noun("each", ("milagro",))): "@activate.inf. [mas] milagros"})
rule("player_ban", "@activate.inf. [el] habilidades [de {cards:plural_class}]", _player_ban("activate"))
rule("player_ban", "@place.inf. {cards:plural_class} [$in_play]", _player_ban("enter"))
values(
    "player_ban",
    {
        call(Forbid, deed="respond"): "@respond.inf. | @activate.inf. (respuestas | habilidades [de] respuesta)",
        call(Forbid, deed="draw"): "@draw.inf. [cartas]",
        call(Forbid, deed="turn_draw"): (
            "@draw.inf. [cartas] (a | en | durante) (el | su | tu) inicio [de (el | su | tu) turno]"
        ),
        call(Forbid, deed="gain_vida"): "@regain.inf. [ni @regain.inf.] [puntos de] $vida",
        call(Forbid, deed="search"): "@search.inf. [cartas] [en (su+ | tu | el) $mazo]",
        call(Forbid, deed="attacked"): "ser @attack.part $directly",
    },
)
listed("player_bans", "player_ban", "ni | o")


def _may_not(form: Any, changes: Any, lasts: Any = None) -> Clause:
    return Clause("deed", form - {"imp"}, call(ruling, changes=changes, lasts=lasts))


def _may_not_touch(d: Discourse, cards: Noun, deed: str) -> Any:
    """ "Tu oponente no puede agredir a tus otras cartas" protects those cards."""
    playable(d.actor == "opponent")
    with d.where(actor="you", own="you", subject=""):
        noun = cards if not is_a_class(cards) and cards.which != "bare" else as_a_class(cards)
        cause = call(Cause, how="ability", whose="opponent") if deed == "chosen" else None
        given = grant(d, noun, (call(Forbid, deed=deed, cause=cause),))
    # Only their opponent attacks one's own cards.
    playable(deed == "chosen" or given.cards.which in ("this", "host") or owner_of(given.cards) == "you")
    return given


def _so_many_agresiones(d: Discourse, most: int, who: Any = None, of_cards: bool = False) -> list[Any]:
    """As in "Tu oponente solo puede declarar dos agresiones por turno": none, once there have been so many."""
    playable(d.is_static)
    player = d.value(who) or d.actor
    # Only the turn's player attacks, so all of a turn's agresiones are theirs.
    so_far = conditions.Compares(amounts.Agresiones(Cards("each")), ">=", most)
    if not of_cards:
        return [If(so_far, (ruling(d, (call(Forbid, deed="attack"),), player),))]
    # Those that have attacked may again, and one that attacks twice still counts once.
    playable(most == 1)
    fresh = Cards("each", nouns=("entidad",), filters=(IsNot(HasStatus("attacked")),))
    return [If(so_far, (ruling(d, (call(Forbid, deed="attack", cards=fresh),), player),))]


def _so_many_times(bound: str) -> str:
    return (
        f"(declarar | realizar | hacer) {bound} $agresion $each_turn | @attack.inf. {bound} (vez | veces) $each_turn"
        f" | @attack.inf. con {bound} entidad+ $each_turn !of_cards"
    )


_SO_MANY = _so_many_times("{most:n}")
_MORE_THAN = _so_many_times("mas de {most:n}")


def _at_most_so_many(form: Any, who: Any = None, **parts: Any) -> Clause:
    sensible(who or form & SECOND_PERSON)
    return Clause("other", form, call(_so_many_agresiones, who=who or "you", **parts))


rule("clause", f"[{{who:player}}] ($only @can.now ({_SO_MANY}) | no @can.now ({_MORE_THAN}))", _at_most_so_many)
statement(f"$nobody @can.now. ({_MORE_THAN})", _so_many_agresiones, who="each")
values(
    "done_to_it",
    {
        "taken": "@seize.inf. el control de",
        "buried": "@bury.inf.",
        "die": "@kill.inf. | @destroy.inf.",
        "infected": "@infect.inf.",
    },
)


def _may_not_do(d: Discourse, cards: Noun, deeds: tuple[str, ...]) -> Any:
    """ "Tu oponente no puede infectar tus Entidades" is by their abilities, where nothing else could."""
    playable(d.actor == "opponent" and not {"die", "infected"} & {*deeds})
    with d.where(actor="you", own="you", subject=""):
        by_them = call(Cause, how="ability", whose="opponent")
        noun = as_a_class(cards) if is_a_class(cards) or cards.which == "bare" else cards
        given = grant(d, noun, tuple(call(Forbid, deed=each, cause=by_them) for each in deeds))
    playable(given.cards.which == "this" or owner_of(given.cards) == "you")
    return given


rule(
    "deed",
    "no @can.now {deed:done_to_it} {cards:object} [con [sus] habilidades]",
    lambda form, deed, cards: Clause("deed", form - {"imp"}, call(_may_not_do, cards=cards, deeds=(deed,))),
)


def _ban_on_cards(deed: str) -> Any:
    return lambda form, cards: Clause("deed", form - {"imp"}, call(_may_not_touch, cards=cards, deed=deed))


rule("deed", "[ya] no @can.now [{lasts}] {changes:player_bans}", _may_not)
rule(
    "deed",
    f"no @can.now ({TO_ATTACK} (a | contra) {{cards}} | @attack.inf. {{cards:it}}"
    " | @choose.inf. < {cards:object} & como (objetivo | blanco) de [un | sus] $agresion >)",
    _ban_on_cards("attacked"),
)


def _may_not_switch(d: Discourse, cards: Noun, area: Any) -> Any:
    sensible(not is_a_class(cards) and cards.which != "bare")
    return grant(d, cards, (call(only_from, area=area) if area else call(Forbid, deed="switch"),))


rule(
    "clause",
    "no (puedes | podes) @switch.inf. < {cards:object} & (de area | a [el] {area}) >",
    lambda cards, area=None: Clause("other", frozenset(), call(_may_not_switch, cards=cards, area=area)),
)
rule(
    "deed",
    "no @can.now @choose.inf. < {cards:object} & como (objetivo | blanco) > de [sus]"
    " ($agresion (ni | o) [de] habilidades | habilidades (ni | o) [de] $agresion)",
    lambda form, cards: Clause(
        "deed", form - {"imp"}, call(lambda d: [_may_not_touch(d, cards, each) for each in ("attacked", "chosen")])
    ),
)
rule(
    "deed",
    "no @can.now @choose.inf. {cards:object} (como objetivo de | con) [sus] habilidades",
    _ban_on_cards("chosen"),
)
statement(
    "($nobody @can.now. @revive.inf. | no @can.now. @revive.inf. -se) {cards:plural_class}",
    grant,
    changes=(call(Forbid, deed="revived"),),
)
statement(
    "no (puede | pueden | podra | podran) (declarar | realizar) -se $agresion",
    ruling,
    changes=(call(Forbid, deed="attack", cards=None),),
    who="each",
)
statement("$nobody @can.now. {changes:player_bans}", ruling, who="each")
statement(
    "no @can.now. (@play.inf. | @activate.inf.) -se {cards:plural_class}",
    lambda d, cards: ruling(d, (call(Forbid, deed="play", cards=cards),), "each"),
)
statement(
    "{cards:plural_class} no @can.now. (@play.inf. -se | ser @play.part)",
    lambda d, cards: ruling(d, (call(Forbid, deed="play", cards=cards),), "each"),
)
_NEXT_START = (
    "((a | en | durante) el $start de {who:next_turn} | (en | durante) (tu | su) $next inicio [de [el] turno])"
)


def _skips_the_draw(d: Discourse) -> Any:
    return Grant((Forbid("turn_draw"),), who=d.actor, lasts=Lasts("through", d.actor))


rule(
    "deed",
    f"< no @draw.now [carta+] & {_NEXT_START} >",
    lambda form, who=None: Clause("deed", form - {"imp"}, call(_skips_the_draw)),
)
