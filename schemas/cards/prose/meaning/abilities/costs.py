"""Which of an ability's first steps are its cost."""

from typing import Any

from engine.model.nodes import within
from engine.script.effects.declaring import Name
from engine.script.effects.flow import May
from engine.script.effects.moving import Bury, Discard
from engine.script.effects.on_cards import OnCards
from engine.script.effects.players import Pay
from engine.script.effects.standing import Kill, Pick
from engine.script.phrases.filters import Whose
from schemas.cards.fixed_form.checks import is_a_price
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.parts import Clause, Opener, Steps, Tail, playable
from schemas.cards.prose.meaning.phrases.nouns import owner_of
from schemas.cards.prose.meaning.phrases.pronouns import holder_of
from schemas.cards.prose.meaning.sentences.effects import effects_of
from schemas.cards.prose.meaning.sentences.steps import split
from schemas.cards.prose.meaning.tidying import tidied


def _reads_as_a_cost(d: Discourse, cost: Any, rest: Steps) -> bool:
    """Whether what comes before a semicolon is paid for the rest, and is not just the first of two effects."""
    on_cards = within(cost, OnCards)
    is_of_the_event = any(each.cards.which in ("that", "cause", "attacker", "target") for each in on_cards)
    if is_of_the_event or any(each.cards.up_to and owner_of(each.cards) != "you" for each in on_cards):
        return False
    of_anybody = [
        each for each in on_cards if each.selector.is_of_a_class and owner_of(each.selector) not in ("you", "actor")
    ]
    if not of_anybody:
        return True
    is_of_all = any(each.cards.which == "each" for each in of_anybody)
    if is_of_all or isinstance(rest[0], Opener) or _speaks_of_a_holder(rest):
        return False
    # 12.2 makes a cost's cards one's own, which suits "sepulta" and "mata". It may not suit "inflige" or "devuelve".
    is_plainly_paid = all(isinstance(each, Bury | Kill) or within(each.cards, Whose) for each in of_anybody)
    return is_plainly_paid or d.either(True, False)


def _speaks_of_a_holder(part: Any) -> bool:
    return part is holder_of or (isinstance(part, tuple) and any(map(_speaks_of_a_holder, part)))


def _tried_as_costs(d: Discourse, steps: Steps, joint: str, rest: Steps) -> tuple[Any, ...] | None:
    before = d.snapshot("viewed", "is_viewing_over", "last_effect", "subject")
    with d.where(in_cost=True, is_static=False):
        costs = tidied(effects_of(d, steps, joint))
    offer = costs[0] if len(costs) == 1 and isinstance(costs[0], May) else None
    costs = offer.effects if offer else costs
    # "Descarta una carta y elige una Entidad; mátala" chooses as it pays.
    picks = costs[-1:] if len(costs) > 1 and isinstance(costs[-1], Pick | Name) else ()
    costs = costs[: len(costs) - len(picks)]
    if costs and all(is_a_price(each) and (offer or _reads_as_a_cost(d, each, rest)) for each in costs):
        d.notes.picks = picks
        return costs
    # In "descarta una carta y roba otra; …", the discard may be a cost though the rest cannot be.
    playable(len(costs) < 2 or not isinstance(costs[0], Pay | Discard) or all(map(is_a_price, costs)))
    d.restore(before)
    return None


def take_costs(d: Discourse, steps: Steps, joint: str) -> tuple[Steps, str]:
    """Takes the cost from the start, if there is one."""
    sentence = next(iter(split(steps, ".")), ())
    first = sentence[0] if sentence else None
    heading = first if isinstance(first, Opener) and first.kind == "cost" else None
    is_said = heading is not None
    # A Herramienta is also played by joining it, which a price of its Bajada would not cover.
    playable(not (heading and heading.value and d.kind not in ("entidad", "estructura")))
    ends = (";", "para", ":") if isinstance(first, Clause) and first.kind == "deed" else ()
    end = next((at for at, each in enumerate(sentence) if isinstance(each, str) and each in ends), None)
    if is_said:
        # A cost that may be paid is not one that must.
        playable(not any(isinstance(each, Clause) and each.modal == "may" for each in sentence[1:2]))
        end = sentence.index(";") if ";" in sentence else len(sentence)
    if end is None or any(isinstance(each, Opener) for each in steps[is_said:end]):
        playable(not is_said)
        return steps, joint
    if (costs := _tried_as_costs(d, steps[is_said:end], joint, steps[end + 1 :] or steps)) is None:
        playable(not is_said)
        return steps, joint
    d.ability_parts["costs"] = costs
    rest = steps[end + 1 :]
    if steps[end : end + 1] == ("para",):
        # "Puedes pagar 1 para robar 1 carta" is "Paga 1; roba 1 carta".
        stop = rest.index(".") if "." in rest else len(rest)
        # A later "Luego, …" or "Si …," may hold whether or not that was paid.
        playable(not any(isinstance(each, Opener) or each == "luego" for each in rest[stop + 1 : stop + 2]))
        rest = (*map(_as_an_order, rest[:stop]), *rest[stop:])
    return rest, ";"


def _as_an_order(step: Any) -> Any:
    is_infinitive = isinstance(step, Clause) and step.form == {"inf"}
    return step._replace(form=frozenset({"imp"})) if is_infinitive else step


def paying_tail_first(steps: Steps) -> Steps:
    """Moves "… pagando 2 de Fe" to the front, as a cost."""
    paid = [each for each in steps if isinstance(each, Tail) and each.kind == "paying"]
    if not paid:
        return steps
    lead = next(at for at, each in enumerate(steps) if not isinstance(each, Opener))
    playable(len(paid) == 1 and "." not in steps[: steps.index(paid[0])] and ";" not in steps)
    rest = tuple(each for each in steps[lead:] if each != paid[0])
    costs = tuple(
        each._replace(form=frozenset({"imp"})) if isinstance(each, Clause) else each for each in paid[0].value
    )
    conditions = tuple(Opener("if", each.value, ":") for each in rest if isinstance(each, Tail) and each.kind == "if")
    rest = tuple(each for each in rest if not (isinstance(each, Tail) and each.kind == "if"))
    return (*steps[:lead], *conditions, Opener("cost"), *costs, ";", *rest)
