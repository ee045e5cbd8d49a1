"""JSON and YAML, loaded within limits."""

import json
from typing import Any, Final

from schemas.files.text import MOST_ROWS, check_accents
from schemas.words.errors import excerpt, unreadable

DEEPEST_NESTING: Final = 10
MOST_JSON_BRACKETS: Final = 10 * MOST_ROWS
# The YAML loader is pure Python, and a hundred times slower than the JSON one.
LONGEST_YAML: Final = 1_000_000
MOST_YAML_VALUES: Final = 50_000


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping: dict[str, Any] = {}
    for key, value in pairs:
        if key in mapping:
            raise unreadable("column_twice", column=excerpt(key))
        mapping[key] = value
    return mapping


def load_json(text: str) -> Any:
    if text.count("{") + text.count("[") > MOST_JSON_BRACKETS:
        raise unreadable("too_many_rows", number=MOST_ROWS)
    try:
        loaded = json.loads(text, object_pairs_hook=_without_repeats)
        if "\\u" in text:
            check_accents(json.dumps(loaded, ensure_ascii=False))
    except json.JSONDecodeError as error:
        raise unreadable("bad_json", error.lineno, column=error.colno) from None
    except (RecursionError, ValueError):
        raise unreadable("too_deep") from None
    return loaded


def load_yaml(text: str) -> Any:
    if len(text) > LONGEST_YAML:
        raise unreadable("yaml_too_big")
    # Imported here because few files need it.
    from ruamel.yaml import YAML
    from ruamel.yaml.composer import Composer
    from ruamel.yaml.error import YAMLError
    from ruamel.yaml.events import AliasEvent

    class BoundedComposer(Composer):
        nesting = values = 0

        def compose_node(self, parent: Any, index: Any) -> Any:
            event = self.parser.peek_event()
            self.values += 1
            if isinstance(event, AliasEvent):
                raise unreadable("yaml_alias", event.start_mark.line + 1)
            if self.nesting > DEEPEST_NESTING:
                raise unreadable("too_deep", event.start_mark.line + 1)
            if self.values > MOST_YAML_VALUES:
                raise unreadable("yaml_too_big")
            self.nesting += 1
            node = super().compose_node(parent, index)
            self.nesting -= 1
            return node

    # The base loader leaves every value as text, so `007` keeps its zeros.
    yaml = YAML(typ="base", pure=True)
    yaml.Composer = BoundedComposer
    try:
        return yaml.load(text)
    except YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise unreadable("bad_yaml", mark and mark.line + 1, cause=excerpt(getattr(error, "problem", ""))) from None
    except (AssertionError, OverflowError, TypeError, ValueError) as error:
        # As for an unknown `%YAML` version, an escape that is no character, or a mapping used as a key.
        raise unreadable("bad_yaml", cause=excerpt(error)) from None
