"""The ontology browser."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from ontolens import Library
from ontolens_desktop.graphs.node_item import NodeItem
from ontolens_desktop.views.concept_tree import PAGE
from tests.desktop.driver import ONTOLOGY


def rows(item):
    return [(item.child(n).text(0), item.child(n).text(1)) for n in range(item.childCount())]


def test_a_branch_is_read_when_opened_and_a_concept_is_searched_for(user):
    user.click("Browse concepts")
    page = user.space.concepts_page
    assert [name for name, _ in rows(page.tree.invisibleRootItem())][:3] == ["ship", "town", "yard"]
    ships = page.tree.topLevelItem(0)
    assert rows(ships) == []
    user.qtbot.keyClick(page.tree, Qt.Key.Key_Right)
    user.settle()
    assert rows(ships) == [(name, "1") for name in ("Aurora", "Boreas", "Calypso", "Dorado", "Electra")]
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Return):
        user.qtbot.keyClick(page.tree, key)
    user.settle()
    assert user.page.isVisible()
    assert user.titles()[0] == "Boreas"


def test_a_name_is_found_and_its_neighbours_are_reached(user):
    user.go_to("Concepts")
    page = user.space.concepts_page
    user.qtbot.keyClicks(page.box, "keel")
    user.settle()
    assert page.title.text() == "<b>Keel</b> & Sons"
    nodes = {item.node.label: item for item in page.graph.items() if isinstance(item, NodeItem)}
    place = page.graph.mapFromScene(nodes["Calypso"].boundingRect().center())
    user.qtbot.mouseClick(page.graph.viewport(), Qt.MouseButton.LeftButton, pos=place)
    user.settle()
    assert page.title.text() == "Calypso"
    user.click("Go to a neighbour")
    (menu,) = user.shown(QMenu)
    user.pick(next(each for each in menu.findChildren(QMenu) if "owned by" in each.title()), "Norvik")
    menu.close()
    user.click("Search for it")
    assert [each.iri for each in user.space.search.result.concepts] == ["http://example.org/norvik"]


def test_a_long_branch_comes_a_page_at_a_time(start, sources, tmp_path):
    ships = "".join(f':s{n} a :Ship ; rdfs:label "Hull {n:03}" .\n' for n in range(PAGE + 20))
    sources[0].write_text(ONTOLOGY + ships, encoding="utf-8")
    Library.create(tmp_path / "Many", ontologies=[sources[0]]).close()
    user = start()
    user.open(tmp_path / "Many")
    user.go_to("Concepts")
    tree = user.space.concepts_page.tree
    branch = tree.topLevelItem(0)
    user.qtbot.keyClick(tree, Qt.Key.Key_Right)
    user.settle()
    assert rows(branch)[PAGE:] == [("25 more…", "")]
    user.qtbot.keyClick(tree, Qt.Key.Key_End)
    user.settle()
    assert len(set(rows(branch))) == branch.childCount() == PAGE + 25
