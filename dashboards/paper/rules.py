"""The twenty games as they are played with real cards, where no screen keeps the rules."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

RULES: dict[str, StrOrPromise] = {
    "matching": _(
        "Flip two cards. If they are the same, keep them and go again. "
        "When the cards are gone, most pairs wins."
    ),
    "match-a-goal": _(
        "Each player writes a goal from 0 to 9. Flip two cards. If both show your goal, keep them, "
        "write a new goal and go again. When the goals run out, most pairs wins."
    ),
    "counting-race": _(
        "Each player collects 0 to 9 in order, up or down. Have two cards face up at most. Take "
        "the one that you need next and flip another, until neither is any use. "
        "First to the end wins."
    ),
    "tens-race": _(
        "As Counting Race, but find a 0 first. Set each new card in front of it to count "
        "10, 20, 30 up to 90, or down from 90."
    ),
    "teens-race": _(
        "As Counting Race, but find a 0 and then a 1, to make 10. Cover the 0 with each new card "
        "to count from 12 to 19, or down from 19."
    ),
    "more-or-less": _(
        "Lay one set of 0 to 9 face up, and take four markers each. One player secretly writes a "
        "number. The other guesses by laying markers, and hears “more” or “less”. The hider keeps "
        "the markers laid, unless an answer was false. Swap, for six rounds."
    ),
    "bigger-one-place": _(
        "Agree whether bigger or smaller wins. Each player takes a card and names it. The winning "
        "number scores a point. Play until too few cards are left."
    ),
    "bigger-two-places": _(
        "As Bigger or Smaller, but each player takes two cards, puts them in the best order and "
        "names the number."
    ),
    "adding": _(
        "Each player writes a goal from 0 to 18. Flip two cards and announce their sum. If it is "
        "your goal, score a point, write a new goal and go again. First to five points wins. "
        "You may give up a turn to change your goal."
    ),
    "making-nines": _(
        "Flip two cards. If they add up to 9, keep them and go again. Most pairs wins. "
        "Try 8 or 10 as the target too."
    ),
    "adding-two-or-three": _(
        "As Adding, but if your two cards make less than your goal, you may flip a third and "
        "announce the sum of all three."
    ),
    "adding-plus-ten": _(
        "As Adding, with goals from 0 to 28. After your first card you may call “plus ten” and "
        "announce what it becomes. Then flip the second."
    ),
    "adding-three-cards": _("As Adding, but flip three cards. Goals are from 1 to 26."),
    "adding-race": _(
        "As Adding, but the goals come in order. One player goes from 5 up to 15, and the other "
        "from 15 down to 5. First to the last goal wins."
    ),
    "adding-to-fifty": _(
        "Share one total. On your turn flip two cards, announce their sum and add it on. Reach 50 "
        "to win. If you go over, the player before you wins."
    ),
    "fifty-race": _(
        "Each player keeps a total. Flip two cards and announce their sum, then add it on or pass. "
        "You may not go over 50. First to exactly 50 wins."
    ),
    "fifty-or-under": _(
        "Each player holds 0 to 9, face up. Take turns to push one card into the middle for good, "
        "and announce the shared total. Reach 50 to win. If you go over, you lose."
    ),
    "subtracting": _(
        "As Adding, with goals from 0 to 9. Announce the bigger card less the smaller."
    ),
    "subtracting-plus-ten": _(
        "As Subtracting, with goals from 0 to 19. Before you subtract, you may call “plus ten” on "
        "one card and announce what it becomes."
    ),
    "subtracting-race": _(
        "As Subtracting, but the goals come in order. One player goes from 0 up to 9, and the "
        "other from 9 down to 0. First to the last goal wins."
    ),
}
# The game whose rules each of these starts from.
BASED_ON = {
    **dict.fromkeys(("tens-race", "teens-race"), "counting-race"),
    "bigger-two-places": "bigger-one-place",
    **dict.fromkeys(("adding-two-or-three", "adding-plus-ten", "adding-three-cards"), "adding"),
    **dict.fromkeys(("adding-race", "subtracting"), "adding"),
    **dict.fromkeys(("subtracting-plus-ten", "subtracting-race"), "subtracting"),
}


def games_behind(game: str) -> list[str]:
    """The games whose rules must be read to play this one, itself last."""
    return [*(games_behind(BASED_ON[game]) if game in BASED_ON else ()), game]
