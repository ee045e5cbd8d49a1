"""Words for people, in Spanish and English. A catalogue is a folder of TOML files whose entries hold both."""

import tomllib
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Final, Literal, get_args

Language = Literal["es", "en"]
LANGUAGES: Final[tuple[Language, ...]] = get_args(Language)


class Catalogue:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @cached_property
    def entries(self) -> dict[str, dict[str, str]]:
        """Each key's words, by language. A key in two files is an error, as TOML makes it within one."""
        entries: dict[str, dict[str, str]] = {}
        for file in sorted(self.folder.glob("*.toml")):
            own = tomllib.loads(file.read_text("utf-8"))
            if repeated := own.keys() & entries.keys():
                raise ValueError(f"{file} repeats keys of another file of its catalogue: {', '.join(sorted(repeated))}")
            entries |= own
        return entries

    def __call__(self, key: str, /, **values: object) -> "Phrase":
        return Phrase(self, key, values)


@dataclass(frozen=True, slots=True)
class Phrase:
    """Something to say, before the language is known. Its values may be phrases too, or lists."""

    catalogue: Catalogue
    key: str
    values: dict[str, object] = field(default_factory=dict)

    def say(self, language: Language) -> str:
        values = {name: _said(each, language) for name, each in self.values.items()}
        entries = self.catalogue.entries
        singular = entries.get(f"{self.key}.one") if values.get("number") == 1 else None
        return (singular or entries[self.key])[language].format_map(values)


def _said(value: object, language: Language) -> object:
    if isinstance(value, list):
        return ", ".join(str(_said(each, language)) for each in value)
    return value.say(language) if isinstance(value, Phrase) else value


phrase: Final = Catalogue(Path(__file__).parent)
