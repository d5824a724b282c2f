"""Why a file can't be searched, in words that complete "This file ..."."""

from ontolens.sources.limits import describe_size

EMPTY = "is empty"
NO_TEXT = "holds no text"
LOCKED = "needs a password"
DAMAGED = "is damaged or incomplete"
NOT_TEXT = "holds binary data, not text"
NOT_A_FILE = "is a named pipe, socket or device, not a document"
UNSUPPORTED = "is of a type that Ontolens does not read"
HOW_TO_OCR = "install Tesseract (the tesseract program) and index again to read it"


class RefusedError(Exception):
    """Raised by a reader that gives up. The message is the reason."""


def too_large(limit: int) -> str:
    return f"is larger than the limit of {describe_size(limit)}"


def expands_too_far(limit: int) -> str:
    return f"unpacks to more than the limit of {describe_size(limit)}"


def inaccessible(error: OSError) -> str:
    if isinstance(error, PermissionError):
        return "can't be opened: permission is denied, or another program has locked it"
    if isinstance(error, FileNotFoundError):
        return "is no longer there"
    return f"can't be read: {error.strerror}"
