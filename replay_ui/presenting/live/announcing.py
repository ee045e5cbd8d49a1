"""What a table is asked in order to announce a text (12.4), in the order of its line. Nothing lists combinations."""

from engine.model.abilities import Ability, Choice, Nameable
from engine.model.terms import KINDS, RECURSOS
from engine.queries.asking import CardsNeeded, Needs, needs_of
from replay_ui.presenting.live.asks import Ask, area_ask, ask, option_ask, places_of, purpose_label
from replay_ui.words.catalogue import words
from schemas.cards.fixed_form.writing import write
from schemas.files.quotes import quoted
from schemas.words.phrases import Language


def _naming(what: Nameable, language: Language) -> Ask:
    """A page has every card, and so every especie and bandera."""
    if what in ("recurso", "tipo"):
        prefix, values = ("recurso", RECURSOS) if what == "recurso" else ("kind", KINDS)
        asked = option_ask(language, f"name.{what}", [(f"ui.{prefix}.{each}", quoted(each)) for each in values])
    else:
        asked = ask(language, "name", f"name.{what}", column=what)
    return asked | {"part": "naming"}


def _cards(wanted: CardsNeeded, choice: Choice, language: Language) -> Ask:
    is_own = all(place.whose in ("you", "actor") for place in choice.selector.where)
    asked: Ask = {"kind": "card", "label": purpose_label(wanted.purpose, language), "part": "chosen"}
    asked |= places_of(wanted.zones, is_own)
    if choice.is_secret and wanted.zones == ("mano",):
        asked["unseen"] = ""
    if (wanted.least, wanted.most) != (1, 1) or "unseen" in asked:
        asked |= {"kind": "cards", "least": wanted.least, "most": wanted.most}
    return asked


def _plain(ability: Ability, needs: Needs, language: Language) -> list[Ask]:
    choices = [choice for choice in ability.choices if not choice.selector.refs]
    asks = [_naming(needs.names, language)] if needs.names else []
    asks += [_cards(wanted, choice, language) for wanted, choice in zip(needs.cards, choices, strict=True)]
    return asks + [area_ask(language) | {"part": "area"}] * needs.area


def option_label(number: int, language: Language) -> str:
    return words("option.number", number=number).say(language)


def _shared(needs: Needs) -> tuple[int, int]:
    """How many choices of cards come before those of the options, and how many after."""
    common = needs.cards
    before = max(
        count for count in range(len(common) + 1) if all(each.cards[:count] == common[:count] for each in needs.options)
    )
    return before, len(common) - before


def announcement_asks(ability: Ability, language: Language) -> list[Ask]:
    """An ask's `part` says which words of the line bring its answer in."""
    needs = needs_of(ability)
    if ability.options is None:
        return _plain(ability, needs, language)
    options = [
        {
            "label": ": ".join(filter(None, (option_label(number, language), write("text", branch)))),
            "asks": _plain(ability.with_options((number,)), each, language),
        }
        for number, (branch, each) in enumerate(zip(ability.options.branches, needs.options, strict=True), 1)
    ]
    return [ask(language, "options", "option", options=options, most=needs.most_options, shared=_shared(needs))]
