"""One move line, read and written."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Final, cast

from engine.moves import Move, Verb
from engine.script import Ability, Ref
from engine.terms import HIDDEN_ZONES, RECURSOS, Area, Measure, Player, Recursos, Zone, write_recursos
from schemas.card_files import CardSet
from schemas.card_text.abilities import unread_words
from schemas.card_text.phrasebook import NotInPhrasebookError, parse
from schemas.errors import excerpt, unreadable
from schemas.notation.gaps import read_gap, write_gap
from schemas.notation.positions import MOST_IN_A_ZONE
from schemas.phrases import phrase
from schemas.quotes import NAME, quoted, split_names
from schemas.recursos import read_recursos
from schemas.text import fold, suggestion, tidy

Qualifiers = tuple[Player | None, int | None, Zone | None]

ZONE_WORDS: Final[dict[Zone, str]] = {
    "mano": "de la Mano",
    "sepultura": "de la Sepultura",
    "intangible": "del Mazo Intangible",
    "joined": "unida",
}
_ZONES = {fold(words): zone for zone, words in ZONE_WORDS.items()}
_ZONES |= {words.replace("de la", "de tu").replace("del", "de tu"): zone for words, zone in _ZONES.items()}
_QUALIFIER = re.compile(rf" ?(?:de (?P<owner>[ab])\b|\( ?(?P<nth>[1-9][0-9]?) ?\)|(?P<zone>{'|'.join(_ZONES)})\b)")
_QUALIFIED_NAME = re.compile(rf"{NAME}(?:{_QUALIFIER.pattern})*")

# In these patterns @ is a name with its qualifiers.
_NAMES = "@(?: (?:, |y )?@)*"
_ABILITY = "(?: habilidad (?P<ability>[0-9]{1,3}))?"
_CHOSEN = f"(?: sobre (?P<chosen>{_NAMES}))?"
_AREA = " en (?:(?:el )?area )?(?P<area>agresor|defensor)"
_PAYMENT = "(?: pagando (?P<payment>[^@]+))?"
_CHOICES = f"{_CHOSEN}(?:{_AREA})?{_PAYMENT}"
_MEASURES: Final[dict[str, Measure]] = {each: each for each in ("vida", "mano", "tangible", "intangible")}
_MEASURES.update({each: each for each in RECURSOS})
_DECISION = " (?:el asalto|(?P<partida>la partida)) por decision"
_FORMS = {
    verb: re.compile(form.replace("@", NAME))
    for verb, form in {
        "baja": f" @{_AREA}{_PAYMENT}",
        "une": f" @ a (?P<target>@){_CHOICES}",
        "coloca": f" @{_AREA}(?: con recipiente (?P<target>@))?{_PAYMENT}",
        "activa": f" @{_ABILITY}{_CHOICES}",
        "responde": f" (?:con )?@{_ABILITY}{_CHOICES}",
        "resuelve": f" @{_ABILITY}{_CHOICES}",
        "omite": f" @{_ABILITY}",
        "olvida": f" @{_ABILITY}",
        "cambia": " @",
        "sepulta": " @",
        "agrede": " con @ a (?:(?P<target>@)|(?P<target_player>[ab]))",
        "pasa": "(?P<automatico> automaticamente)?",
        "sin": " (?P<preguntar>preguntar)",
        "tiene": f" (?:(?P<what>{'|'.join(_MEASURES)})|(?P<dano>dano)) (?P<seen>-?[0-9]{{1,6}})(?(dano) en @)",
        "gana": _DECISION,
        "avanza": "",
        "termina": "",
        "sigue": "",
        "concede": "(?P<partida> la partida)?",
        "apoyo": (
            "(?P<off_list> fuera de lista)?(?: :)?"
            f"(?: sin cambios|(?: saca (?P<taken_out>{_NAMES}))?(?: [,;y])?(?: mete {_NAMES})?)"
        ),
    }.items()
}
_START = re.compile(r"asalto ?(?P<asalto>[0-9]{1,4}) : empieza (?P<player>[ab])")
_GAP = re.compile(r"asalto ?(?P<asalto>[0-9]{1,4}) : hueco(?: ;.*)?")
_DRAW = re.compile("empate (?:del asalto|(?P<partida>de la partida)) por decision")
# A form's group of one of these names makes it another verb.
_VARIANTS = ("partida", "automatico", "preguntar", "dano")
_FIXED_WORDS: Final[dict[Verb, str]] = {
    "concede_partida": "{} concede la partida",
    "pasa_automatico": "{} pasa automáticamente",
    "sin_preguntar": "{} sin preguntar",
    "gana": "{} gana el asalto por decisión",
    "gana_partida": "{} gana la partida por decisión",
    "empate": "Empate del asalto por decisión",
    "empate_partida": "Empate de la partida por decisión",
}
_PLAYER_AND_VERB = re.compile(r"([ab]) ([a-z]+)(.*)")
_APLICA_CHOICES = re.compile(f"(?P<effects>.*?)(?: ?\\.)?{_CHOSEN}(?:{_AREA})?(?: ?\\.)?".replace("@", NAME))
_PUNCTUATION = re.compile(f"([{NAME},:;])")


@dataclass(frozen=True, slots=True)
class _Shape:
    """A line without its names. Records repeat a few dozen shapes, so each is worked out once."""

    verb: Verb
    player: Player
    qualifiers: tuple[Qualifiers, ...] = ()
    has_target: bool = False
    target_player: Player | None = None
    area: Area | None = None
    ability: int | None = None
    payment: Recursos | None = None
    asalto: int | None = None
    taken_out: int = 0
    off_list: bool = False
    noted: tuple[Measure, int] | None = None


def _player(letter: str) -> Player:
    return "A" if letter == "a" else "B"


def _take_qualifiers(text: str) -> tuple[str, tuple[Qualifiers, ...]]:
    """Folded text with single spaces around its names and punctuation, and each name's qualifiers."""
    found: list[Qualifiers] = []

    def take(name: re.Match[str]) -> str:
        owner, nth, zone = name["owner"], name["nth"], name["zone"]
        found.append((_player(owner) if owner else None, int(nth) if nth else None, _ZONES[zone] if zone else None))
        return NAME

    bare = _QUALIFIED_NAME.sub(take, fold(text))
    return " ".join(_PUNCTUATION.sub(r" \1 ", bare).split()), tuple(found)


