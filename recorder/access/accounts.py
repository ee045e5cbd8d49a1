"""Staff accounts, and the role that each has in a tournament."""

import unicodedata
from dataclasses import dataclass
from functools import cache
from typing import Any, Final

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from recorder.errors import NotFoundError, RefusedError
from recorder.log.actors import Actor
from recorder.store.database import Store
from recorder.store.stamps import new_id, new_token
from schemas.api.audiences import ROLES, Role
from schemas.files.text import normalise
from schemas.words.errors import excerpt
from schemas.words.phrases import phrase

JUDGES: Final = ROLES[:3]
# The roles that each may give and take away.
APPOINTS: Final[dict[Role, tuple[Role, ...]]] = {"organiser": ROLES, "head_judge": ("judge", "scribe")}
MANAGERS: Final = tuple(APPOINTS)

SHORTEST_PASSWORD: Final = 10

# Argon2id in 19 MiB, so that a roomful of staff signing in at once fits a laptop.
_HASHER: Final = PasswordHasher(time_cost=2, memory_cost=19_456, parallelism=1)


@dataclass(frozen=True, slots=True)
class Account:
    """A member of staff. The server's owner is an organiser of every tournament. A new `session_key` signs out."""

    id: str
    name: str
    session_key: str
    is_owner: bool
    roles: dict[str, Role]

    def role_in(self, tournament: str) -> Role | None:
        return "organiser" if self.is_owner else self.roles.get(tournament)

    def judges(self, tournament: str) -> bool:
        return self.role_in(tournament) in JUDGES

    def manages(self, tournament: str) -> bool:
        return self.role_in(tournament) in MANAGERS

    def actor_in(self, tournament: str) -> Actor:
        return Actor(self.id, "judge" if self.judges(tournament) else "table", is_staff=True)

    @property
    def is_a_judge(self) -> bool:
        return self.is_owner or any(map(self.judges, self.roles))

    def appoints_in(self, tournament: str) -> tuple[Role, ...]:
        role = self.role_in(tournament)
        return APPOINTS.get(role, ()) if role else ()


def _account(store: Store, row: dict[str, Any]) -> Account:
    roles = store.rows("SELECT tournament, role FROM roles WHERE account = ?", row["id"])
    return Account(
        row["id"],
        row["name"],
        row["session_key"],
        bool(row["is_owner"]),
        {each["tournament"]: each["role"] for each in roles},
    )


def _bytes(password: str) -> bytes:
    # Keyboards differ in how they compose an accent.
    return unicodedata.normalize("NFC", password).encode(errors="surrogatepass")


def _hashed(password: str) -> str:
    if len(password) < SHORTEST_PASSWORD:
        raise RefusedError(phrase("refused.short_password", number=SHORTEST_PASSWORD))
    return _HASHER.hash(_bytes(password))


@cache
def _hash_of_nobody() -> str:
    return _hashed(new_token())


def has_accounts(store: Store) -> bool:
    return store.row("SELECT 1 FROM accounts LIMIT 1") is not None


def create_account(store: Store, name: str, password: str, is_owner: bool = False) -> Account:
    row = {
        "id": new_id(),
        "name": name,
        "name_key": normalise(name),
        "session_key": new_token(),
        "is_owner": int(is_owner),
    }
    with store.writing():
        if store.row("SELECT 1 FROM accounts WHERE name_key = ?", normalise(name)):
            raise RefusedError(phrase("refused.name_taken"))
        store.insert("accounts", [row | {"password_hash": _hashed(password)}])
    return _account(store, row)


def authenticate(store: Store, name: str, password: str) -> Account:
    """Checks a password. An unknown name takes as long, and is refused in the same words, as a wrong password."""
    row = store.row("SELECT * FROM accounts WHERE name_key = ?", normalise(name))
    try:
        if _HASHER.verify(row["password_hash"] if row else _hash_of_nobody(), _bytes(password)) and row:
            return _account(store, row)
    except VerificationError:
        pass
    raise RefusedError(phrase("refused.wrong_password"))


def account_of_session(store: Store, session_key: str) -> Account | None:
    row = store.row("SELECT * FROM accounts WHERE session_key = ?", session_key)
    return _account(store, row) if row else None


def end_session(store: Store, session: str) -> None:
    """Signs one device out, with any copy of its cookie. The row is kept for good, since a cookie can be renewed."""
    store.insert("ended_sessions", [{"id": session}], unless_there=True)


def has_ended(store: Store, session: str) -> bool:
    return store.row("SELECT 1 FROM ended_sessions WHERE id = ?", session) is not None


def account_named(store: Store, name: str) -> Account:
    if row := store.row("SELECT * FROM accounts WHERE name_key = ?", normalise(excerpt(name, 200))):
        return _account(store, row)
    names = [each["name"] for each in store.rows("SELECT name FROM accounts ORDER BY name_key LIMIT 50")]
    raise NotFoundError(
        phrase("refused.no_account" if names else "refused.no_accounts", name=excerpt(name), names=names)
    )


def reset_password(store: Store, account: Account, password: str) -> None:
    """Sets a password, signs the account out everywhere, and ends its API tokens."""
    sql, hashed = "UPDATE accounts SET password_hash = ?, session_key = ? WHERE id = ?", _hashed(password)
    with store.writing():
        store.execute(sql, hashed, new_token(), account.id)
        store.execute("DELETE FROM api_tokens WHERE account = ?", account.id)
