"""The engine's ways to record a card, each with a label and spelled as a line with blanks."""

from typing import TypedDict, cast

from engine.model.moves import Verb
from engine.queries.ways import Place, Way
from replay_ui.presenting.live.announcing import announcement_asks
from replay_ui.presenting.live.asks import Ask, area_ask, ask, card_ask
from replay_ui.words.catalogue import words
from schemas.cards.fixed_form.reader import describe
from schemas.words.phrases import Language


class WayForm(TypedDict, total=False):
    """In `line`, `{card}` is the card, `{verb}` is activa or responde, and `{0}` the answer to the first of `asks`.

    What is empty or false is left out, since a page is sent every way of every card.
    """

    label: str
    place: Place
    line: str
    asks: list[Ask]
    # Whether a tap on the board, with no way chosen, answers its first ask.
    direct: bool
    # Whether it is offered only under "other".
    rare: bool
    responds: bool
    activates: bool
    ability: int
    fired_by: tuple[Verb, ...]
    waits: bool
    # The text of an ability whose effects are entered by hand.
    unread: str
    # Whether either player may use it.
    shared: bool
    # Whether even its header is unread, so that it may be no ability to activate at all.
    unframed: bool


def _play(way: Way, language: Language) -> tuple[str, str, list[Ask]]:
    """The key of a play's label, its line and its asks."""
    match way.target:
        case "recipiente":
            asks = [card_ask(language, "recipiente") | {"own": True}, area_ask(language)]
            return "recipiente", "coloca {card} en {1} con recipiente {0}", asks
        case "host":
            return "une", "une {card} a {0}", [card_ask(language, "host")]
        case "target":
            return "agrede", "agrede con {card} a {0}", [ask(language, "target", "target")]
    if way.area:
        return f"{way.verb}.{way.area}", f"{way.verb} {{card}} en {way.area}", []
    return way.verb, f"{way.verb} {{card}}", []


def _opening(way: Way, text: str, language: Language) -> WayForm:
    """The form before what its text needs announced."""
    if way.target or way.area or not way.ability:
        key, line, asks = _play(way, language)
        is_direct = way.target in ("host", "target")
        return {"label": words(f"way.{key}").say(language), "line": line, "asks": asks, "direct": is_direct}
    card = "{card}" if way.number is None else f"{{card}} habilidad {way.number}"
    form: WayForm = {"asks": [], "ability": way.ability.number}
    if way.verb == "resuelve":
        # A table looks for the trigger of a card in the Mano among the responses, as it is printed.
        form["responds"] = way.place == "hidden"
        return form | {"label": text, "line": f"resuelve {card}", "fired_by": way.fired_by, "waits": way.waits}
    return form | {
        "label": text or words("way.activa").say(language),
        "line": f"{{verb}} {card}",
        "responds": way.responds,
        "activates": way.verb == "activa",
        "shared": way.ability.is_shared,
        "unframed": way.ability.header == "manual",
    }


def way_form(way: Way, language: Language) -> WayForm:
    text = describe(way.script) if way.script else way.ability.text if way.ability else ""
    form = _opening(way, text, language) | {"place": way.place, "rare": not way.is_usual}
    if way.ability:
        for each in announcement_asks(way.ability, language):
            form["line"] += f"{{{len(form['asks'])}}}"
            form["asks"].append(each)
        form["unread"] = "" if way.ability.level == "automatic" else text
    return cast("WayForm", {name: value for name, value in form.items() if value})
