"""The menu bar, and with it every shortcut."""

from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from ontolens_desktop import theme
from ontolens_desktop.views.details import PREVIEW, REFERENCES, WHY
from ontolens_desktop.views.exports import Format
from ontolens_desktop.views.sources import SourceKind
from ontolens_desktop.views.syntax_help import show_syntax_help
from ontolens_desktop.views.workspace import TABS, Workspace
from ontolens_desktop.widgets.basics import add_action, message_box

if TYPE_CHECKING:
    from ontolens_desktop.window import Window


class Menus:
    def __init__(self, window: "Window") -> None:
        self._window = window
        self._library_actions: list[QAction] = []
        for title, fill in (
            ("&Library", self._fill_library),
            ("&Search", self._fill_search),
            ("&Result", self._fill_result),
            ("&View", self._fill_view),
            ("&Help", self._fill_help),
        ):
            fill(window.menuBar().addMenu(title))

    def enable_library_actions(self) -> None:
        for action in self._library_actions:
            action.setEnabled(True)

    def _fill_library(self, menu: QMenu) -> None:
        window = self._window
        _add(menu, "New library…", "Ctrl+N", window.choose_new_library)
        _add(menu, "Open a library…", "Ctrl+O", window.choose_library)
        self.recent = menu.addMenu("Recent libraries")
        self.recent.aboutToShow.connect(self._fill_recent)
        _add(menu, "Open the demo", "", window.open_demo)
        menu.addSeparator()
        for kind in SourceKind:
            self._add(menu, kind.invitation, "", partial(lambda kind, w: w.sources.choose(kind), kind))
        self._add(menu, "Sources and language…", "Ctrl+I", lambda w: w.sources.show())
        self._add(menu, "Files that are not searchable…", "", lambda w: w.sources.show_unsearchable())
        self._add(menu, "Search by meaning…", "", lambda w: w.embeddings.show())
        self._add(menu, "Your corrections…", "", lambda w: w.corrections.show())
        self._add(menu, "Refresh", "F5", lambda w: w.session.update())
        menu.addSeparator()
        exports = menu.addMenu("Export")
        for form in Format:
            self._add(exports, form.value, "", partial(lambda form, w: w.exports.choose(form), form))
        menu.addSeparator()
        _add(menu, "Quit", "Ctrl+Q", window.close)

    def _fill_recent(self) -> None:
        self.recent.clear()
        for path in self._window.preferences.recent_libraries():
            add_action(
                self.recent, f"{path.name}  –  {path.parent}", partial(self._window.open_library, path)
            )

    def _fill_search(self, menu: QMenu) -> None:
        self._add(menu, "Go to the search box", "Ctrl+L", Workspace.focus_search)
        self._add(menu, "Recent searches", "Ctrl+R", lambda w: w.search_page().box.show_history())
        self._add(menu, "Save or forget this search", "Ctrl+S", lambda w: w.page.box.toggle_saved())
        self._add(menu, "Saved searches", "Ctrl+Shift+S", Workspace.show_saved_searches)
        menu.addSeparator()
        self._add(menu, "All interpretations…", "Ctrl+G", lambda w: w.page.show_interpretations())
        self._add(menu, "Tune the ranking", "Ctrl+T", lambda w: w.search_page().tune.toggle())

    def _fill_result(self, menu: QMenu) -> None:
        self._add(menu, "Open", "Ctrl+Return", lambda w: w.details.open_file())
        self._add(menu, "Show in folder", "Ctrl+Shift+Return", lambda w: w.details.show_in_folder())
        self._add(menu, "Find similar", "Ctrl+M", lambda w: w.details.find_similar())
        self._add(menu, "Star", "Ctrl+D", lambda w: w.details.star.click())
        self._add(menu, "Write a note", "Ctrl+Shift+N", lambda w: w.details.write_note())
        self._add(menu, "Mark as relevant", "Ctrl+J", lambda w: w.details.verdict.relevant.click())
        self._add(
            menu, "Mark as not relevant", "Ctrl+Shift+J", lambda w: w.details.verdict.irrelevant.click()
        )
        self._add(menu, "Reject a concept…", "", lambda w: w.details.reject_concept())
        menu.addSeparator()
        for tab, name in ((WHY, "Why this rank"), (PREVIEW, "Preview"), (REFERENCES, "References")):
            self._add(
                menu,
                name,
                f"Ctrl+{tab + 1}",
                partial(lambda tab, w: w.page.details.tabs.setCurrentIndex(tab), tab),
            )
        self._add(menu, "Next match", "F3", lambda w: w.details.step_to_match(1))
        self._add(menu, "Previous match", "Shift+F3", lambda w: w.details.step_to_match(-1))

    def _fill_view(self, menu: QMenu) -> None:
        for number, name in enumerate(TABS):
            self._add(menu, name, f"Alt+{number + 1}", partial(lambda number, w: w.show_tab(number), number))
        menu.addSeparator()
        self._add(menu, "Starred documents", "Ctrl+Shift+D", Workspace.show_starred)
        self._add(menu, "Hide or show the cards", "Ctrl+Shift+G", lambda w: w.page.cards.toggle())
        menu.addSeparator()
        group = QActionGroup(menu)
        for appearance in theme.Appearance:
            chosen = appearance is self._window.preferences.appearance()
            group.addAction(
                add_action(menu, appearance, partial(self._window.set_appearance, appearance), chosen)
            )

    def _fill_help(self, menu: QMenu) -> None:
        _add(menu, "Take the tour", "", self._window.start_tour)
        _add(menu, "Search syntax", "F1", lambda: show_syntax_help(self._window))
        _add(menu, "About Ontolens", "", self._show_about)

    def _show_about(self) -> None:
        text = (
            f"Ontolens {version('ontolens')}\n\n"
            "Search that uses your ontology to show what a query means and why each result ranks. "
            "Documents and queries never leave this computer."
        )
        box = message_box(self._window, "About Ontolens", text)
        box.setIconPixmap(theme.icon("ontolens").pixmap(56, 56))
        box.open()

    def _add(self, menu: QMenu, text: str, shortcut: str, act: Callable[[Workspace], object]) -> None:
        """An action on the open library."""
        action = _add(menu, text, shortcut, lambda: self._window.workspace and act(self._window.workspace))
        action.setEnabled(False)
        self._library_actions.append(action)


def _add(menu: QMenu, text: str, shortcut: str, act: Callable[[], object]) -> QAction:
    action = add_action(menu, text, act)
    action.setShortcut(QKeySequence(shortcut))
    return action
