"""What players do, other than moving cards: VIDA, Recursos, damage, counters, chance and negating."""

from dataclasses import replace
from typing import Any, Final

from engine.model.abilities import Options
from engine.model.nodes import within
from engine.script.effects import declaring, players, standing
from engine.script.effects.flow import Act
from engine.script.effects.granting import Grant
from engine.script.effects.mazo import Look, Reveal
from engine.script.effects.moving import Bury
from engine.script.effects.on_cards import OnCards
from engine.script.effects.pairs import ExchangeControl, Fight
from engine.script.lasting import Add, Control
from engine.script.phrases import amounts
from engine.script.phrases.events import When
from engine.script.phrases.filters import HasStatus, IsNot, Whose
from engine.script.phrases.selectors import Cards, Place
from schemas.cards.prose.grammar.amounts import stands_for
from schemas.cards.prose.grammar.cards import ANY_NUMBER
from schemas.cards.prose.grammar.clauses import deed, predicate, statement
from schemas.cards.prose.grammar.players import THAT_PLAYER
from schemas.cards.prose.meaning.discourse import Discourse, Mention
from schemas.cards.prose.meaning.nouns import acted_on, owner_of, pointed
from schemas.cards.prose.meaning.objects import each_object, is_a_class, on_cards, says_whose
from schemas.cards.prose.meaning.parts import Noun, call, playable, sensible
from schemas.cards.prose.meaning.tidying import inner
from schemas.cards.prose.words.patterns import listed, rule, values

_LAST: Final = Noun("object", is_plural=False)

# Drawing, VIDA and Recursos.


def _draw_up_to(d: Discourse, n: int) -> Any:
    in_the_mano = amounts.HowMany(Cards("each", places=(Place("mano", d.own),)))  # type: ignore[arg-type]
    return players.Draw(stands_for(d, amounts.Arithmetic(n, "-", in_the_mano)))


def _as_before(d: Discourse, cls: Any, count: Any, **fields: Any) -> Any:
    """ "Tu oponente pierde 2 de VIDA y tú ganas 2": a number alone is of what the last effect was."""
    sensible(isinstance(inner(d.last_effect), cls))
    return cls(d.value(count), **fields)


def _vida(d: Discourse, amount: Any, is_loss: bool = False, of: Any = None) -> Any:
    _is_the_doers(d, of)
    return players.Vida(d.value(amount), is_loss)


def _is_the_doers(d: Discourse, of: Any) -> None:
    """Checks that a "tu" or "su" which adds nothing is of whoever does the clause."""
    sensible(of is None or (of == "you") == (d.actor == "you"))


def _draw(d: Discourse, count: Any, of: Any = None) -> Any:
    _is_the_doers(d, of)
    # "Mira 3 cartas de tu Mazo y roba una" may be any one of them.
    playable(
        not (
            isinstance(inner(d.last_effect), Look | Reveal)
            and d.viewed
            and d.viewed.which == "top"
            and d.viewed.count != 1
        )
    )
    drawn, d.is_viewing_over = players.Draw(d.value(count)), True
    # No script points to them, and a later pronoun is not of this card for that.
    d.mentions.append(
        Mention(Noun("chosen", ("carta",), gender="f", is_plural=count != 1), None, "mano", d.clause, "object", d.actor)
    )
    return drawn


_FROM_THE_MAZO = "[de ({of:possessive} | el) $mazo]"
deed(f"@draw [$also] {{count:so_many_cards}} [$extra] {_FROM_THE_MAZO}", _draw)
deed("@pull {count:so_many_cards} de ({of:possessive} | el) $mazo", _draw)
deed("@draw {count:n} [$extra]", lambda d, count: _draw(d, count))
deed(f"@draw otra [carta] {_FROM_THE_MAZO}", _draw, count=1)
deed("@draw [cartas] hasta (tener | quedar con | completar) {n} [cartas] [en [la | tu | su] mano]", _draw_up_to)
deed("(@regain | @heal [-te | -se]) [$also] {amount:so_much_vida} [$extra]", _vida)
deed("@heal [-te] {amount:count} $of [$damage] (a | de) {of:possessive} $vida", _vida)
deed("@raise {of:possessive} $vida en {amount:count} [punto+]", _vida)
deed("@lose [$also] {amount:so_much_vida} [$extra]", _vida, is_loss=True)
deed("@regain (esa [misma] | la misma) cantidad", lambda d: _as_much_again(d))


