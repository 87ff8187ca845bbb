"""How a question is put to one child outside any match."""

from games.engine import Kind, Question
from games.engine.questions import ARITHMETIC
from games.table import facts
from games.table.answer_keys import VERB, keys_to_choose, number_keys
from games.table.boards import board_of
from games.table.scenes import Pad, Panel


def question_view(
    question: Question, *, age: int | None = None, variety: int = 0, has_frames: bool = False
) -> tuple[Panel, str]:
    """The panel that asks any kind of question, and what lies on the felt meanwhile.

    A young child gets keys where an older one gets the pad. The rest are as for `board_of`.
    """
    line = facts.asking(question)
    if keys := keys_to_choose(question):
        panel = Panel(line=line, keys=keys)
    elif choices := number_keys(question, age):
        panel = Panel(line=line, choices=choices)
    else:
        is_equation = question.kind in ARITHMETIC or question.kind is Kind.MISSING
        row = facts.equation(question) if is_equation else (facts.BLANK,)
        panel = Panel(line=line, row=row, pad=Pad(VERB, max(2, len(str(question.truth)))))
    return panel, board_of(question, variety=variety, has_frames=has_frames)
