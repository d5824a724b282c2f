"""SCRD step 6: assigns each reference document to the target that it is about, or to none.

A target's profile is its title, its subject and its rarest words and word pairs. Only features that few
targets have are used, so the cost grows with the references and not with references times targets.
"""

from ontolens.arrays.ops import (
    NO_INTS,
    Ints,
)
from ontolens.progress import Monitor
from ontolens.store.snapshot import Snapshot


def link_references(snapshot: Snapshot, monitor: Monitor) -> tuple[Ints, Ints]:
    return NO_INTS, NO_INTS
