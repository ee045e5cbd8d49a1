"""A verb with its subject, and with any "puedes" or "debe"."""

from typing import Any

from engine.script.effects.standing import Heal
from schemas.cards.prose.grammar.changes.traits import takes_a_new_trait
from schemas.cards.prose.grammar.clauses import statement, subject_for
from schemas.cards.prose.grammar.players import THAT_PLAYER
from schemas.cards.prose.meaning.discourse import Discourse
from schemas.cards.prose.meaning.parts import ONE_UNSAID, Call, Clause, Noun, Steps, call, playable, sensible
from schemas.cards.prose.meaning.phrases.objects import on_cards, shared_out
from schemas.cards.prose.words.conjugation import Forms
from schemas.cards.prose.words.patterns import rule


def _with_subject(predicate: Clause, subject: Noun | None = None, also: bool = False) -> Clause:
    sensible(not (also and takes_a_new_trait(predicate)))
    return predicate._replace(meaning=predicate.meaning.given(cards=subject_for(predicate.form, subject)))


def with_a_modal(deed: Clause, form: Forms, who: Any = None, must: bool = False) -> Clause:
    sensible(deed.form == {"inf"})
    return deed._replace(form=form - {"imp"}, subject=who, modal="must" if must else "may")


def _if_you_like(deed: Clause) -> Clause:
    sensible("imp" in deed.form)
    return deed._replace(form=frozenset({"2"}), modal="may")


rule("clause", "[{who:player} [$also]] {deed}", lambda deed, who=None: deed._replace(subject=who))
rule("clause", "[{subject} [$also !also]] {predicate}", _with_subject)
rule(
    "clause",
    "[{who:player}] [$also] (@can.now [elegir | optar por] | (@must.now | @have.now que) !must) [$also] {deed}",
    with_a_modal,
)
rule("clause", "si [-lo] (quieres | deseas | queres) [-lo] [,] {deed}", _if_you_like)


def _made_to(deed: Clause, who: Any = THAT_PLAYER) -> Clause:
    """As in "Haz que tu oponente descarte una carta"."""
    sensible(deed.form & {"s3", "s3p"})
    return deed._replace(subject=who)


rule("clause", "@do.now. que [{who:player}] {deed}", _made_to)


def _of_both(d: Discourse, meaning: Call, subjects: tuple[Noun, ...]) -> list[Any]:
    effects = [d.value(meaning.given(cards=each)) for each in shared_out(d, subjects)]
    sensible(d.mentions)
    d.mentions.append(d.mentions[-1]._replace(noun=Noun("each", is_plural=True), pointer=None, role="topic"))
    return effects


def both(first: Noun, second: Noun, predicate: Clause) -> Steps:
    """ "Esta carta y tus Brujos ganan…" is said of each."""
    sensible(predicate.form & {"3p"} and not first.has_an_exception)
    return (Clause("card", predicate.form, call(_of_both, meaning=predicate.meaning, subjects=(first, second))),)


def _left_on_top(d: Discourse) -> list[Any]:
    playable(d.viewed and d.viewed.which == "top")
    return []


def _averted(d: Discourse) -> list[Any]:
    playable(any(each.what in ("dies", "buried") and not each.cards for each in d.events))
    d.is_replaced = True
    return []


statement("@remain.now. sin $damage", lambda d: on_cards(Heal, "living")(d, ONE_UNSAID))
statement("(@remain.now. [-se] | @leave.now. -la) donde @be_at.past.", _left_on_top)
statement("no (pasa | ocurre | sucede | haces) nada | nada (pasa | ocurre | sucede)", lambda d: [])
statement(
    "@prevent. ($that | su | la) (muerte | destruccion) | no (@die.now. | @be.now. @destroy.part)"
    " | @prevent. que muera",
    _averted,
)
