"""More or less: a careful guess halves what is left."""

from games.bots.turns import Turn
from games.engine import Move
from games.engine.guessing import Guess, Guessing, GuessState


def play(turn: Turn, rules: Guessing, state: GuessState) -> Move:
    if "hide" in turn.view.legal:
        return turn.any("hide")
    if "more" in turn.view.legal:
        return turn.move("more" if turn.answer else "less")
    # A careless player heeds only the last answer.
    heeded = state.guesses if turn.careful else state.guesses[-1:]
    untried = turn.values("guess")
    # After a false answer no number may fit.
    left = [n for n in untried if all(_fits(n, guess) for guess in heeded)] or untried
    middle = left[(len(left) - 1) // 2 : len(left) // 2 + 1]
    return turn.move("guess", turn.rng.choice(middle if turn.careful else left))


def _fits(number: int, guess: Guess) -> bool:
    return (number > guess.number) == (guess.answer == "more")
