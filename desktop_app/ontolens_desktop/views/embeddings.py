"""Search by meaning: the offer of its model, and its settings."""

from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from ontolens.settings import Settings
from ontolens_desktop import demo, wording
from ontolens_desktop.jobs import Change
from ontolens_desktop.preparation import Preparation
from ontolens_desktop.session import Session
from ontolens_desktop.views.rankers import PRIVACY, ask_to_download
from ontolens_desktop.widgets.banner import banner
from ontolens_desktop.widgets.basics import Dialog, button, column, frame, label, row
from ontolens_desktop.widgets.choosers import choose_folder

_RANKER = "bert"
"""Preparing it downloads the model and embeds the documents."""


class Embeddings:
    def __init__(self, parent: QWidget, session: Session, preparation: Preparation) -> None:
        self._parent, self._session, self._preparation = parent, session, preparation
        self._is_offered = not (demo.is_demo(session.library) or session.preferences.model_was_offered())
        self.offer = banner(
            "Ontolens can also search by meaning, after one download of a language model.",
            ("Set it up…", self.show),
            ("Not now", self._end_offer),
        )
        self.offer.setParent(parent)
        session.changed.connect(self._show_offer)
        self._show_offer()

    def show(self) -> None:
        self._end_offer()
        session = self._session
        session.read_work(
            lambda: session.library.settings,
            lambda settings: EmbeddingsDialog(self._parent, session, self._preparation, settings).open(),
        )

    def _end_offer(self) -> None:
        self._is_offered = False
        self._session.preferences.note_model_offered()
        self.offer.hide()

    def _show_offer(self) -> None:
        status = self._session.status
        self.offer.setVisible(self._is_offered and bool(status.missing_model and status.documents))


class EmbeddingsDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, preparation: Preparation, saved: Settings) -> None:
        super().__init__(parent, "Search by meaning", 620, 300)
        self._session, self._preparation, self._saved = session, preparation, saved
        lead = (
            "A language model finds documents that say the same thing in other words. "
            "It reads each document once, in the background, and you can search meanwhile."
        )
        self.enabled = QCheckBox("Use it in this library")
        self.enabled.setChecked(saved.embeddings)
        self.model = QLineEdit(saved.model)
        self.model.setAccessibleName("Model")
        self.model.setToolTip("A name on the Hugging Face hub, or a folder that holds an ONNX model")
        self.apply = button("Apply", self._apply)
        self.download = button("Download…", self._download, "primary")
        self.state = label(wrap=True)
        folder = button(
            "Folder…", lambda: choose_folder(self, "Choose the model’s folder", self._take_folder)
        )
        state = row(self.state, self.download, margins=(12, 8, 8, 8))
        state.setStretch(0, 1)
        self.setLayout(
            column(
                label("Search by meaning", "heading"),
                label(lead, "muted", wrap=True),
                row(self.enabled, None),
                row(label("Model"), self.model, folder),
                frame(state, "notice"),
                None,
                row(None, self.apply, button("Close", self.accept)),
                spacing=12,
                margins=(18, 16, 18, 16),
            )
        )
        self._reader = session.new_worker(self.state.setText)
        self.finished.connect(self._reader.close)
        self.enabled.toggled.connect(self._show_state)
        self.model.textChanged.connect(self._show_state)
        session.activity_changed.connect(self._show_state)
        session.changed.connect(self._read_settings)
        self._show_state()

    def _take_folder(self, folder: Path) -> None:
        self.model.setText(str(folder))

    def _apply(self) -> None:
        self._preparation.stop(_RANKER)
        model = self.model.text().strip() or Settings().model
        self.model.setText(model)
        changed = None if model == self._saved.model else model  # a folder that has gone would be refused
        self._session.update(Change(embeddings=self.enabled.isChecked(), model=changed))

    def _download(self) -> None:
        ask_to_download(self, self._preparation, _RANKER, [self._session.status.missing_model])

    def _read_settings(self) -> None:
        self._reader.submit(lambda _: self._session.library.settings, self._take_settings)

    def _take_settings(self, settings: Settings) -> None:
        self._saved = settings
        self._show_state()

    def _show_state(self) -> None:
        status, saved = self._session.status, self._saved
        is_edited = (self.enabled.isChecked(), self.model.text().strip()) != (saved.embeddings, saved.model)
        progress = self._preparation.progress(_RANKER) or self._session.progress
        can_download = bool(status.missing_model) and not Path(status.missing_model).is_absolute()
        self.apply.setEnabled(is_edited)
        self.download.setVisible(can_download and not is_edited and not self._preparation.progress(_RANKER))
        if progress and (self._preparation.progress(_RANKER) or self._session.is_catching_up):
            state = wording.progress(progress)
        elif is_edited:
            state = "Applying…" if progress else "This is not applied yet."
        elif not saved.embeddings:
            state = "It is off."
        elif can_download:
            state = self._preparation.failures.get(
                _RANKER, f"The model is not on this computer yet. {PRIVACY}"
            )
        elif status.missing_model:
            state = "The model’s folder is no longer there."
        else:
            state = (
                "Some documents are still to be read." if "embeddings" in status.behind else "It is ready."
            )
        self.state.setText(state)
