"""What happens to a card, or is done by a player: "muera", "tu oponente robe una carta"."""

from collections.abc import Callable
from typing import Any, Final

from engine.script.phrases.events import Happening
from schemas.cards.prose.grammar.clauses import THIRD_PERSON, subject_for
from schemas.cards.prose.grammar.players import OPPONENT
from schemas.cards.prose.meaning.parts import ONE_UNSAID, Noun, sensible
from schemas.cards.prose.meaning.phrases.events import Event
from schemas.cards.prose.meaning.phrases.filters import whose
from schemas.cards.prose.meaning.phrases.objects import says_whose
from schemas.cards.prose.words.conjugation import SECOND_PERSON, Forms
from schemas.cards.prose.words.patterns import listed, rule, values

_A_MILAGRO: Final = Noun("chosen", ("milagro",), gender="m", is_plural=False)
_AN_ENTIDAD: Final = Noun("chosen", ("entidad",), is_plural=False)
_ANY: Final = "[un | algun | alguna | cualquier]"
_SO_MUCH: Final = "[{at_least:n} o mas $of | $at_least {at_least:n} $of | punto+ de | algun]"
BY_AGRESION: Final = "[($by_agresion | de un sola $agresion) !by_agresion]"

values(
    "by_ability",
    {
        "any": "(por | mediante | a causa de | de) [un] $ability",
        "you": "(por | mediante) (un de tus | tus) habilidades | (por | mediante) un habilidad tuya",
    },
)
values("by_ability", {"opponent": "(por | mediante | a causa de | de) [un] $ability ($enemy | de $opponent)"})
_HOW: Final = "[($by_agresion | de un sola $agresion) !by_agresion | {by_ability}]"


def _undergoes(pattern: str, what: Happening, **fixed: Any) -> None:
    """Adds an event whose subject is a card."""
    rule("undergoes", pattern, lambda form, **parts: (form, Event(what, **fixed | parts)))


def _does(pattern: str, what: Happening, **fixed: Any) -> None:
    """Adds an event whose subject is a player."""
    rule("does", pattern, lambda form, **parts: (form, Event(what, **fixed | parts)))


_ATTACKS = f"(@attack | @declare {_ANY} $agresion)"
_AIMED = "(a | contra | sobre)"
_undergoes(f"{_ATTACKS} [{_AIMED} {{other:cards}} | {{other:it}}]", "attacks")
_undergoes(f"{_ATTACKS} < [$directly | directa] & {_AIMED} {{victim}} >", "attacks")
_undergoes("@attack -te $directly | @declare -te un $agresion directa", "attacks", victim="you")
_undergoes("@attack $directly | @declare un $agresion directa", "attacks", victim="any")
_undergoes(
    "(@be @attack.part | @be [@choose.part como] [el] (objetivo | blanco) de un $agresion"
    " | @suffer un $agresion) [(por | de) {other:cards}]",
    "attacked",
)
_undergoes("@be @bajar.part | @bajar [-se] [a el $tablero]", "bajada")
_undergoes("@be @play.part | @play -se", "played")
_undergoes("(@be colocad~ | @place -se) [$in_play | en tu !is_yours $tablero] [{by_ability}]", "placed")
_undergoes("(@be @join.part | @join -se) [a {other:cards}]", "joined")
_undergoes("@enter ($in_play | (a | en) tu !is_yours $tablero) [, ya sea @bajar.part o @join.part]", "enters")
_undergoes("(@switch | @be @switch.part) de area", "switches")
_undergoes(f"(@die | @be (@destroy.part | @die.part)) {_HOW}", "dies")
_undergoes("@be [@choose.part] [como] [el] (objetivo | blanco) {by_ability} | @be @choose.part {by_ability}", "chosen")
_undergoes(
    "(@be @bury.part | @bury -se | (@be @put.part | @go | @enter) a (el | tu !is_yours | un | cualquier) $sepultura)"
    " [(desde | de) (el | tu !is_yours) $tablero !from_tablero"
    " | (desde | de) (el | tu !is_yours) $mazo !from_mazo] [{by_ability}]",
    "buried",
)
_undergoes(
    "@be @discard.part [de tu !is_yours mano] | @be @bury.part (desde | de) (tu !is_yours | la) mano", "discarded"
)
_undergoes("(@leave | @exit de) (el | tu !is_yours) ($tablero | juego)", "leaves")
_undergoes("@revive | @be @revive.part", "revives")
_undergoes("(@be | @remain) @infect.part | @infect -se | @suffer infeccion", "infected")
_undergoes("@activate (un | su | un de sus) habilidad+", "ability")
_undergoes(f"(@suffer {_SO_MUCH} $damage | @be @harm.part) {_HOW} [(de | por) {{other:cards}}]", "damaged")
_DEALS = "(@deal [-le] [punto+ de] $damage | @harm)"
_undergoes(f"{_DEALS} < {BY_AGRESION} & [a {{other:cards}} | {{other:it}}] >", "deals")
_undergoes(f"{_DEALS} < {BY_AGRESION} & [$directly] & [a] {{victim}} >", "deals")
_undergoes(f"(@deal -te $damage | @harm -te) {BY_AGRESION}", "deals", victim="you")
_undergoes(f"(@kill | @destroy) < {BY_AGRESION} & [a] {{cards}} >", "dies", is_turned=True)

