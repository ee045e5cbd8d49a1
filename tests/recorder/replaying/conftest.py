from tests.recorder.judging.conftest import match

__all__ = ["match"]
