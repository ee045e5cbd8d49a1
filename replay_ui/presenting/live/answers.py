"""`elige`, `muestra` and `obtiene` at a table, as lines with blanks."""

from typing import Any, Final

from engine.model.state import State
from engine.model.terms import AREAS, HIDDEN_ZONES, RECURSOS, Asks
from engine.rules.chain import waiting_question
from engine.script.questions import Question
from replay_ui.presenting.live.announcing import option_label
from replay_ui.presenting.live.asks import Ask, Option, ask, option_ask, places_of, purpose_label
from replay_ui.words.catalogue import words
from schemas.words.phrases import Language

_VALUES: Final[dict[Asks, list[Option]]] = {
    "coin": [("option.cara", "cara"), ("option.cruz", "cruz")],
    "yes_no": [("option.yes", "sí"), ("option.no", "no")],
    "recurso": [(f"ui.recurso.{each}", each) for each in RECURSOS],
    "area": [(f"ui.area.{each}", each) for each in AREAS],
}
_VERBS: Final[dict[Asks, str]] = {"shown": "muestra", "coin": "obtiene", "die": "obtiene"}
_MOST_KEYS: Final = 20


def _options(count: int, most: int, language: Language) -> Ask:
    options = [{"label": option_label(number, language), "asks": []} for number in range(1, count + 1)]
    return ask(language, "options", "option", options=options, most=most, shared=(0, 0))


def _form(asks: Asks, asked: Ask) -> dict[str, Any]:
    # The answer to `options` brings its own space.
    return {"line": f"{_VERBS.get(asks, 'elige')}{' ' * (asked['kind'] != 'options')}{{0}}", "asks": [asked]}


def _cards(question: Question, language: Language) -> Ask:
    """Both players may read the device, so it is told neither of hidden candidates nor of how many there are."""
    key = {"order": "order", "shown": "shown_top" if question.learns == "tangible" else "shown"}.get(question.asks)
    label = words(f"ask.{key}").say(language) if key else purpose_label(question.purpose, language)
    seen = [card for card in question.cards if card.zone not in HIDDEN_ZONES]
    has_hidden = question.is_among_hidden or len(seen) < len(question.cards)
    least, most = (0, None) if has_hidden and question.asks == "cards" else (question.least, question.most)
    owners = {card.owner for card in seen}
    zones = (*dict.fromkeys(card.zone for card in seen), *["mano"] * has_hidden)
    asked: Ask = {"kind": "cards", "label": label, "least": least, "most": most, "none": "nada"}
    asked |= places_of(zones, is_own=len(owners) < 2) | {"offered": [card.id for card in seen]}
    asked["whose"] = owners.pop() if len(owners) == 1 else question.player
    return asked | ({"unseen": "oculta"} if question.is_secret and has_hidden else {})


def _ask_of(question: Question, language: Language) -> Ask:
    """Every value is offered, since which of them are possible may depend on hidden cards."""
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


def awaited(ahead: State, language: Language) -> dict[str, Any] | None:
    """The question that resolution waits for."""
    waiting = waiting_question(ahead) if ahead.under_way else None
    if waiting is None or ahead.wait is None:
        return None
    question, source = waiting[1], ahead.cards[ahead.wait.source].spec.name if ahead.wait.source else ""
    about = {"player": question.player, "name": source, "optional": question.implied is not None}
    return about | _form(question.asks, _ask_of(question, language))


def answer_forms(language: Language) -> list[dict[str, Any]]:
    """Every answer, for a page that has no network to tell it the question. One with `anyone` is nobody's choice."""
    some = {"kind": "cards", "least": 0, "most": None, "none": "nada"}
    anywhere = places_of(("standing", "sepultura", "mano", "tangible"), is_own=False)
    forms: dict[Asks, Ask] = {
        "coin": option_ask(language, "coin", _VALUES["coin"]),
        "die": ask(language, "number", "die", keys=6),
        "shown": ask(language, "cards", "shown_top") | some | places_of(("mano",), is_own=True),
        "cards": ask(language, "cards", "cards") | some | anywhere,
        "order": ask(language, "cards", "order") | some | places_of(("tangible",), is_own=True),
        "yes_no": option_ask(language, "agrees.may", _VALUES["yes_no"]),
        "option": _options(6, 6, language),
        "recurso": option_ask(language, "recurso", _VALUES["recurso"]),
        "area": option_ask(language, "area", _VALUES["area"]),
    }
    return [
        {"label": words(f"answer.{asks}").say(language), "anyone": asks in ("coin", "die")} | _form(asks, asked)
        for asks, asked in forms.items()
    ]
