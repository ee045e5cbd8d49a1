"""What announcing a text takes (12.4), whatever the position."""

from dataclasses import dataclass, field

from engine.model.abilities import Ability, CardChoice, Nameable


@dataclass(frozen=True, slots=True)
class CardsNeeded:
    """One choice of cards. `most` is None where it depends on the position."""

    purpose: str
    zones: tuple[str, ...]
    least: int
    most: int | None
    # Whether all of its zones are the player's own, and whether its cards may go unnamed.
    # Neither counts in telling which choices are common to a text's options.
    is_own: bool = field(compare=False)
    may_stay_hidden: bool = field(compare=False)


@dataclass(frozen=True, slots=True)
class Needs:
    """What a move must say, in the order of its line. An option's needs are those of the whole text with it alone."""

    options: tuple["Needs", ...]
    most_options: int
    names: Nameable | None
    cards: tuple[CardsNeeded, ...]
    area: bool
    least_options: int = 1

    @property
    def around_options(self) -> tuple[int, int]:
        """How many choices of cards come before those of the options, and how many after."""
        common = self.cards
        counts = range(len(common) + 1)
        before = max(count for count in counts if all(each.cards[:count] == common[:count] for each in self.options))
        return before, len(common) - before


def needs_of(ability: Ability) -> Needs:
    cards = tuple(_cards_needed(choice) for choice in ability.choices if not choice.selector.refs)
    options = ability.options
    branches = tuple(needs_of(ability.with_options((n + 1,))) for n in range(len(options.branches) if options else 0))
    return Needs(
        branches, options.most if options else 0, ability.names, cards, ability.places, options.least if options else 1
    )


def _cards_needed(choice: CardChoice) -> CardsNeeded:
    selector = choice.selector
    most = selector.count if isinstance(selector.count, int) and not choice.scale else None
    least = 0 if selector.up_to or choice.may_lack or most is None else most
    zones = tuple(place.zone for place in selector.where)
    is_own = all(place.whose in ("you", "actor") for place in selector.where)
    return CardsNeeded(choice.purpose, zones, least, most, is_own, choice.is_secret and zones == ("mano",))
