"""Runs in a site's shell: scenes of a whole match, quicker than a browser could play it."""

import re
from random import Random

from django.urls import reverse

from games import bots, engine
from games.descriptions import DESCRIPTIONS
from games.models import Faces
from games.services import Computer, SeatSettings, TableSettings, create_match, stop_match
from games.table.drawing import draw
from games.table.scene_builder import SceneBuilder
from games.table.supports import with_supports
from school.models import User
from tests.analytics.playing import move
from tests.games.table.sitting import correct_all

MOVES = 40


def fullest_scenes(usernames, game, *, supported):
    """The match's address, and the longest scene of each shape, alone and on a shared tablet."""
    children = [User.objects.get(username=name) for name in usernames]
    players = [*children[:2], Computer()][: DESCRIPTIONS[game].game.players[-1]]
    own = SeatSettings(shows_seen_cards=supported, shows_ten_frames=supported)
    faces = Faces.NUMBER_WORDS if game == "matching" and not supported else Faces.NUMERALS
    match = create_match(
        game=game,
        options={},
        players=players,
        table=TableSettings(faces=faces),
        seat_settings={child.pk: own for child in children},
    )
    kept = {}
    for builder, scenes in _play(match):
        for scene in with_supports(scenes, builder):
            html = str(draw("scene", scene, match))
            shape = tuple(re.findall(r'class="((?:scene|side|row)\b[^"]*?)(?: seat-\d)?"', html))
            words = len(scene.panel.line.text)
            kept[shape] = max(kept.get(shape, (0, "")), (words, html))
    return reverse("games:table", args=[match.pk]), [html for _words, html in kept.values()]


def _play(match):
    rng, child = Random(1), bots.make_child(5, rng=Random(1))
    builder = SceneBuilder(match, [0])
    yield builder, [builder.introduction(), *builder.example()]
    for number in range(MOVES + 1):
        if number == MOVES:
            stop_match(match=match)
        for here in [0], [0, 1]:
            builder = SceneBuilder(match, here)
            yield builder, [*builder.slides(0), *builder.change_of_hands(None), builder.now()]
            for seat in here:
                match.seated[seat].hinted_at = match.version
            yield builder, [builder.now(alone=True), builder.now(alone=True, whole_hint=True)]
            match.refresh_from_db()
        if match.is_over:
            return
        correct_all(match)
        view = engine.view_of(match.position, match.position.to_move[0])
        move(match, *child.choose(view, bots.Memory(), rng=rng)[0])
