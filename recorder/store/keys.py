"""The server's two keys. They are kept outside the database, so that a copy of it can neither sign in nor sign."""

import secrets
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Final

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from recorder.errors import StoreError
from recorder.store.files import create_private_file
from schemas.words.phrases import phrase

_SHORTEST_KEY: Final = 32


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes().strip()
    except OSError:
        return b""


@dataclass(frozen=True, slots=True)
class Keys:
    """The keys that sign sessions and receipts. Each is made on first use, in a file that begins with `stem`."""

    stem: Path

    @property
    def session_file(self) -> Path:
        return self.stem.with_name(f"{self.stem.name}.key")

    @property
    def signing_file(self) -> Path:
        return self.stem.with_name(f"{self.stem.name}.receipts.pem")

    @property
    def files(self) -> tuple[Path, Path]:
        return self.session_file, self.signing_file

    def fingerprint(self) -> str:
        """A digest that tells whether two servers have the same keys, and nothing of them."""
        return sha256(self.session().encode() + self.signing().private_bytes_raw()).hexdigest()

    def session(self) -> str:
        if not self.session_file.exists():
            create_private_file(self.session_file, secrets.token_hex(32).encode())
        if len(key := _read(self.session_file)) < _SHORTEST_KEY or not key.isascii():
            raise StoreError(phrase("store.bad_key"), file=str(self.session_file))
        return key.decode()

    def signing(self) -> Ed25519PrivateKey:
        if not self.signing_file.exists():
            form = (serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
            create_private_file(self.signing_file, Ed25519PrivateKey.generate().private_bytes(*form))
        try:
            key = serialization.load_pem_private_key(_read(self.signing_file), password=None)
        except (ValueError, TypeError, UnsupportedAlgorithm):
            key = None
        if not isinstance(key, Ed25519PrivateKey):
            raise StoreError(phrase("store.bad_signing_key"), file=str(self.signing_file))
        return key
