"""Writes the pages that are made from the product's own data. A test fails when one is out of date."""

import inspect
from collections.abc import Iterator
from dataclasses import fields
from pathlib import Path

from replay_ui.phrases import words
from replay_ui.rules_text import rules_text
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


def pages() -> dict[Path, str]:
    made = {"rules.md": _rules(), "facts.md": _facts()}
    return {Path(__file__).parent / name: "".join(f"{line}\n" for line in lines) for name, lines in made.items()}


if __name__ == "__main__":
    for path, page in pages().items():
        path.write_text(page, encoding="utf-8", newline="\n")
