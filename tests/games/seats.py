"""Playing a seat through the API, as another program would."""

import itertools

from games.models import Match, Move
from games.services import create_match


class ApiSeat:
    def __init__(self, client, match_id):
        self.client = client
        self.url = f"/api/v1/matches/{match_id}/"
        self.keys = itertools.count()

    @property
    def view(self):
        return self.client.get(self.url).json()

    def send(self, *move, version=None, key=None):
        body = {
            "move": list(move),
            "version": self.view["version"] if version is None else version,
            "key": key or str(next(self.keys)),
        }
        return self.client.post(f"{self.url}moves/", body)

    def move(self, *move, **details):
        reply = self.send(*move, **details)
        assert reply.status_code == 200, reply.json()
        return reply.json()


def match_in_order(players, game="adding", **options):
    """A match in which place n holds the card n, and so does place n + 10."""
    match = create_match(game=game, options=options, players=players)
    assert match.version == 0, "A computer in the first seat would have seen the shuffled deal."
    Match.objects.filter(pk=match.pk).update(layout=[*range(10)] * 2)
    return Match.objects.get(pk=match.pk)


def log_of(match):
    return list(
        Move.objects.filter(match=match).values_list("kind", "actor", "seat", "verb", "value")
    )
