from pathlib import Path
from typing import Final

from schemas.phrases import Catalogue

words: Final = Catalogue(Path(__file__).parent / "words")
