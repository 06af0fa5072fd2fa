"""The report's pictures, as inline SVG."""

import math
from collections.abc import Sequence

import numpy as np

from lexling.topics.report.facts import Stretch, Vocabulary
from lexling.topics.report.markup import Markup, tag

STRIP_WIDTH, STRIP_HEIGHT = 600, 40
PLOT_WIDTH, PLOT_HEIGHT, MARGIN, PADDING = 520, 330, 46, 16
PLOTTED_RANKS = 120


def tone_strip(stretches: Sequence[Stretch]) -> Markup:
    """The document from left to right: the positive share of each stretch above the line, the negative below."""
    total, middle = max(sum(it.feeling.total for it in stretches), 1), STRIP_HEIGHT / 2
    shapes, left = [tag("rect.axis", x=0, y=middle - 0.5, width=STRIP_WIDTH, height=1)], 0.0
    for stretch in stretches:
        weight, positive, negative = stretch.feeling
        width = STRIP_WIDTH * weight / total
        for name, felt in (("positive", positive), ("negative", negative)):
            if felt:
                height = max(middle * felt / weight, 2)
                box = (left, middle - height if name == "positive" else middle, max(width - 1, 1), height)
                sizes = {key: round(value, 1) for key, value in zip(("x", "y", "width", "height"), box, strict=True)}
                shapes.append(
                    tag(f"rect.{name}", tag("title", f"From line {stretch.line}: {felt / weight:.0%} {name}"), **sizes)
                )
        left += width
    view = f"0 0 {STRIP_WIDTH} {STRIP_HEIGHT}"
    label = "Tone along the document"
    return tag("svg.strip", shapes, viewBox=view, preserveAspectRatio="none", role="img", aria_label=label)


def zipf_plot(vocabulary: Vocabulary) -> Markup:
    """Count against rank on logarithmic axes, beside the line on which count is inversely proportional to rank."""
    counts, words = vocabulary.counts.tolist(), vocabulary.words
    across, up = math.log10(max(len(counts), 10)), math.log10(max(counts[0], 10))
    bottom, right = PLOT_HEIGHT - MARGIN, PLOT_WIDTH - PADDING

    def x(rank: float) -> float:
        return round(MARGIN + (right - MARGIN) * math.log10(rank) / across, 1)

    def y(count: float) -> float:
        return round(bottom - (bottom - PADDING) * math.log10(count) / up, 1)

    shapes = []
    for power in range(int(across) + 1):
        shapes.append(tag("line.grid", x1=x(10**power), x2=x(10**power), y1=PADDING, y2=bottom))
        shapes.append(tag("text", _short(power), x=x(10**power), y=bottom + 18, text_anchor="middle"))
    for power in range(int(up) + 1):
        shapes.append(tag("line.grid", x1=MARGIN, x2=right, y1=y(10**power), y2=y(10**power)))
        shapes.append(tag("text", _short(power), x=MARGIN - 8, y=y(10**power) + 4, text_anchor="end"))
    last = min(counts[0], len(counts))
    shapes.append(tag("line.law", x1=x(1), y1=y(counts[0]), x2=x(last), y2=y(counts[0] / last)))
    for rank in np.unique(np.geomspace(1, len(counts), PLOTTED_RANKS).round().astype(int)).tolist():
        title = tag("title", f"{words[rank - 1]}: {counts[rank - 1]:,}, rank {rank:,}")
        shapes.append(tag("circle", title, cx=x(rank), cy=y(counts[rank - 1]), r=3))
    shapes.append(tag("text", "rank", x=(MARGIN + right) / 2, y=PLOT_HEIGHT - 6, text_anchor="middle"))
    shapes.append(tag("text", "count", transform=f"translate(11 {bottom / 2}) rotate(-90)", text_anchor="middle"))
    label = "How often each word occurs, against its rank"
    return tag("svg.zipf", shapes, viewBox=f"0 0 {PLOT_WIDTH} {PLOT_HEIGHT}", role="img", aria_label=label)


def _short(power: int) -> str:
    return f"{10 ** (power % 3)}{('', 'k', 'M')[power // 3]}"


def bar(share: float) -> Markup:
    return tag("svg.bar", tag("rect", width=f"{share:.1%}", height="100%", rx=3), aria_hidden="true")
