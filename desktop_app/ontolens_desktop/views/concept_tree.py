"""The ontology's classes as a tree. A branch is read when it is opened, a page at a time."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from ontolens.browsing import Entry, Page
from ontolens_desktop import wording
from ontolens_desktop.session import Session
from ontolens_desktop.widgets.text import RIGHT, one_line, tooltip

PAGE = 100


class _Item(QTreeWidgetItem):
    def __init__(self, entry: Entry, name: str) -> None:
        super().__init__([one_line(name), "" if entry.documents is None else f"{entry.documents:,}"])
        self.entry, self.is_read = entry, False
        self.setToolTip(0, tooltip(wording.concept(entry.concept)))
        self.setTextAlignment(1, RIGHT)
        if entry.has_children:
            self.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)


class _More(QTreeWidgetItem):
    """Stands for the rest of a long branch."""

    def __init__(self, left: int, read: Callable[[], None]) -> None:
        super().__init__([f"{left:,} more…"])
        self.read_rest: Callable[[], None] | None = read
        self.setFlags(Qt.ItemFlag.ItemIsEnabled)


class ConceptTree(QTreeWidget):
    chosen = Signal(str)
    """A concept's IRI."""
    search_wanted = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setAccessibleName("Concepts")
        self.setProperty("look", "bare")
        self.setHeaderLabels(["Concept", "Documents"])
        self.headerItem().setTextAlignment(1, RIGHT)
        self.headerItem().setToolTip(1, "Those that mention it, or anything under it")
        self.setUniformRowHeights(True)
        self.setExpandsOnDoubleClick(False)
        self.setIndentation(16)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.header().setSectionResizeMode(1, QHeaderView.ResizeMode.Fixed)
        self.setColumnWidth(1, 90)
        self._browser = session.library.concepts
        self._reader = session.new_worker()
        self._ends: list[_More] = []
        self.itemExpanded.connect(self._open)
        self.currentItemChanged.connect(self._announce)
        self.itemDoubleClicked.connect(self._enter)
        self.verticalScrollBar().valueChanged.connect(self._read_what_shows)

    def show_concepts(self, text: str) -> None:
        """Those with the text in a name. With no text, the top of the tree."""

        def read(_: object) -> Page:
            if not text.strip():
                return self._browser.roots(0, PAGE)
            found = self._browser.search(text, PAGE)
            return Page(found, len(found))

        def show(page: Page) -> None:
            self._reader.cancel()  # a branch that was opened meanwhile is about to go
            self._ends = []
            self.clear()
            self._add(None, page, with_class=bool(text.strip()))
            if first := self.topLevelItem(0):
                self.setCurrentItem(first)
            else:
                self.addTopLevelItem(QTreeWidgetItem(["No concept has such a name."]))

        self._reader.submit(read, show)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._enter(self.currentItem())
        else:
            super().keyPressEvent(event)

    def _announce(self, item: QTreeWidgetItem | None) -> None:
        if isinstance(item, _Item) and item.entry.documents is not None:
            self.chosen.emit(item.entry.concept.iri)
        self._read_what_shows()

    def _enter(self, item: QTreeWidgetItem | None) -> None:
        if isinstance(item, _Item) and item.entry.documents is not None:
            self.search_wanted.emit(item.entry.concept.iri)
        elif item:
            item.setExpanded(not item.isExpanded())

    def _open(self, item: QTreeWidgetItem) -> None:
        if isinstance(item, _Item) and not item.is_read:
            item.is_read = True
            self._read(item, 0)

    def _read(self, parent: _Item | None, offset: int) -> None:
        read = partial(self._browser.children, parent.entry.concept.iri) if parent else self._browser.roots
        self._reader.enqueue(lambda _: read(offset, PAGE), partial(self._add, parent))

    def _add(self, parent: _Item | None, page: Page, *, with_class: bool = False) -> None:
        branch = parent or self.invisibleRootItem()
        end = branch.child(branch.childCount() - 1)
        listed = branch.childCount() - isinstance(end, _More)
        entries = page.entries
        names = [wording.concept(it.concept) if with_class else it.concept.label for it in entries]
        branch.insertChildren(listed, list(map(_Item, entries, names)))
        if isinstance(end, _More):
            self._ends.remove(end)
            if self.currentItem() is end and (following := branch.child(listed)):
                self.setCurrentItem(following)
            branch.removeChild(end)
        if entries and (left := page.total - listed - len(entries)) > 0:
            self._ends.append(_More(left, partial(self._read, parent, listed + len(entries))))
            branch.addChild(self._ends[-1])

    def _read_what_shows(self) -> None:
        for end in self._ends:
            if end.read_rest and self.visualItemRect(end).intersects(self.viewport().rect()):
                end.read_rest()
                end.read_rest = None