def _as_much_again(d: Discourse) -> Any:
    last = d.last_effect
    playable(isinstance(last, players.Vida) and isinstance(last.amount, int) and not d.said.get("is_scaled"))
    return players.Vida(last.amount)  # type: ignore[union-attr]


deed("@lose (esa [misma] | la misma) cantidad [en (vez | lugar) de @gain.inf. -la]", lambda d: _loses_it_instead(d))
deed("@lose -la $instead_of @gain.inf. -la", lambda d: _loses_it_instead(d))


def _loses_it_instead(d: Discourse) -> Any:
    playable([each.what for each in d.events] == ["gains_vida"] and not d.last_effect)
    d.is_replaced = True
    return players.Vida(stands_for(d, amounts.Noted("amount")), is_loss=True)


deed("@regain {count}", _as_before, cls=players.Vida)
deed("@lose {count}", _as_before, cls=players.Vida, is_loss=True)


def _recursos(
    d: Discourse, effect: Any, recursos: tuple[tuple[Any, str], ...], is_a_choice: bool = False, of: Any = None
) -> Any:
    _is_the_doers(d, of)

    def kind(said: str) -> str:
        if effect is players.Pay:
            # 12.2: a cost of Recursos of no kind is Incoloro.
            return "incoloro" if said in ("", "named", "any", "theirs") else said
        if effect is players.Generate:
            playable(said)
            return said if said not in ("any", "theirs") else "named" if d.actor == "you" else "any"
        is_yours_to_pick = said == "named" and (d.actor != "you" or effect is players.StealRecursos)
        return "named" if is_yours_to_pick else "any" if said in ("", "named", "any", "theirs") else said

    effects = [effect(d.value(count), kind(said)) for count, said in recursos]
    return Options(tuple((each,) for each in effects)) if is_a_choice else effects


def _recurso_or(count: Any, first: str, second: str) -> tuple[tuple[Any, str], ...]:
    return (count, first), (count, second)


rule("recurso_options", "{it:several_any_recursos}")
rule("recurso_options", "{count} {first:kind_of_recurso} o [de] {second:recurso}", _recurso_or)
rule("price", "{it:recursos}")
rule("price", "{count} $of $vida", lambda count: (count, "vida"))
listed("prices", "price", "y")
for _verb, _effect in (("(@generate | @get | @regain)", players.Generate), ("@lose", players.LoseRecursos)):
    deed(
        f"{_verb} [$also] {{recursos:all_recursos}} [(a | en | de) {{of:possessive}} zona de recursos]",
        _recursos,
        effect=_effect,
    )
    deed(f"{_verb} {{recursos:recurso_options}}", _recursos, effect=_effect, is_a_choice=True)
deed("@pay {recursos:prices}", _recursos, effect=players.Pay)
deed("@pay {recursos:recurso_options}", _recursos, effect=players.Pay, is_a_choice=True)
deed("@steal [-le] [$also] < {recursos:all_recursos} & (a | de) $opponent >", _recursos, effect=players.StealRecursos)
_THEIR_RECURSOS = "((a | de) $opponent | de (la zona de recursos ($enemy | de $opponent) | su zona de recursos))"
deed(
    f"(@remove | @take | @steal) [-le] < {{recursos:all_recursos}} & {_THEIR_RECURSOS} > y @put. -la (en | a) (la tuya | tu zona [de recursos] | los tuyos)",
    _recursos,
    effect=players.StealRecursos,
)
deed(
    f"@put < {{recursos:all_recursos}} & {_THEIR_RECURSOS} > a (la tuya | tu zona [de recursos])",
    _recursos,
    effect=players.StealRecursos,
)
deed(
    f"@remove [-le] < {{recursos:all_recursos}} & {_THEIR_RECURSOS} >", lambda d, recursos: _make_them_lose(d, recursos)
)


def _make_them_lose(d: Discourse, recursos: Any) -> list[Any]:
    playable(d.actor == "you")
    with d.where(actor="opponent"):
        lost = _recursos(d, players.LoseRecursos, tuple((count, kind or "named") for count, kind in recursos))
    return [Act("opponent", tuple(lost))]


