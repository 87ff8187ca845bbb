"""The true fact behind a question, drawn on ten-frames or a number line.

Every value in these drawings is a number or a word of this module, so none needs escaping.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from games.engine import Kind, Question
from games.table.facts import true_line

CELL = 24
GAP = 14
WIDTH = 340
MARGIN = 20
# Each addend has a shape as well as a colour.
ADDENDS = ("first", "second", "third")


def picture_of(question: Question) -> SafeString:
    shapes, width, height = _draw(question)
    return format_html(
        '<svg class="fact-picture" viewBox="-2 -2 {} {}" role="img" aria-label="{}">{}</svg>',
        width + 4,
        height + 4,
        true_line(question).text,
        mark_safe(shapes),
    )


def _draw(question: Question) -> tuple[str, int, int]:
    terms = question.terms
    match question.kind:
        case Kind.SUM | Kind.MAKES:
            addends = terms if question.kind is Kind.SUM else terms[:2]
            return _frames([ADDENDS[i] for i, count in enumerate(addends) for _ in range(count)])
        case Kind.PLUS_TEN:
            return _frames(["second"] * 10 + ["first"] * terms[0])
        case Kind.DIFFERENCE:
            return _frames(["first"] * question.truth + ["gone"] * terms[1])
        case Kind.EQUAL:
            return _frames([*_one_frame(terms[0], "first"), *_one_frame(terms[1], "second")])
        case Kind.NAME:
            return _frames(["second"] * (terms[0] // 10 * 10) + ["first"] * (terms[0] % 10))
        case Kind.ADD_ON | Kind.FITS:
            return _hops(*terms)
        case Kind.BIGGEST | Kind.SMALLEST:
            return _lengths(sorted(set(terms)), question.truth)
    return _track(*terms)


def _one_frame(count: int, style: str) -> list[str]:
    return [style] * count + [""] * (10 - count)


def _frames(counters: Sequence[str]) -> tuple[str, int, int]:
    frames = max(1, ceil(len(counters) / 10))
    across = min(frames, 3 if frames <= 6 else 5)
    shapes = []
    for index in range(frames * 10):
        frame, cell = divmod(index, 10)
        x = frame % across * (5 * CELL + GAP) + cell % 5 * CELL
        y = frame // across * (2 * CELL + GAP) + cell // 5 * CELL
        shapes.append(f'<rect class="cell" x="{x}" y="{y}" width="{CELL}" height="{CELL}"/>')
        if index < len(counters) and counters[index]:
            shapes.append(_counter(counters[index], x + CELL // 2, y + CELL // 2))
    down = ceil(frames / across)
    return "".join(shapes), across * (5 * CELL + GAP) - GAP, down * (2 * CELL + GAP) - GAP


def _counter(style: str, x: int, y: int) -> str:
    if style == "second":
        return f'<rect class="second" x="{x - 8}" y="{y - 8}" width="16" height="16" rx="3"/>'
    if style == "third":
        return f'<path class="third" d="M{x} {y - 10}l10 10-10 10-10-10z"/>'
    cross = (
        f'<path class="cross" d="M{x - 8} {y - 8}l16 16m0-16-16 16"/>' if style == "gone" else ""
    )
    return f'<circle class="{style}" cx="{x}" cy="{y}" r="9"/>{cross}'


class _NumberLine:
    Y = 52

    def __init__(self, low: int, high: int) -> None:
        self.numbers = range(low, high + 1)

    def x(self, number: int) -> float:
        steps = len(self.numbers) - 1
        return round(MARGIN + (WIDTH - 2 * MARGIN) * (number - self.numbers[0]) / steps, 1)

    def axis(self) -> str:
        ticks = "".join(f"M{self.x(number)} {self.Y - 5}v10" for number in self.numbers)
        return f'<path class="axis" d="M4 {self.Y}H{WIDTH - 4}{ticks}"/>'

    def label(self, number: int, style: str = "", y: int = 78) -> str:
        return f'<text class="{style}" x="{self.x(number)}" y="{y}">{number}</text>'

    def hop(self, start: int, end: int, text: str = "") -> str:
        a, b = self.x(start), self.x(end)
        arc = f'<path class="hop" d="M{a} {self.Y}C{a} 16 {b} 16 {b} {self.Y}"/>'
        return f'{arc}<text x="{(a + b) / 2}" y="16">{text}</text>'

    def counter(self, number: int, style: str) -> str:
        return _counter(style, round(self.x(number)), self.Y)


def _hops(total: int, amount: int, target: int | None = None) -> tuple[str, int, int]:
    """Adding on, with a stop at each ten on the way."""
    end = total + amount
    line = _NumberLine(max(total - 1, 0), end + 1)
    stops = sorted({total, end, *(ten for ten in range(total, end) if ten % 10 == 0)})
    shapes = [line.axis(), *(line.hop(a, b, f"+{b - a}") for a, b in pairwise(stops))]
    if target is not None and target in line.numbers:
        shapes.append(f'<path class="flag" d="M{line.x(target)} {line.Y}V26l14 6-14 6"/>')
    shapes += [line.counter(total, "first"), line.counter(end, "second")]
    # A ten beside either end has no room for its label.
    tens = [ten for ten in stops[1:-1] if amount < 10 or min(ten - total, end - ten) > 1]
    shapes += [*map(line.label, tens), *(line.label(n, "strong") for n in {total, end})]
    return "".join(shapes), WIDTH, 84


def _track(number: int, start: int | None = None) -> tuple[str, int, int]:
    """Where a number lies from 0 to 9, and the way to it from another."""
    line = _NumberLine(0, 9)
    shapes = [line.axis(), *(line.label(n, "strong" * (n in (number, start))) for n in range(10))]
    if start is not None:
        shapes += [line.hop(start, number), line.counter(start, "first")]
    return "".join((*shapes, line.counter(number, "second"))), WIDTH, 84


def _lengths(numbers: Sequence[int], best: int) -> tuple[str, int, int]:
    """Each number as a bar of ones, or of tens and ones, so that the longest is plain."""
    block = 1 if max(numbers) < 10 else 10
    unit = (WIDTH - 40) / (10 * block)
    shapes = []
    for row, number in enumerate(numbers):
        y, style = row * 26, "second" if number == best else "first"
        shapes.append(f'<text class="strong" x="16" y="{y + 18}">{number}</text>')
        shapes += [
            f'<rect class="bar {style}" x="{40 + start * unit}" y="{y}" height="20" rx="3" '
            f'width="{min(block, number - start) * unit}"/>'
            for start in range(0, number, block)
        ]
    return "".join(shapes), WIDTH, len(numbers) * 26
