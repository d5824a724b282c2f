"""The search box, with completion of concept names, history and saved searches."""

from functools import partial

from PySide6.QtCore import QModelIndex, QStringListModel, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QCompleter, QLineEdit, QListView, QMenu, QStyledItemDelegate

from ontolens_desktop import theme, wording
from ontolens_desktop.search import Search
from ontolens_desktop.session import Session
from ontolens_desktop.widgets.basics import add_action, menu_below
from ontolens_desktop.widgets.text import one_line

_MOST_COMPLETIONS = 6
_MOST_HISTORY = 15


class QueryBox(QLineEdit):
    left_downwards = Signal()
    """The user wants to move on to the results."""
    help_wanted = Signal()

    def __init__(self, session: Session, search: Search) -> None:
        super().__init__()
        self._session, self._search = session, search
        self._worker = session.new_worker()
        self._completed: list[str] = []
        self.saved: tuple[str, ...] = ()
        self.history: tuple[str, ...] = ()
        self.setAccessibleName("Search")
        self.setProperty("look", "query")
        self.setPlaceholderText("Search for names, topics or words")
        self.setAcceptDrops(False)  # a dropped folder is for the window
        self.setMaxLength(2**24)  # the engine states the limit, where Qt would cut the text silently

        self.addAction(theme.icon("search"), QLineEdit.ActionPosition.LeadingPosition).setText("Search")
        self._add_button("help", "Search syntax").triggered.connect(self.help_wanted)
        self._add_button("history", "Recent searches").triggered.connect(self.show_history)
        self._save = self._add_button("save", "Save this search")
        self._save.triggered.connect(self.toggle_saved)

        self._names = QStringListModel(self)
        self.popup = QListView()
        self.popup.setAccessibleName("Concept names")
        self.popup.setProperty("look", "popup")
        self._completer = QCompleter(self._names, self)
        self._completer.setWidget(self)
        self._completer.setPopup(self.popup)
        self.popup.setItemDelegate(
            QStyledItemDelegate(self.popup)
        )  # the completer's own ignores style sheets
        self._completer.activated[QModelIndex].connect(self._take_completion)  # type: ignore[index]

        self.textChanged.connect(search.ask)
        self.textChanged.connect(self._show_whether_saved)
        self.textEdited.connect(self._complete)
        session.work_changed.connect(self._read_searches)
        self._read_searches()

    def ask(self, query: str) -> None:
        """As if the user had typed the query and pressed Enter."""
        self._stop_completing()
        self.setText(query)
        if self._search.like:
            self._search.find_similar(None)
        self.setFocus()
        self._search.remember()

    def toggle_saved(self) -> None:
        work = self._session.library.work
        if query := self.text().strip():
            self._session.write_work(
                partial(work.forget_search if query in self.saved else work.save_search, query)
            )

    def show_history(self) -> None:
        def fill(menu: QMenu) -> None:
            self.list_queries(self.history[:_MOST_HISTORY], "No searches yet", menu)
            if self.history:
                menu.addSeparator()
                forget = self._session.library.work.clear_history
                add_action(menu, "Clear the history", lambda: self._session.write_work(forget))

        menu_below(self, fill)

    def list_queries(self, queries: tuple[str, ...], if_none: str, menu: QMenu) -> None:
        for query in queries:
            add_action(menu, query, partial(self.ask, query))
        if not queries:
            menu.addAction(if_none).setEnabled(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        completing = self.popup.isVisible()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if completing and self.popup.currentIndex().isValid():
                event.ignore()  # the completer takes it
            else:
                self.ask(self.text())
        elif event.key() == Qt.Key.Key_Down and not completing:
            if self.text():
                self._stop_completing()
                self._search.remember()
                self.left_downwards.emit()
            else:
                self.show_history()
        elif event.key() == Qt.Key.Key_Escape and not completing:
            self.clear()
        else:
            super().keyPressEvent(event)

    def _add_button(self, icon: str, name: str) -> QAction:
        action = self.addAction(theme.icon(icon), QLineEdit.ActionPosition.TrailingPosition)
        action.setText(name)
        return action

    def _read_searches(self) -> None:
        work = self._session.library.work

        def take(found: tuple[tuple[str, ...], tuple[str, ...]]) -> None:
            self.saved, self.history = found
            self._show_whether_saved()

        self._session.read_work(lambda: (tuple(work.saved_searches()), tuple(work.history())), take)

    def _show_whether_saved(self) -> None:
        is_saved = self.text().strip() in self.saved
        self._save.setIcon(theme.icon("saved" if is_saved else "save"))
        self._save.setText("Forget this saved search" if is_saved else "Save this search")

    def _complete(self, text: str) -> None:
        def find(_: object) -> list[tuple[str, str]]:
            found = [
                (
                    text[: each.start] + each.concept.label,
                    one_line(wording.concept(each.concept)),
                )
                for each in self._session.library.complete(text)
            ]
            # Once a name is typed in full, a list of longer ones would only hide the answer.
            typed_in_full = any(completed.casefold() == text.rstrip().casefold() for completed, _ in found)
            return [] if typed_in_full else found[:_MOST_COMPLETIONS]

        if self.cursorPosition() and not text.endswith(" "):
            self._worker.submit(find, partial(self._offer, text))
        else:
            self._stop_completing()

    def _offer(self, text: str, completions: list[tuple[str, str]]) -> None:
        if not completions or text != self.text() or not self.hasFocus():
            self.popup.hide()
            return
        self._completed = [completed for completed, _ in completions]
        self._names.setStringList([name for _, name in completions])
        below = self.rect()
        below.setWidth(min(self.popup.sizeHintForColumn(0) + 40, self.width()))
        below.moveLeft(min(self.cursorRect().left(), self.width() - below.width()))
        self.popup.setMinimumHeight(self.popup.sizeHintForRow(0) * len(completions) + 10)
        self._completer.complete(below.adjusted(0, 0, 0, 4))

    def _stop_completing(self) -> None:
        self._worker.cancel()
        self.popup.hide()

    def _take_completion(self, index: QModelIndex) -> None:
        self._worker.cancel()
        self.setText(self._completed[index.row()] + " ")
