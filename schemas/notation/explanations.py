"""The engine's refusals and the rules that it cites, in words."""

from engine.model.abilities import Ref
from engine.model.moves import UnclearMoveError
from engine.model.rulebook import READINGS, Violation, basis_of, rule_of
from engine.model.state import Card
from schemas.files.quotes import quoted
from schemas.notation.lines.moves import write_move
from schemas.notation.lines.names import write_ref
from schemas.words.phrases import Phrase, phrase


def explain_violation(violation: Violation) -> Phrase:
    names = ", ".join(map(quoted, violation.names))
    details = dict(zip(("first", "second"), violation.details, strict=False))
    return phrase(f"violation.{violation.code}", names=names, number=violation.number, **details)


def _describe(ref: Ref, card: Card, turn: int) -> Phrase:
    """A card, with the traits that tell it from others of its name."""
    traits = {
        card.area if card.zone == "standing" else card.zone: True,
        "cadaver": card.cadaver,
        "infected": card.infected,
        "damaged": card.damage,
        "modified": card.modifiers,
        "host": card.joined,
        "placed": card.placed_on == turn,
        "attacked": card.attacked_on == turn,
        "switched": card.switched_on == turn,
        "used": turn in (card.used_on or {}).values(),
    }
    listed = [phrase(f"trait.{name}", number=card.damage) for name, holds in traits.items() if holds]
    return phrase("described", card=write_ref(ref), traits=listed)


def explain_unclear(error: UnclearMoveError) -> Phrase:
    meanings = " / ".join(map(write_move, error.meanings))
    cards = [_describe(ref, card, error.number) for ref, card in error.cards]
    values = {"name": quoted(error.name), "number": error.number, "meanings": meanings, "cards": cards}
    return phrase(f"unclear.{error.code}{'_or_ability' * (error.code == 'which_card' and not cards)}", **values)


def basis(clause: str) -> Phrase:
    """In words, whether a clause is the rulebook's, ours, or a reading's."""
    name = basis_of(clause)
    return phrase("basis.reading", reading=name) if name in READINGS else phrase(f"basis.{name}")


def citation(violation: Violation) -> Phrase:
    """A rule's number with the basis of the clause, so that nobody takes a decision of ours for the rulebook's."""
    by = rule_of(violation.clause)
    key = "citation" if by == violation.rule else "citation_by"
    return phrase(key, rule=violation.rule, by=by, basis=basis(violation.clause))


def explain_breach(violation: Violation) -> Phrase:
    """A violation in words, with its citation."""
    return phrase("judging.breaks", citation=citation(violation), why=explain_violation(violation))


def clauses() -> list[str]:
    """Every clause, in the order of the rules."""
    return [key for key in phrase.entries if key[0].isdigit()]


def rule_of_reading(name: str) -> str:
    return next(rule_of(clause) for clause in clauses() if basis_of(clause) == name)
