"""Internet mail, singly or in an MBOX file, and web pages saved as MHTML."""

import codecs
import contextlib
import datetime
import email
import email.policy
import email.utils
import io
import mimetypes
import re
from collections.abc import Iterable, Iterator
from email.headerregistry import HeaderRegistry
from email.message import Message

from ontolens.decoding import decode
from ontolens.sources import limits, reasons
from ontolens.sources.compose import compose, one_line, real_date
from ontolens.sources.document import Document, Unreadable
from ontolens.sources.formats import MAILBOX_SEPARATOR, suffix_of
from ontolens.sources.readers import Enclosure, Nested, Parts, Stream
from ontolens.sources.readers.html import WebPage
from ontolens.sources.reasons import RefusedError

# The parsers for addresses and dates fail on much real mail, so those headers are read as plain text.
_PLAIN_HEADERS = HeaderRegistry(use_default_map=False)
_WORD = re.compile(r"[^\W_]+")
_LINK = re.compile(r"<?(?:https?|mailto|cid):\S+")
_ESCAPED_FROM = re.compile(rb"^>(>*From )", re.MULTILINE)
# What mailers declare by default, whatever they send.
_UNRELIABLE_CHARSETS = (None, "us-ascii", "iso-8859-1")
_BODIES = ("text/plain", "text/html")
_MESSAGES = ("message/rfc822", "message/global")
_DECORATIONS = ("image/", "font/", "text/css")
_SIGNATURES = ("application/pgp-signature", "application/pkcs7-signature", "application/x-pkcs7-signature")
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")


def letter(
    subject: str, sender: str, recipients: Iterable[str], date: datetime.date | None, body: str
) -> Document:
    """A message as a document. Its people follow its text, so that they can be searched for."""
    people = (("From", one_line(sender)), ("To", one_line(", ".join(filter(None, recipients)))))
    lines = [body.strip(), *(f"{role}: {names}" for role, names in people if names)]
    name = sender.partition("<")[0].strip(' "') or sender.strip(" <>")
    return compose("Email", "\n".join(lines), subject, name, real_date(date))


def read_mail(stream: Stream) -> Parts:
    data = stream.read().removeprefix(codecs.BOM_UTF8).lstrip()
    return _read_message(email.message_from_bytes(data, policy=email.policy.default))


def read_mailbox(stream: Stream) -> Parts:
    for number, data in enumerate(_split(stream), 1):
        yield Nested(f"message {number}", _read_boxed(data))


def _split(stream: Stream) -> Iterator[bytes]:
    """The messages, each cut short once it is past the limit."""
    message = bytearray()
    while line := stream.readline(limits.TEXT_BYTES):
        if MAILBOX_SEPARATOR.match(line):
            if message.strip():
                yield bytes(message)
            message.clear()
        elif len(message) <= limits.FILE_BYTES:
            message += line
    if message.strip():
        yield bytes(message)


def _read_boxed(data: bytes) -> Parts:
    if len(data) > limits.FILE_BYTES:
        raise RefusedError(reasons.too_large(limits.FILE_BYTES))
    yield from read_mail(io.BytesIO(_ESCAPED_FROM.sub(rb"\1", data)))


def _read_message(message: Message) -> Parts:
    enclosed: list[Enclosure | Nested | Unreadable] = []
    body = _body(message, enclosed)
    headers = {name.lower(): value for name, value in message.raw_items()}
    subject, sender, to, copied, sent = (
        header_text(headers.get(name, "")) for name in ("subject", "from", "to", "cc", "date")
    )
    yield letter(subject, sender, (to, copied), _date(sent), body)
    yield from enclosed


def _body(part: Message, enclosed: list[Enclosure | Nested | Unreadable]) -> str:
    """The text that a mail program would show. All else is added to `enclosed`."""
    kind, name = part.get_content_type(), part.get_filename("")
    attached = part.get_content_disposition() == "attachment"
    referenced = not attached and ("content-id" in part or "content-location" in part)
    if kind in _ENCRYPTED:
        enclosed.append(Unreadable("is encrypted, or wrapped in a signature", name or "body"))
    elif kind in _MESSAGES and part.is_multipart():
        enclosed += (Nested(name or "attached message", _read_message(each)) for each in _children(part))
    elif part.is_multipart():
        texts = [text for child in _children(part) if (text := _body(child, enclosed))]
        return _merge_versions(texts) if kind == "multipart/alternative" and texts else "\n".join(texts)
    elif kind in _BODIES and not attached and not name:
        return WebPage(_text(part)).text if kind == "text/html" else _text(part)
    elif kind not in _SIGNATURES and not (referenced and kind.startswith(_DECORATIONS)):
        name = name or "attachment"
        extension = "" if suffix_of(name) else mimetypes.guess_extension(kind) or ""
        enclosed.append(Enclosure.of(name + extension, _payload(part)))
    return ""


def _merge_versions(versions: list[str]) -> str:
    """The last and richest version, and any line of the others that has a word which it lacks."""
    known = set(_WORD.findall(versions[-1].lower()))
    lines = (line for version in versions[:-1] for line in _LINK.sub("", version).splitlines())
    return "\n".join([versions[-1], *(line for line in lines if set(_WORD.findall(line.lower())) - known)])


def _children(part: Message) -> list[Message]:
    return [child for child in part.get_payload() if isinstance(child, Message)]


def _payload(part: Message) -> bytes:
    payload = part.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b""


def _text(part: Message) -> str:
    if (charset := part.get_content_charset()) not in _UNRELIABLE_CHARSETS:
        with contextlib.suppress(LookupError, ValueError):
            return _payload(part).decode(str(charset))
    return decode(_payload(part))


def header_text(raw: str) -> str:
    unfolded = re.sub(r"[\r\n]", "", raw)
    if not unfolded.isascii():
        unfolded = decode(unfolded.encode(errors="surrogateescape"))
    return str(_PLAIN_HEADERS("subject", unfolded))


def _date(stated: str) -> datetime.date | None:
    try:
        return email.utils.parsedate_to_datetime(stated)
    except (ValueError, OverflowError):
        return None