deed(
    "(@remove | @take | @steal) [-le] {recursos:all_recursos} y @put. -la (en | a) (la tuya | tu zona [de recursos] | los tuyos)",
    _recursos,
    effect=players.StealRecursos,
)
deed("@steal -le {recursos:all_recursos}", _recursos, effect=players.StealRecursos)
deed(
    "@lose todos (tus | sus) recursos [de {recurso}]",
    lambda d, recurso=None: players.LoseRecursos(stands_for(d, amounts.RecursosOf(d.own, recurso)), recurso or "any"),
)

# Damage and healing.


def _blow(d: Discourse, amount: Any, target: Any) -> Any:
    if not isinstance(target, Noun):
        amount, who = d.value(amount), d.value(target)
        return players.Hit(amount, "actor" if who == d.actor != "you" else who)
    # "Esa Entidad" in the amount is one that was spoken of before these.
    is_of_earlier_cards = _has_a_demonstrative(amount)
    amount = d.value(amount) if is_of_earlier_cards else amount
    with d.where(intent="harm"):
        cards = acted_on(d, target, "living")
    d.said["x_is_earlier"] = is_of_earlier_cards
    return standing.Damage(cards, d.value(amount))


def _has_a_demonstrative(part: Any) -> bool:
    if isinstance(part, Noun):
        return part.which in ("that", "the")
    return isinstance(part, tuple) and any(map(_has_a_demonstrative, part))


def _deal(d: Discourse, blows: tuple[tuple[Any, tuple[Any, ...]], ...]) -> list[Any]:
    effects = []
    for amount, targets in blows:
        for target in targets:
            effects.append(_blow(d, amount, target))
            x, d.x = d.x, None
        d.x = x
    return effects


def _deal_to_either(d: Discourse, amount: Any, targets: tuple[Any, ...]) -> Any:
    # Between kinds of card, "o" only widens one choice (12.4).
    sensible(not all(isinstance(each, Noun) and is_a_class(each) for each in targets))
    playable(isinstance(amount, int))
    options = Options(tuple((_blow(d, amount, each),) for each in targets))
    d.forget("it")
    return options


def _by_a_card(d: Discourse, cards: Noun, blows: Any, is_an_order: bool = False) -> list[Any]:
    """ "Esta carta inflige 2 de daño a …" is its ability's damage."""
    source = pointed(d, cards, "any") if cards.which != "subject" else None
    playable(cards.which == "subject" or (source and source.which == "this"))
    return _deal(d, blows)


def _deal_to_it(d: Discourse, amount: Any, it: Noun) -> Any:
    cards = [each for each in d.mentions if each.role not in ("implied", "spent", "counted") and each.which != "this"]
    cards = [each for each in cards if each.where in ("living", "board", "")]
    is_a_subject = d.subject not in ("", "card", "you")
    if d.players and (not cards or (is_a_subject and d.either(False, True))):
        return _blow(d, amount, THAT_PLAYER)
    return _blow(d, amount, it)


def _deal_again(d: Discourse, amount: Any, to_it: bool = False) -> Any:
    """ "Inflige 4 en su lugar": to whom the last damage was."""
    last = inner(d.last_effect)
    sensible(not to_it or isinstance(last, players.Hit | standing.Damage))
    playable(isinstance(last, players.Hit | standing.Damage))
    if isinstance(last, players.Hit):
        return replace(last, amount=d.value(amount))
    d.mentions = [each for each in d.mentions if each.role != "counted"]
    blow = _blow(d, amount, Noun("object"))
    playable(blow.cards.which in ("it", last.cards.which))  # type: ignore[union-attr]
    return blow


def _suffer(d: Discourse, amount: Any, of: Any = None) -> Any:
    _is_the_doers(d, of)
    return players.Hit(d.value(amount), "you" if d.actor == "you" else "actor")


rule("target", "a {it:victim}")
rule("target", "a {it:cards}")
listed("targets", "target", "y")
listed("either_target", "target", "o")
rule("blow", "< {amount:damage} [$extra] [$directly] & {targets} >", lambda amount, targets: (amount, targets))
rule("blow", "[punto+ de] $damage {targets} {equal}", lambda targets, equal: (call(stands_for, amount=equal), targets))
rule("blows", "{first:blow}", lambda first: (first,))
rule(
    "blows",
    "{first:blow} (, | y) [otros] {amount:n} [$of $damage] {targets}",
    lambda first, amount, targets: (first, (amount, targets)),
)
rule("blows", "-te {amount:damage} [a (ti | tu) [mismo]]", lambda amount: ((amount, ("you",)),))
deed("@deal [-le] [$also] {blows}", _deal)
statement("{blows}", lambda d, blows: _with_no_verb(d, blows))


