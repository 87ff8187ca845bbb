"""What the learner model finds in simulated children, after ten sittings of ten minutes.

python -m benchmarks.simulated_children [MEASURE...] [--children N] [--seed N]
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

import click

from analytics.model import Doubt, Kind, Learner, doubts, findings
from analytics.model.looking import goals_towards, information, second_looks, worth
from analytics.model.skills import SUMS
from benchmarks.sittings import History, Plan, live
from games.bots import Child, Slip, make_child
from games.bots.pupils import PLANTABLE
from games.engine import CATALOGUE

AGES = (6, 7, 8)


@dataclass(frozen=True)
class Looking:
    """How facts are ranked, and which of the three ways of bringing them up are used."""

    rank: Callable[[Learner, Doubt], float] = lambda _, doubt: worth(doubt)
    focus: bool = True
    asks: bool = True
    goals: bool = True
    every_game: bool = False

    def live(self, child: Child, rng: Random) -> History:
        return live(child, self._plan, self._ask, rng)

    def _suspects(self, learner: Learner) -> list[str]:
        ranked = sorted(doubts(learner, SUMS), key=lambda doubt: -self.rank(learner, doubt))
        return [doubt.fact for doubt in ranked[:10] if self.rank(learner, doubt) > 0]

    def _plan(self, history: History, rng: Random) -> Plan:
        age, played = history.learner.age or 0, Counter(plan.game for plan in history.plans)
        games = [game.key for game in CATALOGUE.values() if game.min_age <= age]
        game = min(games, key=lambda key: played[key] + rng.random())
        suspects = self._suspects(history.learner)
        return Plan(
            game if self.every_game else "adding",
            focus=suspects if self.focus else (),
            suggested=goals_towards(suspects) if self.goals else (),
        )

    def _ask(self, history: History, shown: Sequence[str]) -> Sequence[str]:
        return second_looks(self._suspects(history.learner), shown) if self.asks else ()


def last_missed(learner: Learner, doubt: Doubt) -> float:
    """Plain re-asking: the facts whose last answer was wrong, the latest first."""
    track = learner.tracks.get(doubt.fact)
    last = track.recent[-1] if track and track.recent else None
    return last.order if last and not last.answer.right else 0


NO_LOOKING = Looking(focus=False, asks=False, goals=False)
WAYS = {
    "no looking": NO_LOOKING,
    "the computer's focus alone": replace(NO_LOOKING, focus=True),
    "second looks alone": replace(NO_LOOKING, asks=True),
    "suggested goals alone": replace(NO_LOOKING, goals=True),
    "all three, re-asking misses": Looking(last_missed),
    "all three, likeliest weak": Looking(lambda _, doubt: doubt.chance),
    "all three, expected information": Looking(lambda _, doubt: information(doubt)),
}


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


def flags(history: History, *kinds: Kind) -> set[str]:
    return {f.subject for f in findings(history.learner) if f.kind in kinds and not f.mended}


def find_facts(looking: Looking, seeds: Sequence[str], **traits: float) -> str:
    tally, answers = Tally(), 0
    for number, rng in enumerate(map(Random, seeds)):
        child = make_child(AGES[number % len(AGES)], rng=rng, weak_facts=rng.sample(PLANTABLE, 3))
        history = looking.live(replace(child, **traits), rng)  # type: ignore[arg-type]
        tally.add(set(child.weak_facts), flags(history, Kind.FACT))
        answers += history.learner.answers
    return f"{tally}, {answers / len(seeds):.0f} answers a child"


def facts(seeds: Sequence[str]) -> Iterator[tuple[str, object]]:
    yield "weak facts", find_facts(Looking(), seeds)


def ways(seeds: Sequence[str]) -> Iterator[tuple[str, object]]:
    for name, looking in WAYS.items():
        yield f"weak facts: {name}", find_facts(looking, seeds)


def harder(seeds: Sequence[str]) -> Iterator[tuple[str, object]]:
    yield "weak facts: learnt wrongly 4 times in 10", find_facts(Looking(), seeds, weakness=0.4)
    yield "weak facts: accepts everything", find_facts(Looking(), seeds, alertness=0.0)
    yield "weak facts: takes twice as long", find_facts(Looking(), seeds, slowness=2.0)
    yield "weak facts: every game in turn", find_facts(Looking(every_game=True), seeds)


def habits(seeds: Sequence[str]) -> Iterator[tuple[str, object]]:
    """Each child has three weak facts, and nine in ten have one habit."""
    choices: list[list[Slip]] = [[], *([slip] for slip in Slip)]
    overall, each = Tally(), {slip: Tally() for slip in Slip}
    for number, rng in enumerate(map(Random, seeds)):
        age, planted = AGES[number % len(AGES)], choices[number % len(choices)]
        child = make_child(age, rng=rng, weak_facts=rng.sample(PLANTABLE, 3), habits=planted)
        flagged = flags(Looking(every_game=True).live(child, rng), Kind.PATTERN)
        overall.add(set(planted), flagged)
        for slip, tally in each.items():
            tally.add({slip.value} & set(planted), {slip.value} & flagged)
    yield "habits", overall
    for slip, tally in each.items():
        yield f"habits: {slip}", tally


def memory(seeds: Sequence[str]) -> Iterator[tuple[str, object]]:
    """Children who hold at most one card in mind and know every sum, with or without stray taps."""
    for name, muddle in (("perfect sums", 0.0), ("a wrong key 1 time in 50", 0.02)):
        flagged = 0
        for number, rng in enumerate(map(Random, seeds)):
            child = make_child(AGES[number % len(AGES)], rng=rng)
            child = replace(child, miscount=0.0, muddle=muddle, span=rng.randint(0, 1))
            flagged += bool(flags(Looking(every_game=number % 2 == 0).live(child, rng), *Kind))
        yield f"poor card memory, {name}", f"{flagged} of {len(seeds)} have a finding"


MEASURES = {measure.__name__: measure for measure in (facts, ways, harder, habits, memory)}


@click.command()
@click.argument("measures", nargs=-1, type=click.Choice(list(MEASURES)))
@click.option("--children", default=300, help="For each line.")
@click.option("--seed", default=1000, help="Tune on seeds below 1000, and report the default.")
def main(measures: tuple[str, ...], children: int, seed: int) -> None:
    seeds = [f"{seed} {number}" for number in range(children)]
    for name in measures or MEASURES:
        for label, result in MEASURES[name](seeds):
            click.echo(f"{label:46}{result}")


if __name__ == "__main__":
    main()
