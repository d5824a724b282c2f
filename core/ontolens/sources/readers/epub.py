"""EPUB books."""

import posixpath
import zipfile
from urllib.parse import unquote

from ontolens.decoding import decode
from ontolens.sources.compose import compose, numbered
from ontolens.sources.document import Document
from ontolens.sources.readers.html import WebPage
from ontolens.sources.readers.xml import dublin_core, parse
from ontolens.sources.reasons import RefusedError


def book(archive: zipfile.ZipFile) -> Document:
    container = parse(archive.read("META-INF/container.xml"))
    location = container.findall(".//{*}rootfile")[0].get("full-path", "")
    package = parse(archive.read(location))
    names = set(archive.namelist())
    paths = {
        item.get("id"): posixpath.normpath(
            posixpath.join(posixpath.dirname(location), unquote(item.get("href", "")))
        )
        for item in package.iter("{*}item")
        if "ml" in item.get("media-type", "html")
    }
    spine = dict.fromkeys(paths.get(item.get("idref"), "") for item in package.iter("{*}itemref"))
    sections = [path for path in spine if path in names]
    if "META-INF/encryption.xml" in names:  # It may list only fonts.
        encrypted = parse(archive.read("META-INF/encryption.xml")).iter("{*}CipherReference")
        if any(unquote(reference.get("URI", "")) in sections for reference in encrypted):
            raise RefusedError("is copy-protected (DRM)")
    texts = (WebPage(decode(archive.read(path))).text for path in sections)
    return compose("EPUB", numbered("section", texts), *dublin_core(package))
