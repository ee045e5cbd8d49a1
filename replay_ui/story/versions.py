"""Versions that tell a viewer nothing but whether what they can see has changed."""

from collections.abc import Mapping

import orjson

from recorder.visibility.matches import Seen
from schemas.log.entries import digest


def asides_version(seen: Seen) -> str:
    """A digest of all that can change what is told of an earlier step."""
    return digest(repr((seen.heading, seen.asides, seen.struck, seen.moved, seen.notes, seen.dismissals)))[:12]


def story_version(seen: Seen) -> str:
    """A digest of the whole story. Entries never change, so the last step stands for all before it."""
    return f"{asides_version(seen)}.{digest(repr((seen.steps[-1], seen.turns_behind)))[:12]}"


def versioned(content: Mapping[str, object]) -> tuple[str, str]:
    """The content's version, and its JSON with that version in it. Content that brings none gets its digest."""
    text = orjson.dumps(content, option=orjson.OPT_NON_STR_KEYS).decode()
    if "version" in content:
        return str(content["version"]), text
    version = digest(text)
    return version, f'{text[:-1]},"version":"{version}"}}'
