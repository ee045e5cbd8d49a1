"""Checks for texts that fit the forms, but could never work or could be read in two ways."""

from itertools import pairwise
from typing import Final

from engine.model.abilities import Ability, Effect, Options, Origin
from engine.model.nodes import walk, within
from engine.model.terms import HIDDEN_ZONES, INTANGIBLE_KINDS, STANDING_KINDS, TANGIBLE_ENTIDADES, Kind
from engine.script.effects.declaring import EndAgresiones, Negate
from engine.script.effects.flow import If, Later, May, Unless
from engine.script.effects.granting import Grant, Instead, Lasts
from engine.script.effects.mazo import Look, Search, Stow
from engine.script.effects.moving import Bury, Discard, GiveBack, PlaceCards, Sacrifice
from engine.script.effects.on_cards import OnCards
from engine.script.effects.pairs import ExchangeControl, Fight
from engine.script.effects.players import Draw, Generate, LoseRecursos, Pay, Vida, WinAsalto
from engine.script.effects.standing import (
    Cure,
    Damage,
    Destroy,
    DivideDamage,
    Heal,
    Infect,
    Kill,
    PutCounters,
    Redirect,
    Revive,
    Switch,
    TakeCounters,
)
from engine.script.lasting import Add, Control, Gain, Keyword, Lose, Rework, Swap
from engine.script.phrases import filters
from engine.script.phrases.conditions import CardIs, DiedByAgresion, WasDone
from engine.script.phrases.events import When
from engine.script.phrases.filters import Whose
from engine.script.phrases.selectors import NOUNS, Cards, Filter
from engine.script.restrictions import EntersWith, PlacedOnly, Rule
from engine.script.scope import Who


def can_ever_work(effect: OnCards | Grant, cards: Cards) -> bool:
    """Whether the effect could do anything to cards of this class.

    "Revive 1 Entidad de tu Sepultura" would do nothing in silence, since only a Cadáver is revived.
    """
    if cards.which in ("top", "hidden"):
        zones = {"tangible" if cards.which == "top" else "mano"}
    elif cards.is_of_a_class:
        zones = {place.zone for place in cards.where}
    else:
        return True
    if _is_contradictory(effect, cards, zones):
        return False
    nouns, on_tablero = set(cards.nouns), {"standing", "tablero"}
    if isinstance(effect, Revive):
        return zones <= on_tablero and bool(nouns & {"cadaver", "carta"})
    if isinstance(effect, ExchangeControl):
        return zones <= on_tablero and not nouns & {"milagro", "maldicion"}
    if isinstance(effect, Fight | Damage | DivideDamage | Heal | Kill | Switch | Redirect):
        return zones <= on_tablero and not nouns & {"cadaver", "milagro", "maldicion"}
    if isinstance(effect, Infect | Cure | PutCounters | TakeCounters | Grant):
        if isinstance(effect, Infect | Cure) and not any(NOUNS[noun] & TANGIBLE_ENTIDADES for noun in nouns):
            return False
        if "maldicion" in nouns and within(effect, Control):
            return False
        needs_life = isinstance(effect, Grant) and not all(isinstance(e, Rule | Lose | Control) for e in effect.changes)
        return (
            zones <= on_tablero | {"joined"}
            and "milagro" not in nouns
            and not (needs_life and nouns & {"cadaver", "maldicion"})
        )
    if isinstance(effect, PlaceCards):
        kinds = TANGIBLE_ENTIDADES if effect.as_cadaver else STANDING_KINDS
        return "standing" not in zones and all(NOUNS[noun] & kinds for noun in nouns)
    if isinstance(effect, Look):
        return zones <= {"mano", "tangible", "intangible", "viewed"}
    if isinstance(effect, Discard):
        return zones <= {"mano", "viewed"}
    is_there_already = {Bury: "sepultura", Destroy: "sepultura", GiveBack: "mano", Stow: "intangible"}.get(type(effect))
    return is_there_already not in zones and not (zones == {"standing"} and nouns == {"milagro"})


