"""Three tables of the demo that are being recorded, and have just called a judge."""

from dataclasses import dataclass
from typing import Final

from recorder.access.accounts import Account
from recorder.access.links import follow_link
from recorder.live.calls import call_judge
from recorder.live.moves import record_move
from recorder.log.appending import Request
from recorder.store.database import Store
from recorder.store.stamps import new_id
from replay_ui.demo.tournament import open_table


@dataclass(frozen=True, slots=True)
class Called:
    mesa: int
    a: str
    b: str
    complaint: str
    lines: str


SECOND_BAJADA: Final = Called(
    3,
    "Gael",
    "Bruno",
    "Bruno dice que Gael bajó dos cartas en su turno anterior.",
    """Asalto 1: empieza A
    A baja "Grumete" en agresor
    A termina
    B baja "Caimán Viejo" en agresor
    B termina
    A baja "Guardacostas" en defensor
    A baja "Arponero" en agresor
    A termina
    B baja "Sapo Bufo" en defensor
    B termina
    A baja "Farolera" en agresor""",
)
WINDOW_NOT_OFFERED: Final = Called(
    4,
    "Noa",
    "Darío",
    "Noa dice que no pudo responder a la agresión.",
    """Asalto 1: empieza A
    A baja "Grumete" en agresor
    A termina
    B baja "Caimán Viejo" en agresor
    A pasa
    B agrede con "Caimán Viejo" a "Grumete"
    B termina""",
)
DAMAGE_HEALS: Final = Called(
    5,
    "Alba",
    "Saúl",
    "Alba dice que el daño de Guardacostas se curó al acabar el turno. Saúl dice que no.",
    """Asalto 1: empieza A
    A baja "Guardacostas" en agresor
    A termina
    B baja "Ahogado" en agresor
    B agrede con "Ahogado" a "Guardacostas"
    B termina
    A baja "Rompeolas" en defensor
    A termina
    B baja "Garza Negra" en agresor
    B agrede con "Garza Negra" a "Guardacostas"
    A pasa""",
)
CALLS: Final = (SECOND_BAJADA, WINDOW_NOT_OFFERED, DAMAGE_HEALS)


def record_until_the_call(store: Store, organiser: Account, called: Called) -> str:
    """Opens a table, records its lines and calls a judge. Returns the table's token."""
    token = open_table(store, organiser, called.mesa, called.a, called.b)["table"]
    link = follow_link(store, token)
    for line in called.lines.splitlines():
        record_move(store, Request(link.match, link.actor, new_id()), line)
    call_judge(store, Request(link.match, link.actor, new_id()), called.complaint)
    return token
