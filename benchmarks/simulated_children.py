"""What the tutor finds in simulated children, after ten sittings of ten minutes.

python -m benchmarks.simulated_children [MEASURE...] [--children N] [--seed N]
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any
from unittest.mock import patch

import click

from analytics.model import Kind, Learner, findings
from analytics.model.probing import information
from analytics.model.skills import SUMS
from analytics.model.weak_facts import WeaknessEstimate, estimate_weaknesses
from benchmarks.sittings import (
    Probing,
    Programme,
    Pupil,
    every_game,
    live,
    only_adding,
    recommended,
)
from games.bots import Slip, make_child
from games.bots.pupils import PLANTABLE
from games.engine import CATALOGUE
from tutoring.recommender import Advice, expected_success
from tutoring.recommender.advice import HIGH, LOW
from tutoring.recommender.ladder import rungs_for

# The ages that play with sums.
AGES = (6, 7, 8)
IN_FULL, NOT_AT_ALL = Probing(), Probing(focus=False, second_looks=False, goals=False)

Lines = Iterator[tuple[str, object]]
Ranking = Callable[[Learner, WeaknessEstimate], float]


@dataclass
class Tally:
    planted: int = 0
    flagged: int = 0
    found: int = 0

    def add(self, planted: set[str], flagged: set[str]) -> None:
        self.planted += len(planted)
        self.flagged += len(flagged)
        self.found += len(planted & flagged)

    def __str__(self) -> str:
        found, true = self.found / max(self.planted, 1), self.found / max(self.flagged, 1)
        return f"{found:4.0%} of {self.planted} found, {true:4.0%} of {self.flagged} flags true"


def flags(pupil: Pupil, *kinds: Kind) -> set[str]:
    return {f.subject for f in findings(pupil.learner) if f.kind in kinds and not f.mended}


def ages(seeds: Sequence[str]) -> Iterator[tuple[int, Random]]:
    return ((AGES[number % len(AGES)], Random(seed)) for number, seed in enumerate(seeds))


def find_facts(
    seeds: Sequence[str],
    probing: Probing = IN_FULL,
    programme: Programme = recommended,
    among: Sequence[str] = PLANTABLE,
    **traits: Any,
) -> str:
    tally, answers = Tally(), 0
    for age, rng in ages(seeds):
        child = replace(make_child(age, rng=rng, weak_facts=rng.sample(among, 3)), **traits)
        pupil = live(child, programme, probing, rng)
        tally.add(set(child.weak_facts), flags(pupil, Kind.FACT))
        answers += pupil.learner.answers
    return f"{tally}, {answers / len(seeds):.0f} answers a child"


def facts(seeds: Sequence[str]) -> Lines:
    yield "weak facts", find_facts(seeds)
    yield "weak facts, no probing", find_facts(seeds, NOT_AT_ALL)


def ways(seeds: Sequence[str]) -> Lines:
    for way in ("focus", "second_looks", "goals"):
        yield f"weak facts, {way} alone", find_facts(seeds, replace(NOT_AT_ALL, **{way: True}))


def rankings(seeds: Sequence[str]) -> Lines:
    """The same probing, with other ways of choosing facts in the place of `suspects`."""
    others: dict[str, Ranking] = {
        "re-asking misses": _last_missed,
        "likeliest to be weak": lambda _, estimate: estimate.chance,
        "expected information": lambda _, estimate: information(estimate),
    }
    for name, rank in others.items():
        with patch("tutoring.recommender.probing.suspects", _suspects_by(rank)):
            yield f"weak facts, by {name}", find_facts(seeds)


def _suspects_by(rank: Ranking) -> Callable[[Learner, Iterable[str], int], list[str]]:
    def suspects(learner: Learner, among: Iterable[str], limit: int) -> list[str]:
        ranks = {
            estimate.fact: rank(learner, estimate)
            for estimate in estimate_weaknesses(learner, among)
        }
        return sorted(filter(ranks.get, ranks), key=lambda fact: -ranks[fact])[:limit]

    return suspects


def _last_missed(learner: Learner, estimate: WeaknessEstimate) -> float:
    track = learner.tracks.get(estimate.fact)
    last = track.recent[-1] if track and track.recent else None
    return last.order if last and not last.answer.right else 0


def harder(seeds: Sequence[str]) -> Lines:
    yield "weak facts, gone by 4 times in 10", find_facts(seeds, weakness=0.4)
    yield "weak facts, among all 55 sums", find_facts(seeds, among=SUMS)
    yield "weak facts, child accepts everything", find_facts(seeds, alertness=0.0)
    yield "weak facts, child takes twice as long", find_facts(seeds, slowness=2.0)
    yield "weak facts, every game in turn", find_facts(seeds, programme=every_game)


def habits(seeds: Sequence[str]) -> Lines:
    """Each child has three weak facts, nine in ten have a habit, and all play every game."""
    choices: list[list[Slip]] = [[], *([slip] for slip in Slip)]
    overall, each = Tally(), {slip.value: Tally() for slip in Slip}
    for number, (age, rng) in enumerate(ages(seeds)):
        planted = choices[number % len(choices)]
        child = make_child(age, rng=rng, weak_facts=rng.sample(PLANTABLE, 3), habits=planted)
        flagged = flags(live(child, every_game, IN_FULL, rng), Kind.PATTERN)
        overall.add(set(planted), flagged)
        for slip, tally in each.items():
            tally.add({slip} & set(planted), {slip} & flagged)
    yield "habits", overall
    yield from ((f"habits, {slip}", tally) for slip, tally in each.items())


def memory(seeds: Sequence[str]) -> Lines:
    """Children who know every sum and hold at most one card in mind."""
    for name, misread in (("perfect sums", 0.0), ("a wrong key 1 time in 50", 0.02)):
        flagged = 0
        for age, rng in ages(seeds):
            child = make_child(age, rng=rng)
            child = replace(child, miscount=0.0, misread=misread, span=rng.randint(0, 1))
            programme = rng.choice((only_adding, recommended))
            flagged += bool(flags(live(child, programme, IN_FULL, rng), *Kind))
        yield f"poor card memory, {name}", f"{flagged} of {len(seeds)} have a finding"


def nothing_planted(seeds: Sequence[str]) -> Lines:
    pupils = (live(make_child(age, rng=rng), recommended, IN_FULL, rng) for age, rng in ages(seeds))
    flagged = sum(bool(flags(pupil, Kind.FACT)) for pupil in pupils)
    yield "nothing planted", f"{flagged} of {len(seeds)} have a fact flagged"


def band(seeds: Sequence[str]) -> Lines:
    """Recommended matches in the band, or else the easiest or hardest that the age allows."""
    by_age = {f"age {age}": _fits(age, seeds[age - 4 :: 5]) for age in range(4, 9)}
    everyone = [fit for fits in by_age.values() for fit in fits]
    for name, fits in {"all ages": everyone, **by_age}.items():
        inside, allowed, expected, right, answers = map(sum, zip(*fits, strict=True))
        yield (
            f"recommended, {name}",
            f"{allowed / len(fits):4.0%} of {len(fits)} fit, {inside / len(fits):.0%} in the band;"
            f" expected {expected / answers:.0%} right, and got {right / answers:.0%}",
        )


def _fits(age: int, seeds: Sequence[str]) -> list[tuple[float, ...]]:
    advised: list[tuple[float, bool]] = []

    def note(pupil: Pupil) -> Advice:
        advice = recommended(pupil)
        rules = CATALOGUE[advice.game].configure(advice.options)
        chance = expected_success(pupil.learner, rules)
        others = [expected_success(pupil.learner, rung.rules) for rung in rungs_for(age)]
        advised.append((chance, min(LOW, max(others)) <= chance <= max(HIGH, min(others))))
        return advice

    matches = []
    for rng in map(Random, seeds):
        child = make_child(age, rng=rng, weak_facts=rng.sample(PLANTABLE, rng.randint(0, 3)))
        matches += live(child, note, IN_FULL, rng).answers
    return [
        (LOW <= chance <= HIGH, fits, chance * len(given), sum(a.right for a in given), len(given))
        for (chance, fits), given in zip(advised, matches, strict=True)
    ]


MEASURES = {
    measure.__name__: measure
    for measure in (facts, habits, memory, band, ways, rankings, harder, nothing_planted)
}


@click.command()
@click.argument("measures", nargs=-1, type=click.Choice(list(MEASURES)))
@click.option("--children", default=300, type=click.IntRange(5), help="For each line.")
@click.option("--seed", default=1000, help="Tune on seeds below 1000, and report the default.")
def main(measures: tuple[str, ...], children: int, seed: int) -> None:
    seeds = [f"{seed} {number}" for number in range(children)]
    for name in measures or MEASURES:
        for label, result in MEASURES[name](seeds):
            click.echo(f"{label:46}{result}")


if __name__ == "__main__":
    main()
