"""Outlook MSG files."""

from dataclasses import replace
from typing import Any

import olefile
from oxmsg import Message
from oxmsg.attachment import Attachment
from oxmsg.storage import Storage

from ontolens.decoding import decode
from ontolens.sources.document import Unreadable
from ontolens.sources.readers import Enclosure, Nested, Parts
from ontolens.sources.readers.html import WebPage
from ontolens.sources.readers.mail import header_text, letter

# Property numbers, from the MS-OXPROPS specification.
_SUBJECT, _DISPLAY_CC, _DISPLAY_TO = 0x0037, 0x0E03, 0x0E04
_BODY, _RTF_BODY, _HTML_BODY = 0x1000, 0x1009, 0x1013
_NAMES = (0x3707, 0x3704, 0x3001)  # An attachment's long, short and displayed name.
_CONTENT_ID = 0x3712
_EMBEDDED_MESSAGE = "__substg1.0_3701000D"
_PROPERTIES = "__properties_version1.0"


def read_outlook(compound: "olefile.OleFileIO[Any]") -> Parts:
    return _read_message(Storage.from_ole(compound))


def _read_message(storage: Storage) -> Parts:
    message = Message(storage)
    body = _text(storage, _BODY) or WebPage(_text(storage, _HTML_BODY)).text
    recipients = [_text(storage, _DISPLAY_TO), _text(storage, _DISPLAY_CC)]
    yield letter(
        _text(storage, _SUBJECT), header_text(message.sender or ""), recipients, message.sent_date, body
    )
    if not body and message.properties.binary_prop_value(_RTF_BODY):
        yield Unreadable("is stored only as compressed RTF; save the message as EML", "body")
    for attached in storage.iter_attachment_storages():
        attachment = Attachment(attached)
        name = next(filter(None, (_text(attached, number) for number in _NAMES)), "attachment")
        is_logo = _text(attached, _CONTENT_ID) and (attachment.mime_type or "").startswith("image/")
        if inner := next((each for each in attached.storages if each.name == _EMBEDDED_MESSAGE), None):
            yield Nested(name, _read_embedded(inner))
        elif not is_logo:
            yield Enclosure.of(name, attachment.file_bytes or b"")


def _read_embedded(storage: Storage) -> Parts:
    # Its properties have a header eight bytes shorter than those of a message in a file of its own.
    streams = tuple(
        replace(stream, bytes_=bytes(8) + stream.bytes_) if stream.name == _PROPERTIES else stream
        for stream in storage.streams
    )
    yield from _read_message(replace(storage, streams=streams))


def _text(storage: Storage, number: int) -> str:
    """A text property. oxmsg's own reading fails when an old message names the wrong code page."""
    for stream in storage.streams:
        if stream.name == f"__substg1.0_{number:04X}001F":
            return stream.bytes_.decode("utf-16-le", "replace").rstrip("\0")
        if stream.name.startswith(f"__substg1.0_{number:04X}"):
            return decode(stream.bytes_.rstrip(b"\0"))
    return ""
