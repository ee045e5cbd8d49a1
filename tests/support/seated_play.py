"""Random Asaltos from two seats, played as a page does: by openings and steps."""

from dataclasses import dataclass, replace
from functools import cache
from random import Random

from schemas.cards.card_rows import row_of
from tests.support.seats import answered, edicion

RARE = {"termina": 0.15, "avanza": 0.3, "cambia": 0.2, "omite": 0.3, "sepulta": 0.3, "activa": 2, "responde": 2}
ABOUT_HIDDEN_CARDS = ("Mano", "Mazo", "escarta", "ombra ", "quieres", "elige", "elección")
PLENTY = "9 fe, 9 karma, 9 conocimiento, 9 alma, 9 devocion"


@dataclass(frozen=True)
class Deal:
    """One player's cards. `tangible` is top first."""

    agresor: list[str]
    mano: list[str]
    tangible: list[str]
    intangible: list[str]

    def renamed(self, names):
        hidden = {zone: [names.get(each, each) for each in getattr(self, zone)] for zone in ZONES}
        return replace(self, **hidden)

    def headers(self, player):
        cards = {zone: ", ".join(f'"{name}"' for name in getattr(self, zone)) for zone in ("agresor", *ZONES)}
        return [f"Recursos {player}: {PLENTY}", *(f"{z.title()} {player}: {names}" for z, names in cards.items())]


ZONES = ("mano", "tangible", "intangible")


def random_deals(specs, chance):
    """Mostly cards that ask or look. Both players draw on the same few, so that they hold each other's namesakes."""

    def some(home, count):
        names = [name for name, spec in specs.items() if spec.home == home and not spec.most_copies]
        telling = [n for n in names if any(w in a.fixed for a in specs[n].abilities for w in ABOUT_HIDDEN_CARDS)]
        return list(dict.fromkeys([*chance.sample(telling, min(count, len(telling))), *chance.choices(names, k=count)]))

    tangible, intangible = some("mano", 14), some("intangible", 5)
    standing = [name for name in tangible if specs[name].kind == "entidad"]

    def deal():
        cards = chance.sample(tangible * 3, min(40, len(tangible) * 3))
        return Deal(chance.sample(standing, 2), cards[:7], cards[7:], chance.sample(intangible * 2, len(intangible)))

    return {"A": deal(), "B": deal()}


def headers_of(deals):
    return ["Turno: 3", *(header for player, deal in deals.items() for header in deal.headers(player))]


def stand_in(name):
    """It sorts beside the name, so that a shuffle or a random discard treats it the same."""
    return f"{name} 2"


@cache
def stand_ins():
    """For each card, one of its Mazo with the type, numbers and text of some other."""
    specs, chance = edicion().specs, Random(0)
    unlimited = [spec for spec in specs.values() if not spec.most_copies]
    return [
        row_of(chance.choice([each for each in unlimited if each.home == spec.home]))
        | {"nombre": stand_in(name), "numero": ""}
        for name, spec in specs.items()
    ]


def random_line(seats, chance):
    """Whose move it is, and one that they are offered. None once the Asalto is over."""
    player = seats.judge.get("scene").json["decider"]
    if player is None:
        return None
    seat = getattr(seats, player)
    options = [each for each in seat.get("choices").json["options"] if "concede" not in each["verb"]]
    assert options, f"{player} is waited for, and can only concede, after {seats.judge.lines[-3:]}"
    verbs = list(dict.fromkeys(each["verb"] for each in options))
    [verb] = chance.choices(verbs, [RARE.get(each, 1) for each in verbs])
    opening = chance.choice([each for each in options if each["verb"] == verb])

    def pick(answers):
        return chance.choice([each for each in answers if not each["label"].endswith(stand_in(""))])

    return player, answered(seat, opening, pick)[-1]["line"]
