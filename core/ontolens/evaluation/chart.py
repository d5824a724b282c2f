"""A line chart as SVG. Lines differ in dash and marker as well as in colour."""

import math
from collections.abc import Mapping, Sequence

from ontolens.exporting.markup import Markup, tag

_LEFT, _TOP, _WIDTH, _HEIGHT, _LEGEND = 70, 56, 520, 330, 230
_TEXT, _MUTED, _GRID = "#1b2130", "#596379", "#e3e6ee"
_COLOURS = ("#596379", "#12a594", "#2b68e8", "#d97706", "#7c5ce6", "#d6336c")
_DASHES = ("2 4", "8 4", "none", "10 3 2 3")
_MARKERS = (
    "m-4-4h8v8h-8z",
    "m0-5l5 9h-10z",
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "m0-5l5 5-5 5-5-5z",
    "m0 5l5-9h-10z",
)


def line_chart(
    title: str, x_label: str, y_label: str, xs: Sequence[float], series: Mapping[str, Sequence[float]]
) -> str:
    """Both axes start at 0, and no value is above 1."""
    highest = max(max(values) for values in series.values())
    step = next(it for it in (0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2) if highest <= 8 * it)
    steps = max(math.ceil(highest / step - 1e-9), 1)
    bottom, right = _TOP + _HEIGHT, _LEFT + _WIDTH
    size = (right + _LEGEND, bottom + 60)
    parts = [
        tag("title", title),
        tag("rect", width=size[0], height=size[1], fill="#fff"),
        tag("text", title, x=_LEFT, y=32, font_size=16, font_weight=600, fill=_TEXT),
        tag("text", x_label, x=_LEFT + _WIDTH / 2, y=bottom + 44, text_anchor="middle"),
        tag(
            "text", y_label, transform=f"translate(22 {_TOP + _HEIGHT / 2}) rotate(-90)", text_anchor="middle"
        ),
    ]
    for tick in range(steps + 1):
        y = bottom - _HEIGHT * tick / steps
        parts.append(tag("path", d=f"M{_LEFT} {y:.1f}H{right}", stroke=_GRID if tick else _MUTED))
        parts.append(tag("text", f"{tick * step:g}", x=_LEFT - 10, y=y + 4, text_anchor="end"))
    for tick in range(11):
        x = _LEFT + _WIDTH * tick / 10
        parts.append(tag("text", f"{tick / 10:g}", x=x, y=bottom + 20, text_anchor="middle"))
    for number, (name, values) in enumerate(series.items()):
        points = [
            (_LEFT + _WIDTH * x, bottom - _HEIGHT * value / (steps * step))
            for x, value in zip(xs, values, strict=True)
        ]
        y = _TOP + 10 + 24 * number
        style = number if len(series) > 1 else _DASHES.index("none")
        parts.append(_line(style, points, points))
        parts.append(_line(style, [(right + 18, y), (right + 54, y)], [(right + 36, y)]))
        parts.append(tag("text", name, x=right + 62, y=y + 4, fill=_TEXT))
    return tag(
        "svg",
        *parts,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {size[0]} {size[1]}",
        width=size[0],
        height=size[1],
        font_family="sans-serif",
        font_size=12,
        fill=_MUTED,
    ).source


def _line(number: int, points: list[tuple[float, float]], marked: list[tuple[float, float]]) -> Markup:
    colour, dash, marker = (it[number % len(it)] for it in (_COLOURS, _DASHES, _MARKERS))
    through = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return tag(
        "g",
        tag("polyline", points=through, fill="none", stroke=colour, stroke_width=2, stroke_dasharray=dash),
        tag("path", d="".join(f"M{x:.1f} {y:.1f}{marker}" for x, y in marked), fill=colour),
    )
