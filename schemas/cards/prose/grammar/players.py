"""Players, and places that are theirs."""

from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.parts import ITS, Spot, call, calling, playable, sensible
from schemas.cards.prose.meaning.phrases.pronouns import holder_of, named_player, possessor, that_player
from schemas.cards.prose.words.patterns import rule, values

OPPONENT = call(named_player, who="opponent")
THEIRS = call(possessor)
THAT_PLAYER = call(that_player)

values(
    "other_player",
    {
        OPPONENT: "$opponent",
        call(named_player, who="each"): "$each_player",
        call(named_player, who="any"): "un jugador | cualquier jugador",
        THAT_PLAYER: "quien (jugo | activo) -la | (ese | dicho | aquel | este) (jugador | oponente | rival)",
    },
)
for _words, _is_owner in (("duen~ | propietari~", True), ("controlador+", False)):
    rule("other_player", f"(su+ | sus respectiv~) ({_words})", calling(holder_of, cards=ITS, is_owner=_is_owner))
    rule("other_player", f"el ({_words}) de {{cards:definite}}", calling(holder_of, is_owner=_is_owner))
rule("player", "{it:other_player}")
values("player", {"you": "tu", THAT_PLAYER: "=el | este"})
rule("whom", "{it:other_player}")
values("whom", {"you": "(ti | tu) [mismo]", THAT_PLAYER: "=el"})
values("possessives", {"you": "tus [propi~]", THEIRS: "sus [propi~ | respectiv~]"})
values("possessive", {"you": "tu+ [propi~]", THEIRS: "su+ [propi~ | respectiv~]"})

rule("vida", "{it:possessive} [punto+ de] $vida")
rule("vida", "el [punto+ de] $vida de {it:other_player}")
values("vida", {OPPONENT: "el $vida $enemy"})
# Who is dealt damage or is attacked.
rule("victim", "{it:whom}")
rule("victim", "{it:vida}")

values("area", {"agresor": "area+ [de] (agresor+ | agresora+ | agresion | ataque)"})
values("area", {"defensor": "area+ [de] (defensor+ | defensora+ | defensa)"})
rule("zone", "{it:area}")
values(
    "zone",
    {
        "mano": "mano+",
        "sepultura": "$sepultura",
        "tangible": "$mazo",
        "intangible": "mazo+ intangible+",
        "tablero": "$tablero | lado+ de el $tablero",
    },
)


def _last_whose(d: Discourse, zone: str) -> str:
    """Whose "ese Mazo" is."""
    playable(zone in d.whose)
    return d.whose[zone]


def _end_of(end: str, spot: Spot | None = None) -> Spot:
    sensible(spot is None or spot.zone == "tangible")
    return spot._replace(zone=end) if spot else Spot(end)


rule("spot", "{who:possessive} {zone}", Spot)
rule("spot", "=el {zone} [de {who:other_player}]", Spot)
rule("spot", "la {zone} [de {who:other_player}]", Spot)
rule("spot", "(las | los) {zone} de {who:other_player}", Spot)
rule("spot", "{zone:area} [de {who:other_player}]", Spot)
rule("spot", "[el] {zone} $enemy", lambda zone: Spot(zone, OPPONENT))
rule("spot", "el {zone} propi~", lambda zone: Spot(zone, "you"))
rule(
    "spot",
    "(cualquier | un | algun | alguna | las | los | cualquiera de (el [dos] | amb~)) {zone}",
    lambda zone: Spot(zone, "any"),
)
rule("spot", "(amb~ | tod~ (las | los) | (las | los) dos | cada) {zone}", lambda zone: Spot(zone, "any", is_every=True))
rule("spot", "$that {zone}", lambda zone: Spot(zone, call(_last_whose, zone=zone)))
values("spot", {Spot("viewed"): "ahi | alli", Spot("mano"): "mano"})
rule("spot", "el {end} [de {spot}]", _end_of)
values("end", {"top": "$top", "bottom": "$bottom"})


def _shared(first: Spot, zone: str, rest: tuple[Spot, ...] = ()) -> tuple[Spot, ...]:
    return (first, Spot(zone, first.who), *rest)


# "Tu Mano, Mazo o Sepultura".
rule("spots", "{first:spot}", lambda first: (first,))
rule("spots", "{it:either_spots}")
_OR = "(o | y / o)"
rule("either_spots", f"{{first:spot}} {_OR} [de | en | desde] {{last:spot}}", lambda first, last: (first, last))
rule("either_spots", f"{{first:spot}} {_OR} {{zone}}", _shared)
rule("either_spots", "{first:spot} , [de | en | desde] {rest:either_spots}", lambda first, rest: (first, *rest))
rule(
    "either_spots",
    f"{{first:spot}} , {{zone}} {_OR} {{last:zone}}",
    lambda first, zone, last: _shared(first, zone, (Spot(last, first.who),)),
)
rule("summed_spots", "{first:spot} y [de | en] {last:spot}", lambda first, last: (first, last))
rule("summed_spots", "{first:spot} y {zone}", _shared)
rule("source", "(de | desde) {it:spots}")
