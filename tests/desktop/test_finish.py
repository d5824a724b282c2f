"""Starting, looks, access and bugs."""

import os
import subprocess
import sys
from dataclasses import asdict

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractButton, QLabel, QMessageBox, QWidget

from ontolens.progress import Progress
from ontolens_desktop import launch, theme, wording
from ontolens_desktop.bugs import BugReporter
from ontolens_desktop.folders import log_file
from ontolens_desktop.views.status_line import Estimator


def run_python(code, **environment):
    kept = {
        key: value
        for key, value in os.environ.items()
        if key not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    }
    return subprocess.run(
        [sys.executable, "-c", code], env=kept | environment, capture_output=True, text=True
    )


LAUNCH = "from ontolens_desktop.launch import main; raise SystemExit(main())"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize(
    ("prelude", "environment", "cause"),
    [
        ("", {}, "there is no display"),
        ("", {"QT_QPA_PLATFORM": "absent"}, ""),
        ("import sys; sys.modules['PySide6'] = None; ", {"QT_QPA_PLATFORM": "offscreen"}, "apt install"),
    ],
)
def test_a_window_that_cannot_open_says_why(prelude, environment, cause):
    ended = run_python(prelude + LAUNCH, **environment)
    assert ended.returncode == 1
    assert ended.stderr.startswith("Ontolens can't open its window")
    assert cause in ended.stderr


def test_the_command_line_and_the_child_processes_need_no_qt():
    code = (
        "import sys; sys.modules['PySide6'] = None; import ontolens_desktop.jobs; sys.argv[1:] = ['--help']; "
    )
    assert "search" in run_python(code + LAUNCH).stdout


def test_main_returns_the_exit_status(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "argv", ["ontolens", "status", str(tmp_path / "none")])
    assert launch.main() == 1


def test_everything_fits_a_small_screen_and_has_a_name(user):
    def check():
        user.settle()
        assert user.window.minimumSizeHint().width() <= 1280
        assert user.window.minimumSizeHint().height() <= 690
        for widget in user.shown(QWidget):
            if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy():
                is_captioned = isinstance(widget, QAbstractButton) and widget.text()
                assert widget.accessibleName() or is_captioned, widget
        formats = {label.textFormat() for label in user.shown(QLabel) if label.text()}
        assert formats == {Qt.TextFormat.PlainText}

    user.search("Norvik ship")
    user.click("Tune")
    user.click("Relevant")
    for tab in range(3):
        user.page.details.tabs.setCurrentIndex(tab)
        check()
    for tab in range(1, 4):
        user.space.tabs.setCurrentIndex(tab)
        check()


def test_tab_goes_from_the_box_through_the_cards_to_the_results(user):
    user.search("Norvik ship")
    user.press("Ctrl+L")
    visited = []
    while not user.page.results.hasFocus():
        user.press("Tab")
        visited.append(user.window.focusWidget())
        assert len(visited) < 60
    assert visited.index(user.button("Norvik · yard")) < visited.index(user.page.cards.cards[0].only)


def test_the_theme_and_the_layout_are_remembered(user, start):
    user.search("Norvik ship")
    user.window.set_appearance(theme.Appearance.DARK)
    user.page.splitter.moveSplitter(450, 1)
    theme.apply(theme.Appearance.LIGHT)
    user = start()
    user.open(None)
    user.search("Norvik ship")
    assert user.window.grab().toImage().pixelColor(3, 300) == QColor(theme.DARK.sidebar)
    assert user.page.splitter.sizes()[0] == pytest.approx(450, abs=10)


@pytest.mark.parametrize("colours", [theme.LIGHT, theme.DARK])
def test_text_has_the_contrast_that_wcag_asks_for(colours):
    def luminance(name):
        channels = QColor(asdict(colours)[name]).getRgbF()[:3]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    pairs = [
        (ink, paper)
        for ink in ("text", "muted", "link")
        for paper in ("window", "sidebar", "chrome", "surface", "selected")
    ]
    pairs += [
        ("text", "concept_fill"),
        ("text", "current_match"),
        ("warning", "warning_fill"),
        ("on_accent", "accent"),
    ]
    for pair in pairs:
        darker, lighter = sorted(map(luminance, pair))
        assert lighter / darker >= 4.5, pair


def test_a_bug_is_shown_once_and_logged_and_the_window_goes_on(user):
    report = BugReporter(user.window)
    for _ in range(2):
        report(ValueError, ValueError("<b>odd</b>"), None)
    (box,) = user.shown(QMessageBox)
    assert "<b>odd</b>" in box.detailedText()
    assert log_file().read_text(encoding="utf-8").count("ValueError") == 1
    box.accept()
    user.search("gravel")
    assert user.titles() == ["Boreas"]


def test_time_left_follows_the_pace_of_the_stage():
    estimator = Estimator()
    assert estimator.seconds_left(Progress("Reading", 0, 1000), now=50) is None
    assert (
        wording.time_left(estimator.seconds_left(Progress("Reading", 100, 1000), now=70))
        == "about 3 minutes left"
    )
    assert estimator.seconds_left(Progress("Linking", 500, 1000), now=80) is None
