"""Sequences, and children who play them through the real services."""

from random import Random

from games import bots, engine
from games.services import make_move
from tutoring.next_game import next_game_for
from tutoring.sequences import services
from tutoring.sequences.plans import StepPlan
from tutoring.starting import play

# Three games that are soon over, for ages 4, 5 and 7.
BIGGER = StepPlan("bigger-one-place", {"want": "smaller"}, 1)
GUESSING = StepPlan("more-or-less", {"rounds": 1}, 1)
PUSHING = StepPlan("fifty-or-under", {"target": 10}, 1)


def make_sequence(school, *plans, name="Autumn"):
    return services.create_sequence(school=school, name=name, plans=plans)


def assigned(target, *plans, name="Autumn", **terms):
    sequence = make_sequence(getattr(target, "school", target), *plans, name=name)
    services.assign(sequence=sequence, target=target, **terms)
    return sequence


def play_out(match):
    """Every person at the table plays as the computer would."""
    rng, memories = Random(1), {}
    people = set(match.seats.filter(level=None).values_list("number", flat=True))
    while not match.is_over:
        seat = next(number for number in match.position.to_move if number in people)
        view, memory = engine.view_of(match.position, seat), memories.get(seat, bots.Memory())
        move, memories[seat] = bots.choose(view, memory, level=bots.LEVELS[-1], focus=(), rng=rng)
        make_move(match=match, move=move, version=match.version, key=str(match.version))
    return match


def tap_play(child):
    return play_out(play(student=child))


def next_up(child):
    """The game of the step that Play would start, or else what set the game."""
    upcoming = next_game_for(child)
    return upcoming.game if upcoming.source == "sequence" else upcoming.source
