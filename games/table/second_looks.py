"""The scenes of the questions that follow a match."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.engine import Question
from games.table import facts, hand_over
from games.table.boards import FACE_DOWN, board_of
from games.table.correcting import COPY
from games.table.phrases import Say
from games.table.pictures import picture_of
from games.table.questions import question_view
from games.table.scenes import Holdings, Key, Pad, Panel, Player, Scene
from games.table.speech import Line
from games.table.ten_frames import with_ten_frames


@dataclass(frozen=True, kw_only=True)
class QuestionScenes:
    question: Question
    # Its place among the child's questions. The answer comes back with this as its `version`.
    number: int
    player: Player
    child_id: int | None
    has_sound: bool
    has_frames: bool
    # The page that shows the question, or its result once it is answered.
    address: str

    def pass_tablet(self) -> Scene:
        return self._scene(hand_over.pass_to(self.player), FACE_DOWN)

    def ask(self, opening: Line) -> Scene:
        panel, board = question_view(self.question, has_frames=self.has_frames)
        panel = replace(panel, line=opening + panel.line, speaker=self.player)
        return replace(self._scene(panel, board), asking=f"{self.player.seat}-{self.number}")

    def correction(self, *, has_missed_again: bool) -> Scene:
        """The true fact, for the child to tap its answer in: on the pad, or else on one key."""
        question, truth = self.question, self.question.truth
        panel = Panel(
            line=Say.LOOK() + facts.true_line(question) + Say.TAP_NUMBER(n=truth),
            speaker=self.player,
            row=facts.equation(question),
            picture=picture_of(question),
            pad=Pad(COPY),
            mood="correcting",
        )
        if has_missed_again:
            key = Key(str(truth), COPY, truth, style="go only")
            panel = replace(panel, row=facts.true_row(question), pad=None, keys=(key,))
        asking = f"{self.player.seat}-{self.number}-{'key' if has_missed_again else 'pad'}"
        return replace(self._scene(panel, self._answered), asking=asking)

    def result(self, next_url: str) -> Scene:
        """The true fact once the child has given it, which stays until they go on."""
        panel = Panel(
            line=Say.RIGHT() + facts.true_line(self.question),
            speaker=self.player,
            row=facts.true_row(self.question),
            picture=picture_of(self.question),
            keys=(Key(_("Next"), action="next", href=next_url, style="go", icon="arrow-right"),),
            mood="right",
        )
        return self._scene(panel, self._answered)

    @property
    def _answered(self) -> str:
        return board_of(self.question, is_answered=True, has_frames=self.has_frames)

    def _scene(self, panel: Panel, board: str) -> Scene:
        scene = _scene_for(self.player, panel, self.child_id, has_sound=self.has_sound)
        scene = with_ten_frames(scene) if self.has_frames else scene
        return replace(scene, board=board, version=self.number, address=self.address)


def give_back(player: Player, child_id: int | None, *, has_sound: bool, next_url: str) -> Scene:
    """Returns the tablet to the child who is signed in, before a page of theirs opens."""
    panel = hand_over.pass_to(player)
    keys = tuple(replace(key, action="", href=next_url) for key in panel.keys)
    return _scene_for(player, replace(panel, keys=keys), child_id, has_sound=has_sound)


def _scene_for(player: Player, panel: Panel, child_id: int | None, *, has_sound: bool) -> Scene:
    return Scene(
        mechanism="question",
        version=0,
        players=((player, Holdings()),),
        spotlight=(),
        spots=(),
        strip=None,
        panel=panel,
        board=FACE_DOWN,
        seat=player.seat,
        child_id=child_id,
        is_silent=not has_sound,
    )
