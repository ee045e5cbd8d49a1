"""Cards whose text is drawn at random from the whole table of the fixed form, and random play with them."""

import json
from dataclasses import replace
from random import Random

from engine import Game, IllegalMoveError, UnclearMoveError
from engine.model.rulebook import READINGS, Readings
from engine.model.setup import Setup
from engine.queries.asking import MoveDraft, next_choice
from engine.queries.options import decider, finished, openings
from engine.rules.combat import owed_attacks
from schemas import UnreadableError, read_move
from schemas.cards.card_files import read_cards
from schemas.cards.fixed_form.forms import FORMS, LISTS, TemplateWord
from schemas.cards.fixed_form.reader import CardContext, read_fixed
from schemas.notation.record import Line, Record
from tests.support.paths import CONFORMANCE
from tests.support.random_play import pick, random_list

KINDS = ["entidad"] * 13 + ["jefe", "estructura"] + ["herramienta", "intangible", "milagro", "maldicion"] * 3
NAMES = [f"Carta {number}" for number in range(len(KINDS))]
TRAITS = frozenset({"especie:ave", "especie:pez", "bandera:mar"})
HEADS = [
    *(f"IGN AL {event}:" for event in ("BAJAR", "BAJAR", "COLOCARSE", "SEPULTARSE", "MORIR", "AGREDIR")),
    *(f"{origin}/ BÁSICO: {cost}" for origin in ("Entidad", "Mano", "Sepultura") for cost in ("", "{costs};")),
    *("PASIVO: {lead}", "PASIVO: {lead}", "RESPUESTA: {lead}", "PASIVO: [Fin del Turno]", "BÁSICO:", "{frame}"),
    "Mano/ RESPUESTA: Cuando {event}:",
]
LASTING = [
    "PASIVO: {cards} {changes}",
    "PASIVO: Esta carta {change}",
    "PASIVO: {who} {player_change}",
    "PASIVO: Si {matching} fuera a {would}, en vez de eso {effect}",
    "PASIVO: Si {matching} fuera a morir, en vez de eso, si quieres, {effect}",
    "PASIVO: Si {condition}: {scaled}",
    "Para jugar esta carta: {cost}",
    "IGN AL BAJAR: {effect}. Otra habilidad: IGN AL COLOCARSE: {effect}. Otra habilidad: PASIVO: Esta carta {change}",
    "PASIVO: {cards} {changes}. Otra habilidad: PASIVO: {lead} {effect}. Otra habilidad: BÁSICO: {effect}",
]


class Speaker:
    """`names` are those that it may give for cards, as `aplica` does."""

    def __init__(self, chance, names=()):
        self.chance, self.names = chance, names

    def say(self, category, depth=0):
        chance = self.chance
        if category in LISTS:
            many = LISTS[category]
            count = many.least + (chance.random() < 0.3 and depth < 7)
            separator = " ".join(word.forms[0] for word in chance.choice(many.separators))
            return f" {separator} ".join(self.say(many.item, depth + 1) for _ in range(count))
        if category == "cards" and chance.random() < 0.5:
            usual = ["esta carta", "1 Entidad", "1 Entidad enemiga", "cada Entidad", "esa carta", "aquella carta"]
            return f'"{chance.choice(self.names)}"' if self.names else chance.choice(usual)
        if category not in FORMS:
            return self._leaf(category)
        forms = FORMS[category]
        slots = [sum(not isinstance(item, TemplateWord) for item in form.items) for form in forms]
        [form] = chance.choices(forms, [(0.9 if depth < 9 else 0.1) ** count for count in slots])
        items = (
            item.forms[0] if isinstance(item, TemplateWord) else self.say(item.category, depth + 1)
            for item in form.items
        )
        return " ".join(items)

    def _leaf(self, category):
        chance = self.chance
        if category == "n":
            return str(chance.choice([1, 1, 2, 3]))
        if category == "trait":
            return chance.choice(["especie Ave", "especie Pez", "bandera Mar"])
        return "nudo" if category == "word" else f'"{chance.choice(self.names or NAMES)}"'

    def __getitem__(self, category):
        return self.say(category, 3)

    def ability(self, name, kind):
        """One that is automatic."""
        chance = self.chance
        while True:
            head = "" if kind == "milagro" and chance.random() < 0.6 else chance.choice(HEADS)
            is_lasting = kind != "milagro" and chance.random() < 0.35
            text = chance.choice(LASTING) if is_lasting else head + chance.choice([" {text}", " {effect}. {text}"])
            if read_fixed(text := text.format_map(self), CardContext(name, kind, TRAITS)).level == "automatic":
                return text


