"""Every card that a table can name, with the ways to record it. A page keeps it, to go on with no network."""

from collections.abc import Mapping
from typing import TypedDict

from engine.model.cards import CardSpec
from engine.model.terms import KINDS, Kind, Zone
from engine.queries.ways import ways_of
from recorder.log.actors import Actor, require_part
from recorder.log.current import LiveMatch
from replay_ui.presenting.live.answers import AnswerForm, answer_forms
from replay_ui.presenting.live.effects import EffectForm, effect_forms
from replay_ui.presenting.live.ways import WayForm, way_form
from replay_ui.story.printed import printed
from replay_ui.story.shapes import PrintedCard
from schemas.cards.card_rows import CardRow, row_of
from schemas.files.quotes import quoted
from schemas.notation.lines.names import ZONE_WORDS
from schemas.words.phrases import Language


class CardDrawing(TypedDict):
    # How a line spells its name, and the hidden zone that it is played from.
    quoted: str
    home: str
    printed: PrintedCard
    ways: list[WayForm]
    # The text of each ability that is not automatic.
    unread: list[str]


class ListedCard(CardRow):
    added: bool
    drawing: CardDrawing


class CatalogueDrawing(TypedDict):
    effects: list[EffectForm]
    answers: list[AnswerForm]
    # How a line spells each zone.
    zones: Mapping[Zone, str]
    # A card that is added with no network is played as a blank one of its type.
    blanks: dict[Kind, CardDrawing]


class CardCatalogue(TypedDict):
    cards: list[ListedCard]
    drawing: CatalogueDrawing


def catalogue_for(live: LiveMatch, reader: Actor, language: Language) -> CardCatalogue:
    require_part(live, reader)

    def drawing(spec: CardSpec) -> CardDrawing:
        return {
            "quoted": quoted(spec.name),
            "home": ZONE_WORDS[spec.home],
            "printed": printed(spec),
            "ways": [] if reader.seat else [way_form(way, language) for way in ways_of(spec, live.setup.readings)],
            "unread": [each.text for each in spec.unread],
        }

    def card(spec: CardSpec) -> ListedCard:
        return {**row_of(spec), "added": spec.name in live.cards.added, "drawing": drawing(spec)}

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
            "blanks": {kind: drawing(CardSpec("", kind)) for kind in KINDS},
        },
    }
