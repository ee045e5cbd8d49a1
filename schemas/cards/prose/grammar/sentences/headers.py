"""The header, and with it the whole ability."""

from schemas.cards.prose.meaning.parts import Tail
from schemas.cards.prose.words.patterns import listed, rule, values

values(
    "origin",
    {each: each for each in ("entidad", "cadaver", "mano", "sepultura", "intangible")} | {"unida": "unida | unido"},
)
values(
    "clave",
    {
        "basico": "basic~",
        "pasivo": "pasiv~",
        "respuesta": "respuesta",
        "sepultar": "sepultar",
        "inmediato": "inmediat~",
    },
)
values("ignicion", {each: f"[ign [.] | ignicion] a el {each}" for each in ("bajar", "revivir", "morir", "agredir")})
values(
    "ignicion",
    {"colocarse": "[ign [.] | ignicion] a el colocar -se", "sepultarse": "[ign [.] | ignicion] a el sepultar -se"},
)
listed("igniciones", "ignicion", "/ | o | y")
rule("heading", "{events:igniciones}", lambda events: (("header", "ignicion"), ("events", events)))
rule("heading", "[{origin} (/ | -)] {header:clave}", lambda **said: tuple(said.items()))
# An ignición has no origin (10.1), but for a card that is joined.
rule(
    "heading",
    "(entidad | intangible) / {events:igniciones}",
    lambda events: (("header", "ignicion"), ("events", events)),
)
rule("header", "{it:heading} (: | - | . | ,) | \\( {it:heading} \\) [:]")
rule("bracket", "\\[ {phase} \\] [:]", lambda phase: (("phase", phase),))
rule(
    "bracket",
    "\\[ {phase} \\] [o | y | /] \\[ {other:phase} \\] [:] | \\[ {phase} (o | y | /) {other:phase} \\] [:]",
    lambda phase, other: (("phases", (phase, other)),),
)
rule(
    "head",
    "{header} [{bracket}] | {header:heading} {bracket} | {bracket}",
    lambda header=(), bracket=(): (*header, *bracket),
)
rule(
    "ability",
    "[{head}] {steps} [. $once !once] [.]",
    lambda steps, head=(), once=False: (head, (*steps, *[".", Tail("once")] * once)),
)
listed("keywords", "keyword", "y | / | .")
rule("keyword_line", "[(entidad /) pasivo :] {it:keywords} [.] | [entidad /] [pasivo :] {it:keywords} [.]")
