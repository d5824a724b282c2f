import itertools
import random
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from ontolens.diagram import Diagram, Edge, Node, Role
from ontolens.layout import lay_out
from ontolens_desktop.graphs import text
from ontolens_desktop.graphs.view import GraphView, ZoomView

WORDS = ["of", "Wind", "tunnel", "International", "北京大学", "<b>x</b>", "R&D", "Donaudampfschifffahrts" * 3]
CHAIN = Diagram(
    (
        Node("ada", "Ada <b>&</b> Co", Role.CONCEPT),
        Node("?1", "2 ships", Role.VARIABLE, True, ("Aurora", "Boreas")),
        Node("ship", "ship", Role.CLASS),
    ),
    (Edge("?1", "ada", "built by"), Edge("?1", "ship", "is a", True)),
)


def random_diagram(seed):
    """One to five concepts and some variables: a tree, at times with a part cut off, or with extra edges."""
    chance = random.Random(seed)

    def name(most):
        return " ".join(chance.choices(WORDS, k=chance.randint(1, most)))

    roles = [Role.CONCEPT] * chance.randint(1, 5) + [Role.VARIABLE] * chance.randint(0, 4)
    nodes = [Node(str(number), name(9), role) for number, role in enumerate(roles)]
    pairs = [(n, chance.randrange(n)) for n in range(1, len(nodes)) if chance.random() < 0.95]
    pairs += [chance.choices(range(len(nodes)), k=2) for _ in range(chance.choice([0, 0, 1, 3]))]
    edges = [Edge(*map(str, chance.sample(pair, 2)), name(3)) for pair in pairs]
    return Diagram(tuple(nodes), tuple(edges))


@pytest.mark.parametrize("room", [(300, 92), (900, 500)])
def test_nothing_overlaps_or_leaves_the_picture(room):
    for seed in range(120):
        diagram = random_diagram(seed)
        layout = lay_out(diagram, text.measure, room)
        nodes = {node.key: QRectF(*box) for node, box in layout.nodes}
        boxes = [*nodes.values(), *(QRectF(*route.label) for route in layout.routes)]
        assert len(boxes) == len(diagram.nodes) + len(diagram.edges)
        assert not any(a.intersects(b) for a, b in itertools.combinations(boxes, 2)), seed
        picture = QRectF(0, 0, *layout.size).adjusted(-0.01, -0.01, 0.01, 0.01)
        assert all(picture.contains(box) for box in boxes), seed
        for route in layout.routes:
            assert nodes[route.edge.source].adjusted(-0.01, 0, 0.01, 0).contains(*route.start), seed
            assert nodes[route.edge.target].adjusted(-0.01, 0, 0.01, 0).contains(*route.end), seed


def test_no_ink_falls_outside_its_box():
    for seed in range(15):
        layout = lay_out(random_diagram(seed), text.measure, (300, 92))
        texts = [(node.label, True, box) for node, box in layout.nodes]
        texts += [(route.edge.label, False, route.label) for route in layout.routes]
        for words, is_node, box in texts:
            blank = QImage(int(box.width) + 80, int(box.height) + 80, QImage.Format.Format_RGB32)
            blank.fill(QColor("white"))
            image, place = blank.copy(), QRectF(40, 40, box.width, box.height)
            with QPainter(image) as painter:
                text.draw(painter, place, words, is_node, layout.wrap, "black")
            assert image != blank
            with QPainter(image) as painter:
                painter.fillRect(place.adjusted(-2, -2, 2, 2), QColor("white"))
            assert image == blank, words


def test_a_short_chain_reads_in_one_line_from_its_concept():
    layout = lay_out(CHAIN, text.measure, (600, 92))
    assert [node.key for node, box in sorted(layout.nodes, key=lambda placed: placed[1].x)] == [
        "ada",
        "?1",
        "ship",
    ]
    assert len({round(box.y) for _, box in layout.nodes}) == 1


def test_a_card_shows_the_whole_graph(qtbot):
    view = GraphView("Graph", tallest=92)
    qtbot.addWidget(view)
    view.setFixedWidth(300)
    view.show()
    for seed in range(20):
        view.show_diagram(random_diagram(seed))
        drawn = view.mapFromScene(view.graph.itemsBoundingRect()).boundingRect()
        assert view.viewport().rect().adjusted(-1, -1, 1, 1).contains(drawn), seed


@pytest.fixture
def large(qtbot):
    view = ZoomView("Graph")
    qtbot.addWidget(view)
    view.resize(700, 400)
    view.show()
    view.show_diagram(CHAIN)
    return view


def test_keys_zoom_pan_and_fit(qtbot, large):
    fitted, middle = large.transform().m11(), large.horizontalScrollBar().value()
    qtbot.keyClick(large, Qt.Key.Key_Right)
    assert large.horizontalScrollBar().value() > middle
    qtbot.keyClicks(large, "++")
    assert large.transform().m11() > 1.5 * fitted
    qtbot.keyClicks(large, "0")
    assert (large.transform().m11(), large.horizontalScrollBar().value()) == (fitted, middle)


def test_exports_keep_names_as_text(large, tmp_path):
    large.graph.export(tmp_path / "graph.svg")
    large.graph.export(tmp_path / "graph.png")
    written = {
        "".join(each.itertext()).strip()
        for each in ElementTree.parse(tmp_path / "graph.svg").iterfind(".//{*}text")
    }
    assert {"Ada <b>&</b> Co", "built by", "2 ships"} <= written
    assert QImage(str(tmp_path / "graph.png")).width() > 2 * large.graph.sceneRect().width()


def test_neighbours_stand_on_both_sides_and_the_taxonomy_reads_from_left_to_right():
    edges = [Edge("child", "hub", "is a", True), Edge("hub", "parent", "is a", True)]
    edges += [Edge(f"ship {it}", "hub", "built by") for it in range(8)]
    keys = sorted({key for edge in edges for key in edge[:2]})
    diagram = Diagram(tuple(Node(it, it, Role.CONCEPT) for it in keys), tuple(edges))
    lefts = {node.key: box.x for node, box in lay_out(diagram, text.measure, (900, 500), "hub").nodes}
    assert lefts["child"] < lefts["hub"] < lefts["parent"]
    assert 4 <= sum(it < lefts["hub"] for it in lefts.values()) <= 6


def test_an_edge_passes_under_its_label_and_ends_at_its_arrowhead():
    for seed in range(40):
        for route in lay_out(random_diagram(seed), text.measure, (900, 500)).routes:
            stops, label = [end for *_, end in route.curves()], route.label
            assert {(x, label.y + label.height) for x in (label.x, label.x + label.width)} <= set(stops)
            tip, upper, lower = route.arrowhead()
            assert (tip, stops[-1]) == (route.end, pytest.approx((upper[0], (upper[1] + lower[1]) / 2)))
            assert abs(stops[-1][0] - label.x) < abs(tip[0] - label.x)
