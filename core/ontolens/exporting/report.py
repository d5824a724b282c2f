"""One HTML file that shows what a query was taken to mean, and why each result ranks where it does."""

import datetime
from importlib.resources import files

from ontolens.explanation import Explanation, Operator
from ontolens.exporting.drawing import diagram_svg
from ontolens.exporting.markup import Markup, tag
from ontolens.exporting.tables import Findings
from ontolens.progress import Monitor
from ontolens.results import Hit, Interpretation, SearchResult

DRAWN_INTERPRETATIONS = 6
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_SIGNS = {Operator.SUM: "sum of", Operator.PRODUCT: "product of", Operator.RATIO: "ratio of"}


def as_html(findings: Findings, monitor: Monitor) -> bytes:
    result = findings.result
    hits = []
    for done, hit in enumerate(result.hits):
        monitor.report("Writing the report", done, len(result.hits))
        hits.append(_hit(hit, findings))
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", f"{result.query} – Ontolens"),
        tag("style", Markup(files(__package__).joinpath("report.css").read_text("utf-8"))),
    )
    shown = f"Results: the first {len(hits):,} of" if len(hits) < result.total else "Results:"
    body = tag("body", _header(findings), _intent(result), tag("h2", f"{shown} {result.total:,}"), *hits)
    return f"<!DOCTYPE html>\n{tag('html', head, body, lang='en').source}\n".encode()


def _header(findings: Findings) -> Markup:
    result = findings.result
    facts = (
        findings.library_name,
        f"ranked by {result.ranker}",
        "" if result.delta is None else f"δ = {result.delta:g}",
        findings.filters,
        datetime.date.today().isoformat(),
    )
    chips = [tag("span", tag("b", it.label), f" {it.category}", class_="chip") for it in result.concepts]
    return tag(
        "header",
        tag("p", "Ontolens search report", class_="brand"),
        tag("h1", result.query, dir="auto"),
        _facts(*facts),
        tag("p", "Understood as ", *chips) if chips else None,
        *(tag("p", it.text, class_="note") for it in result.notices),
    )


def _intent(result: SearchResult) -> Markup | None:
    if not result.interpretations:
        return None
    rest = [
        tag("li", f"{_percent(it.probability)} {it.text}")
        for it in result.interpretations[DRAWN_INTERPRETATIONS:]
    ]
    return tag(
        "section",
        tag("h2", "What the query could mean"),
        tag("div", *map(_card, result.interpretations[:DRAWN_INTERPRETATIONS]), class_="cards"),
        tag("details", tag("summary", f"{len(rest)} less likely"), tag("ul", *rest)) if rest else None,
        _facts("Other interpretations may exist.") if result.more_interpretations else None,
    )


def _card(reading: Interpretation) -> Markup:
    return tag(
        "figure",
        tag("figcaption", tag("b", reading.text), tag("b", _percent(reading.probability), class_="share")),
        _facts(f"Supported by {reading.documents:,} of the results"),
        diagram_svg(reading.diagram, (480, 200)),
        class_="card",
    )


def _hit(hit: Hit, findings: Findings) -> Markup:
    note = findings.notes.get(hit.id)
    supported = [it.text for it in findings.result.interpretations if it.key in hit.supports]
    star = tag("span", "★ Starred", class_="star") if hit.id in findings.starred else None
    copies = f"copies: {len(hit.copies)}" if hit.copies else ""
    story = tag(
        "div",
        tag("h3", tag("span", str(hit.rank), class_="rank"), tag("bdi", hit.title), star),
        _facts(hit.location, hit.page, hit.author, hit.date.isoformat() if hit.date else "", copies),
        tag("p", *_highlighted(hit), dir="auto"),
        tag("p", tag("b", "Note: "), note, class_="note") if note else None,
        _facts(f"Supports “{supported[0]}”") if supported else None,
        diagram_svg(hit.evidence, (680, 220)) if hit.evidence else None,
    )
    return tag("article", story, _scores(hit, findings.result.full_relevance), class_="card")


def _highlighted(hit: Hit) -> list[Markup | str]:
    pieces: list[Markup | str] = []
    done = 0
    for start, end in hit.highlights:
        pieces += [hit.snippet[done:start], tag("mark", hit.snippet[max(start, done) : end])]
        done = max(done, end)
    return [*pieces, hit.snippet[done:]]


def _scores(hit: Hit, full: float) -> Markup:
    parts = sorted(hit.explanation.children, key=lambda it: -it.value)[:4]
    bars = [_bar("Relevance", hit.relevance, full, "total")]
    bars += [_bar(it.label, it.value, full, "part") for it in parts]
    if hit.importance is not None:
        bars.append(_bar("Importance", hit.importance, 1.0, "total importance"))
    moved = f"importance moved it {'up' if hit.moved > 0 else 'down'} {abs(hit.moved)}" if hit.moved else ""
    trees = [_tree(it) for it in (hit.explanation, hit.importance_explanation) if it]
    return tag(
        "aside",
        *bars,
        _facts(f"Group {hit.group}" if hit.group else "", moved),
        tag("details", tag("summary", "Full breakdown"), tag("ul", *trees, class_="tree")),
    )


def _bar(label: str, value: float, full: float, kind: str) -> Markup:
    fill = tag("i", style=f"width:{min(max(value / full, 0), 1):.1%}")
    return tag("div", tag("span", label), tag("span", fill), tag("b", f"{value:.2f}"), class_=f"bar {kind}")


def _tree(node: Explanation) -> Markup:
    return tag(
        "li",
        tag("b", f"{node.value:.4g}"),
        f" {node.label} ",
        tag("i", _SIGNS[node.operator]) if node.children else None,
        tag("ul", *map(_tree, node.children)) if node.children else None,
    )


def _facts(*facts: str) -> Markup:
    return tag("p", " · ".join(filter(None, facts)), class_="facts")


def _percent(share: float) -> str:
    return f"{share:.0%}" if share >= 0.01 else f"{share:.1%}"
