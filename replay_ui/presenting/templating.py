"""What every template can use, with or without a server."""

import re
from functools import partial
from typing import Any, Final

from jinja2 import Environment
from markupsafe import Markup, escape

from recorder.log.summaries import Heading
from replay_ui.words.catalogue import words
from schemas.words.phrases import Language, phrase

VIEWER_STYLESHEETS: Final = (
    "shared/base.css",
    "shared/pages.css",
    "shared/board/board.css",
    "shared/board/card.css",
    "shared/board/pending.css",
    "viewer/log.css",
    "shared/board/unread.css",
    "viewer/viewer.css",
    "viewer/dock.css",
)


def _say(language: Language, key: str, /, **values: object) -> str:
    return words(key, **values).say(language)


def _round_and_table(language: Language, match: Heading) -> list[str]:
    ronda = _say(language, "list.ronda", ronda=match.ronda) if match.ronda[:1].isdigit() else match.ronda
    return list(filter(None, (ronda, match.mesa and _say(language, "list.mesa", mesa=match.mesa))))


def _where(language: Language, match: Heading) -> str:
    return " · ".join([*_round_and_table(language, match), match.torneo or _say(language, "list.no_tournament")])


def _rule_text(text: str) -> Markup:
    """A clause with its readings as code, and the rules that it cites as links."""
    linked = re.sub(r"\b[0-9]+\.[0-9]+\b", r'<a href="#r\g<0>">\g<0></a>', str(escape(text)))
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", linked))


def script_words(language: Language, *prefixes: str) -> dict[str, str]:
    """The words that a page's script says, by their keys without the prefix."""
    entries = words.entries.items()
    return {key.partition(".")[2]: entry[language] for key, entry in entries if key.startswith(prefixes)}


def speaking(language: Language) -> dict[str, Any]:
    return {
        "language": language,
        "t": partial(_say, language),
        "level": lambda level: phrase(f"level.{level}").say(language),
        "where": partial(_where, language),
        "round_and_table": partial(_round_and_table, language),
    }


def equip(environment: Environment) -> None:
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.filters["rule_text"] = _rule_text
    environment.globals["viewer_stylesheets"] = VIEWER_STYLESHEETS
    environment.globals["judging_stylesheets"] = (*VIEWER_STYLESHEETS[:7], "staff/judging.css")
    compact = {"ensure_ascii": False, "separators": (",", ":")}
    environment.policies.update({"json.dumps_function": None, "json.dumps_kwargs": compact})
