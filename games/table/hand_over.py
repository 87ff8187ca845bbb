"""The panels that pass a shared tablet from one child to the next."""

from django.utils.translation import gettext as _

from games.table.phrases import Say
from games.table.scenes import Key, Panel, Player, Token


def thanks(player: Player) -> Panel:
    """Shows that a tap has counted, without giving its answer away to the next child."""
    return Panel(line=Say.THANKS(who=player.name), speaker=player, mood="thanks")


def pass_to(player: Player, *, is_secret: bool = False) -> Panel:
    """Waits for the child to say that they have the tablet.

    The scenes after it are then played. A secret is not among them, and is fetched only then.
    """
    line = Say.PASS_TABLET(who=player.name)
    key = Key(
        _("I am %(name)s") % {"name": player.name.text},
        action="see-secret" if is_secret else "take-tablet",
        style="go take",
        icon="eye" if is_secret else "hand",
    )
    return Panel(
        line=line + Say.LOOK_AWAY() if is_secret else line,
        row=(Token(f"portrait seat-{player.seat}", owner=player),),
        keys=(key,),
        mood="hand-over",
    )
