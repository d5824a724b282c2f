"""ZIP and OLE files, which are told apart only by what they hold."""

import functools
import io
import zipfile
from collections.abc import Callable

from ontolens.sources import limits, reasons
from ontolens.sources.document import Unreadable
from ontolens.sources.readers import Enclosure, Parts, Stream
from ontolens.sources.reasons import RefusedError
from ontolens.sources.scan import is_litter

_ENCRYPTED = 0x1
_COMPRESSIONS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)


def read_zip(stream: Stream) -> Parts:
    return _read_zipped(stream, _members)


def read_package(stream: Stream) -> Parts:
    """A document that is a ZIP file underneath. So are programs and other things not worth unpacking."""
    return _read_zipped(stream, _unsupported)


def read_compound(stream: Stream) -> Parts:
    import olefile

    from ontolens.sources.readers import office

    with olefile.OleFileIO(stream) as compound:
        if compound.exists("EncryptedPackage"):
            raise RefusedError(reasons.LOCKED)
        if compound.exists("__properties_version1.0"):
            from ontolens.sources.readers.outlook import read_outlook

            yield from read_outlook(compound)
        elif compound.exists("WordDocument"):
            yield office.word_document(stream, "doc", office.compound_properties(compound))
        elif compound.exists("PowerPoint Document"):
            yield office.presentation(stream, "ppt", office.compound_properties(compound))
        elif compound.exists("Workbook") or compound.exists("Book"):
            yield office.workbook(stream, office.compound_properties(compound))
        else:
            raise RefusedError(reasons.UNSUPPORTED)


def _read_zipped(stream: Stream, otherwise: Callable[[zipfile.ZipFile], Parts]) -> Parts:
    from ontolens.sources.readers import office, open_document

    limit = limits.expansion_limit(stream.seek(0, io.SEEK_END))
    with zipfile.ZipFile(stream) as archive:
        if sum(member.file_size for member in archive.infolist()) > limit:
            raise RefusedError(reasons.expands_too_far(limit))
        names = set(archive.namelist())
        folders = {name.partition("/")[0] for name in names} if "[Content_Types].xml" in names else set()
        if "word" in folders:
            yield office.word_document(stream, "docx", office.package_properties(archive))
        elif "ppt" in folders:
            yield office.presentation(stream, "pptx", office.package_properties(archive))
        elif "xl" in folders:
            yield office.workbook(stream, office.package_properties(archive), office.sheet_notes(archive))
        elif {"content.xml", "META-INF/manifest.xml"} <= names:
            yield open_document.open_document(archive)
        elif "META-INF/container.xml" in names:
            from ontolens.sources.readers.epub import book

            yield book(archive)
        else:
            yield from otherwise(archive)


def _unsupported(_: zipfile.ZipFile) -> Parts:
    yield Unreadable(reasons.UNSUPPORTED)


def _members(archive: zipfile.ZipFile) -> Parts:
    for member in archive.infolist():
        steps = [step for step in member.filename.replace("\\", "/").split("/") if step.strip(".")]
        if not member.is_dir() and not any(map(is_litter, steps)):
            yield Enclosure("/".join(steps), member.file_size, functools.partial(_unpack, archive, member))


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.flag_bits & _ENCRYPTED:
        raise RefusedError(reasons.LOCKED)
    if member.compress_type not in _COMPRESSIONS:
        raise RefusedError("is compressed by a method that Ontolens does not read; unpack the archive")
    with archive.open(member) as packed:
        return packed.read(member.file_size)
