"""Abilities as trees of nodes, and running them: effects, triggers, PASIVOs, damage and deaths."""