def _with_no_verb(d: Discourse, blows: Any) -> list[Any]:
    """ "IGN AL MORIR: 1 de daño a cada Entidad"."""
    sensible(
        not isinstance(inner(d.last_effect), players.Hit | standing.Damage | standing.Heal)
        and isinstance(blows[0][0], int)
    )
    sensible(d.last_effect is None or d.depth)
    return _deal(d, blows)


predicate("@deal.now [-le] [$also] {blows}", _by_a_card)
deed("@deal {amount:damage} {targets:several_either_target}", _deal_to_either)
predicate(
    "@deal.now {amount:damage} {targets:several_either_target}",
    lambda d, cards, **parts: _by_a_card(d, cards, ()) or _deal_to_either(d, **parts),
)
deed("@deal {it:to_it} [$also] {amount:damage} [$extra]", _deal_to_it)
deed("@deal [-le !to_it] ({amount:damage} | {amount:n}) [$extra]", _deal_again)
deed("@suffer [$also] {amount:damage} [$extra] [$directly] [(a | en) ({of:possessive} | la) $vida]", _suffer)
predicate("@suffer.now [$also] {amount:damage} [$extra] [cada un]", lambda d, cards, amount: _suffers(d, cards, amount))


def _suffers(d: Discourse, cards: Noun, amount: Any) -> Any:
    sensible(cards.which != "subject" or d.subject in ("", "card", "you"))
    d.subject = "card"
    return _blow(d, amount, cards)


_ALL_DAMAGE = (
    "todo (el | su) $damage [que @have.now. | recibido | acumulado] | (por completo | completamente | totalmente)"
)
_HEALED = f"([hasta !up_to] {{amount:damage}} | {{amount:n}} [punto+ [de (vida | vitalidad)] | de (vida | vitalidad)] | {_ALL_DAMAGE})"
_OF_IT = "((a | de | en | sobre) {objects:all_cards} | {objects:to_them})"
listed("all_cards", "cards", "y [a | de]")
rule("to_them", "{it:to_it}", lambda it: (it,))
deed(f"@heal [-le] < {_HEALED} & {_OF_IT} >", each_object(standing.Heal, "living"))
deed("@heal {objects} (por completo | completamente | totalmente)", each_object(standing.Heal, "living"))
deed(
    f"@remove [-le] < ([hasta !up_to] {{amount:damage}} | todo (el | su) $damage [que @have.now.]) & {_OF_IT} >",
    each_object(standing.Heal, "living"),
)
deed(
    "(@heal | @remove) todo (su $damage | el $damage que (tenga | tuviera))",
    each_object(standing.Heal, "living"),
    objects=(Noun("subject"),),
)
_BOTH = "(la infeccion y [de] todo el $damage | todo el $damage y la infeccion)"
deed(f"(@remove | @heal) [-le] < {_BOTH} & {_OF_IT} >", lambda d, objects: _healed_and_cured(d, objects))


def _healed_and_cured(d: Discourse, objects: tuple[Noun, ...]) -> list[Any]:
    playable(len(objects) == 1)
    [healed] = each_object(standing.Heal, "living")(d, objects)
    return [healed, standing.Cure(replace(d.mentions[-1].pointer))]  # type: ignore[type-var]


predicate(f"@heal.now -se -le {_HEALED}", on_cards(standing.Heal, "living"))
predicate("@recover.now {amount:n} $of vitalidad", on_cards(standing.Heal, "living"))
predicate(f"@heal.now -se {_HEALED}", on_cards(standing.Heal, "living"))

# Living and dying.

