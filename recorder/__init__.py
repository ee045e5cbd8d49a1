"""The log, and what judges do with it."""

from recorder.errors import IllegalLineError
from recorder.replaying.driver import replay

__all__ = ["IllegalLineError", "replay"]
