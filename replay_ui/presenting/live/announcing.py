"""What a table is asked in order to announce a text (12.4), in the order of its line. Nothing lists combinations."""

from engine.model.abilities import Ability, Nameable
from engine.model.terms import KINDS, RECURSOS
from engine.queries.needs import CardsNeeded, Needs, needs_of
from replay_ui.presenting.live.asks import Ask, TextOption, area_ask, ask, option_ask, places_of, purpose_label
from replay_ui.words.catalogue import words
from schemas.cards.fixed_form.writing import write
from schemas.files.quotes import quoted
from schemas.words.phrases import Language


def _naming(what: Nameable, language: Language) -> Ask:
    """The ask for something to name. A page has every card, and so every especie and bandera."""
    if what in ("recurso", "tipo"):
        prefix, values = ("recurso", RECURSOS) if what == "recurso" else ("kind", KINDS)
        asked = option_ask(language, f"name.{what}", [(f"ui.{prefix}.{each}", quoted(each)) for each in values])
    else:
        asked = ask(language, "name", f"name.{what}", column=what)
    return asked | {"part": "naming"}


def _cards(needed: CardsNeeded, language: Language) -> Ask:
    label, places = purpose_label(needed.purpose, language), places_of(needed.zones, needed.is_own)
    asked: Ask = {"kind": "card", "label": label, "part": "chosen", **places}
    if needed.may_stay_hidden:
        asked["unseen"] = ""
    if (needed.least, needed.most) != (1, 1) or needed.may_stay_hidden:
        asked |= {"kind": "cards", "least": needed.least, "most": needed.most}
    return asked


def _plain(needs: Needs, language: Language) -> list[Ask]:
    asks = [_naming(needs.names, language)] if needs.names else []
    asks += [_cards(each, language) for each in needs.cards]
    return [*asks, area_ask(language) | {"part": "area"}] if needs.area else asks


def option_label(number: int, language: Language) -> str:
    return words("option.number", number=number).say(language)


def announcement_asks(ability: Ability, language: Language) -> list[Ask]:
    """The asks for all that announcing the text takes."""
    needs = needs_of(ability)
    if ability.options is None:
        return _plain(needs, language)
    options: list[TextOption] = [
        {
            "label": ": ".join(filter(None, (option_label(number, language), write("text", branch)))),
            "asks": _plain(each, language),
        }
        for number, (branch, each) in enumerate(zip(ability.options.branches, needs.options, strict=True), 1)
    ]
    asked = ask(language, "options", "option", options=options, most=needs.most_options, shared=needs.around_options)
    if needs.least_options > 1:
        asked["least"] = needs.least_options
    return [asked]
