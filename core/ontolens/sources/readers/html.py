"""Web pages, and the HTML inside other formats."""

import re

from selectolax.lexbor import LexborHTMLParser

from ontolens.sources.compose import compose, one_line, parse_date, real_title
from ontolens.sources.readers import Parts, Stream
from ontolens.sources.readers.text import table_text, text_of

BLOCK_TAGS = (
    "address,article,aside,blockquote,br,caption,center,dd,details,div,dl,dt,fieldset,figcaption,figure,"
    "footer,form,h1,h2,h3,h4,h5,h6,header,hr,legend,li,main,nav,ol,option,p,pre,section,summary,table,"
    "textarea,tr,ul"
)
_UNSEEN = ["script", "style", "template", "title", "iframe", "noembed", "noframes", "rp", "rt"]
# Unlike newlines and tabs, these two mean nothing in HTML source.
_LINE_BREAK, _CELL_BREAK = "\u2029", "\x1f"
# XHTML may close these in their opening tag, and an HTML parser would take all that follows as their content.
_SELF_CLOSED = re.compile(r"<(?:script|style|title|textarea|iframe)\b[^<>]*/>", re.IGNORECASE)
_AUTHOR_NAMES = ("author", "dc.creator", "dcterms.creator", "citation_author")
_DATE_NAMES = ("article:published_time", "date", "dc.date", "dcterms.created", "citation_date", "created")


class WebPage:
    def __init__(self, markup: str) -> None:
        tree = LexborHTMLParser(_SELF_CLOSED.sub("", markup))
        title = tree.css_first("title:not(svg title)")
        self.title = real_title(title.text()) if title else ""
        self.properties = {
            (node.attrs.sget("name") or node.attrs.sget("property")).lower(): node.attrs.sget("content")
            for node in tree.css("meta")
        }
        tree.strip_tags(_UNSEEN)
        self.text = _lay_out(tree)
        heading = tree.css_first("h1")
        self.heading = one_line(heading.text()) if heading else ""

    def text_under(self, title: str) -> str:
        """The text, less a first line that repeats the title."""
        first, _, rest = self.text.partition("\n")
        return rest if one_line(first) == title else self.text

    def first_property(self, names: tuple[str, ...]) -> str:
        return next(filter(None, map(self.properties.get, names)), "")


def read_html(stream: Stream) -> Parts:
    page = WebPage(text_of(stream))
    title = page.title or page.heading
    author, date = page.first_property(_AUTHOR_NAMES), parse_date(page.first_property(_DATE_NAMES))
    yield compose("HTML", page.text_under(title), title, author, date)


def _lay_out(tree: LexborHTMLParser) -> str:
    if tree.body is None:
        return ""
    for block in tree.css("pre"):
        for node in [node for node in block.traverse(include_text=True) if node.is_text_node]:
            node.replace_with(node.text().replace("\n", _LINE_BREAK))
    for node in tree.css("img[alt]"):
        node.insert_after(f" {node.attrs.sget('alt')} ")
    for selector, mark in (
        (BLOCK_TAGS, _LINE_BREAK),
        ("td,th", _CELL_BREAK),
        ("button,label,noscript,svg text", " "),
    ):
        for node in tree.css(selector):
            node.insert_before(mark)
            node.insert_after(mark)
    lines = tree.body.text().split(_LINE_BREAK)
    return table_text((" ".join(cell.split()) for cell in line.split(_CELL_BREAK)) for line in lines)
