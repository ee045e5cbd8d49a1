"""What somebody who can write to a log could do to it."""

import json
import sqlite3
from contextlib import closing
from hashlib import sha256

import rfc8785


def rehashed(entry):
    hashed = {key: value for key, value in entry.items() if key not in ("hash", "beside")}
    return entry | {"hash": sha256(rfc8785.dumps(hashed)).hexdigest()}


def rechained(entries):
    """A log that verifies, whatever it says."""
    forged = []
    for seq, entry in enumerate(entries):
        forged.append(rehashed(entry | {"seq": seq, "previous": forged[-1]["hash"] if forged else None}))
    forged[0]["beside"] = forged[0]["beside"] | {"last": {"seq": seq, "hash": forged[-1]["hash"]}}
    return forged


def overwrite(database, entries):
    """Puts a log file's entries in place of the stored ones, and nothing else."""
    with closing(sqlite3.connect(database)) as connection, connection:
        for trigger in ("no_update", "no_delete", "no_replace"):
            connection.execute(f"DROP TRIGGER IF EXISTS entries_{trigger}")
        connection.execute("DELETE FROM entries")
        for entry in entries:
            row = {k: json.dumps(v) if k in ("body", "facts") else v for k, v in entry.items() if k != "beside"}
            connection.execute(f"INSERT INTO entries ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)
