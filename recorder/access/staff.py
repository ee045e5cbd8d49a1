"""Who works a tournament, and the one-time invitations by which they join it."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Final

from recorder.access.accounts import Account, create_account, has_accounts
from recorder.access.api_tokens import ApiToken, make_token
from recorder.errors import NotFoundError, RefusedError
from recorder.store.database import Store
from recorder.store.stamps import new_id, new_token, timestamp
from schemas.api.audiences import ROLES, Role
from schemas.log.entries import digest
from schemas.words.phrases import phrase

INVITATION_LIFE: Final = timedelta(days=7)

_INVITATIONS = """
    SELECT i.id, i.tournament, t.name AS torneo, i.role, i.expires_at
    FROM invitations i LEFT JOIN tournaments t ON t.id = i.tournament
    WHERE i.expires_at > ?
"""


@dataclass(frozen=True, slots=True)
class Invitation:
    """An invitation to a role. One with no tournament makes the server's owner."""

    id: str
    tournament: str | None
    torneo: str | None
    role: Role
    expires_at: str


@dataclass(frozen=True, slots=True)
class Member:
    id: str
    name: str
    role: Role
    is_owner: bool


def tournaments_of(store: Store, account: Account) -> dict[str, str]:
    """The names of the tournaments that an account works, by id, newest first."""
    sql = "SELECT id, name FROM tournaments WHERE ? = 1 OR id IN (SELECT tournament FROM roles WHERE account = ?)"
    rows = store.rows(f"{sql} ORDER BY made_at DESC, name_key", int(account.is_owner), account.id)
    return {row["id"]: row["name"] for row in rows}


def members(store: Store, tournament: str) -> list[Member]:
    sql = """
        SELECT a.id, a.name, coalesce(r.role, 'organiser') AS role, a.is_owner
        FROM accounts a LEFT JOIN roles r ON r.account = a.id AND r.tournament = ?
        WHERE a.is_owner = 1 OR r.role IS NOT NULL ORDER BY a.name_key
    """
    return sorted((Member(**row) for row in store.rows(sql, tournament)), key=lambda each: ROLES.index(each.role))


def _require_power(by: Account, tournament: str, role: Role) -> None:
    if role not in by.appoints_in(tournament):
        raise RefusedError(phrase("refused.not_yours_to_give"))


def _new_invitation(store: Store, tournament: str | None, role: Role, by: str | None) -> str:
    token = new_token()
    row = {"id": new_id(), "token_digest": digest(token), "tournament": tournament, "role": role, "invited_by": by}
    store.insert("invitations", [row | {"expires_at": timestamp(INVITATION_LIFE)}])
    return token


def invite_owner(store: Store) -> str | None:
    """The token of a new invitation, replacing any earlier one, or None once there is an account."""
    with store.writing():
        if has_accounts(store):
            return None
        store.execute("DELETE FROM invitations")
        return _new_invitation(store, None, "organiser", None)


def invite(store: Store, by: Account, tournament: str, role: Role) -> str:
    _require_power(by, tournament, role)
    return _new_invitation(store, tournament, role, by.id)


def pending_invitations(store: Store, tournament: str) -> list[Invitation]:
    rows = store.rows(f"{_INVITATIONS} AND i.tournament = ? ORDER BY i.expires_at DESC", timestamp(), tournament)
    return [Invitation(**row) for row in rows]


def find_invitation(store: Store, token: str) -> Invitation:
    row = store.row(f"{_INVITATIONS} AND i.token_digest = ?", timestamp(), digest(token))
    if row is None:
        raise NotFoundError(phrase("refused.no_invitation"))
    return Invitation(**row)


def withdraw_invitation(store: Store, by: Account, tournament: str, invitation: str) -> bool:
    """Withdraws an invitation, and returns whether it was pending."""
    for each in pending_invitations(store, tournament):
        if each.id == invitation:
            _require_power(by, tournament, each.role)
            store.execute("DELETE FROM invitations WHERE id = ?", invitation)
            return True
    return False


def accept(store: Store, token: str, account: Account) -> None:
    """Uses the invitation up. It never lowers a role that the account already has."""
    with store.writing():
        invitation = find_invitation(store, token)
        store.execute("DELETE FROM invitations WHERE id = ?", invitation.id)
        if invitation.tournament is None:
            return
        held = account.role_in(invitation.tournament)
        if held is None or ROLES.index(invitation.role) < ROLES.index(held):
            store.execute("DELETE FROM roles WHERE account = ? AND tournament = ?", account.id, invitation.tournament)
            store.execute("INSERT INTO roles VALUES (?, ?, ?)", account.id, invitation.tournament, invitation.role)


def accept_as_new(store: Store, token: str, name: str, password: str) -> Account:
    with store.writing():
        account = create_account(store, name, password, is_owner=find_invitation(store, token).tournament is None)
        accept(store, token, account)
    return account


def accept_with_token(store: Store, token: str, name: str, password: str, label: str) -> tuple[ApiToken, str]:
    """Accepts an invitation with a new account, and makes that its first API token."""
    with store.writing():
        return make_token(store, accept_as_new(store, token, name, password), label)


def dismiss(store: Store, by: Account, tournament: str, member: str) -> bool:
    """Takes a role away, and returns whether they had one. Their invitations go too, or they could come back in."""
    with store.writing():
        for each in members(store, tournament):
            if each.id == member and not each.is_owner:
                _require_power(by, tournament, each.role)
                store.execute("DELETE FROM roles WHERE account = ? AND tournament = ?", member, tournament)
                store.execute("DELETE FROM invitations WHERE invited_by = ? AND tournament = ?", member, tournament)
                return True
    return False
