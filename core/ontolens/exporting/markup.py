"""Builds HTML and SVG so that a string is always text, and never markup."""

import html
import re
from dataclasses import dataclass

_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True, slots=True)
class Markup:
    source: str


def writable(text: str) -> str:
    """Without the characters that XML or UTF-8 can't hold."""
    return _UNWRITABLE.sub("\ufffd", text)


def tag(name: str, /, *children: Markup | str | None, **attributes: str | float) -> Markup:
    """`class_` stands for class, and `font_size` for font-size."""
    pairs = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_escaped(it) if isinstance(it, str) else round(it, 2)}"'
        for key, it in attributes.items()
    )
    inner = "".join(it.source if isinstance(it, Markup) else _escaped(it) for it in children if it)
    return Markup(f"<{name}{pairs}>" if name == "meta" else f"<{name}{pairs}>{inner}</{name}>")


def _escaped(text: str) -> str:
    return html.escape(writable(text))
