"""One move line, read and written."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Final, cast

from engine.model.abilities import Ref
from engine.model.moves import ANSWER_VERBS, CAUSED_VERBS, REMEDY_VERBS, RESULT_VERBS, Move, Verb
from engine.model.terms import Area, Measure, Player, Recursos, Zone, write_recursos
from schemas.cards.card_files import CardSet
from schemas.cards.recursos import SPELLINGS, read_recursos
from schemas.files.quotes import NAME, quoted, split_names
from schemas.files.text import suggestion
from schemas.notation.lines.by_hand import read_by_hand
from schemas.notation.lines.gaps import read_gap, write_gap
from schemas.notation.lines.names import (
    AREA,
    CHOSEN,
    NAMES,
    Qualifiers,
    player_of,
    take_qualifiers,
    what_is_named,
    write_ref,
)
from schemas.notation.lines.remedies import read_remedy, write_remedy
from schemas.notation.lines.results import OF_A_PARTIDA, read_result, write_result
from schemas.notation.values import MEASURES, noted_value
from schemas.words.errors import excerpt, unreadable
from schemas.words.phrases import phrase

# In these patterns @ is a name with its qualifiers.
_ABILITY = "(?: habilidad (?P<ability>[0-9]{1,3}))?"
_PAYMENT = "(?: pagando (?P<payment>[^@]+))?"
_OPTIONS = "opcion(?:es)? (?P<options>[0-9]{1,2}(?: (?:,|y) [0-9]{1,2}){0,20})"
_CHOICES = f"(?: {_OPTIONS})?(?P<naming> nombrando @)?{CHOSEN}(?:{AREA})?{_PAYMENT}"
# In an answer, `oculta` stands for a card that the record does not know.
_ANSWERED = "(?P<cards>(?:@|oculta)(?: (?:, |y )?(?:@|oculta))*)"
_WORDS = "|".join(["si", "no", "agresor", "defensor", *SPELLINGS])
_FORMS = {
    verb: re.compile(form.replace("@", NAME))
    for verb, form in {
        "baja": f" @{AREA}{CHOSEN}{_PAYMENT}",
        "une": f" @ a (?P<target>@){_CHOICES}",
        "coloca": f" @{AREA}(?: con recipiente (?P<target>@))?{CHOSEN}{_PAYMENT}",
        "activa": f" @{_ABILITY}{_CHOICES}",
        "responde": f" (?:con )?@{_ABILITY}{_CHOICES}",
        "resuelve": f" @{_ABILITY}{_CHOICES}",
        "omite": f" @{_ABILITY}",
        "olvida": f" @{_ABILITY}",
        "cambia": f" @{_PAYMENT}",
        "sepulta": " @",
        "agrede": f" con @ a (?:(?P<target>@)|(?P<target_player>[ab])){_PAYMENT}",
        "elige": f" (?:nada|{_OPTIONS}|(?:(?:el )?area )?(?P<answer>{_WORDS})|{_ANSWERED})",
        "muestra": f" (?:nada|{_ANSWERED})",
        "obtiene": " (?:un )?(?P<answer>cara|cruz|[0-9]{1,3})",
        "pasa": "(?P<automatico> automaticamente)?",
        "sin": " (?P<preguntar>preguntar)",
        "tiene": f" (?:(?P<what>{'|'.join(MEASURES)})|(?P<dano>dano)) (?P<seen>-?[0-9]{{1,6}})(?(dano) en @)",
        "gana": f" (?:el asalto por decision|(?P<partida>la partida){OF_A_PARTIDA})",
        "avanza": "",
        "termina": "",
        "sigue": "",
        "concede": "(?P<partida> la partida)?",
        "apoyo": (
            "(?P<off_list> fuera de lista)?(?: :)?"
            f"(?: sin cambios|(?: saca (?P<taken_out>{NAMES}))?(?: [,;y])?(?: mete {NAMES})?)"
        ),
    }.items()
}
_START = re.compile(r"asalto ?(?P<asalto>[0-9]{1,4}) : empieza (?P<player>[ab])")
_GAP = re.compile(r"asalto ?(?P<asalto>[0-9]{1,4}) : hueco(?: ;.*)?")
_DRAW = re.compile(f"empate (?:del asalto por decision|(?P<partida>de la partida){OF_A_PARTIDA})")
# A form's group of one of these names makes it another verb.
_VARIANTS = ("partida", "automatico", "preguntar", "dano")
_FIXED_WORDS: Final[dict[Verb, str]] = {
    "concede_partida": "{} concede la partida",
    "pasa_automatico": "{} pasa automáticamente",
    "sin_preguntar": "{} sin preguntar",
}
_DESPITE = re.compile(r" pese a (?:mano|tangible|intangible) de [ab]\Z", re.IGNORECASE | re.ASCII)
_BECAUSE = re.compile(
    rf"\s*\bpor\s*{NAME}(?:\s*de\s+[ab]\b)?(?:(?P<before_effects>)(?=\s*:)|\s*\.?\s*$)", re.IGNORECASE
)
_PLAYER_AND_VERB = re.compile(r"([ab]) ([a-z]+)(.*)")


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
    options: tuple[int, ...] = ()
    has_naming: bool = False
    answer: str | None = None
    # For each card of an answer, whether it is named.
    are_named: tuple[bool, ...] = ()


def _shape_with_no_player(bare: str) -> _Shape:
    if start := _START.fullmatch(bare):
        return _Shape("empieza", player_of(start["player"]), asalto=int(start["asalto"]))
    if gap := _GAP.fullmatch(bare):
        return _Shape("hueco", "A", asalto=int(gap["asalto"]))
    if draw := _DRAW.fullmatch(bare):
        return _Shape("empate_partida" if draw["partida"] else "empate", "A")
    form = "empate" if bare.startswith("empate") else "hueco" if "hueco" in bare else "empieza"
    raise unreadable("form", form=phrase(f"form.{form}"))


@lru_cache(maxsize=4096)
def _shape(text: str) -> _Shape:
    bare, qualifiers = take_qualifiers(text)
    bare = bare.removesuffix(".").strip()
    if bare.startswith("juez"):
        return _Shape("lee", "A")
    if bare.startswith(("asalto", "empate")):
        return _shape_with_no_player(bare)
    if not (line := _PLAYER_AND_VERB.fullmatch(bare)):
        raise unreadable("not_a_move")
    letter, verb, rest = line.groups()
    if verb == "aplica" and rest.startswith(" :"):
        return _Shape("aplica", player_of(letter))
    if verb not in _FORMS and verb != "aplica":
        verbs = {each: "sin preguntar" if each == "sin" else each for each in (*_FORMS, "aplica")}
        hint = suggestion(verb, verbs)
        raise unreadable("unknown_verb", verb=excerpt(verb), hint=hint, verbs=", ".join(verbs.values()))
    if verb == "aplica" or not (form := _FORMS[verb].fullmatch(rest)):
        raise unreadable("form", form=phrase(f"form.{verb}"))
    parts = form.groupdict()
    return _Shape(
        cast("Verb", "_".join([verb, *filter(parts.get, _VARIANTS)])),
        player_of(letter),
        qualifiers,
        bool(parts.get("target")),
        player_of(parts["target_player"]) if parts.get("target_player") else None,
        cast("Area | None", parts.get("area")),
        int(parts["ability"]) if parts.get("ability") else None,
        read_recursos(parts["payment"]) if parts.get("payment") else None,
        taken_out=(parts.get("taken_out") or "").count(NAME),
        off_list=bool(parts.get("off_list")),
        noted=noted_value(parts["what"], parts["seen"]) if verb == "tiene" else None,
        options=tuple(map(int, re.findall("[0-9]+", parts.get("options") or ""))),
        has_naming=bool(parts.get("naming")),
        answer=SPELLINGS.get(parts.get("answer") or "", parts.get("answer")),
        are_named=tuple(each == NAME for each in re.findall(f"{NAME}|oculta", parts.get("cards") or "")),
    )


def without_despite(line: str) -> str:
    """The line without its `pese a`, which tells what the record knew of hidden cards."""
    return _DESPITE.sub("", line)


def read_move(text: str, cards: CardSet) -> Move:
    """Reads a line that has no `!` and no comment as a move. Raises UnreadableError."""
    if NAME in text:
        raise unreadable("not_text")
    if (bare := without_despite(text)) != text:
        if without_despite(bare) != bare:
            raise unreadable("despite_twice")
        *_, zone, _, player = text.lower().split()
        return replace(read_move(bare, cards), despite=(player_of(player), cast("Zone", zone)))
    skeleton, names = split_names(text)
    if names and (cause := _BECAUSE.search(skeleton)):
        return _read_with_cause(skeleton, names, cause, cards)
    shape = _shape(skeleton)
    verb = shape.verb
    if verb == "aplica":
        return read_by_hand(shape.player, text, cards)
    if verb == "lee":
        return read_remedy(text, cards)
    if verb == "apoyo":
        swapped = tuple(map(cards.name, names))
        taken_out, put_in = swapped[: shape.taken_out], swapped[shape.taken_out :]
        return Move(verb, shape.player, taken_out=taken_out, put_in=put_in, off_list=shape.off_list)
    if verb in ("gana_partida", "empate_partida"):
        return read_result(verb, shape.player, text)
    if verb == "hueco":
        return read_gap(shape.asalto, text, cards)
    if not names and verb not in ANSWER_VERBS:
        return Move(verb, shape.player, asalto=shape.asalto, noted=shape.noted)
    return _read_play(shape, names, cards)


def _read_play(shape: _Shape, names: list[str], cards: CardSet) -> Move:
    verb, player = shape.verb, shape.player
    typed = list(zip(names, shape.qualifiers, strict=True))
    named_as = typed.pop(1 + shape.has_target)[0] if shape.has_naming else ""
    refs = [Ref(cards.name(name), *qualifiers) for name, qualifiers in typed]
    if verb in ANSWER_VERBS:
        given = iter(refs)
        chosen = tuple(next(given) if is_named else Ref("") for is_named in shape.are_named)
        return Move(verb, player, chosen=chosen, options=shape.options, answer=shape.answer)
    if shape.noted:
        return Move(verb, player, refs[0], noted=shape.noted)
    target = refs.pop(1) if shape.has_target else None
    move = Move(
        verb, player, refs[0], target, shape.target_player, shape.area, shape.ability, (*refs[1:],), shape.payment
    )
    if shape.options or shape.has_naming:
        move.options = shape.options
        move.naming, move.named_as = what_is_named(named_as, cards) if shape.has_naming else ((), "")
    return move


def _read_with_cause(skeleton: str, names: list[str], cause: re.Match[str], cards: CardSet) -> Move:
    """Reads a line that has `por "X"`: the rest of it as a move, and X as its `because_of`."""
    at = skeleton.count(NAME, 0, cause.start())
    others = iter([*names[:at], *names[at + 1 :]])
    rest = skeleton[: cause.start()] + skeleton[cause.end() :]
    move = read_move(re.sub(NAME, lambda _: quoted(next(others)), rest), cards)
    is_in_place = (move.verb == "aplica") == bool(cause["before_effects"] is not None)
    if move.because_of or not is_in_place or move.verb not in CAUSED_VERBS:
        raise unreadable("because")
    return replace(move, because_of=cards.name(names[at]))


def write_move(move: Move) -> str:
    """Writes a move as a line of the notation."""
    if move.despite:
        return f"{write_move(replace(move, despite=None))} pese a {move.despite[1]} de {move.despite[0]}"
    player, verb = move.player, move.verb
    because = f" por {quoted(move.because_of)}" if move.because_of else ""
    if verb == "empieza":
        return f"Asalto {move.asalto}: empieza {player}"
    if verb in _FIXED_WORDS:
        return _FIXED_WORDS[verb].format(player)
    if verb in RESULT_VERBS:
        return write_result(move)
    if verb == "hueco":
        return write_gap(move)
    if verb in REMEDY_VERBS:
        return write_remedy(move)
    if move.noted:
        what, seen = move.noted
        return f"{player} tiene daño {seen} en {write_ref(move.card)}" if move.card else f"{player} tiene {what} {seen}"
    if move.by_hand:
        return f"{player} aplica{because}: {move.by_hand.text}"
    if verb == "apoyo":
        halves = (("saca", move.taken_out), ("mete", move.put_in))
        swaps = " ".join(f"{word} {', '.join(map(quoted, names))}" for word, names in halves if names)
        return f"{player} apoyo{' fuera de lista' * move.off_list}: {swaps or 'sin cambios'}"
    options = move.options and f"opción {' y '.join(map(str, move.options))}"
    if verb in ANSWER_VERBS:
        cards = ", ".join(write_ref(ref) if ref.name else "oculta" for ref in move.chosen)
        return f"{player} {verb} {options or cards or {'si': 'sí'}.get(move.answer or '', move.answer) or 'nada'}"
    target = write_ref(move.target) if move.target else move.target_player
    chosen = move.chosen and f"sobre {', '.join(map(write_ref, move.chosen))}"
    is_price = verb in ("baja", "coloca")
    parts = [
        f"{player} {verb}",
        verb == "agrede" and "con",
        move.card and write_ref(move.card),
        verb != "coloca" and target and f"a {target}",
        move.ability is not None and f"habilidad {move.ability}",
        options,
        move.named_as and f"nombrando {quoted(move.named_as)}",
        not is_price and chosen,
        move.area and f"en {move.area}",
        verb == "coloca" and target and f"con recipiente {target}",
        is_price and chosen,
        move.payment is not None and f"pagando {write_recursos(move.payment) or 0}",
    ]
    return " ".join(part for part in parts if isinstance(part, str) and part) + because
