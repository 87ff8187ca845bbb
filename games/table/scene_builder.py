"""Builds the scenes that one device plays for a match."""

from collections.abc import Collection, Iterator
from dataclasses import replace as with_fields
from typing import Any

from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.corrections import Correction, corrections_due
from games.descriptions import DESCRIPTIONS
from games.engine import SeatView, State, Step, view_of
from games.engine.rules import Legal
from games.models import Match
from games.table import correcting, hand_over, pace
from games.table.example import example_scenes
from games.table.faces import Deck
from games.table.layouts import LAYOUTS
from games.table.layouts.base import (
    GO_ON,
    MESSAGE_SECONDS,
    PAUSE_SECONDS,
    SHORT_SECONDS,
    Slide,
    event_in,
)
from games.table.phrases import Say
from games.table.scenes import Key, Panel, Player, Scene, Token
from games.table.seating import Seating
from games.table.speech import Line, line_of
from school.templatetags.pictures import picture

# The moves that show or choose what only the mover may see.
SECRET_VERBS = frozenset({"hide", "more", "less", "arrange"})
# The moves that are made by tapping a card.
FELT_VERBS = frozenset({"flip", "hide", "guess", "push"})
# The introduction waits for a tap, but not for ever: others may be waiting.
INTRODUCTION_SECONDS = 30


