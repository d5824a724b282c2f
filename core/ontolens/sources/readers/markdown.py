"""Markdown, with its front matter."""

import re

from markdown_it import MarkdownIt

from ontolens.sources.compose import clean, compose, parse_date
from ontolens.sources.readers import Parts, Stream
from ontolens.sources.readers.html import BLOCK_TAGS, WebPage
from ontolens.sources.readers.text import text_of

_RENDERER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_FRONT_MATTER = re.compile(r"---[ \t]*\n([\w-]+:.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_FIELD = re.compile(r"^(title|author|date):[ \t]*([^\s>|].*)$", re.MULTILINE | re.IGNORECASE)
_FIELD_NAME = re.compile(r"^[\w-]+:", re.MULTILINE)
_TAG = re.compile(r"</?([A-Za-z][\w-]*)(?:\s[^<>]*)?/?>")
_HTML_TAGS = frozenset(
    f"{BLOCK_TAGS},a,abbr,b,cite,code,del,em,font,i,iframe,img,ins,kbd,mark,picture,s,script,small,source,"
    "span,strong,style,sub,sup,tbody,td,th,thead,u,video".split(",")
)


def read_markdown(stream: Stream) -> Parts:
    source = clean(text_of(stream))
    fields: dict[str, str] = {}
    other_values = ""
    if front := _FRONT_MATTER.match(source):
        fields = {name.lower(): value.strip(" \"'[]") for name, value in _FIELD.findall(front[1])}
        other_values = _FIELD_NAME.sub("", _FIELD.sub("", front[1])).strip()
        source = source[front.end() :]
    markup = _TAG.sub(_keep_if_prose, _RENDERER.render(source))
    page = WebPage(markup)
    title = fields.get("title") or (page.heading if page.text.startswith(page.heading) else "")
    text = f"{page.text_under(title)}\n{other_values}"
    yield compose("Markdown", text, title, fields.get("author", ""), parse_date(fields.get("date", "")))


def _keep_if_prose(tag: re.Match[str]) -> str:
    """Writers type `List<Invoice>` or `<your name>` without meaning HTML."""
    return tag[0] if tag[1].lower() in _HTML_TAGS else f"&lt;{tag[0][1:]}"
