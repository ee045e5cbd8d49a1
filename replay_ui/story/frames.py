"""A match's story: all of it, what a page lacks of it, its last turns, or a stretch of it."""

from bisect import bisect_left
from dataclasses import replace
from itertools import islice

from engine import facts
from engine.model.state import State
from recorder.replaying.steps import Step
from recorder.visibility.matches import Seen
from replay_ui.story.boards import Board
from replay_ui.story.frame_maker import AFTER_EVERY_STEP, FrameMaker
from replay_ui.story.shapes import MatchStory, RestOfStory, Story
from replay_ui.story.versions import asides_version, story_version
from replay_ui.words.catalogue import say
from schemas.words.phrases import Language


def _is_quiet(state: State) -> bool:
    """Whether nothing is pending, so that a story can start here."""
    return not (state.chain or state.agresion or state.wait)


def _match_story(maker: FrameMaker, seen: Seen, language: Language) -> MatchStory:
    behind = say(language, "view.behind", number=seen.turns_behind) if seen.turns_behind else ""
    return {**maker.story(), "moved": seen.moved, "behind": behind, "version": story_version(seen)}


def frames_of(seen: Seen, language: Language) -> MatchStory:
    """The whole story. It holds nothing but what the steps tell, and the printed text of the cards that they name."""
    maker = FrameMaker(seen, language)
    maker.add_steps(seen.steps)
    return _match_story(maker, seen, language)


def frames_from(seen: Seen, language: Language, version: str, step: int) -> MatchStory | RestOfStory:
    """The story from a step on, for a page that has that version of the rest. If that no longer holds, all of it."""
    earlier = bisect_left(seen.steps, step, key=lambda each: each.seq)
    later = seen.steps[earlier:]
    if earlier and later and later[0].seq == step and version.startswith(asides_version(seen)):
        maker = FrameMaker(seen, language, earlier, "story")
        if _is_quiet(maker.state):
            maker.add_steps(later)
            return {**_match_story(maker, seen, language), "from": step}
    return frames_of(seen, language)


def last_turns(seen: Seen, language: Language, turns: int = 2) -> Story:
    """The end of the story, in a time that hardly grows with the match."""
    steps = seen.steps
    starts = (
        (number, index)
        for number in range(len(steps) - 1, 0, -1)
        for index, fact in reversed([*enumerate(steps[number].facts)])
        if type(fact) is facts.TurnStarted and fact.why != facts.AS_SEEN
    )
    number, index = next(islice(starts, turns - 1, None), (0, 0))
    maker = FrameMaker(replace(seen, can_be_judged=False, struck=[]), language, number, f"last {turns} turns")
    maker.skip(steps[number].facts[:index])
    # The page shows only what the last step changed, and that step may tell nothing.
    maker.draws_from = steps[max(number, len(steps) - 3)].seq
    steps = [Step(steps[number].seq, steps[number].facts[index:]), *steps[number + 1 :]]
    maker.add_steps(steps)
    return maker.story()


def frames_between(
    seen: Seen, language: Language, first: int, last: int = AFTER_EVERY_STEP
) -> tuple[Story, dict[int, Board]]:
    """The story of these steps, and the board after each. It starts as far before them as it must to start quiet."""
    steps, state, quiet = [each for each in seen.steps if each.seq <= last], State(seen.setup), 0
    for number, step in enumerate(each for each in steps if each.seq <= first):
        quiet = number if _is_quiet(state) else quiet
        for fact in step.facts:
            fact.apply(state)
    maker = FrameMaker(replace(seen, asides=[], struck=[]), language, quiet, "between")
    maker.keeps_boards = True
    maker.add_steps(steps[quiet:])
    return maker.story(), maker.boards
