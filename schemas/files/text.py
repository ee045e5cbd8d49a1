"""The one way that bytes become text, and that typed words are matched."""

import codecs
import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Final

from schemas.words.errors import UnreadableError, unreadable
from schemas.words.phrases import Phrase, phrase

MOST_BYTES: Final = 10_000_000
LONGEST_LINE: Final = 20_000
MOST_LINES: Final = 200_000
MOST_ROWS: Final = 20_000

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LEGACY_ENCODINGS = ("cp1252", "mac_roman", "cp850")
_USUAL_IN_SPANISH = frozenset("áéíóúüñÁÉÍÓÚÜÑ¿¡«»“”‘’…–—•\xa0")
_UTF8_LETTER = re.compile(rb"\xc3[\x81\x89\x8d\x91\x93\x9a\xa1\xa9\xad\xb1\xb3\xba]|\xe2\x80[\x9c\x9d]")
_LINE_END = re.compile(r"\r\r\n|\r\n?")
# A terminal's colours, and the fence that a chat puts around a file.
_PASTED_DECORATION = re.compile(r"\x1b\[[0-9;]*m|^```\w*$", re.MULTILINE)
_SYMBOLS = re.compile(r"[^\w\s\x00-\x7f]{101,}")
_FOLDED_PUNCTUATION = str.maketrans("‘’´`–—", "''''--", '"“”„«»')


def read_bytes(path: Path, most: int = MOST_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise unreadable("no_file") from None
    except OSError as error:
        raise unreadable("is_folder" if path.is_dir() else "cannot_open", cause=error.strerror) from None
    check_size(data, most)
    return data


def check_size(data: bytes, most: int = MOST_BYTES) -> None:
    if len(data) > most:
        raise unreadable("too_big", number=most // 1_000_000)


def decode(data: bytes, most: int = MOST_BYTES) -> str:
    """Text with composed accents and `\\n` for every line end."""
    check_size(data, most)
    text = _LINE_END.sub("\n", _characters(data).replace("\ufeff", "").rstrip("\x1a"))
    if "\x1b" in text or "```" in text:
        text = _PASTED_DECORATION.sub("", text)
    if "\x00" in text:
        raise unreadable("not_text")
    if text.count("\n") > MOST_LINES:
        raise unreadable("too_many_lines", number=MOST_LINES)
    if text.isascii():
        return text
    check_accents(text)
    return unicodedata.normalize("NFC", text)


def check_accents(text: str) -> None:
    """Normalising takes quadratic time in the marks on one letter, of which no language has more than a few."""
    if any(sum(unicodedata.category(char) == "Mn" for char in run) > 100 for run in _SYMBOLS.findall(text)):
        raise unreadable("not_text")


def _characters(data: bytes) -> str:
    encoding = next((name for bom, name in _BOMS if data.startswith(bom)), "utf-8")
    start = data[:200]
    if encoding == "utf-8" and start.count(0) * 3 > len(start):
        encoding = "utf-16-be" if start[::2].count(0) > start[1::2].count(0) else "utf-16-le"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != "utf-8":
            raise unreadable("not_text") from None
        if _UTF8_LETTER.search(data):
            raise unreadable("mixed_encodings", line=data.count(b"\n", 0, error.start) + 1) from None
    high = data.translate(None, bytes(range(0x80)))[:100_000]
    best = max(_LEGACY_ENCODINGS, key=lambda name: sum(c in _USUAL_IN_SPANISH for c in high.decode(name, "replace")))
    try:
        return data.decode(best)
    except UnicodeDecodeError:
        raise unreadable("not_text") from None


def too_long(line: int) -> UnreadableError:
    return unreadable("line_too_long", line=line, number=LONGEST_LINE)


def normalise(text: str) -> str:
    """The form in which typed words are compared: no case, accents, quotes or extra spaces."""
    if not text.isascii():
        decomposed = unicodedata.normalize("NFKD", text.translate(_FOLDED_PUNCTUATION))
        text = "".join(char for char in decomposed if unicodedata.category(char) not in ("Mn", "Cf"))
    return " ".join(text.replace('"', "").replace("`", "'").casefold().split())


def tidy(text: str) -> str:
    """Text as it is shown: one line, single spaces, nothing invisible."""
    visible = "".join(char for char in text if char.isspace() or unicodedata.category(char) not in ("Cc", "Cf", "Cs"))
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def nearest(typed: str, known: Mapping[str, str], cutoff: float = 0.6) -> str | None:
    """The spelling, among those keyed by their folded form, that was most likely meant. Only ever a suggestion."""
    # Imported here because a file with no mistakes never needs it.
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    best = process.extractOne(normalise(typed), list(known), scorer=OSA.normalized_similarity, score_cutoff=cutoff)
    return known[best[0]] if best else None


def suggestion(typed: str, known: Mapping[str, str]) -> Phrase | str:
    meant = nearest(typed, known)
    return phrase("did_you_mean", meant=meant) if meant else ""
