"""What a protection is against: "habilidades enemigas", "agresiones de Brujos"."""

from engine.script.restrictions import Cause
from schemas.cards.prose.meaning.parts import Noun, call, calling, sensible
from schemas.cards.prose.words.patterns import rule, values

values("of_whom", {"you": "$yours", "opponent": "$enemy | de $opponent | que @control.now. $opponent"})
values("whose_cause", {"you": "tus"})
rule(
    "cause",
    "[el | un | {whose:whose_cause}] ($ability [de cartas] | habilidad+ (o | ni | y) [por | de | a] [el] milagros"
    " | milagros (o | ni | y) [por | de | a] [el] habilidades) [{whose:of_whom}]",
    calling(Cause, how="ability"),
)
rule("cause", "[el] $ability de {cards:plural_class}", calling(Cause, how="ability"))
rule(
    "cause",
    "[el $ability de] [el | un | {whose:whose_cause}] milagro+ [{whose:of_whom}]",
    calling(Cause, how="milagro"),
)
values("cause", {call(Cause, how="ability", whose="opponent"): "$opponent"})
values("by_their_cards", {call(Cause, how="ability", whose="opponent"): "[las] cartas ($enemy | de $opponent)"})
rule(
    "cause",
    "[el] [$ability de [el]] maldiciones [{whose:of_whom}]",
    calling(Cause, how="ability", cards=Noun("each", ("maldicion",))),
)
rule(
    "cause",
    "[el] (milagros (o | ni | y) [por | de | a] [el] maldiciones"
    " | maldiciones (o | ni | y) [por | de | a] [el] milagros) [{whose:of_whom}]",
    calling(Cause, how="ability", cards=Noun("each", ("milagro", "maldicion"))),
)
rule("any_cause", "{it:cause}")
rule(
    "any_cause",
    "[el | un] ($agresion | combate | batalla) [(de | por | contra | con) {cards:plural_class}]",
    calling(Cause, how="agresion"),
)


def as_a_class(it: Noun) -> Noun:
    sensible(it.which in ("bare", "each", "none") or (it.which == "chosen" and it.count == 1 and not it.up_to))
    sensible(it.nouns)
    return it._replace(which="each")


rule("plural_class", "{it:cards}", as_a_class)
rule("some_class", "{it:plural_class}")
rule("some_class", "{it:pointer}")