def _is_contradictory(effect: OnCards | Grant, cards: Cards, zones: set[str]) -> bool:
    whose = {each.who for each in cards.filters if isinstance(each, Whose)} - {"any", "actor", "that"}
    whose |= {place.whose for place in cards.places if len(cards.places) == 1} & {"you", "opponent"}
    is_in_no_mano = all(NOUNS[noun] <= INTANGIBLE_KINDS for noun in cards.nouns) and zones <= {"mano", "tangible"}
    is_of_all_hidden = any(place.whose == "any" and place.zone in HIDDEN_ZONES for place in cards.places)
    return len(whose) > 1 or is_in_no_mano or is_of_all_hidden


def asks_only_what_is_printed(cards: Cards) -> bool:
    """Whether a card's print, and whose it was, tell if it is one of these."""
    printed: tuple[type[Filter], ...] = (Whose, filters.HasTrait, filters.NameHas, filters.IsNamed, filters.HasKeyword)
    printed += (filters.IsNot, filters.IsEither)

    def is_printed(each: Filter) -> bool:
        if isinstance(each, filters.HasStatus):
            return each.status in ("tangible", "intangible")
        if isinstance(each, filters.IsA):
            return "cadaver" not in each.nouns
        return each.what != "damage" if isinstance(each, filters.Measures) else isinstance(each, printed)

    return not cards.places and "cadaver" not in cards.nouns and all(map(is_printed, within(cards.filters, Filter)))


def gives_up_anothers_card(effects: tuple[Effect, ...], other: Who) -> bool:
    """Whether the effects sacrifice or discard a card of `other`, the player who is not carrying them out."""
    own = (each.cards for each in effects if isinstance(each, Sacrifice | Discard) and not each.cards.places)
    return any(isinstance(each, Whose) and each.who == other for cards in own for each in cards.filters)


def could_be_anothers(subject: object, effects: tuple[Effect, ...]) -> bool:
    """Whether it is unclear whom the first effect falls on.

    After "Si tu oponente…," or "Cuando esta carta…,", a bare "pierde 1 de VIDA" may be theirs or yours.
    """
    first = getattr(effects[0], "effect", effects[0]) if effects else None
    parts = (
        subject
        if isinstance(subject, tuple)
        else getattr(subject, "conditions", (getattr(subject, "condition", subject),))
    )
    is_a_player = any(
        getattr(each, "who", None) not in (None, "you") or getattr(each, "is_of_another", False) for each in parts
    )
    is_a_card = any(isinstance(each, CardIs | When | Grant) and each.cards for each in parts)
    is_a_players_deed = isinstance(
        first, Draw | Vida | Generate | LoseRecursos | Pay | Discard | Sacrifice | Search | WinAsalto
    )
    return (is_a_player and is_a_players_deed) or (is_a_card and isinstance(first, Vida))


_ANYWHERE: Final[tuple[Origin | None, ...]] = (None, "sepultura")
_ORIGINS: Final[dict[Kind, tuple[Origin | None, ...]]] = {
    "milagro": (*_ANYWHERE, "intangible"),
    "maldicion": (*_ANYWHERE, "intangible", "unida"),
    "intangible": (*_ANYWHERE, "intangible", "entidad", "unida"),
    "estructura": (*_ANYWHERE, "mano", "entidad", "unida"),
    "herramienta": (*_ANYWHERE, "mano", "entidad", "unida"),
}


def _needs_its_card_elsewhere(ability: Ability, kind: Kind) -> bool:
    """Whether its first effect is on this card, or on an agresión, which cannot be there as it resolves."""
    first = getattr(ability.effects[0], "effect", ability.effects[0]) if ability.effects else None
    which = first.cards.which if isinstance(first, OnCards | Grant) and first.cards else ""
    if which in ("attacker", "target"):
        return ability.header in ("basico", "sepultar", "played")
    if kind == "milagro" and any(each.cards and each.cards.which == "this" for each in within(ability, Lasts)):
        return True
    is_buried = ability.buries_itself or ability.events == ("sepultarse",)
    needs_life = isinstance(first, Fight | Damage | Heal | Kill | Switch | Redirect) or (
        isinstance(first, Grant) and any(isinstance(each, Add | Keyword | Rework | Swap) for each in first.changes)
    )
    if which != "this":
        return False
    if isinstance(first, PlaceCards):
        return (
            ability.origin in ("entidad", "cadaver") and not ability.costs and not ability.is_trigger and not is_buried
        )
    return (is_buried and isinstance(first, Revive)) or (needs_life and (is_buried or ability.events == ("morir",)))


