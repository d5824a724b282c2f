"""Correcting the machine, and undoing it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication, QMenu

from ontolens_desktop.views.corrections import CorrectionsDialog
from ontolens_desktop.widgets.picker import Picker


def menu_on(user, words):
    """Selects the words in the preview, and presses the menu key."""
    user.press("Ctrl+2")
    user.settle()
    text = user.page.details.preview.text
    text.setTextCursor(text.document().find(words))
    place = text.cursorRect().center()
    event = QContextMenuEvent(QContextMenuEvent.Reason.Keyboard, place, text.mapToGlobal(place))
    QApplication.sendEvent(text.viewport(), event)
    return user.shown(QMenu)[0]


def choose(user, typed):
    (picker,) = user.shown(Picker)
    user.qtbot.keyClicks(picker.box, typed)
    user.settle()
    user.qtbot.keyClick(picker.box, Qt.Key.Key_Return)
    user.settle()


def undo(user):
    """Returns what the correction said."""
    user.click("Corrections")
    (dialog,) = user.shown(CorrectionsDialog)
    sentence = dialog.table.rows[0][1]
    user.click("Undo", dialog)
    user.click("Close", dialog)
    return sentence


def test_a_rejected_concept_stays_rejected_until_it_is_undone(user, start):
    user.search("concept:Calypso")
    user.pick(menu_on(user, "Calypso"), "Reject “Calypso”")
    assert user.titles() == []
    user = start()
    user.open(None)
    user.search("concept:Calypso")
    assert user.titles() == []
    assert undo(user) == "“Calypso” does not mention “Calypso”"
    assert user.titles() == ["Calypso"]
    user.pick(user.button("More", user.page.details).menu(), "Reject a concept")
    choose(user, "caly")
    assert user.titles() == []


def test_selected_words_become_a_name(user):
    user.search("salt")
    assert not user.space.search.result.concepts
    user.pick(menu_on(user, "salt"), "Use “salt”")
    choose(user, "keel")
    assert user.button("<b>Keel</b> && Sons · yard")
    assert undo(user) == "“<b>Keel</b> & Sons” is also called “salt”"
    assert not user.space.search.result.concepts


def test_a_reference_is_moved_or_rejected(user):
    def references(query):
        user.search(query)
        return len(user.page.details.references.table.rows)

    user.press("Ctrl+3")
    assert (references("salt"), references("gravel")) == (0, 2)
    user.click("Move to")
    choose(user, "calypso")
    assert (references("gravel"), references("salt")) == (1, 1)
    user.click("Not about this")
    assert (references("gravel"), references("salt")) == (1, 0)
    assert undo(user).endswith("is about none of the documents")
    assert references("gravel") == 2
