"""What a round shows and says: its questions, and the slides between them."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.engine import Kind
from games.rounds import SEAT
from games.strategies import Lesson, Support
from games.table import facts
from games.table.boards import board_of
from games.table.layouts.base import GO_ON
from games.table.phrases import Coach, Say, Teach
from games.table.pictures import picture_of
from games.table.questions import question_view
from games.table.scenes import Holdings, Key, Panel, Player, Scene, Token
from games.table.seating import name_of
from games.table.speech import Line
from games.table.strategies import finished_view, step_view
from games.table.ten_frames import with_ten_frames
from school.models import User
from school.templatetags.pictures import picture
from tutoring.coach.choosing import MOST, MOST_UNDER_SIX
from tutoring.coach.rounds import Role
from tutoring.coach.syllabus import ADDING_FROM, OLDEST
from tutoring.rounds.turns import Turn

# How long a slide stays, in seconds, unless its speech takes longer.
PRAISE_SECONDS = 0.7
MESSAGE_SECONDS = 1.4
TRUTH_SECONDS = 5.0
PRAISE = (Coach.YES, Coach.GOOD, Coach.YES, Coach.GREAT)


@dataclass(frozen=True)
class RoundScenes:
    student: User
    turns: Sequence[Turn]
    is_over: bool
    has_frames: bool = False

    def opening(self) -> list[Scene]:
        """For a page that has just opened."""
        if self.is_over or len(self.turns) > 1:
            return [self.now()]
        animal = picture(self.student.animal)
        return [self._message(self._greeting(), "waving-hand", animal), self.now()]

    def after(self, number: int) -> list[Scene]:
        """The response to that answer, unless the round has gone further, and what follows it."""
        answered = [turn for turn in self.turns if turn.given is not None]
        if not answered or (turn := answered[-1]).number != number:
            return [self.now()]
        if turn.role is Role.STEP and turn.is_right:
            # No slide, so that the counters stay where the child has put them.
            return [self.now(_praise(turn, Coach.YES))]
        return [self._response(turn), self.now()]

    def now(self, opening: Line | None = None) -> Scene:
        if self.is_over:
            play = Key(_("Play"), style="play-on", icon="play")
            panel = Panel(line=Coach.FINISHED(), keys=(play,), mood="end")
            return replace(self._scene(panel), winners=())
        turn = self.turns[-1]
        panel, board = self._view(turn, turn.prompt.support)
        panel = replace(panel, line=(opening or Line()) + panel.line)
        return replace(self._scene(panel, board), seat=SEAT, asking=f"{SEAT}-{turn.number}")

    def _greeting(self) -> Line:
        return Coach.OPENING()

    def _most(self) -> int:
        """How many unaided questions the round may have."""
        return MOST if (self.student.age or OLDEST) >= ADDING_FROM else MOST_UNDER_SIX

    def _view(self, turn: Turn, support: Support) -> tuple[Panel, str]:
        age, lesson = self.student.age, _lesson_of(turn)
        if lesson and turn.role is Role.STEP:
            return step_view(lesson, turn.prompt.step, support, age=age)
        panel, board = question_view(
            turn.question, age=age, variety=turn.number, has_frames=self.has_frames
        )
        if not lesson:
            return panel, board
        # "Try again" would sound like a miss, straight after the same question as a step.
        again = Coach.LAST_TIME if lesson.steps[-1] == turn.question else Coach.ONCE_MORE
        # The lesson's picture has taken the place of what was to be tapped or glanced at.
        asking = Teach.HOW_MANY() if turn.question.kind in (Kind.DOTS, Kind.COUNT) else panel.line
        return replace(panel, line=again() + asking), finished_view(lesson, support)

    def _response(self, turn: Turn) -> Scene:
        question = turn.question
        board: str
        if turn.role is Role.ASK and self.turns[-1].role is Role.STEP:
            line = Coach.QUICKER_WAY() if turn.is_right else Coach.WORK_IT_OUT()
            board = self._board(turn, is_answered=turn.is_right)
            return self._message(line, "light-bulb", board)

        if turn.role is Role.ASK:
            board = self._board(turn, is_answered=True)
        else:
            board = self._view(turn, Support.PICTURE)[1]
        row = facts.true_row(question)
        if not turn.is_right:
            line = Say.LOOK() + facts.true_line(question)
            drawing = picture_of(question) if turn.role is Role.ASK else ""
            panel = Panel(line=line, row=row, picture=drawing, keys=(GO_ON,), mood="fact")
            return self._scene(panel, board, seconds=TRUTH_SECONDS)
        if turn.role is Role.RETRY:
            panel = Panel(
                line=Coach.YOU_DID_IT() + facts.true_line(question), row=row, mood="cheer"
            )
            return self._scene(panel, board, seconds=MESSAGE_SECONDS)
        panel = Panel(line=_praise(turn, PRAISE[turn.number % len(PRAISE)]), row=row, mood="right")
        return self._scene(panel, board, seconds=PRAISE_SECONDS)

    def _board(self, turn: Turn, *, is_answered: bool) -> str:
        return board_of(
            turn.question, variety=turn.number, is_answered=is_answered, has_frames=self.has_frames
        )

    def _message(self, line: Line, drawing: str, board: str) -> Scene:
        panel = Panel(line=line, picture=picture(drawing), mood="message")
        return self._scene(panel, board, seconds=MESSAGE_SECONDS)

    @property
    def _player(self) -> Player:
        return Player(SEAT, name_of(self.student), self.student.animal)

    def _path(self) -> tuple[Token, ...]:
        """Stepping stones to a star. Each unaided question is a step, right or wrong."""
        asked = sum(turn.role is Role.ASK for turn in self.turns)
        # A round that ends early has no stones left to jump.
        stones = asked if self.is_over else max(self._most(), asked)
        place = stones if self.is_over else asked - 1
        return tuple(
            Token("stone here", owner=self._player)
            if each == place
            else Token("stone passed" if each < place else "stone")
            for each in range(stones + 1)
        )

    def _scene(self, panel: Panel, board: str = "", *, seconds: float | None = None) -> Scene:
        scene = Scene(
            mechanism="practice",
            version=self.turns[-1].number,
            players=((self._player, Holdings(row=self._path())),),
            spotlight=(),
            spots=(),
            strip=None,
            panel=panel,
            board=board,
            seconds=seconds,
        )
        return with_ten_frames(scene) if self.has_frames else scene


def _praise(turn: Turn, word: Coach) -> Line:
    """Where the right answer may have been No, "Yes!" would seem to correct it."""
    return Coach.GOOD() if turn.question.kind is Kind.EQUAL else word()


def _lesson_of(turn: Turn) -> Lesson | None:
    """None too if an upgrade has changed the lesson under way. Its step is then asked plainly."""
    lesson, step = turn.prompt.lesson, turn.prompt.step
    if lesson and turn.role is Role.STEP and lesson.steps[step : step + 1] != (turn.question,):
        return None
    return lesson
