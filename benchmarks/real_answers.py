"""How well real answers are predicted, each from that child's earlier ones, beside Elo and pyBKT.

    python -m benchmarks.real_answers FILE

FILE is any table that `flipsum analyse` reads. Children are split five ways, and whatever is
fitted never sees the children that it is scored on. pyBKT is no dependency of Flipsum, and is
measured only if it is installed: see docs/learner-model.md.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from unittest.mock import patch

import click
import numpy as np
import pandas as pd
from numpy.typing import NDArray

from analytics.files.history import History
from analytics.files.table import read_table
from analytics.model import Learner, ease, family_of, trace

FOLDS = 5
# Fitting starts from here, since the shipped figures have seen every child.
UNFITTED = (2.0, 0.0, 0.0, 0.0)

Children = Sequence[History]
Chances = NDArray[np.float64]


def outcomes(children: Children) -> Chances:
    return np.array([answer.right for child in children for answer in child.answers], dtype=float)


def log_loss(right: Chances, chances: Chances) -> float:
    return float(-np.log(np.where(right, chances, 1 - chances).clip(1e-6)).mean())


def auc(right: Chances, chances: Chances) -> float:
    ranks, hits = pd.Series(chances).rank().to_numpy(), right.sum()
    return float((ranks @ right - hits * (hits + 1) / 2) / (hits * (len(right) - hits)))


def flipsum(children: Children, weights: Sequence[float] = ease.FITTED) -> Chances:
    with patch.object(ease, "FITTED", tuple(weights)):
        ease.item.cache_clear()
        chances = [trace(Learner(age=child.age), child.answers)[1] for child in children]
    ease.item.cache_clear()
    return np.concatenate(chances)


def fit_ease(children: Children) -> list[float]:
    """Maximum likelihood, by Fisher scoring with numerical slopes."""
    right, weights, step = outcomes(children), np.array(UNFITTED), 1e-4
    for _ in range(8):
        chances = flipsum(children, weights.tolist())
        shifted = [flipsum(children, row.tolist()) for row in weights + step * np.eye(len(weights))]
        slopes = (np.array(shifted) - chances) / step
        scaled = slopes / (chances * (1 - chances))
        weights += np.linalg.lstsq(scaled @ slopes.T, scaled @ (right - chances), rcond=None)[0]
    return [float(weight) for weight in weights]


def refitted(known: Children, new: Children) -> Chances:
    return flipsum(new, fit_ease(known))


def elo(known: Children, new: Children) -> Chances:
    """A rating for each child and each fact, with steps that shrink as answers add up."""

    def run(children: Children, facts: dict[str, float], pace: float, *, learn: bool) -> Chances:
        chances, met = [], Counter[str]()
        for child in children:
            rating = 0.0
            for count, answer in enumerate(child.answers):
                chances.append(ease.sigmoid(rating + facts[answer.skill]))
                surprise = answer.right - chances[-1]
                rating += surprise * pace / (1 + 0.05 * count)
                if learn:
                    facts[answer.skill] += surprise / (1 + 0.05 * met[answer.skill])
                    met[answer.skill] += 1
        return np.array(chances)

    start = ease.logit(float(outcomes(known).mean()))
    trials = []
    for pace in (0.2, 0.4, 0.6, 0.8, 1.0):
        facts: dict[str, float] = defaultdict(lambda: start)
        run(known, facts, pace, learn=True)
        trials.append(
            (log_loss(outcomes(known), run(known, facts, pace, learn=False)), pace, facts)
        )
    _, pace, facts = min(trials, key=lambda trial: trial[0])
    return run(new, facts, pace, learn=False)


def bkt(known: Children, new: Children) -> Chances:
    """Bayesian knowledge tracing, with a fact family as the skill."""

    def table(children: Children) -> pd.DataFrame:
        rows = [
            (number, str(family_of(answer.skill)), int(answer.right))
            for number, child in enumerate(children)
            for answer in child.answers
        ]
        columns = ["user_id", "skill_name", "correct"]
        return pd.DataFrame(rows, columns=columns).reset_index(names="order_id")

    model = import_module("pyBKT.models").Model(seed=1, num_fits=3, parallel=False)
    model.fit(data=table(known))
    predicted = model.predict(data=table(new)).sort_values("order_id")
    return np.array(predicted["correct_predictions"], dtype=float)


@click.command(help=__doc__)
@click.argument("path", metavar="FILE", type=click.Path(exists=True, path_type=Path))
def main(path: Path) -> None:
    with path.open("rb") as file:
        children = list(read_table(file).values())
    if len(children) < FOLDS:
        sys.exit(f"It takes {FOLDS} learners to hold some out.")
    folds = [children[fold::FOLDS] for fold in range(FOLDS)]
    right = outcomes([child for fold in folds for child in fold])
    methods: dict[str, Callable[[Children, Children], Chances]] = {
        "Flipsum, ease fitted on other children": refitted,
        "Flipsum, as shipped": lambda _, new: flipsum(new),
        "Elo": elo,
        **({"pyBKT": bkt} if find_spec("pyBKT") else {}),
    }
    print(f"{len(right):,} answers of {len(children)} learners\n{'':40}    AUC  log loss")
    for name, method in methods.items():
        chances = np.concatenate(
            [
                method([c for other in folds if other is not new for c in other], new)
                for new in folds
            ]
        )
        print(f"{name:40} {auc(right, chances):.4f}    {log_loss(right, chances):.4f}")
    print("Ease fitted on every child:", ", ".join(f"{w:.2f}" for w in fit_ease(children)))


if __name__ == "__main__":
    main()
