"""What lies on the felt while a question is asked outside a match."""

from collections.abc import Iterable, Sequence
from random import Random

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine import Kind, Question
from games.table import facts
from games.table.drawing import draw
from games.table.faces import dot_pattern, numeral
from games.table.pictures import amount_picture, frame_picture, place_picture
from games.table.scenes import Face, Token
from games.table.ten_frames import framed
from school.templatetags.pictures import picture

# Each is one whole thing, so that there is no doubt what to count.
THINGS = (
    ("duck", gettext_lazy("duck")),
    ("red-apple", gettext_lazy("apple")),
    ("butterfly", gettext_lazy("butterfly")),
    ("soccer-ball", gettext_lazy("ball")),
    ("penguin", gettext_lazy("penguin")),
    ("rabbit", gettext_lazy("rabbit")),
    ("rocket", gettext_lazy("rocket")),
    ("snail", gettext_lazy("snail")),
    ("sailboat", gettext_lazy("boat")),
)
FACE_DOWN = SafeString('<div class="question-board"><div class="big-card down"></div></div>')
UNKNOWN = Token("answer open", "?")


def board_of(
    question: Question, *, variety: int = 0, is_answered: bool = False, has_frames: bool = False
) -> SafeString:
    """`variety` is any number: it changes the things to count and the way that dots lie.

    `has_frames`: the child has ten-frames beside numerals.
    """
    answer = facts.true_token(question) if is_answered else UNKNOWN
    rng = Random(f"{variety}{question.terms}")
    terms = question.terms
    match question.kind:
        case Kind.DOTS:
            parts = [_glance(terms[0], rng.randrange(3) if variety else 0, is_answered)]
        case Kind.COUNT:
            parts = [_things(terms[0], rng, is_answered)]
        case Kind.MORE_DOTS | Kind.BIGGEST | Kind.SMALLEST:
            # For a child who can neither hear nor read which is wanted.
            cue = picture("mouse" if question.kind is Kind.SMALLEST else "elephant")
            parts = [cue, _cards_to_choose(question, is_answered)]
        case Kind.NAME | Kind.NEXT:
            parts = [_mat(amount_picture(terms[0])), _row([answer])]
        case Kind.MISSING if terms[1] in (5, 10):
            frame = frame_picture(terms[0], question.truth * is_answered, size=terms[1])
            parts = [_mat(frame), _row(facts.equation(question, answer))]
        case Kind.TENS | Kind.ONES:
            unit = Token("unit", place_picture(is_ten=question.kind is Kind.TENS))
            parts = [_row([facts.card(terms[0]), facts.sign("→"), answer, unit])]
        case _:
            cards = _cards(question, answer, is_answered)
            parts = [_row(framed(cards) if has_frames else cards)]
    return format_html('<div class="question-board parts-{}">{}</div>', len(parts), _join(parts))


def faces_to_choose(question: Question) -> dict[int, Face]:
    """The things compared, by the number that each stands for."""
    face = dot_pattern if question.kind is Kind.MORE_DOTS else numeral
    return {number: face(number) for number in question.terms}


def _cards(question: Question, answer: Token, is_answered: bool) -> Sequence[Token]:
    terms = question.terms
    match question.kind:
        case Kind.AFTER | Kind.BEFORE:
            return facts.run(question, answer)
        case Kind.MISSING:
            return facts.equation(question, answer)
        case Kind.DIRECTION if is_answered:
            return facts.true_row(question)
        case Kind.DIRECTION:
            return (Token("tile asked", faces=(numeral(terms[0]),)), facts.card(terms[1]))
        case Kind.EQUAL:
            return (*map(facts.card, terms[:2]), *map(_target, terms[2:]))
        case Kind.MAKES | Kind.FITS:
            return (facts.card(terms[0]), facts.sign("+"), facts.card(terms[1]), _target(terms[2]))
    return facts.equation(question)[:-2]


def _target(number: int) -> Token:
    return Token("target", faces=(numeral(number),), note=_("Target"))


def _row(tokens: Sequence[Token]) -> SafeString:
    return draw("row", tuple(tokens))


def _mat(drawing: SafeString) -> SafeString:
    return format_html('<div class="mat">{}</div>', drawing)


def _join(parts: Iterable[SafeString]) -> SafeString:
    return format_html_join("", "{}", ((part,) for part in parts))


def _glance(number: int, layout: int, is_answered: bool) -> SafeString:
    """static/js/questions.js uncovers it for a moment. A screen reader can always read it."""
    face = draw("face", dot_pattern(number, layout))
    if is_answered:
        return format_html('<div class="big-card alone">{}</div>', face)
    return format_html(
        '<div class="big-card alone glance">{}'
        '<button type="button" class="cover" aria-label="{}">{}</button></div>',
        face,
        _("Look again"),
        picture("magnifying-glass-tilted-left"),
    )


def _things(number: int, rng: Random, is_answered: bool) -> SafeString:
    name, label = rng.choice(THINGS)
    if is_answered:
        html = '<span class="thing">{}<b>{}</b></span>'
        things = format_html_join("", html, ((picture(name), n + 1) for n in range(number)))
    else:
        html = '<button type="button" class="thing" aria-pressed="false">{}</button>'
        things = format_html_join("", html, [(picture(name, str(label)),)] * number)
    size = "few" if number <= 6 else "some" if number <= 12 else "many"
    return format_html('<div class="things {}">{}</div>', size, things)


def _cards_to_choose(question: Question, is_answered: bool) -> SafeString:
    """A tap on one is a tap on its key in the panel, which a keyboard or screen reader uses."""
    faces = faces_to_choose(question)
    cards = format_html_join(
        "",
        '<div class="big-card{}" data-same-as="{}">{}</div>',
        (
            (" won" * (is_answered and number == question.truth), number, draw("face", face))
            for number, face in faces.items()
        ),
    )
    return format_html(
        '<div class="to-choose of-{}" aria-hidden="true">{}</div>', len(faces), cards
    )
