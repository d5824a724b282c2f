"""The values of `date:`."""

import calendar
import datetime
import re

_PERIOD = re.compile(r"(\d{4})(?:-(\d\d?)(?:-(\d\d?))?)?")
_FIRST, _LAST = datetime.date.min.toordinal(), datetime.date.max.toordinal()


def day_range(text: str) -> tuple[int, int] | None:
    """The first and last day, as ordinals, of 2024, 2024-03, 2024-03-15, 2020..2024, >=2024 and the like."""
    sign = next((it for it in ("<=", ">=", "<", ">") if text.startswith(it)), "")
    start, dots, end = text.removeprefix(sign).partition("..")
    first = _period(start) if start or not end else (_FIRST, _FIRST)
    last = (_period(end) if end else (_LAST, _LAST)) if dots else first
    if not first or not last or (sign and dots):
        return None
    low, high = first[0], last[1]
    return {
        "": (low, high),
        "<": (_FIRST, low - 1),
        "<=": (_FIRST, high),
        ">": (high + 1, _LAST),
        ">=": (low, _LAST),
    }[sign]


def _period(text: str) -> tuple[int, int] | None:
    if not (found := _PERIOD.fullmatch(text)):
        return None
    year, month, day = found.groups()
    try:
        first = datetime.date(int(year), int(month or 1), int(day or 1))
    except ValueError:
        return None
    last_month = int(month or 12)
    last = datetime.date(first.year, last_month, int(day or calendar.monthrange(first.year, last_month)[1]))
    return first.toordinal(), last.toordinal()
