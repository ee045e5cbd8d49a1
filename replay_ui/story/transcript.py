"""A replayed file as plain text, for a terminal."""

from collections.abc import Iterator, Mapping

from engine import facts
from engine.model.state import State
from engine.model.terms import PLAYERS, Player
from engine.queries.views import judge_view
from engine.rules.unread import doubtful
from recorder.replaying.driver import Replay
from replay_ui.story.findings import status_of
from replay_ui.story.narration.card_text import counters_words
from replay_ui.story.narration.lasting import in_force
from replay_ui.story.narration.passages import StepNarrator
from replay_ui.words.catalogue import say, words
from schemas.files.text import tidy
from schemas.notation.explanations import citation
from schemas.words.phrases import Language


def transcript(replay: Replay, language: Language) -> Iterator[str]:
    """The story, with each move under its line of the file, then the last position and the findings."""
    headers = {name: tidy(value) for name, value in replay.record.headers}
    names = {player: headers.get(player) or player for player in PLAYERS}
    yield from (f"{name}: {value}" for name, value in headers.items())
    numbered = 0
    starts = {id(each) for each in replay.list_findings}
    dismissals = {
        (0 if id(each) in starts else each.line, each.player, each.rule): each.dismissal
        for each in replay.findings
        if each.dismissal
    }
    narrator = StepNarrator(State(replay.record.setup), names, language, dismissals)
    for passage in (passage for step in replay.steps() for passage in narrator.passages(step)):
        text, kind = passage.sentence.text, passage.sentence.kind
        if kind in ("asalto", "turn"):
            yield from ("", f"== {text} ==" if kind == "asalto" else f"-- {text} --")
            numbered = passage.step.seq
        elif kind != "detail":
            number = passage.step.seq if passage.step.seq != numbered else ""
            numbered = passage.step.seq
            rule = f"  [{passage.rule}]" if passage.told else ""
            yield f"{number:>5}  {'' if number or kind in ('move', 'result') else '  '}{text}{rule}"
    yield ""
    is_bye = any(isinstance(fact, facts.ResultReported) and fact.cause == "bye" for fact in replay.game.facts)
    if is_bye and not headers.get("B"):
        yield say(language, "round.bye_of", name=names["A"])
    else:
        yield from _position(replay.game.state, names, language)
    yield from _besides(replay.game.state, names, language)
    if unread := doubtful(replay.game.state):
        yield words("transcript.unread", cards=unread).say(language)
    for finding in replay.findings:
        key, cited = f"transcript.{status_of(finding.doubtful, finding.dismissal)}", citation(finding.violation)
        yield words(key, line=finding.line, citation=cited, cards=[*finding.doubtful]).say(language)


def _besides(state: State, names: Mapping[Player, str], language: Language) -> Iterator[str]:
    """What is in force and what is out of the game, which the judge's view has no place for."""
    for holder, what in in_force(state, names):
        name = state.cards[holder].spec.name if isinstance(holder, int) else names[holder]
        yield words("transcript.in_force", holder=name, what=what).say(language)
    if out := [card.spec.name for side in state.sides.values() for card in side.shown["retirada"]]:
        yield words("transcript.out_of_the_game", cards=out).say(language)


def _position(state: State, names: Mapping[Player, str], language: Language) -> Iterator[str]:
    def said(key: str, **values: object) -> str:
        return say(language, f"transcript.{key}", **values)

    view = judge_view(state)
    if view["asalto"]:
        yield said("moment", asalto=view["asalto"], turn=view["turn"], phase=words(f"ui.phase.{view['phase']}"))
    for player in PLAYERS if view["asalto"] else ():
        side = view["players"][player]
        recursos = [f"{count} {say(language, f'ui.recurso.{kind}')}" for kind, count in side["recursos"].items()]
        sizes = {zone: "?" if side[zone] is None else side[zone] for zone in ("tangible", "intangible")}
        counts = {zone: len(side[zone]) for zone in ("mano", "sepultura")}
        yield said(
            "side", name=names[player], vida=side["vida"], recursos=", ".join(recursos) or "0", **sizes, **counts
        )
        for card in side["tablero"]:
            stats = "/".join(
                "-" if card[stat] is None else str(card[stat]) for stat in ("agresor", "defensor", "vitalidad")
            )
            notes = [
                "Cadáver" * card["cadaver"],
                said("infected") * card["infectada"],
                said("damage", amount=card["damage"]) * bool(card["damage"]),
                counters_words("", card["contadores"]).say(language) * bool(card["contadores"]),
                *(f"+ {name}" for name in (card["recipiente"], *card["unidas"]) if name),
            ]
            parts = [f"{card['name']} {stats}", *filter(None, notes)]
            yield f"  {card['area'].title()}: {', '.join(parts)}"
    score = said("score", a=names["A"], b=names["B"], score_a=view["score"]["A"], score_b=view["score"]["B"])
    winner = view["partida_winner"]
    if winner and winner != "draw":
        yield f"{score} {said('winner', name=names[winner])}"
    else:
        yield f"{score} {said('drawn' if winner else 'waiting_' + str(view['waiting']))}"