deed("@kill {objects}", each_object(standing.Kill, "living", "dead"))
deed("@destroy {objects}", each_object(standing.Destroy, "buriable", "dead"))
deed("@revive {objects}", lambda d, objects: _revived(d, objects))
deed("@revive < {objects} & (bajo tu control | en tu $tablero) >", lambda d, objects: _revived_for_you(d, objects))
deed("@revive {objects} en [el | tu !is_yours] {area}", lambda d, **parts: _revived_in(d, **parts))
deed("@infect {objects}", each_object(standing.Infect, "board"))
deed("@cure {objects}", each_object(standing.Cure, "board"))
deed(
    f"(@remove | @heal) [-le] < (el | su) [estado [de]] (infeccion | infectad~) & {_OF_IT} >",
    each_object(standing.Cure, "board"),
)
predicate("@die.now", on_cards(standing.Kill, "living", "dead"))
predicate("@be.now @destroy.part", on_cards(standing.Destroy, "buriable", "dead"))
predicate("@revive.now | @be.now @revive.part", on_cards(standing.Revive, "dead", "living", "topic"), is_said=True)
predicate(
    "(@remain.now | @be.now | @pass.now a estar) @infect.part | @suffer.now infeccion",
    on_cards(standing.Infect, "board"),
    is_said=True,
)
predicate("@remain.now @infect.part | @infect.now -se", on_cards(standing.Infect, "board"))
predicate("@leave.now de estar @infect.part", on_cards(standing.Cure, "board"))


def _revived(d: Discourse, objects: tuple[Noun, ...]) -> list[Any]:
    """ "Revive un Humano" is a Cadáver of that especie, since only a Cadáver revives."""
    dead = (
        each._replace(nouns=("cadaver",))
        if is_a_class(each) and each.nouns == ("entidad",) and each.filters and not each.spots
        else each
        for each in objects
    )
    return each_object(standing.Revive, "dead", "living", "topic")(d, tuple(dead))


def _revived_for_you(d: Discourse, objects: tuple[Noun, ...]) -> list[Any]:
    sensible(len(objects) == 1 and (says_whose(objects[0]) or objects[0].which == "object"))
    [revived] = each_object(standing.Revive, "dead", "living", "topic")(d, objects)
    is_yours = owner_of(revived.cards) == "you" or d.mentions[-1].owner == "you"
    return [revived] if is_yours else [revived, Grant((Control(),), Cards("it"))]


def _revived_in(d: Discourse, objects: tuple[Noun, ...], area: Any, is_yours: bool = False) -> list[Any]:
    playable(len(objects) == 1)
    [revived] = _revived(d, objects)
    playable(not is_yours or d.mentions[-1].owner == "you")
    return [revived, standing.Switch(replace(d.mentions[-1].pointer), area)]  # type: ignore[type-var]


def _if_it_was_infected(d: Discourse) -> Any:
    return on_cards(standing.Cure, "board")(d, Noun("object"))


statement("si (estaba | esta) @infect.part , (@leave.now. de estar -lo | @cure. -la | @heal. -la)", _if_it_was_infected)

# Counters.

values("here", {(Noun("this", is_plural=False),): "aqui"})
_ON_IT = "((en | sobre | a) {objects:all_cards} | {objects:here} | {objects:to_them} | encima de {objects:all_cards})"
deed(f"@mark [-le] < {{amount:count}} {{kind:counters}} & {_ON_IT} >", each_object(standing.PutCounters, "lasting"))
predicate("(@gain.now) {amount:count} {kind:counters}", on_cards(standing.PutCounters, "lasting"))
_COUNTERS = "({amount:count} | todos (los | sus)) {kind:counters}"
deed(f"(@remove | @pay) [-le] < {_COUNTERS} & {_OF_IT} >", each_object(standing.TakeCounters, "lasting"))
deed(f"(@remove | @pay) {_COUNTERS}", lambda d, **parts: _from_its_own(d, **parts))


def _from_its_own(d: Discourse, **parts: Any) -> list[Any]:
    """ "Quita un contador", which on a joined card may be its own or its host's."""
    is_its_own = d.is_joined and not d.mentions and d.either(True, False)
    cards = Noun("this" if is_its_own else "subject", is_plural=False)
    return each_object(standing.TakeCounters, "lasting")(d, (cards,), **parts)


# Chance, and naming.


def _name(d: Discourse, what: Any) -> Any:
    d.said["named"] = what
    return declaring.Name(what)


deed("@toss un (moneda [a el aire] | volado)", declaring.TossCoin)
deed("@toss un dado [de 6 caras | de seis caras]", declaring.RollDie)
deed("@toss un dado de {faces:n} caras", lambda d, faces: declaring.RollDie(faces))
values(
    "nameable",
    {
        "especie": "un especie",
        "bandera": "un bandera",
        "tipo": "un tipo de carta",
        "nombre": "(el | un) nombre de [un] carta",
    },
)
deed("@name {what:nameable} [entidad , estructura [,] o herramienta]", _name)
deed("@name_only un carta", _name, what="nombre")

# Negating.