class SceneBuilder:
    """A match as it may be shown on a device that holds the seats `here`.

    Everything on it comes through the engine's `view_of`. A shared tablet gets the view of someone
    looking on, except while one child has it to themself.
    """

    def __init__(
        self, match: Match, here: Collection[int] = (), handed_over: Collection[int] = ()
    ) -> None:
        self.match = match
        self.position = match.position
        self.seating = Seating.of(match.seated, here, handed_over)
        rules = self.position.setup.rules
        is_quick = bool(here) and pace.is_quick(match.seated)
        self.layout = LAYOUTS[rules.mechanism](
            rules, self.seating, Deck.of(match), match.focus, is_quick
        )
        self.view = view_of(self.position, next(iter(here)) if len(here) == 1 else None)
        # Until it is made, this device is shown nothing that followed the mistake.
        due = corrections_due(self.view, [match.seated[seat] for seat in here])
        self.correction = due[0] if due else None

    @property
    def mover(self) -> int | None:
        """The seat here that is to be asked next. Children who share a tablet answer in turn."""
        if self.correction:
            return self.correction.seat
        return next((seat for seat in self.view.to_move if seat in self.seating.here), None)

    def slides(self, seen: int, corrected: Correction | None = None) -> Iterator[Scene]:
        """What has happened since version `seen`, as far back as any seat here may still look.

        They stop where a correction is due, and go on from one that has just been `corrected`.
        """
        if corrected:
            yield self._scene_of(correcting.put_right(self.layout, corrected), corrected.mistake)
            seen = corrected.version - 1
        last = self.correction.version if self.correction else self.view.version
        since = (self.position.since_last_move(seat) for seat in self.seating.here)
        oldest = min((steps[0].version for steps in since if steps), default=0)
        for step in self.view.steps:
            if seen < step.version <= last and step.version >= oldest:
                slides = list(self._narrate(step))
                is_resumed = corrected and step.version == corrected.version
                if is_resumed:
                    slides = correcting.around_fact(slides)[1]
                if self.correction and step.version == last:
                    slides = [] if is_resumed else correcting.around_fact(slides)[0]
                if step.version == self.view.version:
                    slides = [slide for slide in slides if not slide.is_transient]
                    slides = slides if slides or is_resumed else self._thanks(step)
                if self.layout.is_quick:
                    slides = [*map(pace.quicken, slides)]
                yield from (self._scene_of(slide, step) for slide in slides)

    def still(self, step: Step) -> Scene:
        """One move's longest slide, with nothing to tap."""
        slides = list(self.layout.narrate(step, step.before, step.after))
        if not slides:
            return self.idle(step.after, step.version)
        slide = max(slides, key=lambda slide: slide.seconds)
        scene = self._scene_of(replace(slide, panel=replace(slide.panel, keys=())), step)
        return replace(scene, seconds=None)

    def idle(self, state: State, version: int) -> Scene:
        """The table while nobody here is to move."""
        if not state.over:
            return self.layout.scene(state, self.layout.watch(state), version)
        winners = tuple(Token("winner", owner=self.seating[seat]) for seat in state.winners)
        panel = Panel(line=self._farewell(state), row=winners, mood="end")
        return replace(
            self.layout.scene(state, panel, version), spotlight=state.winners, winners=state.winners
        )

    def with_the_computer(self, *, can_return: bool) -> Scene:
        """For a child whose seat has gone to the computer, as they left or were long silent."""
        if self.view.state.over:
            return self.idle(self.view.state, self.view.version)
        row = (Token("winner", owner=Player(0, Say.ROBOT(), "robot")),)
        panel = Panel(line=Say.SEAT_GIVEN_UP(), row=row, mood="away")
        if can_return:
            key = Key(_("Play"), action="return", style="go", icon="play")
            panel = Panel(line=Say.ROBOT_PLAYS_FOR_YOU(), row=row, keys=(key,))
        return self.layout.scene(self.view.state, panel, self.view.version)

    def introduction(self) -> Scene:
        """The game's name and how to play, over the table as it was dealt."""
        game = DESCRIPTIONS[self.match.game]
        spoken = line_of(game.name).clips + line_of(game.how_to_play).clips
        panel = Panel(line=Line(str(game.how_to_play), spoken), keys=(GO_ON,), mood="introduction")
        scene = self.layout.scene(self.view.rules.start(), panel, 0)
        return replace(scene, seconds=INTRODUCTION_SECONDS, spotlight=(), guide="panel")

    def example(self) -> Iterator[Scene]:
        """One turn to watch, and then the table as it was dealt."""
        game, rules = self.view.game, self.view.rules
        yield from example_scenes(game, with_fields(rules, players=2), self.layout.deck)
        panel = Panel(line=Say.NOW_PLAY(), picture=picture("waving-hand"), mood="message")
        yield replace(self.layout.scene(rules.start(), panel), seconds=MESSAGE_SECONDS)

    def change_of_hands(self, holder: int | None) -> Iterator[Scene]:
        """What comes before `now` when the child who has the tablet is not the one to move."""
        seat = self.mover
        # Before a secret, `now` is itself the hand-over.
        if seat is not None and seat != holder and not self._is_secret(seat):
            yield self._hand_over(seat)

    def now(
        self,
        *,
        alone: bool = False,
        whole_hint: bool = False,
        known: Collection[str] | None = None,
        missed: str | None = None,
    ) -> Scene:
        """The table as it stands.

        `alone`: the mover has the shared tablet to themself. `whole_hint`: they want a second hint.
        `known`: in a first match, the verbs that they have used already. The others are guided.
        `missed`: the verb of a wrong try at the correction that is due.
        """
        if self.correction:
            return self._to_correct(self.correction, missed)
        seat = self.mover
        if seat is None:
            return self.idle(self.view.state, self.view.version)
        view = view_of(self.position, seat)
        is_secret = self._is_secret(seat)
        if is_secret and not alone:
            return self._hand_over(seat)
        state = view.state if is_secret else self.view.state
        panel = self._address(self.layout.ask(state, view.legal, view.question), view, is_secret)
        is_hinted = self.match.seated[seat].hinted_at == view.version
        if is_hinted and view.question:
            fact = (self.layout.explain if whole_hint else self.layout.hint)(view.question, state)
            if not whole_hint:
                # A first step may be a question too, but the keys still answer this one.
                fact = replace(fact, line=Line(fact.line.text, fact.line.clips + panel.line.clips))
            elif is_secret:
                # Those who are looking away can still hear.
                fact = replace(fact, line=Line(fact.line.text, Say.LOOK().clips))
            panel = self._with_hint(panel, fact)
        return replace(
            self._for_seat(self.layout.scene(state, panel, view.version, legal=view.legal), seat),
            asking=_name_of_question(view),
            offers_hint=self.match.seated[seat].has_hints and view.question is not None,
            is_hinted=is_hinted,
            guide="" if known is None else _guide(view.legal, known),
        )

    def _to_correct(self, correction: Correction, missed: str | None) -> Scene:
        panel = correcting.ask(self.layout, correction, missed)
        scene = self._waiting(
            replace(panel, speaker=self.seating[correction.seat]), correction.seat
        )
        # Each try is a new question, so that it starts with an empty pad.
        return replace(scene, asking=f"{correction.seat}-{correction.version}-after-{missed}")

    def _waiting(self, panel: Panel, seat: int) -> Scene:
        """A panel for `seat`, over the table as far as it has been told."""
        if self.correction is None:
            return self._for_seat(
                self.layout.scene(self.view.state, panel, self.view.version), seat
            )
        scene = self.layout.scene(self.correction.mistake.before, panel, self.view.version)
        return replace(self._for_seat(scene, seat), told=self.correction.version)

    def _narrate(self, step: Step) -> Iterator[Slide[Any]]:
        after = step.after
        yield from self.layout.narrate(step, step.before, after)
        # Cards turn back before the next is flipped, which may be one of the same.
        if event_in(step, "down") and not after.over:
            yield Slide(self.layout.watch(after), after, PAUSE_SECONDS, is_transient=True)

    def _address(self, panel: Panel, view: SeatView, is_secret: bool) -> Panel:
        """Put the question to its child, by name if the tablet has to change hands."""
        player = self.seating[view.seat]
        earlier = self.position.recent[-1] if self.position.recent else None
        line = panel.line
        if self.seating.is_shared:
            if not is_secret and (earlier is None or earlier.move.seat != view.seat):
                line = Line(line.text, player.name.clips + line.clips)
        elif (
            not view.state.claim and earlier and earlier.before.turn != view.state.turn == view.seat
        ):
            line = line if view.question else Say.YOUR_TURN() + line
        back = panel.back and replace(panel.back, speaker=player)
        speaker = player if self.seating.is_shared else panel.speaker or player
        return replace(panel, line=line, speaker=speaker, back=back)

    def _with_hint(self, panel: Panel, fact: Panel) -> Panel:
        back = panel.back and replace(panel.back, picture=fact.picture)
        return replace(panel, line=fact.line, picture=fact.picture, back=back)

    def _is_secret(self, seat: int) -> bool:
        """Whether the seat's move shows what others at this tablet must not see."""
        if self.correction or not self.seating.is_shared:
            return False
        return not SECRET_VERBS.isdisjoint(self.view.rules.legal(self.position.state, seat))

    def _thanks(self, step: Step) -> list[Slide[Any]]:
        """For a move that has nothing else to show before the tablet changes hands."""
        seat, verb, _value = step.move
        if seat not in self.seating.here or self.mover in (seat, None) or verb == "abstain":
            return []
        player = self.seating[seat]
        return [
            Slide(hand_over.thanks(player), step.after, SHORT_SECONDS, spotlight=(player.seat,))
        ]

    def _hand_over(self, seat: int) -> Scene:
        panel = hand_over.pass_to(self.seating[seat], is_secret=self._is_secret(seat))
        return self._waiting(panel, seat)

    def _for_seat(self, scene: Scene, seat: int) -> Scene:
        return replace(
            scene,
            spotlight=(seat,),
            seat=seat,
            child_id=self.match.seated[seat].player_id,
            is_silent=self._is_silent_for([seat]),
        )

    def _is_silent_for(self, seats: Collection[int | None]) -> bool:
        """A scene is spoken if a child here whom it concerns has sound.

        One that concerns none of them is for them all.
        """
        here = self.seating.here
        listeners = [seat for seat in here if seat in seats] or here
        return bool(here) and not any(self.match.seated[seat].has_sound for seat in listeners)

    def _farewell(self, state: State) -> Line:
        if len(state.winners) != 1:
            return Say.SHARED_WIN() if state.winners else Say.NO_WINNER()
        winner = self.seating[state.winners[0]]
        return Say.YOU_WIN() if self.seating.is_you(winner.seat) else Say.THEY_WIN(who=winner.name)

    def _scene_of(self, slide: Slide[Any], step: Step) -> Scene:
        scene = self.layout.scene(slide.state, slide.panel, step.version, felt=slide.felt)
        spotlight = slide.spotlight or ((slide.felt or slide.state).turn,)
        is_silent = self._is_silent_for([*spotlight, step.move.seat])
        return replace(scene, seconds=slide.seconds, spotlight=spotlight, is_silent=is_silent)


def _name_of_question(view: SeatView) -> str:
    """The same while others answer the question that this seat is still working on."""
    asked_at = view.version
    for step in reversed(view.steps):
        if view.seat not in view.rules.to_move(step.before) or step.move.seat == view.seat:
            break
        asked_at = step.version - 1
    return f"{view.seat}-{asked_at}"


def _guide(legal: Legal, known: Collection[str]) -> str:
    """Where to tap, never what to answer."""
    if "flip" in legal:
        return "" if "flip" in known else "felt"
    if any(verb in known for verb in legal):
        return ""
    if legal.get("take"):
        return "felt panel"
    return "panel" if FELT_VERBS.isdisjoint(legal) else "felt"
