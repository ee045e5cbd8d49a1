"""The roles that staff can have, and the views that a match can be shown in."""

from typing import Final, Literal, get_args

Role = Literal["organiser", "head_judge", "judge", "scribe"]
# Highest first.
ROLES: Final[tuple[Role, ...]] = get_args(Role)

# "table" is a scribe's. "open" shows every card of a match that is over, but not the judges' work.
View = Literal["judge", "table", "A", "B", "spectator", "open"]
SHARED_VIEWS: Final[tuple[View, ...]] = ("spectator", "A", "B", "open")
# A link in the table's view may also record.
LINK_VIEWS: Final[tuple[View, ...]] = (*SHARED_VIEWS, "table")
EXPORTED_VIEWS: Final[tuple[View, ...]] = (*SHARED_VIEWS, "judge")
# Links that show a hand or can record, and so are passed on only as a spectator's.
PRIVATE_VIEWS: Final[tuple[View, ...]] = ("A", "B", "table")
