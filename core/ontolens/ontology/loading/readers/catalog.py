"""The XML catalog in which Protégé records where imports are kept."""

import re
from os.path import isfile, normpath
from pathlib import Path
from urllib.parse import unquote

from ontolens.ontology.loading.readers.source import opened
from ontolens.ontology.loading.readers.xml import check_xml, xml_parser

_FILE_SCHEME = re.compile(r"^file:(//(?=/))?(/(?=[A-Za-z]:))?")
_REMOTE = re.compile(r"[\\/]{2}|[\w+.-]{2,}:")  # on Windows, even looking at //host/share uses the network


def read_catalog(path: Path) -> dict[str, Path]:
    """The local file for each IRI. Empty if there is no catalog."""
    files: dict[str, Path] = {}

    def start(_name: str, attributes: dict[str, str]) -> None:
        location = _FILE_SCHEME.sub("", unquote(attributes.get("uri", "")))
        if "name" in attributes and location and not _REMOTE.match(location):
            files.setdefault(attributes["name"], Path(normpath(path.parent / location)))

    if isfile(path):
        with opened(path) as source:
            check_xml(source)
            with xml_parser(source) as parser:
                parser.StartElementHandler = start
    return files