def invented_cards(chance):
    speaker = Speaker(chance)
    rows = [
        {
            "nombre": name,
            "tipo": kind,
            "agresor": chance.choice([None, 2, 3, 5, 8]),
            "defensor": chance.randint(0, 2),
            "vitalidad": chance.randint(1, 5),
            "especie": chance.choice(["Ave", "Pez"]),
            "bandera": chance.choice(["Mar", ""]),
            "genera": chance.choice(["2 fe", "1 fe, 1 alma", "2 incoloro"]),
            "costo": chance.choice(["1 fe", "1 incoloro", ""]) if kind != "entidad" else "",
            "habilidades": [speaker.ability(name, kind) for _ in range(chance.randint(1, 2))],
        }
        for name, kind in zip(NAMES, KINDS, strict=True)
    ]
    return read_cards(json.dumps(rows).encode()).in_edition(2)


def scripted_record(seed):
    """A record with no moves: invented cards or `edicion`'s, any readings, seeded or on paper."""
    chance = Random(seed)
    edicion = CONFORMANCE / "edicion" / "cartas.csv"
    cards = invented_cards(chance) if seed % 3 else read_cards(edicion.read_bytes()).in_edition(2)
    readings = Readings(**{name: chance.choice(values) for name, values in READINGS.items()})
    lists = {player: _within_limits(random_list(cards, chance), cards) for player in "AB"}
    kind = ["seeded", "paper", "seeded", "paper without lists"][seed % 4]
    setup = Setup(cards.specs, {} if "without" in kind else lists, readings, f"s{seed}" if kind == "seeded" else None)
    return Record(setup, cards, [("A", "Ana"), ("B", "Beto")])


def _within_limits(deck, cards):
    """With plain cards in place of those that limit their copies."""
    listed = deck.tangible + deck.intangible + deck.apoyo
    spare = [name for name, spec in cards.specs.items() if name not in listed and not spec.most_copies]

    def plain(name):
        if not cards.specs[name].most_copies:
            return name
        return spare.pop(next(i for i, each in enumerate(spare) if cards.specs[each].home == cards.specs[name].home))

    return replace(
        deck, **{part: tuple(map(plain, getattr(deck, part))) for part in ("tangible", "intangible", "apoyo")}
    )


def step_by_step(state, opening, chance):
    """One of an opening's legal moves, by random answers. None if they led nowhere."""
    if opening.card is None and opening.verb not in ("elige", "muestra", "obtiene"):
        return next(finished(state, opening))
    draft = MoveDraft(opening)
    while step := next_choice(state, draft):
        if not step.branches:
            return None
        draft = chance.choice(step.branches).draft
    return draft.move


def _by_hand(state, cards, chance):
    names = [card.spec.name for card in state.cards.values()] or list(cards.specs)
    source = f' por "{chance.choice(names)}"' * (chance.random() < 0.5)
    for _ in range(20):
        effects = Speaker(chance, names).say("text", 3)
        try:
            return read_move(f"{decider(state)} aplica{source}: {effects}", cards)
        except UnreadableError:
            continue
    return None


def scripted_play(record, seed, most=150, is_unruly=False):
    """Adds random moves to the record, and yields the game after each. Unruly ones may be illegal, or by hand."""
    chance, game, earlier = Random(seed), Game(record.setup), []
    for _ in range(most):
        state = game.state
        if state.partida_winner:
            return
        starts = openings(state, decider(state) or "A", next_phase_too=False)
        # On paper, a turn that has gone past an agresión that it owed cannot end legally.
        assert not state.under_way or owed_attacks(state) or any(move.verb[:7] != "concede" for _, move in starts)
        opening = pick([move for _, move in starts], chance)
        move = step_by_step(state, opening, chance) or next(finished(state, opening))
        earlier.append(move)
        is_odd = is_unruly and state.under_way and chance.random() < 0.25
        if is_odd:
            move = (
                chance.choice(earlier[-30:]) if chance.random() < 0.5 else _by_hand(state, record.cards, chance) or move
            )
        try:
            outcome = game.play(move, lenient=is_odd)
        except (IllegalMoveError, UnclearMoveError):
            if is_odd:
                continue
            raise
        record.lines.append(Line(len(record.lines) + 1, move, bool(outcome.findings)))
        yield game
