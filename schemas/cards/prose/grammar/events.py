"""What follows "cuando", and moments of a turn."""

from typing import Any, Final

from engine.model.nodes import within
from engine.script.effects.granting import Lasts
from engine.script.lasting import Control
from engine.script.phrases.amounts import Noted, VidaOf
from engine.script.phrases.conditions import AllOf, Compares, IsPhase, IsTurnOf
from engine.script.phrases.events import When
from schemas.cards.prose.grammar.cards import whose
from schemas.cards.prose.grammar.clauses import THIRD_PERSON, subject_for
from schemas.cards.prose.grammar.players import OPPONENT, THAT_PLAYER
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.durations import for_good, while_it_stays
from schemas.cards.prose.meaning.events import Event, Heard
from schemas.cards.prose.meaning.objects import says_whose
from schemas.cards.prose.meaning.parts import Noun, call, calling, playable, sensible
from schemas.cards.prose.meaning.tails import opposite
from schemas.cards.prose.words.conjugation import SECOND_PERSON, Forms
from schemas.cards.prose.words.patterns import listed, rule, values

_A_MILAGRO: Final = Noun("chosen", ("milagro",), gender="m", is_plural=False)
_ANY: Final = "[un | algun | alguna | cualquier]"
_SO_MUCH: Final = "[{at_least:n} o mas $of | $at_least {at_least:n} $of | punto+ de | algun]"
_BY_AGRESION: Final = "[($by_agresion | de un sola $agresion) !by_agresion]"


values(
    "by_ability",
    {
        "any": "(por | mediante | a causa de | de) [un] $ability",
        "you": "(por | mediante) (un de tus | tus) habilidades | (por | mediante) un habilidad tuya",
    },
)
values("by_ability", {"opponent": "(por | mediante | a causa de | de) [un] $ability ($enemy | de $opponent)"})
_HOW: Final = "[($by_agresion | de un sola $agresion) !by_agresion | {by_ability}]"


def _undergoes(pattern: str, what: str, **fixed: Any) -> None:
    """Adds an event whose subject is a card."""
    rule("undergoes", pattern, lambda form, **parts: (form, Event(what, **fixed | parts)))


def _does(pattern: str, what: str, **fixed: Any) -> None:
    """Adds an event whose subject is a player."""
    rule("does", pattern, lambda form, **parts: (form, Event(what, **fixed | parts)))


