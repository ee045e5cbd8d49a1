"""The rules in one language, arranged for the rules page and for the docs."""

from dataclasses import dataclass

from engine.model.rulebook import READINGS, basis_of, rule_of
from schemas.notation.explanations import basis, clauses, rule_of_reading
from schemas.words.phrases import Language, phrase


@dataclass(frozen=True, slots=True)
class Clause:
    basis: str
    label: str
    text: str

    @property
    def reading(self) -> str | None:
        return self.basis if self.basis in READINGS else None


@dataclass(frozen=True, slots=True)
class Section:
    number: str
    title: str
    rules: dict[str, list[Clause]]


@dataclass(frozen=True, slots=True)
class Reading:
    """A reading in words. `meanings` has the default value first."""

    name: str
    rule: str
    why: str
    meanings: dict[str, str]


@dataclass(frozen=True, slots=True)
class RulesText:
    words: list[str]
    sections: list[Section]
    readings: list[Reading]


def rules_text(language: Language) -> RulesText:
    def say(key: str) -> str:
        return phrase(key).say(language)

    sections: dict[str, Section] = {}
    for clause in clauses():
        number = clause.partition(".")[0]
        section = sections.setdefault(number, Section(number, say(f"section.{number}"), {}))
        text = Clause(basis_of(clause), basis(clause).say(language), say(clause))
        section.rules.setdefault(rule_of(clause), []).append(text)
    readings = [
        Reading(
            name,
            rule_of_reading(name),
            say(f"reading.{name}"),
            {each: say(f"reading.{name}.{each}") for each in values},
        )
        for name, values in READINGS.items()
    ]
    return RulesText([say(key) for key in phrase.entries if key.startswith("word.")], list(sections.values()), readings)
