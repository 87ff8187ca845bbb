"""What `flipsum analyse` finds in 700 answers from each simulated child. A third have a habit.

python -m benchmarks.planted_facts [--children N] [--seed N]

Each child has three weak facts, and is asked sums of two cards with no probing, 35 a day.
"""

import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from math import exp
from random import Random

import click

from analytics.files.analysis import analyse
from analytics.files.history import History
from analytics.model import Answer
from benchmarks.tally import Tally
from games.bots import Slip, make_child
from games.bots.pupils import PLANTABLE
from games.bots.slips import slipped
from games.engine import Kind, Question

TARGET, ANSWERS, A_DAY = 0.95, 700, 35
# Mixing up more and less cannot show in a sum.
HABITS = [slip for slip in Slip if slip is not Slip.MIXES_MORE_AND_LESS]

# Takes a question and the goal on the screen.
Answerer = Callable[[Question, int], int]
Build = Callable[[int, Sequence[str], Sequence[Slip], Random], Answerer]


def counting(weakness: float) -> Build:
    """The children who play in the other benchmarks, who lose count."""

    def build(age: int, weak: Sequence[str], habits: Sequence[Slip], rng: Random) -> Answerer:
        child = replace(make_child(age, rng=rng, weak_facts=weak, habits=habits), weakness=weakness)
        return lambda question, goal: child.answer(question, rng=rng, goal=goal)

    return build


def logistic(weakness: float, errors: Sequence[int], *, is_fixed: bool) -> Build:
    """Children who miss larger sums more. A weak fact is out by one of `errors`."""

    def build(age: int, weak: Sequence[str], habits: Sequence[Slip], rng: Random) -> Answerer:
        ability, habit_rate = rng.gauss(3.5, 0.6), rng.uniform(0.15, 0.4)
        fixed = {fact: rng.choice(errors) for fact in weak}

        def answer(question: Question, goal: int) -> int:
            fact, truth = question.fact or "", question.truth
            if fact in weak and rng.random() < weakness:
                return truth + (fixed[fact] if is_fixed else rng.choice(errors))
            for slip in habits:
                said = slipped(slip, question, goal)
                if said is not None and rng.random() < habit_rate:
                    return said
            if rng.random() < 1 / (1 + exp(ability - 0.1 * truth)):
                return abs(truth + rng.choice((-3, -2, -1, -1, 1, 1, 2, 3)))
            return truth

        return answer

    return build


BUILDS = {
    "loses count; weak facts missed 6 in 10": counting(0.6),
    "loses count; 8 in 10": counting(0.8),
    "logistic; 7 in 10, always one too few": logistic(0.7, [-1], is_fixed=True),
    "logistic; 7 in 10, any near number": logistic(0.7, [-2, -1, 1, 2], is_fixed=False),
}


def history(age: int, answerer: Answerer, rng: Random) -> History:
    answers = []
    for number in range(ANSWERS):
        question = Question(Kind.SUM, (rng.randrange(10), rng.randrange(10)))
        goal = rng.randrange(19)
        given = answerer(question, goal)
        day = 1 + number // A_DAY
        answers.append(Answer(question.fact or "", given == question.truth, given, goal, day=day))
    return History(age, answers=answers, places=list(range(ANSWERS)))


def measure(build: Build, seeds: Sequence[str]) -> tuple[Tally, Tally]:
    facts, habits = Tally(), Tally()
    for number, rng in enumerate(map(Random, seeds)):
        age, weak = rng.randint(6, 8), rng.sample(PLANTABLE, 3)
        planted = [] if number % 3 else [HABITS[number // 3 % len(HABITS)]]
        child = history(age, build(age, weak, planted, rng), rng)
        found = analyse({"child": child})["learners"]["child"]
        facts.add(set(weak), set(found["often_missed"]))
        habits.add(set(planted), set(found["patterns"]))
    return facts, habits


@click.command()
@click.option("--children", default=600, type=click.IntRange(3), help="For each kind of child.")
@click.option("--seed", default=1000, help="Tune on seeds below 1000, and report the default.")
def main(children: int, seed: int) -> None:
    is_met = True
    for name, build in BUILDS.items():
        facts, habits = measure(build, [f"{seed} {name} {number}" for number in range(children)])
        click.echo(f"{name}\n  facts  {facts}\n  habits {habits}")
        is_met &= all(tally.meets(found=TARGET, true=TARGET) for tally in (facts, habits))
    if not is_met:
        sys.exit(f"Under the target of {TARGET:.0%} found and {TARGET:.0%} true")


if __name__ == "__main__":
    main()