_ATTACKS = f"(@attack | @declare {_ANY} $agresion)"
_AIMED = "(a | contra | sobre)"
_undergoes(f"{_ATTACKS} [{_AIMED} {{other:cards}} | {{other:it}}]", "attacks")
_undergoes(f"{_ATTACKS} < [$directly | directa] & {_AIMED} {{victim}} >", "attacks")
_undergoes("@attack -te $directly | @declare -te un $agresion directa", "attacks", victim="you")
_undergoes("@attack $directly | @declare un $agresion directa", "attacks", victim="any")
_undergoes(
    "(@be @attack.part | @be [@choose.part como] [el] (objetivo | blanco) de un $agresion | @suffer un $agresion) [(por | de) {other:cards}]",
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
    "(@be @bury.part | @bury -se | (@be @put.part | @go | @enter) a (el | tu !is_yours | un | cualquier) $sepultura) [(desde | de) (el | tu !is_yours) $tablero !from_tablero | (desde | de) (el | tu !is_yours) $mazo !from_mazo] [{by_ability}]",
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
_undergoes(f"{_DEALS} < {_BY_AGRESION} & [a {{other:cards}} | {{other:it}}] >", "deals")
_undergoes(f"{_DEALS} < {_BY_AGRESION} & [$directly] & [a] {{victim}} >", "deals")
_undergoes(f"(@deal -te $damage | @harm -te) {_BY_AGRESION}", "deals", victim="you")
_undergoes(f"(@kill | @destroy) < {_BY_AGRESION} & [a] {{cards}} >", "dies", is_turned=True)

_does(f"{_ATTACKS} [con {{cards}}]", "attacks")
_does("@bajar [a] {cards} | @bajar {cards:it}", "bajada")
_does("@declare un bajada", "bajada", cards=Noun("chosen", ("carta",), gender="f", is_plural=False))
_does("@play [a] {cards} | @play {cards:it}", "played")
_does("@activate (un | cualquier) milagro", "played", cards=_A_MILAGRO)
_does(f"@activate {_ANY} habilidad", "ability")
_does("@discard {cards}", "discarded")
_does("@draw un carta", "draws")
_does("@generate [un o mas] recursos", "generates")
rule(
    "heard",
    "[{who:player}] @generate.now ({n} o mas | $at_least {n}) recursos (a la vez | de una vez)",
    lambda form, n, who=None: _heard(
        (_of_a_player((form, Event("generates")), who),),
        call(Compares, left=call(Noted, what="amount"), comparison=">=", right=n),
    ),
)
_does("@regain [puntos de] $vida", "gains_vida")
_does("@lose [puntos de] $vida", "loses_vida")
_does(
    f"@suffer {_SO_MUCH} $damage < [(a | en) (tu | su) $vida] & {_BY_AGRESION} & [(de | por) {{other:cards}}] >",
    "damaged",
    is_of_player=True,
)
_does("@be @attack.part $directly | @suffer un $agresion directa", "attacked", is_of_player=True)


def _of_a_card(undergoes: tuple[Forms, Event], subject: Noun | None = None) -> tuple[Event, ...]:
    form, event = undergoes
    subject = Noun("subject", is_plural=False) if form == {"inf"} and not subject else subject_for(form, subject)
    if event.is_yours and subject.which in ("chosen", "each", "bare") and whose("you") not in subject.filters:
        subject = subject._replace(filters=(*subject.filters, whose("you")))
    return (event._replace(other=subject) if event.is_turned else event._replace(cards=subject),)


def _of_a_player(does: tuple[Forms, Event], who: Any = None) -> tuple[Event, ...]:
    form, event = does
    sensible(form & SECOND_PERSON if who in (None, "you") else form & THIRD_PERSON)
    return (event._replace(who=who or "you"),)


def _several(build: Any) -> Any:
    def events(it: tuple[Any, ...], **parts: Any) -> tuple[Event, ...]:
        return tuple(event for each in it for event in build(each, **parts))

    return events


def _only(*forms: str) -> Any:
    def events(it: tuple[Any, ...], **parts: Any) -> tuple[Event, ...]:
        sensible(all(form & {*forms} for form, _ in it))
        return _several(_of_a_card)(it, **parts)  # type: ignore[no-any-return]

    return events


def _done_to_cards(what: str) -> Any:
    """Builds "cuando coloques una Entidad", which is an event of a card of one's own."""

    def build(form: Forms, cards: Noun, who: Any = None, by_ability: str | None = None) -> tuple[Event, ...]:
        [event] = _of_a_player((form, Event(what)), who)
        is_own = cards.which == "this" or whose(event.who) in cards.filters
        return (
            Event(
                what,
                cards if is_own else cards._replace(filters=(*cards.filters, whose(event.who))),
                by_ability=by_ability,
            ),
        )

    return build


listed("all_undergoes", "undergoes", "o")
listed("all_does", "does", "o")
rule("event", "[{subject}] {it:all_undergoes}", _only(*THIRD_PERSON))
rule("event", "{undergoes} {subject}", _of_a_card)
rule(
    "event",
    "@die {subject} $by_agresion",
    lambda form, subject: _of_a_card((form, Event("dies", by_agresion=True)), subject),
)
rule("event", "[{who:player}] {it:all_does}", _several(_of_a_player))
for _what, _words in (
    ("placed", "@place {cards:object} [$in_play | en (tu | su) $tablero] [{by_ability}]"),
    ("revives", "@revive {cards:object}"),
):
    rule("event", f"[{{who:player}}] {_words}", _done_to_cards(_what))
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
values(
    "event",
    {
        (
            Event("attacked", Noun("subject", is_plural=False)),
        ): "$opponent (@attack.now. -la | @declare.now. -le un $agresion)"
    },
)
_YOU_ARE_ATTACKED = (Event("attacked", who="you", is_of_player=True),)
values(
    "event",
    {
        _YOU_ARE_ATTACKED: f"{_THEY_ATTACK} (< [$directly | directa] & {_AIMED} (tu $vida | ti) > | $directly | directa) | $opponent (@attack.now. -te $directly | @declare.now. -te un $agresion directa)"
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
    lambda form, victim, cards=Noun("chosen", ("entidad",), is_plural=False): (
        _done_to_cards("attacks")(form, cards)[0]._replace(victim=victim),
    ),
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
rule("event", "[{who:player}] {it:does_both}", _several(_of_a_player))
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
    f"{{who:vida}} @suffer.now. {_SO_MUCH} $damage {_BY_AGRESION}",
    lambda **parts: (Event("damaged", is_of_player=True, **parts),),
)
rule(
    "event",
    "[{who:player}] @declare.now (tu | su | un) {nth} $agresion (de el | de cada | de este | en el | en cada | en un) [mismo] turno [con {cards}]",
    lambda **parts: (_first(**parts),),
)
rule(
    "event",
    "[{subject}] (@be.now @attack.part) por {nth} vez (en un [mismo] turno | $this_turn | en el [mismo] turno | [en] cada turno)",
    lambda form, nth, subject=None: (Event("attacked", subject_for(form, subject), nth=nth),),
)
rule(
    "event",
    "[{subject}] @attack.now por {nth} vez (en un [mismo] turno | $this_turn | en el [mismo] turno | [en] cada turno)",
    lambda form, nth, subject=None: (Event("attacks", subject_for(form, subject), nth=nth),),
)
values("nth", {1: "primera", 2: "segunda", 3: "tercera"})


def _first(form: Forms, nth: int, who: Any = None, cards: Noun | None = None) -> Event:
    return _of_a_player((form, Event("attacks", cards, nth=nth)), who)[0]


_CHOSEN = "(@choose.now. < {cards:object} & [como objetivo] > | @have.now. como objetivo {cards:object})"
rule(
    "event",
    f"$opponent {_CHOSEN} (de | con) un habilidad | un habilidad ($enemy | de $opponent) {_CHOSEN} | $opponent @activate.now. un habilidad que {_CHOSEN}",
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
rule("event", "$opponent (@kill.now. | @destroy.now.) {cards:object}", lambda cards: _killed_by_them(cards))


def _killed_by_them(cards: Noun) -> tuple[Event, ...]:
    # One's own card dies by agresión only at the opponent's hand.
    sensible(cards.which == "this" or whose("you") in cards.filters)
    return Event("dies", cards, by_agresion=True), Event("dies", cards, by_ability="opponent")


listed("events", "event", "o [$when]")


def _heard(events: tuple[tuple[Event, ...], ...], condition: Any = None, this_turn: bool = False) -> Heard:
    return Heard(tuple(event for each in events for event in each), condition, this_turn)


rule(
    "heard",
    "{events} [(este turno | en este turno | durante este turno) !this_turn] [(y | , si | mientras) {condition:conditions}]",
    _heard,
)


def _outside_the_inicio(form: Forms, who: Any = None) -> Heard:
    in_it = call(AllOf, conditions=(call(_is_turn_of, who=who or "you"), call(IsPhase, phase="inicio")))
    return _heard((_of_a_player((form, Event("draws")), who),), call(_unless, condition=in_it))


def _unless(d: Discourse, condition: Any) -> Any:
    found = d.value(condition)
    playable(all(getattr(each, "who", "you") in ("you", "opponent") for each in found.conditions))
    return opposite(found)


rule(
    "heard",
    "[{who:player}] @draw.now un carta fuera de (su | tu) (inicio de [el] turno | fase de inicio)",
    _outside_the_inicio,
)
_HIT = (Event("damaged", who="you", is_of_player=True, by_agresion=True),)
rule(
    "heard",
    "un $agresion (@leave.now. | @lower.now.) tu $vida (en | a) {bound}",
    lambda bound: _heard(
        (_HIT,), call(Compares, left=call(VidaOf, who="you"), comparison=bound[0] or "=", right=bound[1])
    ),
)
rule("heard", "{events} (en | durante) {who:turn}", lambda events, who: _heard(events, call(_is_turn_of, who=who)))
# A trigger of an announcement comes before what is announced has happened, and so is not "después de" it.
_ANNOUNCED: Final = ("attacks", "attacked", "played", "ability", "chosen")
rule("over", "{it:heard}", lambda it: sensible(not any(each.what in _ANNOUNCED for each in it.events)) or it)
# "Al morir", "al ser colocada o al dejar el Tablero".
listed("on_doing", "undergoes", "o [a el]")
rule("at_doing", "a el {it:on_doing}", lambda it: _heard((_only("inf")(it),)))
rule(
    "at_doing",
    "a el {undergoes} {subject}",
    lambda undergoes, subject: (
        sensible(undergoes[0] == {"inf"} and undergoes[1].what not in ("bajada", "attacks", "revives"))
        or _heard((_of_a_card((frozenset({"3"}), undergoes[1]), subject),))
    ),
)
for _what, _verb in (
    ("joined", "join"),
    ("bajada", "bajar"),
    ("placed", "place"),
    ("played", "play"),
    ("buried", "bury"),
    ("revives", "revive"),
    ("discarded", "discard"),
):
    rule("at_doing", f"a el @{_verb}.inf. {{it:itself}}", lambda it, what=_what: Heard((Event(what, it),)))


def _is_turn_of(d: Discourse, who: Any) -> Any:
    return IsTurnOf(d.value(who))


# What a replacement is against.
values(
    "would",
    {
        Event("dies"): "@die.inf | ser @destroy.part",
        Event("buried"): "ser @bury.part [desde el $tablero] | (ir | ser @put.part) a el $sepultura",
    },
)
values(
    "would",
    {
        Event("dies", by_agresion=True): "(@die.inf | ser @destroy.part) $by_agresion",
        Event("draws"): "robar un carta",
        Event("gains_vida"): "@regain.inf $vida",
    },
)
rule(
    "would", f"@suffer.inf $damage {_BY_AGRESION} [de {{other:cards}}]", lambda form, **parts: Event("damaged", **parts)
)
values(
    "harmed_how",
    {"dies": "@die.inf. | ser @destroy.part", "buried": "ser @bury.part", "damaged": "@suffer.inf. $damage"},
)
rule("would", "{what:harmed_how} {by_ability}", Event)
listed("woulds", "would", "o [a]")
rule("threat", "{subject} $would {woulds}", lambda subject, woulds: (subject, woulds))
rule("threat", "{subject:player} $would {woulds}", lambda subject, woulds: (subject, woulds))
rule("threat", "(fuera | fuese | vaya | va) a {woulds}", lambda woulds: (Noun("subject", is_plural=False), woulds))
rule("threat", "(fueras | fueses | vayas | vas) a {woulds}", lambda woulds: ("you", woulds))

# Moments.

values("phase", {"inicio": "[fase de] inicio [de [el] turno]", "final": "$end de [el] turno | fase final | final"})
values(
    "phase", {"nucleo_1": "nucleo (1 | i | uno)", "nucleo_2": "nucleo (2 | ii | dos)", "agresion": "[fase de] agresion"}
)


def moment(d: Discourse, phase: Any, who: Any = None, is_next: bool = False) -> tuple[When, ...]:
    """What an effect that is put off waits for, in order."""
    who = d.value(who)
    if phase == "final" and not is_next:
        # In a response, "tu turno" is not this one.
        playable(
            who is None
            or (who == "you" and d.header in ("basico", "sepultar", ""))
            or d.said.get("events") in (("bajar",), ("agredir",))
        )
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


def _lasts(d: Discourse, kind: Any, who: Any = "you") -> Lasts:
    said, who = who, d.value(who)
    if who in ("its_owner", "its_controller"):
        # It is worked out before the cards are, so the text must have said whose they are.
        who = next(each.owner for each in reversed(d.mentions) if each.which == "it") or who
    # "Su próximo turno" is not "tu", and a card that changes control has two players.
    playable(said != THAT_PLAYER or (who != "you" and not within(d.said.get("effect_before") or (), Control)))
    playable(who not in ("each", "any"))
    return Lasts(kind, who)


_TO_THE_END = "hasta ([el] $end de | que @end.now. | @end.inf.)"
values(
    "lasts", {call(_lasts, kind="turn"): f"$this_turn | {_TO_THE_END} [el | este | ese] turno | hasta la fase final"}
)
values(
    "lasts",
    {
        call(
            _lasts, kind="agresion"
        ): f"(durante | por | en | para | {_TO_THE_END}) (esta | esa | dicha | la) ($agresion | batalla) | (durante | por) (este | ese | el) combate | {_TO_THE_END} (el | la) (asignacion | calculo) de $damage"
    },
)
values("lasts", {call(for_good): "$permanently"})
rule("lasts", "hasta [el $start de | que @start.now.] {who:next_turn}", calling(_lasts, kind="until"))
values("lasts", {call(_lasts, kind="until"): "hasta tu $next inicio de [el] turno"})
rule("lasts", f"{_TO_THE_END} {{who:next_turn}}", calling(_lasts, kind="through"))
rule("lasts", "(durante | en) {who:next_turn}", calling(_lasts, kind="during"))
rule(
    "lasts",
    "mientras [{cards:definite}] @stay.now [-se] ([viv~] ($in_play | en tu $tablero) [en posicion de entidad | como entidad] | viv~ | en posicion de entidad)",
    lambda form, cards=None: call(while_it_stays, cards=subject_for(form, cards)),
)
rule("lasts", "mientras controles [a] {cards:definite}", calling(while_it_stays))
rule(
    "lasts",
    "hasta que {cards:definite} (@leave.now. el | @exit.now. de el) ($tablero | juego)",
    calling(while_it_stays),
)
