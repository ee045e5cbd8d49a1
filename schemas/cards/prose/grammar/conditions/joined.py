"""Conditions that are joined by "y" or "o"."""

from engine.script.phrases import conditions
from schemas.cards.prose.grammar.conditions.counts import all_of
from schemas.cards.prose.meaning.parts import calling
from schemas.cards.prose.words.patterns import listed, rule

listed("all_conditions", "condition", "y [si | $also]")
listed("any_conditions", "condition", "o [si]")
rule("conditions", "{it:all_conditions}", lambda it: all_of([*it]))
rule("conditions", "{conditions:several_any_conditions}", calling(conditions.AnyOf))
