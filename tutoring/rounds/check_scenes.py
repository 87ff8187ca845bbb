"""What a check-up or a weekly check shows and says: questions, with no marks and no help."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from games.models import Round
from games.strategies import Support
from games.table.answer_keys import VERB
from games.table.boards import FACE_DOWN
from games.table.phrases import Coach
from games.table.scenes import Key, Panel, Scene
from games.table.speech import Line
from tutoring.rounds.scenes import RoundScenes
from tutoring.rounds.selectors import turns_of
from tutoring.rounds.turns import NOT_SURE, Turn
from tutoring.scale import aim_line, scoring

NOT_SURE_KEY = Key(_("Not sure"), VERB, NOT_SURE, style="quiet", icon="redo-2")
# A card lies face down for this long between questions, so that a new one is seen to be new.
BETWEEN_SECONDS = 0.5


@dataclass(frozen=True, kw_only=True)
class CheckScenes(RoundScenes):
    questions: int

    def after(self, number: int) -> list[Scene]:
        """The same whether the answer was right or wrong."""
        between = self._scene(Panel(mood="message"), FACE_DOWN, seconds=BETWEEN_SECONDS)
        return [between, self.now()]

    def now(self, opening: Line | None = None) -> Scene:
        return super().now(Coach.IF_NOT_SURE() if self._meets_the_pad() else opening)

    def _greeting(self) -> Line:
        return Coach.HAVE_A_GO()

    def _view(self, turn: Turn, support: Support) -> tuple[Panel, str]:
        panel, board = super()._view(turn, support)
        if not panel.pad:
            return panel, board
        return replace(panel, keys=(*panel.keys, NOT_SURE_KEY)), board

    def _meets_the_pad(self) -> bool:
        """Whether this question is the round's first with a pad, and so with the Not sure key."""
        pads = (self._view(turn, turn.prompt.support)[0].pad for turn in self.turns)
        first = next((place for place, pad in enumerate(pads) if pad), None)
        return first == len(self.turns) - 1

    def _most(self) -> int:
        return self.questions


def scenes_of(round: Round, so_far: Sequence[Turn] | None = None) -> RoundScenes:
    """As the round stands, or as it stood when the last of `so_far` was asked."""
    turns, is_over = so_far or turns_of(round), round.match.is_over and not so_far
    if round.kind == Round.Kind.PRACTICE:
        return RoundScenes(round.student, turns, is_over, round.shows_ten_frames)
    questions = scoring.QUESTIONS if round.kind == Round.Kind.CHECK_UP else aim_line.QUESTIONS
    return CheckScenes(round.student, turns, is_over, questions=questions)
