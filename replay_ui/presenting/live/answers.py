"""`elige`, `muestra` and `obtiene` at a table, as lines with blanks."""

from typing import Final

from engine.model.state import State
from engine.model.terms import HIDDEN_ZONES, Asks, Player
from engine.queries.asking import answer_verb
from engine.rules.chain import waiting_question
from engine.script.run import TextQuestion
from replay_ui.presenting.live.announcing import option_label
from replay_ui.presenting.live.asks import (
    AREA_OPTIONS,
    RECURSO_OPTIONS,
    Ask,
    LineForm,
    Option,
    TextOption,
    ask,
    option_ask,
    places_of,
    purpose_label,
)
from replay_ui.words.catalogue import words
from schemas.words.phrases import Language

_VALUES: Final[dict[Asks, list[Option]]] = {
    "coin": [("option.cara", "cara"), ("option.cruz", "cruz")],
    "yes_no": [("option.yes", "sí"), ("option.no", "no")],
    "recurso": RECURSO_OPTIONS,
    "area": AREA_OPTIONS,
}
_MOST_KEYS: Final = 20


class AwaitedAnswer(LineForm):
    """Who is asked, by which card, and whether the answer may be left out."""

    player: Player
    name: str
    optional: bool


class AnswerForm(LineForm):
    label: str
    # Whether it is nobody's choice, so that the page need not ask who gives it.
    anyone: bool


def _options(count: int, most: int, language: Language) -> Ask:
    options = [TextOption(label=option_label(number, language), asks=[]) for number in range(1, count + 1)]
    return ask(language, "options", "option", options=options, most=most, shared=(0, 0))


def _form(asks: Asks, asked: Ask) -> LineForm:
    # The answer to `options` brings its own space.
    return {"line": f"{answer_verb(asks)}{' ' * (asked['kind'] != 'options')}{{0}}", "asks": [asked]}


def _cards(question: TextQuestion, language: Language) -> Ask:
    """The ask for cards. Both players may read the device, so it tells neither hidden ones nor how many there are."""
    key = {"order": "order", "shown": "shown_top" if question.learns == "tangible" else "shown"}.get(question.asks)
    label = words(f"ask.{key}").say(language) if key else purpose_label(question.purpose, language)
    seen = [card for card in question.cards if card.zone not in HIDDEN_ZONES]
    has_hidden = question.is_among_hidden or len(seen) < len(question.cards)
    least, most = (0, None) if has_hidden and question.asks == "cards" else (question.least, question.most)
    owners = {card.owner for card in seen}
    zones = (*dict.fromkeys(card.zone for card in seen), *["mano"] * has_hidden)
    places = places_of(zones, is_own=len(owners) < 2)
    asked: Ask = {"kind": "cards", "label": label, "least": least, "most": most, "none": "nada", **places}
    asked["offered"] = [card.id for card in seen]
    asked["whose"] = owners.pop() if len(owners) == 1 else question.player
    return asked | {"unseen": "oculta"} if question.is_secret and has_hidden else asked


def _ask_of(question: TextQuestion, language: Language) -> Ask:
    """The ask for a question. Every value is offered, since which of them are possible may depend on hidden cards."""
    match question.asks:
        case "option":
            return _options(len(question.values), question.most, language)
        case "die":
            return ask(language, "number", "die", keys=min(question.most, _MOST_KEYS))
        case "yes_no":
            return option_ask(language, f"agrees.{question.purpose}", _VALUES["yes_no"])
        case "coin" | "recurso" | "area":
            return option_ask(language, question.asks, _VALUES[question.asks])
    return _cards(question, language)


def awaited(ahead: State, language: Language) -> AwaitedAnswer | None:
    """The question that resolution waits for."""
    waiting = waiting_question(ahead) if ahead.under_way else None
    if waiting is None or ahead.wait is None:
        return None
    question, source = waiting[1], ahead.cards[ahead.wait.source].spec.name if ahead.wait.source else ""
    form = _form(question.asks, _ask_of(question, language))
    return {"player": question.player, "name": source, "optional": question.implied is not None, **form}


def answer_forms(language: Language) -> list[AnswerForm]:
    """Every answer, for a page that has no network to tell it the question."""

    def cards(key: str, *zones: str) -> Ask:
        return ask(language, "cards", key, **places_of(zones, is_own=True)) | {"least": 0, "most": None, "none": "nada"}

    forms: dict[Asks, Ask] = {
        "coin": option_ask(language, "coin", _VALUES["coin"]),
        "die": ask(language, "number", "die", keys=6),
        "shown": cards("shown_top", "mano"),
        "cards": cards("cards", "standing", "sepultura", "mano", "tangible"),
        "order": cards("order", "tangible"),
        "yes_no": option_ask(language, "agrees.may", _VALUES["yes_no"]),
        "option": _options(6, 6, language),
        "recurso": option_ask(language, "recurso", _VALUES["recurso"]),
        "area": option_ask(language, "area", _VALUES["area"]),
    }
    return [
        {"label": words(f"answer.{asks}").say(language), "anyone": answer_verb(asks) == "obtiene", **_form(asks, asked)}
        for asks, asked in forms.items()
    ]
