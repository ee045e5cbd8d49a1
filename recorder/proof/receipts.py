"""Receipts: the server's signature on an entry's hash, which stands for all of the log up to it."""

from dataclasses import dataclass, replace
from typing import Literal

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from engine.facts import AsaltoEnded, AsaltoReopened, AsaltoStarted, Gap
from recorder.log.entries import seed_hash_of
from recorder.proof.chain import first_alteration
from recorder.replaying.steps import Step
from schemas.log.entries import Entry
from schemas.log.log_files import RawLog
from schemas.log.receipts import Receipt

ReceiptCheck = Literal["holds", "forged", "other_match", "cut_short", "rewritten"]


@dataclass(frozen=True, slots=True)
class Signer:
    key: Ed25519PrivateKey

    @property
    def public(self) -> str:
        return self.key.public_key().public_bytes_raw().hex()

    def receipt(self, log: list[Entry], entry: int) -> Receipt:
        unsigned = Receipt(log[0].match, entry, log[entry].hash, seed_hash_of(log), self.public, "")
        return replace(unsigned, signature=self.key.sign(unsigned.message).hex())


def ends_of_asaltos(steps: list[Step]) -> dict[int, int]:
    """For each Asalto that has ended, the entry of its last move."""
    asalto, ends = 0, {}
    for entry, fact in ((step.seq, fact) for step in steps for fact in step.facts):
        if isinstance(fact, AsaltoStarted | Gap):
            asalto = fact.number if isinstance(fact, AsaltoStarted) else fact.asalto
        if isinstance(fact, AsaltoEnded):
            ends[asalto] = entry
        elif isinstance(fact, AsaltoReopened | Gap):
            ends.pop(asalto, None)
    return ends


def is_genuine(receipt: Receipt) -> bool:
    """Whether its own key signed it. Whose key that is, is another question."""
    try:
        key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(receipt.key))
        key.verify(bytes.fromhex(receipt.signature), receipt.message)
    except InvalidSignature:
        return False
    return True


def check_receipt(receipt: Receipt, log: RawLog) -> ReceiptCheck:
    if not is_genuine(receipt):
        return "forged"
    if receipt.match != log.match:
        return "other_match"
    if len(log.entries) <= receipt.entry:
        return "cut_short"
    signed = replace(log, entries=log.entries[: receipt.entry + 1], last=(receipt.entry, receipt.hash))
    return "rewritten" if first_alteration(signed) else "holds"
