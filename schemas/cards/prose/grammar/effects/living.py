"""Healing, killing, reviving and infecting."""

from typing import Any

from engine.script.effects import standing
from engine.script.effects.granting import Grant
from engine.script.effects.moving import Bury
from engine.script.lasting import Control
from engine.script.phrases.filters import HasStatus, IsNot, Whose
from engine.script.phrases.selectors import Cards
from schemas.cards.prose.grammar.clauses import deed, predicate, statement
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.parts import UNSAID, Noun, playable, sensible
from schemas.cards.prose.meaning.phrases.nouns import owner_of
from schemas.cards.prose.meaning.phrases.objects import each_object, is_a_class, on_cards, says_whose
from schemas.cards.prose.meaning.tidying import inner
from schemas.cards.prose.words.patterns import listed, rule

_ALL_DAMAGE = (
    "todo (el | su) $damage [que @have.now. | recibido | acumulado] | (por completo | completamente | totalmente)"
)
_HEALED = (
    "([hasta !up_to] {amount:damage} | {amount:n} [punto+ [de (vida | vitalidad)] | de (vida | vitalidad)]"
    f" | {_ALL_DAMAGE})"
)
OF_THE_CARDS = "((a | de | en | sobre) {objects:all_cards} | {objects:to_them})"
listed("all_cards", "cards", "y [a | de]")
rule("to_them", "{it:to_it}", lambda it: (it,))
deed(f"@heal [-le] < {_HEALED} & {OF_THE_CARDS} >", each_object(standing.Heal, "living"))
deed("@heal {objects} (por completo | completamente | totalmente)", each_object(standing.Heal, "living"))
deed(
    f"@remove [-le] < ([hasta !up_to] {{amount:damage}} | todo (el | su) $damage [que @have.now.]) & {OF_THE_CARDS} >",
    each_object(standing.Heal, "living"),
)
deed(
    "(@heal | @remove) todo (su $damage | el $damage que (tenga | tuviera))",
    each_object(standing.Heal, "living"),
    objects=(UNSAID,),
)
_BOTH = "(la infeccion y [de] todo el $damage | todo el $damage y la infeccion)"


def _healed_and_cured(d: Discourse, objects: tuple[Noun, ...]) -> list[Any]:
    playable(len(objects) == 1)
    [healed] = each_object(standing.Heal, "living")(d, objects)
    return [healed, standing.Cure(d.latest_cards())]


deed(f"(@remove | @heal) [-le] < {_BOTH} & {OF_THE_CARDS} >", _healed_and_cured)
predicate(f"@heal.now -se -le {_HEALED}", on_cards(standing.Heal, "living"))
predicate("@recover.now {amount:n} $of vitalidad", on_cards(standing.Heal, "living"))
predicate(f"@heal.now -se {_HEALED}", on_cards(standing.Heal, "living"))

deed("@kill {objects}", each_object(standing.Kill, "living", "dead"))
deed("@destroy {objects}", each_object(standing.Destroy, "buriable", "dead"))


def _as_a_cadaver(noun: Noun) -> Noun:
    # "Revive un Humano" is a Cadáver of that especie, since only a Cadáver revives.
    is_an_especie = is_a_class(noun) and noun.nouns == ("entidad",) and noun.filters and not noun.spots
    return noun._replace(nouns=("cadaver",)) if is_an_especie else noun


def _revived(d: Discourse, objects: tuple[Noun, ...]) -> list[Any]:
    return each_object(standing.Revive, "dead", "living", "topic")(d, tuple(map(_as_a_cadaver, objects)))


deed("@revive {objects}", _revived)


def _revived_for_you(d: Discourse, objects: tuple[Noun, ...]) -> list[Any]:
    sensible(len(objects) == 1 and (says_whose(objects[0]) or objects[0].which == "object"))
    [revived] = each_object(standing.Revive, "dead", "living", "topic")(d, objects)
    is_yours = owner_of(revived.cards) == "you" or d.mentions[-1].owner == "you"
    return [revived] if is_yours else [revived, Grant((Control(),), Cards("it"))]


deed("@revive < {objects} & (bajo tu control | en tu $tablero) >", _revived_for_you)


def _revived_in(d: Discourse, objects: tuple[Noun, ...], area: Any, is_yours: bool = False) -> list[Any]:
    playable(len(objects) == 1)
    [revived] = _revived(d, objects)
    playable(not is_yours or d.mentions[-1].owner == "you")
    return [revived, standing.Switch(d.latest_cards(), area)]


deed("@revive {objects} en [el | tu !is_yours] {area}", _revived_in)
deed("@infect {objects}", each_object(standing.Infect, "board"))
deed("@cure {objects}", each_object(standing.Cure, "board"))
deed(
    f"(@remove | @heal) [-le] < (el | su) [estado [de]] (infeccion | infectad~) & {OF_THE_CARDS} >",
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


def _if_it_was_infected(d: Discourse) -> Any:
    return on_cards(standing.Cure, "board")(d, Noun("object"))


statement("si (estaba | esta) @infect.part , (@leave.now. de estar -lo | @cure. -la | @heal. -la)", _if_it_was_infected)


def _all_but_the_chosen(d: Discourse, cls: Any) -> Any:
    """As in "Cada jugador elige una Entidad que controle. Mata todas las demás"."""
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
