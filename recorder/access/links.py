"""Links: an unguessable token for one match and one view."""

from dataclasses import dataclass
from datetime import timedelta

from recorder.errors import NotFoundError, RefusedError
from recorder.log.actors import Actor
from recorder.log.entries import read_start
from recorder.log.summaries import find_match
from recorder.store.database import Store
from recorder.store.stamps import new_id, new_token, timestamp
from recorder.visibility.matches import require_viewable
from schemas.api.audiences import PRIVATE_VIEWS, View
from schemas.log.entries import digest
from schemas.words.phrases import phrase

_LINKS = """
    SELECT l.id, l.match, l.view, l.turns_behind, a.name AS made_by, l.made_at, l.expires_at, l.revoked_at
    FROM links l LEFT JOIN accounts a ON a.id = l.made_by
"""


@dataclass(frozen=True, slots=True)
class Link:
    """A link to one view of a match. `made_by` is None for one made from the command line."""

    id: str
    match: str
    view: View
    turns_behind: int
    made_by: str | None
    made_at: str
    expires_at: str | None
    revoked_at: str | None

    @property
    def actor(self) -> Actor:
        return Actor(f"link:{self.id}", self.view, turns_behind=self.turns_behind)

    @property
    def works(self) -> bool:
        return self.revoked_at is None and (self.expires_at is None or self.expires_at > timestamp())


def spectator_token(seat_token: str) -> str:
    """What a player or a table passes on. It ends with their own link, and their link cannot be worked out from it."""
    return digest(f"spectator|{seat_token}")[:32]


def token_to_pass_on(link: Link, token: str) -> str:
    return spectator_token(token) if link.view in PRIVATE_VIEWS else token


def is_for_playing(store: Store, link: Link) -> bool:
    """Whether its holder records or plays a match that is not over."""
    if link.view not in PRIVATE_VIEWS or find_match(store, link.match).winner:
        return False
    return link.view == "table" or has_seats(store, link.match)


def has_seats(store: Store, match: str) -> bool:
    return read_start(store, match).seed is not None


def delay_of(store: Store, match: str) -> int:
    """The match's delay, in turns: the longest that a link to it has, even one that has ended."""
    return max((each.turns_behind for each in links_of(store, match)), default=0)


def change_delay(store: Store, match: str, turns_behind: int) -> None:
    """Gives the match, and every spectator's link to it, this delay."""
    store.execute("UPDATE links SET turns_behind = ? WHERE match = ? AND view = 'spectator'", turns_behind, match)


def make_link(
    store: Store,
    match: str,
    view: View,
    hours: float | None = None,
    turns_behind: int | None = None,
    made_by: str | None = None,
) -> str:
    """Makes a link, and returns its token, which cannot be read back later.

    A spectator's has the match's delay, unless it is given its own.
    """
    summary = find_match(store, match)
    require_viewable(summary, view)
    if turns_behind and view != "spectator":
        raise RefusedError(phrase("refused.only_spectators_lag"))
    if view == "table" and has_seats(store, summary.id):
        raise RefusedError(phrase("refused.table_needs_paper"))
    if turns_behind is None:
        turns_behind = delay_of(store, summary.id) if view == "spectator" else 0
    token = new_token()
    row = {
        "id": new_id(),
        "token_digest": digest(token),
        "spectator_digest": digest(spectator_token(token)) if view in PRIVATE_VIEWS else None,
        "match": summary.id,
        "view": view,
        "turns_behind": turns_behind,
        "made_by": made_by,
        "made_at": timestamp(),
        "expires_at": timestamp(timedelta(hours=hours)) if hours else None,
    }
    store.insert("links", [row])
    return token


def follow_link(store: Store, token: str) -> Link:
    """The link that a token stands for. One that has expired or was revoked is refused as one that never was."""
    row = store.row(f"{_LINKS} WHERE l.token_digest = ?", digest(token))
    if row is None and (seat := store.row(f"{_LINKS} WHERE l.spectator_digest = ?", digest(token))):
        row = seat | {"view": "spectator", "turns_behind": delay_of(store, seat["match"])}
    if row is None or not (link := Link(**row)).works:
        raise NotFoundError(phrase("refused.no_link"))
    return link


def links_of(store: Store, match: str) -> list[Link]:
    return [Link(**row) for row in store.rows(f"{_LINKS} WHERE l.match = ? ORDER BY l.made_at DESC", match)]


def revoke_link(store: Store, match: str, link: str) -> bool:
    """Revokes a link, and returns whether the match has it."""
    sql = "UPDATE links SET revoked_at = coalesce(revoked_at, ?) WHERE match = ? AND id = ?"
    return bool(store.execute(sql, timestamp(), match, link))