_BY_EVENT: Final = {
    "attacks": "agresion",
    "attacked": "agresion",
    "ability": "activation",
    "chosen": "activation",
    "bajada": "play",
    "played": "play",
}


def _is_a_milagro(when: When) -> bool:
    return when.what == "milagro" or (
        when.what == "played" and when.cards is not None and when.cards.nouns == ("milagro",)
    )


def _negate(d: Discourse, what: str = "", cards: Noun | None = None, is_text: bool = False) -> Any:
    """Negates what is answered. `what` is what the text calls it, if it does."""
    answered = {"activation" if _is_a_milagro(each) else _BY_EVENT.get(each.what, "") for each in d.events}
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
    return declaring.Negate(kind)  # type: ignore[arg-type]


def _negate_a_milagro(d: Discourse) -> Any:
    playable(not d.events and d.header in ("respuesta", "") and not d.last_effect)
    d.players.append("opponent")
    milagro = Noun("chosen", ("milagro",), gender="m", is_plural=False)
    d.mentions.append(Mention(milagro, Cards("that"), "sepultura", d.clause, "object", "opponent"))
    d.said["answers"], d.said["header"], d.header = (When("milagro", who="opponent"),), "respuesta", "respuesta"
    return declaring.Negate("activation")


_THE = "(el | $that | esta | su)"
deed(
    f"(@negate | @stop) ({_THE} | un) $agresion [$enemy | de $opponent | declarada | en curso]",
    _negate,
    what="agresion",
)
statement("@negate.now. -se", lambda d: _negate(d))
statement(
    f"< {_THE} $agresion & ((@negate.now. | @end.now.) -se | (@be.now. | @remain.now.) @negate.part) > | {_THE} $agresion @end.now.",
    _negate,
    what="agresion",
)
deed("@negate -la", _negate)
deed(f"@negate {_THE} activacion", _negate, what="activation")
deed(f"@negate {_THE} (jugada | bajada | milagro | maldicion | carta)", _negate, what="play")
deed(
    f"@negate ({_THE} | sus) $ability [de {_THE} (milagro | carta | entidad)] | @negate el activacion de {_THE} (milagro | habilidad)",
    _negate,
    what="play",
    is_text=True,
)
deed("@negate un milagro [$enemy | de $opponent | que $opponent (acabe de jugar | juegue | active)]", _negate_a_milagro)


def _another_amount(d: Discourse, amount: int) -> Any:
    """ "+3 en su lugar": the last effect again, with this amount."""
    last = inner(d.last_effect)
    if isinstance(last, Grant):
        playable([type(each) for each in last.changes] == [Add] and last.cards)
        cards = last.cards if last.cards.which in ("this", "host") else Cards("it")
        return Grant((replace(last.changes[0], amount=amount),), replace(cards))
    playable(isinstance(last, players.Draw | players.Vida | players.Hit | players.Generate | standing.Damage))
    if isinstance(last, standing.Damage):
        return _deal_again(d, amount)
    return replace(last, **{"count" if isinstance(last, players.Draw) else "amount": amount})


rule("another_amount", "[+] {amount:n}", lambda amount: call(_another_amount, amount=amount))


# Another target, winning, and dividing damage.


def _redirect(d: Discourse, cards: Noun) -> Any:
    playable(any(each.what in ("attacks", "attacked") for each in d.events))
    return standing.Redirect(acted_on(d, cards, "living"))


_THE_TARGET = f"el [nuev~] (objetivo | blanco) [de {_THE} $agresion]"
deed(
    f"@change {_THE_TARGET} (a | por | hacia) {{cards}} | (@redirect [{_THE} $agresion | -la]) (a | hacia | contra) {{cards}}",
    _redirect,
)
deed(f"@do que {{cards}} (sea | pase a ser) {_THE_TARGET}", _redirect)
statement(
    f"{_THE} $agresion (@redirect.now. -se | @pass.now. | @be.now. @redirect.part) [ahora] (a | hacia | contra) {{cards}}",
    _redirect,
)
predicate(f"(@pass.now a ser | @become.now -se en | @be.now ahora) {_THE_TARGET}", _redirect)
deed("@win el asalto", players.WinAsalto)
deed("@lose el asalto", players.WinAsalto, is_loss=True)


