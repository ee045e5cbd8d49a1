"""Writes the pages that are made from the product's own data. A test fails when one is out of date."""

import inspect
import re
from collections.abc import Iterator
from dataclasses import fields
from pathlib import Path

from replay_ui.words.catalogue import words
from replay_ui.words.rules import rules_text
from schemas.cards.fixed_form.forms import LISTS, TEMPLATES
from schemas.log.entries import FACT_TYPES

_NOTICE = "<!-- Made by `python -m docs.generate`. Edit {} instead. -->"


def _rules() -> Iterator[str]:
    text = rules_text("en")
    yield from (_NOTICE.format("schemas/words/rules.toml"), "# Rules", "", words("rules.intro").say("en"), "")
    yield "Judges cite the numbers, so they never change. The product shows this page in Spanish too, at `/rules`."
    yield from ("", "## Words", "", *(f"- {word}" for word in text.words))
    for section in text.sections:
        yield from ("", f"## {section.number} {section.title}", "", "| Rule | Basis | Clause |", "|---|---|---|")
        for rule, clauses in section.rules.items():
            for clause in clauses:
                yield f"| {rule} | {f'reading `{clause.basis}`' if clause.reading else clause.basis} | {clause.text} |"
    yield from (
        "",
        "## Readings",
        "",
        "| Reading | Rule | Default | Alternative | Why it is disputed |",
        "|---|---|---|---|---|",
    )
    for reading in text.readings:
        values = " | ".join(f"`{value}`: {meaning}" for value, meaning in reading.meanings.items())
        yield f"| `{reading.name}` | {reading.rule} | {values} | {reading.why} |"


def _facts() -> Iterator[str]:
    yield from (_NOTICE.format("engine/facts"), "# Facts", "")
    yield "In [the log](log.md) a fact is an array: its name, the clause behind it as `RULE:BASIS`, then these values."
    yield "`card`, `host`, `target` and `source` are card ids; `source` is the card that caused the fact."
    yield from ("", "| Fact | Values | Notes |", "|---|---|---|")
    for name, kind in sorted(FACT_TYPES.items()):
        note = " ".join(inspect.cleandoc(kind.__doc__ or "").split())
        values = ", ".join(f"`{each.name}`" for each in fields(kind)[1:])
        # A dataclass with no docstring is given its signature as one.
        yield f"| `{name}` | {values} | {'' if note.startswith(f'{name}(') else note} |"


# The categories of the fixed form, in the order of the page, under the heading that each group has.
_SECTIONS = {
    "Abilities": ("said", "frame", "header", "heading", "lead", "costs"),
    "Sentences": ("sentence", "holder", "scaled"),
    "Effects": ("effect",),
    "What lasts": ("change", "player_change", "lasts", "cause", "would"),
    "Cards": (
        "cards",
        "pointed",
        "seen",
        "matching",
        "counted",
        "clase",
        "filter",
        "quality",
        "being",
        "place",
        "zone",
    ),
    "Amounts": ("amount", "term", "count"),
    "Conditions and events": ("condition", "simple_condition", "event"),
}


def _template(text: str) -> str:
    text = re.sub(r"\{(?:\w+:)?(\w+)\}", r"‹\1›", re.sub(r"<(?:\w+= )?", "[", text).replace(">", "]"))
    text = re.sub(r"(?<=\w)[/|][\w/|]+", "", re.sub(r"~\S+ ?", "", text))
    return "`" + re.sub(r" ([,.:;])", r"\1", text).strip() + "`"


def _fixed_form() -> Iterator[str]:
    yield from (_NOTICE.format("schemas/cards/fixed_form"), "# The fixed form", "")
    yield "Every spelling that [a guion](guion.md) and `aplica` are sure to accept. An ability is a ‹said›."
    yield "`‹x›` is one of the spellings under x, `[…]` may be left out, and words agree in gender and number."
    for title, categories in _SECTIONS.items():
        yield from ("", f"## {title}")
        for category in categories:
            yield from (
                "",
                f"### {category}",
                "",
                *(f"- {each}" for each in dict.fromkeys(map(_template, TEMPLATES[category]))),
            )
    listed = {category for categories in _SECTIONS.values() for category in categories}
    yield from ("", "## Words and lists", "", "| Category | Is |", "|---|---|")
    rows = {name: " · ".join(map(_template, each)) for name, each in TEMPLATES.items() if each and name not in listed}
    for name, many in LISTS.items():
        joiners = " or ".join(f"`{' '.join(word.forms[0] for word in words)}`" for words in many.separators if words)
        rows[name] = f"{many.least} or more ‹{many.item}›" + f", joined by {joiners}" * bool(joiners)
    rows |= {"n": "A number", "name": "A card's name, in quotes", "ref": "In `aplica`, a card as a move names it"}
    rows |= {"trait": '`especie "X"` · `bandera "X"`', "word": "Any one word"}
    yield from (f"| {name} | {text} |" for name, text in sorted(rows.items()))


def pages() -> dict[Path, str]:
    made = {"rules.md": _rules(), "facts.md": _facts(), "fixed-form.md": _fixed_form()}
    return {Path(__file__).parent / name: "".join(f"{line}\n" for line in lines) for name, lines in made.items()}


if __name__ == "__main__":
    for path, page in pages().items():
        path.write_text(page, encoding="utf-8", newline="\n")
