"""What a replacement is against: "si fuera a morir"."""

from schemas.cards.prose.grammar.events.happenings import BY_AGRESION
from schemas.cards.prose.meaning.parts import ONE_UNSAID
from schemas.cards.prose.meaning.phrases.events import Event
from schemas.cards.prose.words.patterns import listed, rule, values

values(
    "would",
    {
        Event("dies"): "@die.inf | ser @destroy.part",
        Event("buried"): "ser @bury.part [desde el $tablero] | (ir | ser @put.part) a el $sepultura",
    },
)
values(
    "would",
    {
        Event("dies", by_agresion=True): "(@die.inf | ser @destroy.part) $by_agresion",
        Event("draws"): "robar un carta",
        Event("gains_vida"): "@regain.inf $vida",
    },
)
rule(
    "would", f"@suffer.inf $damage {BY_AGRESION} [de {{other:cards}}]", lambda form, **parts: Event("damaged", **parts)
)
values(
    "harmed_how",
    {"dies": "@die.inf. | ser @destroy.part", "buried": "ser @bury.part", "damaged": "@suffer.inf. $damage"},
)
rule("would", "{what:harmed_how} {by_ability}", Event)
listed("woulds", "would", "o [a]")
rule("threat", "{subject} $would {woulds}", lambda subject, woulds: (subject, woulds))
rule("threat", "{subject:player} $would {woulds}", lambda subject, woulds: (subject, woulds))
rule("threat", "(fuera | fuese | vaya | va) a {woulds}", lambda woulds: (ONE_UNSAID, woulds))
rule("threat", "(fueras | fueses | vayas | vas) a {woulds}", lambda woulds: ("you", woulds))
