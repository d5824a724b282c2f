"""Colours, fonts and icons. Painted widgets read `colours()` as they paint, so a change shows at once."""

from dataclasses import asdict, dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPalette
from PySide6.QtWidgets import QApplication

import ontolens_resources

RESOURCES = Path(ontolens_resources.__file__).parent


class Appearance(StrEnum):
    SYSTEM = "Follow the system"
    LIGHT = "Light"
    DARK = "Dark"


@dataclass(frozen=True, slots=True)
class Colours:
    window: str = "#f5f6f8"
    sidebar: str = "#eceef3"
    chrome: str = "#e5e8ef"
    surface: str = "#ffffff"
    selected: str = "#edf3ff"
    line: str = "#d9dde6"
    track: str = "#e7eaf0"
    edge: str = "#929bad"
    text: str = "#1b2130"
    muted: str = "#596379"
    accent: str = "#2b68e8"
    on_accent: str = "#ffffff"
    link: str = "#205bd6"
    concept_fill: str = "#dce8ff"
    class_fill: str = "#ece5ff"
    class_line: str = "#7c5ce6"
    teal: str = "#12a594"
    amber: str = "#e39a1c"
    current_match: str = "#ffd98a"
    warning: str = "#714600"
    warning_fill: str = "#fff4df"
    warning_line: str = "#efc87e"


LIGHT = Colours()
DARK = Colours(
    window="#14171e",
    sidebar="#191d26",
    chrome="#101319",
    surface="#1e232e",
    selected="#242f47",
    line="#333a4a",
    track="#303746",
    edge="#737e95",
    text="#e7eaf1",
    muted="#a0a9bd",
    accent="#5b8ff9",
    on_accent="#0d1220",
    link="#86aeff",
    concept_fill="#2a4070",
    class_fill="#3a3063",
    class_line="#a48cf5",
    teal="#2cc4b1",
    amber="#f0ad3a",
    current_match="#7a5612",
    warning="#f5d08c",
    warning_fill="#352b17",
    warning_line="#6b5424",
)

_active = LIGHT


def colours() -> Colours:
    return _active


def part_colour(label: str) -> str:
    """The colour of one part of a relevance score."""
    known = {"Relations": _active.accent, "Concepts": _active.teal, "Words": _active.edge}
    return known.get(label, _active.class_line)


def font(pixels: int, *, strong: bool = False) -> QFont:
    chosen = QApplication.font()
    chosen.setPixelSize(pixels)
    chosen.setWeight(QFont.Weight.DemiBold if strong else QFont.Weight.Normal)
    return chosen


@cache
def icon(name: str) -> QIcon:
    return QIcon(str(RESOURCES / "icons" / f"{name}.svg"))


def apply(appearance: Appearance) -> None:
    """Restyle the whole application."""
    global _active
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    system_is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    dark = system_is_dark if appearance is Appearance.SYSTEM else appearance is Appearance.DARK
    wanted = DARK if dark else LIGHT
    if not application.styleSheet():
        application.setStyle("Fusion")
        base = QFont("Inter") if QFontDatabase.hasFamily("Inter") else application.font()
        base.setPixelSize(13)
        # Hinted text changes width as a graph is zoomed, and would outgrow its box.
        base.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        application.setFont(base)
    elif wanted is _active:
        return
    _active = wanted
    application.setPalette(_palette(wanted))
    sheet = Template((RESOURCES / "theme.qss").read_text(encoding="utf-8"))
    application.setStyleSheet(sheet.substitute(asdict(wanted), icons=(RESOURCES / "icons").as_posix()))


def _palette(shades: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(shades.surface), QColor(shades.window))
    for colour, roles in (
        (shades.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (shades.surface, (role.Base, role.ToolTipBase)),
        (shades.accent, (role.Highlight, role.Accent)),
        (shades.on_accent, (role.HighlightedText,)),
        (shades.muted, (role.PlaceholderText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    return palette