def _noted(parts: dict[str, str]) -> tuple[Measure, int]:
    what, seen = _MEASURES.get(parts["what"], "damage"), int(parts["seen"])
    if (seen < 0 and what != "vida") or (seen > MOST_IN_A_ZONE and what in HIDDEN_ZONES):
        raise unreadable("noted_value", number=MOST_IN_A_ZONE)
    return what, seen


def _shape_with_no_player(bare: str) -> _Shape:
    if start := _START.fullmatch(bare):
        return _Shape("empieza", _player(start["player"]), asalto=int(start["asalto"]))
    if gap := _GAP.fullmatch(bare):
        return _Shape("hueco", "A", asalto=int(gap["asalto"]))
    if draw := _DRAW.fullmatch(bare):
        return _Shape("empate_partida" if draw["partida"] else "empate", "A")
    form = "empate" if bare.startswith("empate") else "hueco" if "hueco" in bare else "empieza"
    raise unreadable("form", form=phrase(f"form.{form}"))


@lru_cache(maxsize=4096)
def _shape(text: str) -> _Shape:
    bare, qualifiers = _take_qualifiers(text)
    bare = bare.removesuffix(".").strip()
    if bare.startswith(("asalto", "empate")):
        return _shape_with_no_player(bare)
    if not (line := _PLAYER_AND_VERB.fullmatch(bare)):
        raise unreadable("not_a_move")
    letter, verb, rest = line.groups()
    if verb == "aplica" and rest.startswith(" :"):
        return _Shape("aplica", _player(letter))
    if verb not in _FORMS and verb != "aplica":
        verbs = {each: "sin preguntar" if each == "sin" else each for each in (*_FORMS, "aplica")}
        hint = suggestion(verb, verbs)
        raise unreadable("unknown_verb", verb=excerpt(verb), hint=hint, verbs=", ".join(verbs.values()))
    if verb == "aplica" or not (form := _FORMS[verb].fullmatch(rest)):
        raise unreadable("form", form=phrase(f"form.{verb}"))
    parts = form.groupdict()
    return _Shape(
        cast("Verb", "_".join([verb, *filter(parts.get, _VARIANTS)])),
        _player(letter),
        qualifiers,
        bool(parts.get("target")),
        _player(parts["target_player"]) if parts.get("target_player") else None,
        cast("Area | None", parts.get("area")),
        int(parts["ability"]) if parts.get("ability") else None,
        read_recursos(parts["payment"]) if parts.get("payment") else None,
        taken_out=(parts.get("taken_out") or "").count(NAME),
        off_list=bool(parts.get("off_list")),
        noted=_noted(parts) if verb == "tiene" else None,
    )