_does(f"{_ATTACKS} [con {{cards}}]", "attacks")
_does("@bajar [a] {cards} | @bajar {cards:it}", "bajada")
_does("@declare un bajada", "bajada", cards=Noun("chosen", ("carta",), gender="f", is_plural=False))
_does("@play [a] {cards} | @play {cards:it}", "played")
_does("@activate (un | cualquier) milagro", "played", cards=_A_MILAGRO)
_does(f"@activate {_ANY} habilidad", "ability")
_does("@discard {cards}", "discarded")
_does("@draw un carta", "draws")
_does("@generate [un o mas] recursos", "generates")
_does("@regain [puntos de] $vida", "gains_vida")
_does("@lose [puntos de] $vida", "loses_vida")
_does(
    f"@suffer {_SO_MUCH} $damage < [(a | en) (tu | su) $vida] & {BY_AGRESION} & [(de | por) {{other:cards}}] >",
    "damaged",
    is_of_player=True,
)
_does("@be @attack.part $directly | @suffer un $agresion directa", "attacked", is_of_player=True)


def of_a_card(undergoes: tuple[Forms, Event], subject: Noun | None = None) -> tuple[Event, ...]:
    form, event = undergoes
    subject = ONE_UNSAID if form == {"inf"} and not subject else subject_for(form, subject)
    if event.is_yours and subject.which in ("chosen", "each", "bare") and whose("you") not in subject.filters:
        subject = subject._replace(filters=(*subject.filters, whose("you")))
    return (event._replace(other=subject) if event.is_turned else event._replace(cards=subject),)


def of_a_player(does: tuple[Forms, Event], who: Any = None) -> tuple[Event, ...]:
    form, event = does
    sensible(form & SECOND_PERSON if who in (None, "you") else form & THIRD_PERSON)
    return (event._replace(who=who or "you"),)


def _several(build: Callable[..., tuple[Event, ...]]) -> Callable[..., tuple[Event, ...]]:
    def events(it: tuple[Any, ...], **parts: Any) -> tuple[Event, ...]:
        return tuple(event for each in it for event in build(each, **parts))

    return events


def of_cards_in(*forms: str) -> Any:
    def events(it: tuple[Any, ...], **parts: Any) -> tuple[Event, ...]:
        sensible(all(form & {*forms} for form, _ in it))
        return _several(of_a_card)(it, **parts)

    return events


def _done_to_cards(what: Happening) -> Any:
    """Builds "cuando coloques una Entidad", which is an event of a card of one's own."""

    def build(form: Forms, cards: Noun, who: Any = None, by_ability: Any = None) -> tuple[Event, ...]:
        [event] = of_a_player((form, Event(what)), who)
        is_own = cards.which == "this" or whose(event.who) in cards.filters
        own = cards if is_own else cards._replace(filters=(*cards.filters, whose(event.who)))
        return (Event(what, own, by_ability=by_ability),)

    return build


listed("all_undergoes", "undergoes", "o")
listed("all_does", "does", "o")
rule("event", "[{subject}] {it:all_undergoes}", of_cards_in(*THIRD_PERSON))
rule("event", "{undergoes} {subject}", of_a_card)
rule(
    "event",
    "@die {subject} $by_agresion",
    lambda form, subject: of_a_card((form, Event("dies", by_agresion=True)), subject),
)
rule("event", "[{who:player}] {it:all_does}", _several(of_a_player))
rule(
    "event",
    "[{who:player}] @place {cards:object} [$in_play | en (tu | su) $tablero] [{by_ability}]",
    _done_to_cards("placed"),
)
rule("event", "[{who:player}] @revive {cards:object}", _done_to_cards("revives"))
rule(
    "event",
    "@join.now {cards:object} [a {other:cards}]",
    lambda form, cards, other=None: (_done_to_cards("joined")(form, cards)[0]._replace(other=other),),
)


def _of_yours(cards: Noun) -> Noun:
    """The cards that the opponent attacks, which are one's own whether or not the text says so."""
    is_unsaid = cards.which in ("chosen", "each", "bare") and not says_whose(cards)
    return cards._replace(filters=(*cards.filters, whose("you"))) if is_unsaid else cards