def _divide(d: Discourse, amount: Any, cards: Noun) -> Any:
    sensible(cards.which in ("each", "bare", "chosen") and cards.is_plural)
    playable(cards.which != "chosen" or isinstance(amount, int))
    count, up_to = (
        (cards.count, cards.up_to) if cards.which == "chosen" and cards.count != ANY_NUMBER else (amount, True)
    )
    among = cards._replace(which="chosen", count=count, up_to=up_to, is_a_sum=False)
    if not isinstance(amount, int):
        amount = d.value(amount)
        among = among._replace(count=amounts.X())
    return standing.DivideDamage(acted_on(d, among, "living"), amount)


_AS_YOU_LIKE = "[como @want.now. | a tu (eleccion | gusto)]"
rule("divided", "{it:cards}")
rule(
    "divided",
    "un (, (dos | 2) o (tres | 3) !three | o (dos | 2)) {it:class}",
    lambda it, three=False: it._replace(which="chosen", count=2 + three, up_to=True),
)
deed(f"@divide {{amount:damage}} {_AS_YOU_LIKE} entre {{cards:divided}} {_AS_YOU_LIKE}", _divide)
deed(f"@deal {{amount:damage}} [,] @divide.part {_AS_YOU_LIKE} entre {{cards:divided}} {_AS_YOU_LIKE}", _divide)


# Ending the phase, converting Recursos, and pairs of cards.

deed("@stop la fase de agresion", declaring.EndAgresiones)
statement("la fase de agresion @end.now. [-se]", declaring.EndAgresiones)


def _convert(d: Discourse, amount: int, recurso: str, given: str = "any", up_to: bool = False) -> Any:
    return players.Convert(amount, recurso, given or "any", up_to)  # type: ignore[arg-type]


rule("converted", "[recurso+ de] {it:recurso}")
values(
    "converted",
    {
        "named": "[recurso+ | otro | un] de ((otro | cualquier | un mismo) tipo [$your_choice] | un [solo] tipo $your_choice) | (recurso+ | otro) [de el tipo] $your_choice"
    },
)
deed(
    "@convert [hasta !up_to] {amount:n} [de tus] {given:kind_of_recurso} (en | por) [la misma cantidad [de]] {recurso:converted}",
    _convert,
)
deed("@generate (un | otro) [recurso] de (el mismo | ese [mismo]) tipo", players.Generate, amount=1, recurso="lost")


def _pair(d: Discourse, cls: Any, first: Noun, second: Noun) -> Any:
    pair = cls(acted_on(d, first, "board"), acted_on(d, second, "board"))
    d.forget("it")
    return pair


deed(
    "@swap el control de {first:cards} (y [de | el de] | (por | con) el de) {second:cards}", _pair, cls=ExchangeControl
)


def _fight(d: Discourse, first: Noun, second: Noun) -> Any:
    pair = Fight(acted_on(d, first, "living"), acted_on(d, second, "living"))
    d.forget("it")
    return pair


_AS_THEY_FIGHT = "@deal.now. -se $damage < [entre si | mutuamente] & igual a su+ [respectivo+] $agresor >"
statement(f"{{first:cards}} y {{second:cards}} {_AS_THEY_FIGHT}", _fight)
statement(f"@choose.now. [a] {{first:cards}} y [a] {{second:cards}} (. | ; | :) [ambas] {_AS_THEY_FIGHT}", _fight)


def _all_but_the_chosen(d: Discourse, cls: Any) -> Any:
    """ "Cada jugador elige una Entidad que controle. Mata todas las demás"."""
    pick = inner(d.last_effect)
    playable(isinstance(pick, standing.Pick) and not pick.cards.places)
    owners = [each for each in pick.cards.filters if isinstance(each, Whose)]
    is_of_both = [each.who for each in owners] == ["actor"] and d.players[-1] == "each"
    # Else "las demás" may be all others, or only those of the same kind and player.
    playable(len(owners) == len(pick.cards.filters) and (is_of_both or not owners) and d.actor == "you")
    d.forget("it")
    return cls(Cards("each", nouns=pick.cards.nouns, filters=(IsNot(HasStatus("picked")),)))


_THE_OTHERS = "todas las (demas | otras)"
for _verb, _cls in (("kill", standing.Kill), ("destroy", standing.Destroy), ("bury", Bury)):
    deed(f"@{_verb} [a] {_THE_OTHERS}", _all_but_the_chosen, cls=_cls)
statement(f"{_THE_OTHERS} @die.now.", _all_but_the_chosen, cls=standing.Kill)
