"""What a player does, in the words of a record, and the two ways in which it can be refused."""

from dataclasses import dataclass
from typing import Final, Literal

from engine.model.abilities import Ability, Ref
from engine.model.rulebook import Violation
from engine.model.setup import Position
from engine.model.state import Card
from engine.model.terms import Area, Closing, Measure, Player, Recursos, ResultCause, Zone

Verb = Literal[
    "empieza",
    "baja",
    "une",
    "coloca",
    "activa",
    "responde",
    "pasa",
    "resuelve",
    "omite",
    "cambia",
    "sepulta",
    "agrede",
    "avanza",
    "termina",
    "concede",
    "concede_partida",
    "apoyo",
    "aplica",
    "sigue",
    "pasa_automatico",
    "sin_preguntar",
    "olvida",
    "tiene",
    "tiene_dano",
    "hueco",
    "gana",
    "gana_partida",
    "empate",
    "empate_partida",
    "lee",
    "reabre",
    "baraja",
    "devuelve_bajada",
    "fija",
    "fija_dano",
    "mueve",
    "marca",
    "elige",
    "muestra",
    "obtiene",
]

# The ways in which a line can close a window without a response.
CLOSINGS: Final[dict[Verb, Closing]] = {"pasa": "pass", "pasa_automatico": "automatic", "sin_preguntar": "not_offered"}
RESULT_VERBS: Final = frozenset[Verb]({"gana", "gana_partida", "empate", "empate_partida"})
ARREGLO_VERBS: Final = frozenset[Verb]({"baraja", "devuelve_bajada", "fija", "fija_dano", "mueve", "marca"})
REMEDY_VERBS: Final = ARREGLO_VERBS | frozenset[Verb]({"lee", "reabre"})
JUDGES_VERBS: Final = RESULT_VERBS | REMEDY_VERBS
# Those whose line may name a card with `por`.
CAUSED_VERBS: Final = frozenset[Verb](
    {"baja", "une", "coloca", "activa", "responde", "resuelve", "omite", "cambia", "sepulta", "agrede", "aplica"}
) | frozenset[Verb]({"avanza", "termina"})
ANSWER_VERBS: Final = frozenset[Verb]({"elige", "muestra", "obtiene"})
# These say what the table showed, so what they break is a finding and never a refusal.
OBSERVATIONS: Final = frozenset[Verb]({"olvida", "tiene", "tiene_dano"})


@dataclass(slots=True)
class Move:
    """What one line of a record says. Which fields count depends on the verb; the engine never changes a move."""

    verb: Verb
    player: Player
    card: Ref | None = None
    # The host of `une`, the Recipiente of `coloca`, or the card that `agrede` attacks.
    target: Ref | None = None
    target_player: Player | None = None
    area: Area | None = None
    ability: int | None = None
    chosen: tuple[Ref, ...] = ()
    payment: Recursos | None = None
    asalto: int | None = None
    taken_out: tuple[str, ...] = ()
    put_in: tuple[str, ...] = ()
    by_hand: Ability | None = None
    # A swap that was made although the registered list does not allow it.
    off_list: bool = False
    noted: tuple[Measure, int] | None = None
    # Where the record goes on after a gap.
    position: Position | None = None
    # A's and B's Asaltos after a gap, or in a result.
    score: tuple[int, int] | None = None
    cause: ResultCause = "decision"
    # A reading's name and its new value.
    reading: tuple[str, str] | None = None
    # The zone, Área or state that a judge gives a card.
    becomes: str | None = None
    # The name after `por`: the card that allows the move, or that caused the effects of `aplica`.
    because_of: str | None = None
    # Which of a text's options or costs, counted from 1.
    options: tuple[int, ...] = ()
    # What follows `nombrando`, as a trait such as "especie:humano" for each thing that it could be, and as typed.
    naming: tuple[str, ...] = ()
    named_as: str = ""
    # An answer that is neither cards nor options: "si", "no", a Recurso, an Área, "cara", "cruz" or a die's number.
    answer: str | None = None
    # A hidden zone that the move shows not to hold what the record knew of it.
    despite: tuple[Player, Zone] | None = None


class IllegalMoveError(Exception):
    """The move breaks the rules. The first violation is the one to cite."""

    def __init__(self, violations: list[Violation]) -> None:
        super().__init__(", ".join(violation.rule for violation in violations))
        self.violations = violations


class UnclearMoveError(Exception):
    """The move leaves something out, or could mean several things.

    `meanings` are the moves that it could be, and `cards` those that its names could mean, on turn `number`.
    """

    def __init__(
        self,
        code: str,
        name: str = "",
        number: int = 0,
        meanings: tuple[Move, ...] = (),
        cards: tuple[tuple[Ref, Card], ...] = (),
    ) -> None:
        super().__init__(code)
        self.code = code
        self.name = name
        self.number = number
        self.meanings = meanings
        self.cards = cards