def read_move(text: str, cards: CardSet) -> Move:
    """Reads a line that has no `!` and no comment."""
    if NAME in text:
        raise unreadable("not_text")
    skeleton, names = split_names(text)
    shape = _shape(skeleton)
    verb = shape.verb
    if verb == "aplica":
        return _read_by_hand(shape.player, text, cards)
    if verb == "apoyo":
        swapped = tuple(map(cards.name, names))
        taken_out, put_in = swapped[: shape.taken_out], swapped[shape.taken_out :]
        return Move(verb, shape.player, taken_out=taken_out, put_in=put_in, off_list=shape.off_list)
    if verb == "hueco":
        return read_gap(shape.asalto, text, cards)
    if not names:
        return Move(verb, shape.player, asalto=shape.asalto, noted=shape.noted)
    refs = [Ref(cards.name(name), *qualifiers) for name, qualifiers in zip(names, shape.qualifiers, strict=True)]
    if shape.noted:
        return Move(verb, shape.player, refs[0], noted=shape.noted)
    target = refs.pop(1) if shape.has_target else None
    return Move(
        verb, shape.player, refs[0], target, shape.target_player, shape.area, shape.ability, (*refs[1:],), shape.payment
    )


def _read_by_hand(player: Player, line: str, cards: CardSet) -> Move:
    text = tidy(line.partition(":")[2])
    skeleton, names = split_names(text)
    bare, qualifiers = _take_qualifiers(skeleton)
    parts = _APLICA_CHOICES.fullmatch(bare)
    assert parts is not None
    # A quoted especie or bandera is not a card's name.
    is_trait = [part.rstrip().endswith(("de especie", "de bandera")) for part in bare.split(NAME)]
    refs = [
        Ref(name if trait else cards.name(name), *each)
        for name, each, trait in zip(names, qualifiers, is_trait, strict=False)
    ]
    count = parts["effects"].count(NAME)
    try:
        effects = parse("effects", parts["effects"], refs[:count], cards.traits, by_hand=True)
    except NotInPhrasebookError as error:
        raise unreadable("effects", text=excerpt(unread_words(parts["effects"], names, error.at))) from None
    ability = Ability(0, text, "manual", effects=effects)
    return Move("aplica", player, area=cast("Area | None", parts["area"]), chosen=tuple(refs[count:]), by_hand=ability)


def write_ref(ref: Ref) -> str:
    parts = [quoted(ref.name), ref.owner and f"de {ref.owner}", ref.zone and ZONE_WORDS[ref.zone]]
    return " ".join(part for part in (*parts, ref.nth and f"({ref.nth})") if part)


def write_move(move: Move) -> str:
    player, verb = move.player, move.verb
    if verb == "empieza":
        return f"Asalto {move.asalto}: empieza {player}"
    if verb in _FIXED_WORDS:
        return _FIXED_WORDS[verb].format(player)
    if verb == "hueco":
        return write_gap(move)
    if move.noted:
        what, seen = move.noted
        return f"{player} tiene daño {seen} en {write_ref(move.card)}" if move.card else f"{player} tiene {what} {seen}"
    if move.by_hand:
        return f"{player} aplica: {move.by_hand.text}"
    if verb == "apoyo":
        halves = (("saca", move.taken_out), ("mete", move.put_in))
        swaps = " ".join(f"{word} {', '.join(map(quoted, names))}" for word, names in halves if names)
        return f"{player} apoyo{' fuera de lista' * move.off_list}: {swaps or 'sin cambios'}"
    target = write_ref(move.target) if move.target else move.target_player
    parts = [
        f"{player} {verb}",
        verb == "agrede" and "con",
        move.card and write_ref(move.card),
        verb != "coloca" and target and f"a {target}",
        move.ability is not None and f"habilidad {move.ability}",
        move.chosen and f"sobre {', '.join(map(write_ref, move.chosen))}",
        move.area and f"en {move.area}",
        verb == "coloca" and target and f"con recipiente {target}",
        move.payment is not None and f"pagando {write_recursos(move.payment) or 0}",
    ]
    return " ".join(part for part in parts if isinstance(part, str) and part)
