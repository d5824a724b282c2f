"""A diagram as SVG, placed by the same layout as in the window. The report's style sheet colours it."""

import unicodedata

from ontolens.diagram import Diagram, Node
from ontolens.exporting.markup import Markup, tag
from ontolens.layout import WRAP_WIDTHS, Box, Point, Route, Size, corner_radius, lay_out

_MARGIN = 3
_LINE_HEIGHT = 15.0
# The reader's fonts are unknown, so widths are generous estimates, in ems.
_WIDTHS = dict.fromkeys("fijlrtI .,:;'!|()", 0.38) | dict.fromkeys("mwMW@%", 0.98)


def diagram_svg(diagram: Diagram, room: Size) -> Markup:
    layout = lay_out(diagram, _measure, room)
    width, height = (side + 2 * _MARGIN for side in layout.size)
    return tag(
        "svg",
        *(_edge(route, layout.wrap) for route in layout.routes),
        *(_node(node, box, layout.wrap) for node, box in layout.nodes),
        viewBox=f"{-_MARGIN} {-_MARGIN} {width:.1f} {height:.1f}",
        width=width,
        height=height,
        class_="graph",
    )


def _node(node: Node, box: Box, wrap: float) -> Markup:
    return tag(
        "g",
        tag("title", "\n".join(node.examples)) if node.examples else None,
        tag("rect", **box._asdict(), rx=corner_radius(node, box)),
        *_text(node.label, True, wrap, box),
        class_=f"node {node.role}{' answer' * node.is_answer}",
    )


def _edge(route: Route, wrap: float) -> Markup:
    curves = "".join(f"C{' '.join(map(_at, curve))}" for curve in route.curves())
    return tag(
        "g",
        tag("path", d=f"M{_at(route.start)}{curves}"),
        tag("polygon", points=" ".join(map(_at, route.arrowhead()))),
        *_text(route.edge.label, False, wrap, route.label),
        class_="edge taxonomy" if route.edge.is_taxonomy else "edge",
    )


def _at(point: Point) -> str:
    return f"{point[0]:.1f},{point[1]:.1f}"


def _text(text: str, is_node: bool, wrap: float, box: Box) -> list[Markup]:
    lines = _lines(text, is_node, wrap)
    baseline = box.y + (box.height - len(lines) * _LINE_HEIGHT) / 2 + 0.76 * _LINE_HEIGHT
    return [
        tag("text", line, x=box.x + box.width / 2, y=baseline + number * _LINE_HEIGHT)
        for number, line in enumerate(lines)
    ]


def _measure(text: str, is_node: bool, wrap: float) -> Size:
    lines = _lines(text, is_node, wrap)
    return max(_width(line, is_node) for line in lines), len(lines) * _LINE_HEIGHT


def _lines(text: str, is_node: bool, wrap: float) -> list[str]:
    """Broken between words, and inside a word only if it is wider than any line may be."""
    lines: list[str] = []
    for word in text.split():
        if lines and _width(f"{lines[-1]} {word}", is_node) <= wrap:
            lines[-1] += f" {word}"
            continue
        lines.append("")
        for letter in word:
            if _width(lines[-1] + letter, is_node) > WRAP_WIDTHS[0]:
                lines.append("")
            lines[-1] += letter
    return lines or [""]


def _width(text: str, is_node: bool) -> float:
    ems = sum(
        1.0 if unicodedata.east_asian_width(it) in "WF" else _WIDTHS.get(it, 0.76 if it.isupper() else 0.63)
        for it in text
    )
    return ems * (12 if is_node else 11)
