"""Everything that the site says aloud. After a change here, run scripts/language.

>>> Say.ASK(fact=Say.SUM(a=7, b=5))
Line(text='What is 7 plus 5?', clips=('what-is', '7', 'plus', '5'))
"""

from games.descriptions import DESCRIPTIONS
from games.table.phrases.base import Phrase
from games.table.phrases.home import Home, PresentName, SkillName
from games.table.phrases.questions import Ask
from games.table.phrases.rounds import Coach
from games.table.phrases.strategies import Teach
from games.table.phrases.table import Say
from games.table.speech import HUNDREDS, NUMBER_CLIPS, clip_name, parts, voice_folder, wordings
from school.animals import Animal

__all__ = ["PHRASES", "Ask", "Coach", "Home", "Say", "Teach", "all_clips"]

_ALL: tuple[Phrase, ...] = (*Say, *Ask, *Teach, *Coach, *Home, *SkillName, *PresentName)
# Those that a template may name.
PHRASES: dict[str, Phrase] = {phrase.name: phrase for phrase in (*Say, *Home)}


def all_clips() -> dict[str, str]:
    """The name of every clip of the active language, with the words that it speaks."""
    folder, templates = voice_folder(), (HUNDREDS, *(phrase.value for phrase in _ALL))
    runs = (run for each in templates for wording in wordings(each) for run in parts(wording))
    texts = [
        *(words for words, _name in runs if words),
        *(str(animal.label) for animal in Animal),
        *(str(game.name) for game in DESCRIPTIONS.values()),
        *(str(game.how_to_play) for game in DESCRIPTIONS.values()),
    ]
    numbers = {f"{folder}{number}": str(number) for number in NUMBER_CLIPS}
    return numbers | {clip_name(words, folder): words for words in texts}
