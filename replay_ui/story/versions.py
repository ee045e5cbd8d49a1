"""A version that tells a viewer nothing but whether what they can see has changed."""

import json
from typing import Any

from schemas.entries import digest


def versioned(content: dict[str, Any]) -> tuple[str, str]:
    """The version, and the content with it as JSON."""
    text = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
    version = digest(text)[:16]
    return version, f'{text[:-1]},"version":"{version}"}}'
