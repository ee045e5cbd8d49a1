"""Carrying what happened at a table before its first move into the match that takes its place."""

from dataclasses import replace

from recorder.log.deriving import derive
from recorder.log.entries import read_entries, start_of
from recorder.log.history import stored_history
from recorder.log.match_rows import move_texts, save_entries
from recorder.log.writing import LogWriter
from recorder.store.database import Store
from recorder.store.stamps import new_salt
from schemas.log.entries import ENTRY_VERSION


def carry_over(store: Store, old: str, new: str) -> None:
    """Copies all but the start of one log after the start of another, whose facts must not depend on either start.

    Each entry keeps its number, author, time and client id, so disputes' addresses and phones' queues go on.
    """
    former, start = read_entries(store, old), read_entries(store, new)
    if not former[1:]:
        return
    log = LogWriter(new, "", start)
    log.entries += [replace(each, match=new, version=ENTRY_VERSION, nonce=new_salt()) for each in former[1:]]
    save_entries(store, log.sealed())
    move_texts(store, old, new, but=[key for _, key in start_of(former).headers])
    for table in ("penalties", "precedents"):
        store.execute(f"UPDATE {table} SET match = ? WHERE match = ?", new, old)
    derive(store, stored_history(store, start + log.entries))
