"""JSON has only lists, where our immutable records have tuples."""

from collections.abc import Mapping
from typing import Any


def with_tuples(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {name: _frozen(value) for name, value in fields.items()}


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
