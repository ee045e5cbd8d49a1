"""Checking one log, and saying how it stands."""

from dataclasses import dataclass
from typing import Literal

from engine.facts import Fact
from engine.model.setup import Setup
from engine.model.state import State
from recorder.proof.chain import AlteredEntry
from recorder.proof.rechecking import Difference
from recorder.proof.verifying import first_fault
from replay_ui.story.narration.narrator import Narrator
from replay_ui.story.narration.sentences import UNNAMED
from replay_ui.words.catalogue import words
from schemas.cards.card_files import CardSet
from schemas.log.entries import canonical, dump_facts
from schemas.log.log_files import RawLog
from schemas.log.receipts import Receipt
from schemas.words.phrases import Language, Phrase, phrase


@dataclass(frozen=True, slots=True)
class Verification:
    """How a log stands, in words. `entry` is the first that fails."""

    match: str
    result: Literal["intact", "altered", "differs"]
    message: str
    entry: int | None = None


def _told(setup: Setup, before: list[Fact], happened: list[Fact], index: int, language: Language) -> str:
    """The first sentence that is told from `happened[index]` on."""
    narrator = Narrator(State(setup), UNNAMED, language)
    for at, fact in enumerate([*before, *happened], -len(before)):
        sentence = narrator.tell(fact, happened[at + 1 :] if at >= 0 else ())
        if sentence and at >= index:
            return f"{sentence.text} [{fact.why}]"
        fact.apply(narrator.state)
    return words("verify.nothing_more").say(language)


def _how_it_differs(found: Difference, language: Language) -> str:
    entry, index = found.entry, found.index
    where = words("verify.at", entry=entry.seq, line=entry.line or words(f"verify.{entry.body.kind}"))
    if found.refusal:
        return words("verify.refused", where=where, why=found.refusal).say(language)
    was = _told(found.stored_setup, found.before, entry.facts, index, language)
    now = _told(found.setup, found.before, found.today, index, language)
    if was == now:
        was, now = (canonical(dump_facts(each[index : index + 1])) for each in (entry.facts, found.today))
    return words("verify.other_fact", where=where, number=index + 1, was=was, now=now).say(language)


def verification_of(
    log: RawLog, language: Language, is_our_own: bool = False, cards: CardSet | None = None
) -> Verification:
    """Checks a log's hashes and plays it again. With `cards`, it is played with those in place of its own."""
    found = first_fault(log, is_our_own, cards)
    if isinstance(found, AlteredEntry):
        return Verification(log.match, "altered", words("verify.altered", why=found.reason).say(language), found.entry)
    if found:
        message = words("verify.other_cards" if cards else "verify.differs", how=_how_it_differs(found, language))
        return Verification(log.match, "differs", message.say(language), found.entry.seq)
    return Verification(log.match, "intact", words("verify.intact", number=len(log.entries)).say(language))


def receipt_words(receipt: Receipt, found: str, own_key: str | None) -> Phrase:
    """What checking a receipt found, and who signed it."""
    signer = phrase("receipt.by_this_server" if receipt.key == own_key else "receipt.by_key", key=receipt.key)
    return phrase(f"receipt.{found}", entry=receipt.entry, signer=signer)
