"""Makes documents of what readers extract, so that every format gives the same kind of text."""

import datetime
import re
from collections.abc import Iterable

from ontolens.sources import limits
from ontolens.sources.activity import note_progress
from ontolens.sources.document import Document, Page
from ontolens.sources.reasons import RefusedError

_LINE_END = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
_SPACE_LIKE = re.compile("[\x01-\x08\x0e-\x1f\x7f-\xa0]")
_INVISIBLE = re.compile("[\0\ufeff\ufffe\uffff]|\x1b\\[[\\d;]*[mK]")  # The latter colour logs.
_IRREGULAR = re.compile("[\0-\x08\v-\x1f\x7f-\xa0\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")

_PLACEHOLDER_TITLE = re.compile(
    r"""microsoft\ (office\ )?(word|powerpoint|excel)\ -\ .*
    | \(?(untitled|unknown|unnamed|no\ title|title|none|null|unspecified|anonymous|new\ page
        | sans\ titre|unbenannt|ohne\ titel|sin\ título|无标题|無題
        | document|presentation|slide|book|sheet|word\ document|powerpoint\ presentation)
        (\ (document|page|presentation|spreadsheet))?[\ _-]*\d*\)?
    | .*\.(docx?|xlsx?|pptx?|od[tsp]|rtf|pdf|txt|html?|dvi|tex|e?ps|indd|qxd|cdr|tiff?|jpe?g|png|tmp)
    | [\W_]*""",
    re.IGNORECASE | re.VERBOSE,
)
_YEAR_FIRST_DATE = re.compile(r"\s*(?:D:)?(\d{4})[-/]?(\d\d)[-/]?(\d\d)")


def is_printable(text: str) -> bool:
    """Newlines aside. It spares most texts a slower search."""
    return text.replace("\n", " ").isprintable()


def clean(text: str) -> str:
    """The text with newlines as its only line ends, and no control characters or lone surrogates."""
    if is_printable(with_newlines := text.replace("\r\n", "\n")):
        text = with_newlines
    elif _IRREGULAR.search(text):
        text = _SPACE_LIKE.sub(" ", _LINE_END.sub("\n", _INVISIBLE.sub("", text)))
        # The round trip also joins surrogates that a reader left as pairs.
        text = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    if " \n" in text:
        text = "\n".join(line.rstrip() for line in text.split("\n"))
    return text.strip()


def one_line(text: str) -> str:
    return " ".join(clean(text).split()) if text else ""


def real_title(stated: str) -> str:
    """A title from a file's properties, or nothing if a program made it up."""
    title = one_line(stated)
    return "" if _PLACEHOLDER_TITLE.fullmatch(title) else title


def parse_date(stated: str) -> datetime.date | None:
    """Reads dates that begin with the year, the only unambiguous kind."""
    if match := _YEAR_FIRST_DATE.match(stated):
        try:
            return real_date(datetime.date(*map(int, match.groups())))
        except ValueError:
            return None
    return None


def real_date(stated: datetime.date | None) -> datetime.date | None:
    """Drops the time of day, and the day zero that Windows programs write for "not set"."""
    if stated is None or stated.year <= 1601:
        return None
    return datetime.date(stated.year, stated.month, stated.day)


def compose(
    kind: str,
    content: str | Iterable[tuple[str, str]],
    title: str = "",
    author: str = "",
    date: datetime.date | None = None,
) -> Document:
    """`content` is the text, or a (label, text) pair for each page. Blank pages are left out."""
    pages: list[Page] = []
    texts: list[str] = []
    length = 0
    for label, raw in [("", content)] if isinstance(content, str) else content:
        note_progress()
        if length + len(raw) > limits.TEXT_CHARACTERS:
            raise RefusedError(f"holds more text than the limit of {limits.TEXT_CHARACTERS:,} characters")
        if text := clean(raw):
            if label:
                pages.append(Page(length, one_line(label)))
            texts.append(text)
            length += len(text) + 1
    return Document("\n".join(texts), kind, one_line(title), one_line(author), date, tuple(pages))


def numbered(noun: str, texts: Iterable[str]) -> Iterable[tuple[str, str]]:
    return ((f"{noun} {number}", text) for number, text in enumerate(texts, 1))
