"""The log, and what judges do with it."""

from recorder.replaying import IllegalLineError, replay

__all__ = ["IllegalLineError", "replay"]
