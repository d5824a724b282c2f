"""Names that people use for a thing though the ontology doesn't list them."""

import re
from dataclasses import replace

import numpy as np

from ontolens.ontology.model import Kind, Ontology

_CODE = re.compile(r"(?=.*\d)(?=.*[^\W\d])[\w./-]{4,40}")
_FORMS = (
    "AB AG A/S AS ASA BV B.V. Co. Corp Corp. GmbH Inc Inc. KG LLC LLP Ltd Ltd. NV N.V. Oy PLC plc SA S.A."
)
_LEGAL_FORMS = tuple(f" {form}" for form in _FORMS.split())
_SHORTEST = 6


def with_short_names(ontology: Ontology) -> Ontology:
    """A company answers to its name without its legal form, and a part to a number that is its alone."""
    added = [
        (concept, short)
        for place, name in enumerate(ontology.names)
        if name.endswith(_LEGAL_FORMS)
        and ontology.kinds[concept := ontology.named.item(place)] == Kind.INDIVIDUAL
        and len(short := name.rpartition(" ")[0].rstrip(",")) >= _SHORTEST
    ]
    owners, _, values = ontology.edges[ontology.kinds[ontology.edges[:, 2]] == Kind.VALUE].T
    is_own = np.bincount(values)[values] == 1
    for owner, value in zip(owners[is_own].tolist(), values[is_own].tolist(), strict=True):
        if _CODE.fullmatch(code := ontology.labels[value]):
            added += [(owner, form) for form in dict.fromkeys([code, code.replace("-", "")])]
    named = np.append(ontology.named, [concept for concept, _ in added]).astype(np.int32)
    return (
        replace(ontology, names=ontology.names + [name for _, name in added], named=named)
        if added
        else ontology
    )
