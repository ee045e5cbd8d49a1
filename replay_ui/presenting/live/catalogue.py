"""Every card that a table can name, with the ways to record it. A page keeps it, to go on with no network."""

from typing import Any

from engine.model.cards import CardSpec
from engine.model.terms import KINDS
from recorder.log.actors import Actor, require_part
from recorder.log.current import LiveMatch
from replay_ui.presenting.live.answers import answer_forms
from replay_ui.presenting.live.effects import effect_forms
from replay_ui.presenting.live.ways import ways_of
from replay_ui.story.printed import printed
from schemas.cards.card_rows import row_of
from schemas.files.quotes import quoted
from schemas.notation.lines.names import ZONE_WORDS
from schemas.words.phrases import Language


def catalogue_for(live: LiveMatch, reader: Actor, language: Language) -> dict[str, Any]:
    require_part(live, reader)

    def drawing(spec: CardSpec) -> dict[str, Any]:
        ways = [] if reader.seat else ways_of(spec, live.setup.readings, language)
        brief = [way.brief() for way in ways]
        named = {"quoted": quoted(spec.name), "home": ZONE_WORDS[spec.home]}
        return named | {"printed": printed(spec), "ways": brief, "unread": [each.text for each in spec.unread]}

    def card(spec: CardSpec) -> dict[str, Any]:
        return row_of(spec) | {"added": spec.name in live.cards.added, "drawing": drawing(spec)}

    # An imported record may carry only its two decks' cards, which a seat must not be told.
    own = live.setup.lists[reader.seat] if reader.seat else None
    names = sorted({*own.tangible, *own.intangible, *own.apoyo} if own else live.cards.specs)
    specs = [live.cards.specs[name] for name in names]
    return {
        "cards": [card(spec) for spec in specs],
        "drawing": {
            "effects": effect_forms(language, specs, for_a_seat=bool(reader.seat)),
            "answers": answer_forms(language),
            "zones": ZONE_WORDS,
            # A card that is added with no network is played as a blank one of its type.
            "blanks": {kind: drawing(CardSpec("", kind)) for kind in KINDS},
        },
    }