_THEY_ATTACK = f"$opponent (@attack.now. | @declare.now. {_ANY} $agresion)"
rule("event", f"{_THEY_ATTACK} {_AIMED} {{cards}}", lambda cards: (Event("attacked", _of_yours(cards)),))
values("event", {(Event("attacked", ONE_UNSAID),): "$opponent (@attack.now. -la | @declare.now. -le un $agresion)"})
_YOU_ARE_ATTACKED = (Event("attacked", who="you", is_of_player=True),)
values(
    "event",
    {
        _YOU_ARE_ATTACKED: (
            f"{_THEY_ATTACK} (< [$directly | directa] & {_AIMED} (tu $vida | ti) > | $directly | directa)"
            " | $opponent (@attack.now. -te $directly | @declare.now. -te un $agresion directa)"
        )
    },
)
values("event", {_YOU_ARE_ATTACKED: "(agredan | ataquen) -te $directly"})
rule(
    "event",
    "(agredan | ataquen) ({cards:it} | a {cards})",
    lambda cards: (Event("attacked", cards._replace(which="subject") if cards.which == "object" else cards),),
)
rule(
    "event",
    "@attack.now < [$directly] & a {victim} > [con {cards}]",
    lambda form, victim, cards=_AN_ENTIDAD: (_done_to_cards("attacks")(form, cards)[0]._replace(victim=victim),),
)
rule(
    "event",
    "{who:player} @activate.now. (el | un) habilidad de {cards}",
    lambda who, cards: _done_to_cards("ability")(frozenset({"3"}), cards, who),
)
rule(
    "does_both",
    "@activate.now un (milagro o [un] habilidad | habilidad o [un] milagro)",
    lambda form: ((form, Event("played", _A_MILAGRO)), (form, Event("ability"))),
)
rule("event", "[{who:player}] {it:does_both}", _several(of_a_player))
rule(
    "event",
    "$opponent (@activate.now. | @play.now.) un milagro o [@activate.now.] (el | un) habilidad de {cards}",
    lambda cards: (
        Event("played", _A_MILAGRO, OPPONENT),
        *_done_to_cards("ability")(frozenset({"3"}), cards, OPPONENT),
    ),
)
rule(
    "event",
    f"{{who:vida}} @suffer.now. {_SO_MUCH} $damage {BY_AGRESION}",
    lambda **parts: (Event("damaged", is_of_player=True, **parts),),
)


def _first(form: Forms, nth: int, who: Any = None, cards: Noun | None = None) -> Event:
    return of_a_player((form, Event("attacks", cards, nth=nth)), who)[0]


rule(
    "event",
    "[{who:player}] @declare.now (tu | su | un) {nth} $agresion (de el | de cada | de este"
    " | en el | en cada | en un) [mismo] turno [con {cards}]",
    lambda **parts: (_first(**parts),),
)
rule(
    "event",
    "[{subject}] (@be.now @attack.part) por {nth} vez (en un [mismo] turno | $this_turn"
    " | en el [mismo] turno | [en] cada turno)",
    lambda form, nth, subject=None: (Event("attacked", subject_for(form, subject), nth=nth),),
)
rule(
    "event",
    "[{subject}] @attack.now por {nth} vez (en un [mismo] turno | $this_turn | en el [mismo] turno | [en] cada turno)",
    lambda form, nth, subject=None: (Event("attacks", subject_for(form, subject), nth=nth),),
)
values("nth", {1: "primera", 2: "segunda", 3: "tercera"})

_CHOSEN = "(@choose.now. < {cards:object} & [como objetivo] > | @have.now. como objetivo {cards:object})"
rule(
    "event",
    f"$opponent {_CHOSEN} (de | con) un habilidad | un habilidad ($enemy | de $opponent) {_CHOSEN}"
    f" | $opponent @activate.now. un habilidad que {_CHOSEN}",
    lambda cards: (Event("chosen", cards, by_ability="opponent"),),
)
rule(
    "event",
    "$opponent @choose.now. {cards:object} como objetivo de un habilidad",
    lambda cards: (Event("chosen", cards, by_ability="opponent"),),
)
rule(
    "event",
    "[{subject}] @die.now ($by_agresion o {by_ability} | {by_ability} o $by_agresion)",
    lambda form, by_ability, subject=None: tuple(
        Event("dies", subject_for(form, subject), **how) for how in ({"by_agresion": True}, {"by_ability": by_ability})
    ),
)
rule(
    "event",
    "un $agresion (@kill.now. | @destroy.now.) {cards:object}",
    lambda cards: (Event("dies", cards, by_agresion=True),),
)


def _killed_by_them(cards: Noun) -> tuple[Event, ...]:
    # One's own card dies by agresión only at the opponent's hand.
    sensible(cards.which == "this" or whose("you") in cards.filters)
    return Event("dies", cards, by_agresion=True), Event("dies", cards, by_ability="opponent")


rule("event", "$opponent (@kill.now. | @destroy.now.) {cards:object}", _killed_by_them)
