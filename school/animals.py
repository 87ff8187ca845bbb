"""The picture that stands for a child who cannot yet read their name."""

from collections import Counter
from collections.abc import Iterable

from django.db import models
from django.utils.translation import gettext_lazy as _


class Animal(models.TextChoices):
    """Each value names a file in static/vendor/fluent-emoji/."""

    FOX = "fox", _("Fox")
    PANDA = "panda", _("Panda")
    FROG = "frog", _("Frog")
    OWL = "owl", _("Owl")
    LION = "lion", _("Lion")
    RABBIT = "rabbit", _("Rabbit")
    TURTLE = "turtle", _("Turtle")
    PENGUIN = "penguin", _("Penguin")
    KOALA = "koala", _("Koala")
    TIGER = "tiger", _("Tiger")
    MONKEY = "monkey", _("Monkey")
    PIG = "pig", _("Pig")
    CAT = "cat", _("Cat")
    DOG = "dog", _("Dog")
    BEAR = "bear", _("Bear")
    MOUSE = "mouse", _("Mouse")
    COW = "cow", _("Cow")
    HORSE = "horse", _("Horse")
    CHICKEN = "chicken", _("Chicken")
    DUCK = "duck", _("Duck")
    ELEPHANT = "elephant", _("Elephant")
    GIRAFFE = "giraffe", _("Giraffe")
    ZEBRA = "zebra", _("Zebra")
    HEDGEHOG = "hedgehog", _("Hedgehog")
    OCTOPUS = "octopus", _("Octopus")
    WHALE = "whale", _("Whale")
    DOLPHIN = "dolphin", _("Dolphin")
    CRAB = "crab", _("Crab")
    BUTTERFLY = "butterfly", _("Butterfly")
    SNAIL = "snail", _("Snail")
    OTTER = "otter", _("Otter")
    PARROT = "parrot", _("Parrot")
    FLAMINGO = "flamingo", _("Flamingo")
    HIPPOPOTAMUS = "hippopotamus", _("Hippopotamus")
    CROCODILE = "crocodile", _("Crocodile")
    SLOTH = "sloth", _("Sloth")


def free_animal(name: str, classmates: Iterable[tuple[str, str]], *, own: str = "") -> str:
    """An animal that none of these (name, animal) pairs has.

    A class can outnumber the animals. Then it is one of the rarest, and not a namesake's.
    A child who has one keeps their `own`, unless it is a namesake's or another is wholly free.
    """
    used: Counter[str] = Counter()
    of_namesakes: Counter[str] = Counter()
    for other_name, animal in classmates:
        used[animal] += 1
        of_namesakes[animal] += other_name.casefold() == name.casefold()
    best = min(_ANIMALS, key=lambda animal: (of_namesakes[animal], used[animal]))
    is_better = of_namesakes[own] or (used[own] and not used[best])
    return best if is_better or not own else own


_ANIMALS: list[str] = Animal.values
