from collections import Counter
from random import Random

import pytest

from analytics.model import parse_fact
from analytics.model.evidence import MatchReader, Row
from games.bots import Computer, make_child, play_match
from games.engine import CATALOGUE, deal
from tutoring.recommender import demands
from tutoring.recommender.demands import SEAT
from tutoring.recommender.ladder import LADDER


def skills_met(rung):
    for rng in map(Random, range(6)):
        setup = deal(rung.game, rung.options, rng=rng)
        reader, players = MatchReader(setup), [Computer(2), make_child(rung.min_age, rng=rng)]
        for step, _, _ in play_match(setup, players, rng=rng, time_limit=300):
            if answer := reader.read(Row(step.move, by_child=step.move.seat == SEAT)):
                yield answer.skill


def kind_of(skill):
    return fact.op if (fact := parse_fact(skill)) else skill


@pytest.mark.parametrize("rung", LADDER, ids=lambda rung: rung.game)
def test_demands_are_what_matches_really_bring_up(rung):
    expected, met = demands(rung.rules), list(skills_met(rung))
    gaps = Counter()
    for skill, share in expected.items():
        gaps[kind_of(skill)] += share
    for skill in met:
        gaps[kind_of(skill)] -= 1 / len(met)

    assert set(met) <= set(expected)
    assert max(map(abs, gaps.values())) < 0.2


def test_low_goals_still_bring_up_big_sums_but_fewer():
    low, high = (
        sum(share for fact, share in demands(rules).items() if parse_fact(fact).result > 10)
        for rules in map(CATALOGUE["adding"].configure, ({"high": 10}, {"low": 10}))
    )

    assert 0.2 < low < 0.36 < high
