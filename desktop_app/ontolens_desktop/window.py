"""The main window. It holds one library at a time."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QCloseEvent, QGuiApplication
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from ontolens import Library
from ontolens.errors import DamagedIndexError
from ontolens.progress import Progress
from ontolens.status import Status
from ontolens_desktop import demo, jobs, theme, wording
from ontolens_desktop.menus import Menus
from ontolens_desktop.preferences import Preferences
from ontolens_desktop.threads import ProcessWorker
from ontolens_desktop.views.empty_state import EmptyState
from ontolens_desktop.views.workspace import Workspace
from ontolens_desktop.widgets.basics import button, column, frame
from ontolens_desktop.widgets.choosers import choose_folder, choose_new_file


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.preferences = Preferences()
        self._apply_appearance()
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_appearance)
        self.workspace: Workspace | None = None
        self._tour_wanted = False
        self._opener = ProcessWorker(self, self._refused)
        self.welcome = EmptyState()
        self._pages = QStackedWidget()
        self._pages.addWidget(frame(column(self.welcome, margins=(18, 18, 18, 18))))
        self.setCentralWidget(self._pages)
        self.menus = Menus(self)
        self.setWindowTitle("Ontolens")
        if not self.restoreGeometry(self.preferences.layout("window")):
            room = self.screen().availableSize()
            self.resize(min(1440, room.width()), min(900, room.height() - 30))

    def open_at_start(self, path: Path | None) -> None:
        """The given library, else the last one, else the demo."""
        last = self.preferences.recent_libraries()[:1]
        self.open_library(path or (last[0] if last else demo.library_path()))

    def open_library(self, path: Path) -> None:
        self._open(
            demo.open_library if path.resolve() == demo.library_path().resolve() else partial(Library, path)
        )

    def open_demo(self) -> None:
        self.open_library(demo.library_path())

    def start_tour(self) -> None:
        if self.workspace and demo.is_demo(self.workspace.session.library):
            self.workspace.tour.start()
        else:
            self._tour_wanted = True
            self.open_demo()

    def choose_library(self) -> None:
        choose_folder(self, "Open a library", self.open_library)

    def choose_new_library(self) -> None:
        def create(path: Path) -> None:
            self._open(partial(Library.create, path, download=False))

        choose_new_file(self, "Name the new library", "My library", create)

    def set_appearance(self, appearance: theme.Appearance) -> None:
        self.preferences.set_appearance(appearance)
        self._apply_appearance()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.preferences.set_layout("window", self.saveGeometry())
        self.hide()
        self._opener.close()
        self._close_workspace()

    def _apply_appearance(self) -> None:
        theme.apply(self.preferences.appearance())

    def _open(self, opening: Callable[[], Library], *, rebuilt: bool = False) -> None:
        def work(_: object) -> Callable[[], None]:
            library = opening()
            try:
                return partial(self._show_library, library, library.status())
            except DamagedIndexError:
                if rebuilt:
                    raise
                return partial(self._rebuild, library)

        self.welcome.show_state("Ontolens", "Opening the library…")
        self._opener.submit(work, lambda next_step: next_step())

    def _rebuild(self, library: Library) -> None:
        def show(progress: Progress) -> None:
            lead = f"The index is damaged. Your stars and notes are safe.\n{wording.progress(progress)}"
            self.welcome.show_state("Rebuilding the index", lead)

        self._close_workspace()
        show(Progress("Starting"))
        reopen = partial(self._open, lambda: library, rebuilt=True)
        self._opener.start(jobs.rebuild, library.path, on_message=show, then=lambda _: reopen())

    def _show_library(self, library: Library, status: Status) -> None:
        self._close_workspace()
        self.workspace = workspace = Workspace(library, status, self.preferences)
        self._pages.addWidget(workspace)
        self._pages.setCurrentWidget(workspace)
        splitter = workspace.page.splitter
        splitter.restoreState(self.preferences.layout("results"))
        splitter.splitterMoved.connect(lambda: self.preferences.set_layout("results", splitter.saveState()))
        workspace.focus_search()
        self.setWindowTitle(f"{status.name.replace('[*]', '[*][*]')} – Ontolens")  # Qt drops a lone [*]
        self.preferences.remember_library(library.path.resolve())
        self.menus.enable_library_actions()
        if demo.is_demo(library) and not status.sources:
            workspace.session.update(demo.sources())
        if self._tour_wanted and demo.is_demo(library):
            workspace.tour.start()
        self._tour_wanted = False

    def _refused(self, message: str) -> None:
        if self.workspace:
            self.workspace.problems.report(message)
            return
        ways_on = [
            button("New library…", self.choose_new_library, "primary"),
            button("Open a library…", self.choose_library),
            button("Open the demo", self.open_demo),
        ]
        self.welcome.show_state("The library can’t be opened", message, ways_on)

    def _close_workspace(self) -> None:
        if workspace := self.workspace:
            self.workspace = None
            workspace.session.close()
            self._pages.removeWidget(workspace)
            workspace.deleteLater()
