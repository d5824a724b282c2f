"""Rich Text Format."""

import contextlib
import datetime
import re

from striprtf.striprtf import font_table_group, rtf_to_text

from ontolens.sources import reasons
from ontolens.sources.compose import compose, real_date, real_title
from ontolens.sources.document import Unreadable
from ontolens.sources.readers import Parts, Stream
from ontolens.sources.readers.text import table_text

# striprtf leaves out the first kind of group, which holds text, and is slow on the second, which holds none.
_ASIDES = "header[lrf]?|footer[lrf]?|footnote|annotation|shptxt"
_BULK = "pict|objdata|fldinst|themedata|datastore|shprslt"
_TOKEN = re.compile(
    rf"\{{\s*(?:\\\*\s*)?\\(?:(?P<kept>{_ASIDES}|title|author)|(?P<dropped>{_BULK}))(?![a-z]) ?"
    r"|\\bin(?P<binary>\d+) ?|\\[\\{}]|(?P<open>\{)|(?P<close>\})"
)
_SETTING = re.compile(r"\\(?:ansicpg|deff|uc)\d+")
_CREATED = re.compile(r"\\creatim\s*\\yr(\d+)\s*\\mo(\d+)\s*\\dy(\d+)")
_CELL_END = re.compile(r"(?<!\\)\\(?:nest)?cell(?![a-z])")
_EIGHT_BIT = re.compile("[\x80-\xff]")


def read_rtf(stream: Stream) -> Parts:
    source = stream.read().decode("latin-1")
    source = source[source.index("{") :]
    body, groups, complete = _take_apart(source)
    # Each group is read under the document's own code page and fonts.
    prelude = "{" + "".join(_SETTING.findall(source[:200])) + font_table_group(body)
    properties = {name: _text(prelude + group + "}") for name, group in groups if name in ("title", "author")}
    asides = "".join(rf"{{{group}}}\par " for name, group in groups if name not in properties)
    text = f"{_text(body)}\n{_text(prelude + asides + '}')}"
    yield compose(
        "RTF", text, real_title(properties.get("title", "")), properties.get("author", ""), _created(body)
    )
    if not complete:
        yield Unreadable(reasons.DAMAGED, "the rest")


def _take_apart(source: str) -> tuple[str, list[tuple[str, str]], bool]:
    """The main text, the kept groups with their names, and whether every group was closed."""
    body: list[str] = []
    kept: list[tuple[str, list[str]]] = []
    outputs, position = [body], 0  # Where the content of each open group goes.
    while token := _TOKEN.search(source, position):
        output = outputs[-1]
        output.append(source[position : token.start()])
        position = token.end() + int(token["binary"] or 0)
        if token["kept"] or token["dropped"]:
            output.append("{}")  # Still ends the control word before it.
            outputs.append(["{"])
            if token["kept"]:
                kept.append((token["kept"], outputs[-1]))
        elif not token["binary"]:
            output.append(token[0])
            if token["open"]:
                outputs.append(output)
            elif token["close"]:
                outputs.pop()
                if len(outputs) == 1:
                    break
    else:
        outputs[-1].append(source[position:])
    return "".join(body), [(name, "".join(pieces)) for name, pieces in kept], len(outputs) == 1


def _text(source: str) -> str:
    escaped = _EIGHT_BIT.sub(lambda byte: rf"\'{ord(byte[0]):02x}", source)
    text = rtf_to_text(_CELL_END.sub(r"\\tab", escaped), errors="replace")
    return table_text(line.split("\t") for line in text.split("\n"))


def _created(source: str) -> datetime.date | None:
    if match := _CREATED.search(source):
        with contextlib.suppress(ValueError, OverflowError):
            return real_date(datetime.date(*map(int, match.groups())))
    return None