def suits_its_card(ability: Ability, kind: Kind) -> bool:
    """Whether a card of this type could ever use the ability."""
    if ability.origin not in _ORIGINS.get(kind, (*_ANYWHERE, "mano", "entidad", "cadaver", "unida")):
        return False
    if ability.header == "ignicion" and kind not in STANDING_KINDS and ability.events != ("sepultarse",):
        return False
    if ability.header in ("basico", "sepultar", "played") and ability.phase not in (None, "nucleo_1", "nucleo_2"):
        return False
    if any(each.what == "dies" and each.cards and each.cards.nouns == ("cadaver",) for each in within(ability, When)):
        return False
    if kind == "milagro" and within(ability, EntersWith):
        return False
    if kind not in STANDING_KINDS and within(ability, PlacedOnly):
        return False
    gained = within(tuple(within(ability, Gain)), Cards)
    has_host = kind != "milagro" and (ability.origin in (None, "unida") or ability.header == "played")
    own = [each for each in within(ability, Cards) if each not in gained]
    if not has_host and any(each.which == "host" for each in own):
        return False
    # A Milagro is in no class, so its "otra" would leave out nothing.
    if (kind == "milagro" and any(each.is_other for each in own)) or _needs_its_card_elsewhere(ability, kind):
        return False
    is_alive = ability.header == "ignicion" and not {"morir", "sepultarse", "revivir"} & set(ability.events)
    if is_alive and within(
        (ability.conditions, *(each for each in ability.effects if isinstance(each, If))), DiedByAgresion
    ):
        return False
    responds = ability.header in ("respuesta", "inmediato")
    is_later = any(isinstance(each, Later | Gain) for each in walk(ability.effects))
    needs_agresion = any(isinstance(each, Redirect | EndAgresiones) for each in walk(ability.effects))
    if needs_agresion and not (responds or ability.is_trigger or is_later):
        return False
    negations = (each for each in ability.effects if isinstance(each, Negate))
    return all(responds or (each.what == "agresion" and ability.is_trigger) for each in negations)


def is_plain_which_card(subject: Cards | None, events: tuple[When, ...], effects: object) -> bool:
    """Whether "aquella carta" means just one card of the event, and not this one.

    `subject` stands in for the event's own cards.
    """
    if not any(each.which == "that" for each in within(effects, Cards)):
        return True
    for when in events:
        cards, other = subject or when.cards, when.other
        is_other_a_class = other is not None and other.is_of_a_class
        if cards and (is_other_a_class if cards.is_of_a_class else cards.which == "this" and not is_other_a_class):
            return False
    return True


def pays_for_nothing(ability: Ability) -> bool:
    """Whether a "paga" could go unpaid while the rest of the text goes on as if it had been."""
    accounted = within((ability.costs, *(each.price for each in within(ability, Unless))), Pay)
    accounted += within(tuple(each for each in walk(ability.effects) if isinstance(each, May | Instead | Gain)), Pay)
    branches = [branch for each in within(ability.effects, Options) for branch in each.branches]
    branches += [each.effects for each in within(ability.effects, Later)]
    for effect, following in (pair for row in (ability.effects, *branches) for pair in pairwise(row)):
        if isinstance(following, If) and isinstance(following.condition, WasDone):
            accounted += within(effect, Pay)
    return any(each not in accounted for each in within(ability.effects, Pay))


def can_share_a_line(line: Ability) -> bool:
    """Whether one number will do for all of a line's abilities, in moves and in counting their uses (12.23)."""
    parts = line.parts()
    return (
        all(each.level == "automatic" for each in parts)
        and not any(each.also for each in line.also)
        and sum(each.is_announced for each in parts) <= 1
        and sum(each.once_a_turn or each.header == "basico" for each in parts) <= 1
        and sum(bool(each.limit) for each in parts) <= 1
        and sum(bool(each.most_copies) for each in parts) <= 1
    )
