"""A replayed file as plain text, for a terminal."""

from collections.abc import Iterator, Mapping
from typing import Any

from engine.model.state import State
from engine.model.terms import PLAYERS, Player
from engine.queries.views import judge_view
from engine.rules.unread import doubtful
from recorder.replaying.driver import Replay
from replay_ui.story.findings import standing_of
from replay_ui.story.lasting import in_force
from replay_ui.story.of_texts import counters_words
from replay_ui.story.telling import Telling
from replay_ui.words.catalogue import words
from schemas.files.text import tidy
from schemas.notation.explanations import citation
from schemas.words.phrases import Language


def account(replay: Replay, language: Language) -> Iterator[str]:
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
    telling = Telling(State(replay.record.setup), names, language, dismissals)
    for beat in (beat for step in replay.steps() for beat in telling.beats(step)):
        text, kind = beat.sentence.text, beat.sentence.kind
        if kind in ("asalto", "turn"):
            yield from ("", f"== {text} ==" if kind == "asalto" else f"-- {text} --")
            numbered = beat.step.seq
        elif kind != "detail":
            number = beat.step.seq if beat.step.seq != numbered else ""
            numbered = beat.step.seq
            rule = f"  [{beat.rule}]" if beat.told else ""
            yield f"{number:>5}  {'' if number or kind in ('move', 'result') else '  '}{text}{rule}"
    yield ""
    yield from _position(judge_view(replay.game.state), names, language)
    yield from _besides(replay.game.state, names, language)
    if unread := doubtful(replay.game.state):
        yield words("account.unread", cards=unread).say(language)
    for finding in replay.findings:
        key, cited = f"account.{standing_of(finding.doubtful, finding.dismissal)}", citation(finding.violation)
        yield words(key, line=finding.line, citation=cited, cards=[*finding.doubtful]).say(language)


def _besides(state: State, names: Mapping[Player, str], language: Language) -> Iterator[str]:
    """What the judge's view has no place for."""
    for holder, what in in_force(state, names):
        name = state.cards[int(holder)].spec.name if holder.isdigit() else names["A" if holder == "A" else "B"]
        yield words("account.in_force", holder=name, what=what).say(language)
    if out := [card.spec.name for side in state.sides.values() for card in side.shown["retirada"]]:
        yield words("account.out_of_the_game", cards=out).say(language)


def _position(view: dict[str, Any], names: Mapping[Player, str], language: Language) -> Iterator[str]:
    def say(key: str, **values: object) -> str:
        return words(f"account.{key}", **values).say(language)

    if view["asalto"]:
        yield say("moment", asalto=view["asalto"], turn=view["turn"], phase=words(f"ui.phase.{view['phase']}"))
    for player in PLAYERS if view["asalto"] else ():
        side = view["players"][player]
        recursos = [f"{count} {words(f'ui.recurso.{kind}').say(language)}" for kind, count in side["recursos"].items()]
        sizes = {zone: "?" if side[zone] is None else side[zone] for zone in ("tangible", "intangible")}
        counts = {zone: len(side[zone]) for zone in ("mano", "sepultura")}
        yield say("side", name=names[player], vida=side["vida"], recursos=", ".join(recursos) or "0", **sizes, **counts)
        for card in side["tablero"]:
            stats = "/".join(
                "-" if card[stat] is None else str(card[stat]) for stat in ("agresor", "defensor", "vitalidad")
            )
            notes = [
                "Cadáver" * card["cadaver"],
                say("infected") * card["infectada"],
                say("damage", amount=card["damage"]) * bool(card["damage"]),
                counters_words("", card["contadores"]).say(language) * bool(card["contadores"]),
                *(f"+ {name}" for name in (card["recipiente"], *card["unidas"]) if name),
            ]
            parts = [f"{card['name']} {stats}", *filter(None, notes)]
            yield f"  {card['area'].title()}: {', '.join(parts)}"
    score = say("score", a=names["A"], b=names["B"], score_a=view["score"]["A"], score_b=view["score"]["B"])
    winner = view["partida_winner"]
    if winner in names:
        yield f"{score} {say('winner', name=names[winner])}"
    else:
        yield f"{score} {say('drawn' if winner else 'waiting_' + view['waiting'])}"
