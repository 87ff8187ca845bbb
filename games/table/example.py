"""The scenes of the turn that a child watches before their first match of a game.

A hand shows each kind of tap, so that it can be followed with no words.
"""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from games.bots.examples import example_turn
from games.engine import Game, Rules, State, Step
from games.table import facts
from games.table.faces import Deck
from games.table.layouts import LAYOUTS
from games.table.layouts.base import POINT_SECONDS, Layout
from games.table.phrases import Say
from games.table.scenes import Panel, Scene, Token
from games.table.seating import Seating, computer
from school.templatetags.pictures import picture

TAP_SECONDS, FIGURE_SECONDS, OPENING_SECONDS = 1.6, 0.8, 1.5


def example_scenes(game: Game, rules: Rules[Any], deck: Deck) -> Iterator[Scene]:
    """`rules` are for two. Neither player is the robot, whom the child is about to meet."""
    steps = example_turn(game, rules)
    seating = Seating((computer(0, 1), computer(1, 2)), here=(0, 1))
    layout = LAYOUTS[rules.mechanism](rules, seating, deck)
    opening = Panel(line=Say.WATCH_ONE_TURN(), picture=picture("eyes"), mood="message")
    scenes = [replace(layout.scene(rules.start(), opening), seconds=OPENING_SECONDS)]
    first_to_use: dict[str, int | None] = {}
    for step in steps:
        # The second player's taps would only make it longer.
        if first_to_use.setdefault(step.move.verb, step.move.seat) == step.move.seat:
            scenes += _taps(layout, step)
        for slide in layout.narrate(step, step.before, step.after):
            scene = layout.scene(slide.state, slide.panel, felt=slide.felt)
            spotlight = slide.spotlight or (step.before.turn,)
            scenes.append(replace(scene, seconds=slide.seconds, spotlight=spotlight))
    scenes[-1] = replace(scenes[-1], seconds=2 * POINT_SECONDS)
    return (replace(scene, is_example=True) for scene in scenes)


def _taps(layout: Layout[Any, Any], step: Step) -> Iterator[Scene]:
    """The table as the mover sees it, once for each tap that the move takes."""
    (seat, verb, value), rules = step.move, layout.rules
    assert seat is not None
    state: State = rules.seen_by(step.before, seat)
    legal = rules.legal(step.before, seat)
    panel = layout.ask(state, legal, rules.question(step.before))
    panel = replace(panel, speaker=panel.speaker or layout.seating[seat], back=None)
    scene = replace(layout.scene(state, panel, legal=legal), spotlight=(seat,), seconds=TAP_SECONDS)
    if not (panel.pad and verb == panel.pad.verb):
        which = "" if value is None else f'[data-value="{value}"]'
        yield replace(scene, pointing_at=f'[data-verb="{verb}"]{which}')
        return
    figures = str(value)
    for typed, key in enumerate([*(f'[data-digit="{each}"]' for each in figures), ".done"]):
        answer = Token("answer", figures[:typed]) if typed else facts.BLANK
        row = tuple(answer if token == facts.BLANK else token for token in panel.row)
        seconds = FIGURE_SECONDS if typed else TAP_SECONDS
        yield replace(scene, panel=replace(panel, row=row), pointing_at=key, seconds=seconds)
