"""Tokens with which another program acts as an account."""

from dataclasses import dataclass

from recorder.access.accounts import Account, account_of_session
from recorder.store.database import Store
from recorder.store.stamps import new_id, new_token, timestamp
from schemas.log.entries import digest


@dataclass(frozen=True, slots=True)
class ApiToken:
    id: str
    label: str
    made_at: str


def make_token(store: Store, account: Account, label: str) -> tuple[ApiToken, str]:
    """Makes a token, and returns its text too, which cannot be read back later."""
    made, token = ApiToken(new_id(), label, timestamp()), f"acta_{new_token()}"
    row = {"id": made.id, "token_digest": digest(token), "account": account.id, "label": label, "made_at": made.made_at}
    store.insert("api_tokens", [row])
    return made, token


def account_of_token(store: Store, token: str) -> Account | None:
    sql = "SELECT a.session_key FROM api_tokens t JOIN accounts a ON a.id = t.account WHERE t.token_digest = ?"
    row = store.row(sql, digest(token))
    return account_of_session(store, row["session_key"]) if row else None


def tokens_of(store: Store, account: Account) -> list[ApiToken]:
    sql = "SELECT id, label, made_at FROM api_tokens WHERE account = ? ORDER BY made_at DESC"
    return [ApiToken(**row) for row in store.rows(sql, account.id)]


def revoke_token(store: Store, account: Account, token_id: str) -> bool:
    """Ends a token, and returns whether the account had it."""
    return bool(store.execute("DELETE FROM api_tokens WHERE account = ? AND id = ?", account.id, token_id))
