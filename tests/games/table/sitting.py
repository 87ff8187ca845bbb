"""Tables for tests: dealt in a known order, and played through the page."""

import html
import re

from django.urls import reverse

from games.engine import Move
from games.models import Match
from games.services import TableSettings, create_match, make_move
from games.tablets import admit_guests

# Places 0 and 1 hold 7 and 5.
LAYOUT = [7, 5, 7, 5, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 6, 6, 8, 8, 9, 9]


def dealt(game, players, options=None, focus=(), **settings):
    match = create_match(
        game=game,
        options=options or {},
        players=players,
        focus=focus,
        table=TableSettings(**settings),
    )
    if len(match.layout) == len(LAYOUT):
        Match.objects.filter(pk=match.pk).update(layout=LAYOUT)
        match.refresh_from_db()
    return match


def play(match, *moves):
    for move in moves:
        match.refresh_from_db()
        make_move(match=match, move=Move(*move), version=match.version, key=str(match.version))
    return match


class Device:
    def __init__(self, client, match, child, guests=()):
        self.client, self.match = client, match
        client.force_login(child)
        session = client.session
        admit_guests(session, match, guests)
        session.save()

    def url(self, name):
        return reverse(f"games:{name}", args=[self.match.pk])

    def get(self, name="scenes", *, seen=None, **query):
        if seen is not None:
            self.client.cookies["seen"] = str(seen)
        return self.client.get(self.url(name), query)

    def post(self, name, **fields):
        self.match.refresh_from_db()
        return self.client.post(self.url(name), {"version": self.match.version, **fields})

    def move(self, seat, verb, value="", **fields):
        fields.setdefault("key", f"{self.match.log.count()} {verb}")
        return self.post("move", seat=seat, verb=verb, value=value, **fields)


def lines(response):
    """What each scene says."""
    return [scene.panel.line.text for scene in response.context["scenes"]]


def last_scene(response):
    return response.context["scenes"][-1]


def labels(response):
    return {html.unescape(label) for label in re.findall('aria-label="(.*?)"', response.text)}
