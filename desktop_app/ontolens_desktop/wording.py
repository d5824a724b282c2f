"""Sentences that the window builds from results."""

from ontolens.diagram import Diagram
from ontolens.progress import Progress
from ontolens.results import Concept, Hit, SearchResult
from ontolens.status import Status


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def concept(named: Concept) -> str:
    return f"{named.label} · {named.category}"


def percent(share: float) -> str:
    return "<1%" if 0 < share < 0.005 else f"{share:.0%}"


def figure(value: float) -> str:
    """Counts are whole, and scores have two decimals."""
    return f"{value:,.0f}" if value > 1 and value == int(value) else f"{value:.2f}"


def progress(made: Progress) -> str:
    """As a share, since a stage may count in any unit, such as bytes."""
    return f"{made.stage}: {made.done / made.total:.0%}" if made.total else made.stage


def time_left(seconds: float) -> str:
    if seconds < 55:
        return f"about {max(5, round(seconds / 5) * 5)} seconds left"
    if seconds < 5400:
        return f"about {count(round(seconds / 60), 'minute')} left"
    return f"about {count(round(seconds / 3600), 'hour')} left"


def diagram_in_words(diagram: Diagram) -> str:
    names = {node.key: node.label for node in diagram.nodes}
    statements = [f"{names[edge.source]} {edge.label} {names[edge.target]}" for edge in diagram.edges]
    return "; ".join(statements or names.values())


def why(hit: Hit, result: SearchResult) -> str:
    """What the document supports, and what importance did to its place."""
    supported = [reading.text for reading in result.interpretations if reading.key in hit.supports]
    if supported:
        others = f" and {count(len(supported) - 1, 'other interpretation')}" if len(supported) > 1 else ""
        reason = f"Supports “{supported[0]}”{others}."
    elif any(
        part.label == "Concepts" and 2 * part.value > hit.relevance for part in hit.explanation.children
    ):
        reason = "Matches concepts of the query."
    else:
        reason = "Matches the query’s text."
    if hit.moved:
        direction = "up" if hit.moved > 0 else "down"
        return f"{reason} Importance moved it {direction} {count(abs(hit.moved), 'place')}."
    return reason if hit.importance is None else f"{reason} Importance did not move it."


def importance(hit: Hit) -> str:
    if hit.importance_explanation is None or len(hit.importance_explanation.children) != 2:
        return ""
    own, most = (round(part.value) for part in hit.importance_explanation.children)
    if not own:
        return "No reference document discusses it."
    verb = "discusses" if own == 1 else "discuss"
    return f"{count(own, 'reference document')} {verb} it; the most for any is {most:,}."


def reference_set(status: Status) -> str:
    if status.self_referenced:
        return "With no reference folder, the documents serve as each other’s references."
    return f"{status.links:,} of {count(status.references, 'reference document')} are linked to a document."
