"""Every limit on reading files. docs/documents.md states them for users."""

MB = 1 << 20
GB = 1 << 30

TEXT_BYTES = 100 * MB
"""A text, Markdown, CSV, HTML or XML file, or one line of JSON Lines."""
TEXT_CHARACTERS = 100_000_000
"""The text of one document, whatever its format."""
FILE_BYTES = 1 * GB
"""Any other document, and any one file inside an archive or a message."""
COLLECTION_BYTES = 100 * GB
"""JSON Lines, MBOX and ZIP files, which are read a piece at a time."""

NESTING_DEPTH = 10
"""Archives and messages inside each other."""
EXPANSION_BYTES = 1 * GB
EXPANSION_RATIO = 100
"""A file may unpack to EXPANSION_BYTES or to this many times its own size, whichever is more."""

LISTED_BAD_LINES = 100
"""Further bad lines of a JSON Lines file are only counted."""
OCR_PIXELS = 40_000_000
"""A PDF page is drawn at a lower resolution rather than exceed this."""

STALL_SECONDS = 120.0
"""How long a reader may go without finishing a page, a record or a member."""
MEMORY_BYTES = 3 * GB
"""How much a worker may grow while its reader makes one document."""


def expansion_limit(packed_bytes: int) -> int:
    return max(EXPANSION_BYTES, EXPANSION_RATIO * packed_bytes)


def describe_size(size: int) -> str:
    return f"{size / GB:.4g} GB" if size >= GB else f"{size / MB:.4g} MB"
