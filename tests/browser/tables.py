"""Setting tables up on a running site, and reading its log."""

import json

DEAL = """
from games.models import Faces
from games.services import Computer, TableSettings, create_match
from school.models import User
for table in {tables!r}:
    players = [
        Computer(each) if isinstance(each, int) else User.objects.get(username=each)
        for each in table.pop("players")
    ]
    game, options = table.pop("game"), table.pop("options")
    settings = TableSettings(**table)
    print(create_match(game=game, options=options, players=players, table=settings).pk)
"""

READ = """
import json
from games.models import Move
rows = Move.objects.filter(match_id={match_id!r})
print(json.dumps(list(rows.values_list("kind", "actor", "seat", "verb", "value"))))
"""


def table(game, players, options=None, **settings):
    """A player is a username, or a computer's level. The settings are those of `TableSettings`."""
    return {"game": game, "players": players, "options": options or {}, **settings}


def deal(site, *tables):
    """The address of a new match for each of `tables`."""
    return [f"/matches/{pk}/" for pk in site.shell(DEAL.format(tables=list(tables))).split()]


def log_of(site, address):
    """Each row as [kind, actor, seat, verb, value]."""
    return json.loads(site.shell(READ.format(match_id=address.split("/")[-2])))
