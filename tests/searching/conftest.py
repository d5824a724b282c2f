import unicodedata

import pytest

from tests.libraries import FLEET, LOGS, SHIPS, build, json_lines
from tests.sources import samples

PRICES = "Café prices rose – the naïve déjà-vu of “Zürich” gâteaux, says the maître d’hôtel."
NAMES = """
:Beijing rdfs:label "北京"@zh . :Kyoto rdfs:label "京都"@ja .
:Odd rdfs:label "Zürich, \\"draft\\"" .
:Vessel a skos:Concept ; skos:prefLabel "vessel" ; skos:broader :Boat .
:Boat a skos:Concept ; skos:prefLabel "boat" ; skos:broader :Vessel .
"""
FILES = {
    **{f"fleet/{name}": text for name, text in SHIPS.items()},
    "parts/xr200.txt": "Replace valve XR-200",
    "parts/later.txt": "XR-300 after 200 hours",
    "cplusplus.txt": "C++ role",
    "csharp.txt": "C# role",
    "vitamin.txt": "vitamin C",
    "central.txt": "Bank of England",
    "local.txt": "a bank in England",
    "pumps.txt": "A note on pumps and their seals, content-type:plain",
    "composed.txt": "One crème here",
    "decomposed.txt": unicodedata.normalize("NFD", "Another crème there"),
    "street.txt": "Hauptstraße 5 is O’Neill’s",
    "meeting.txt": "我们明天在北京开会",
    "north.txt": "京都は北にあります",
    "emoji.txt": "😀🎉👍 budget approved",
    "tug.txt": "A small boat tows the barge.",
    "markup.html": "<title>&lt;b&gt;x&lt;/b&gt; =1+1</title><p>Placeholder",
    "long.txt": "Filler about gardens. " * 700 + "The viaduct collapsed overnight. " + "More filler. " * 400,
    "Quarterly forecast.txt": "Nothing else of interest.",
    **{f"encodings/{it}.txt": PRICES.encode(it) for it in ("utf-8", "utf-16", "cp1252")},
    "office/paper.pdf": samples.pdf(
        ["The work\x01ow"], ["An inter-", "national plan"], ["A long-", "term view"]
    ),
    "office/report.docx": samples.docx(),
    "office/costs.xlsx": samples.xlsx(),
    "office/bundle.zip": samples.zipped({"inner/memo.txt": "Zipped memorandum on pumps"}),
    "office/misnamed.pdf": samples.docx(),
    "mail/letter.eml": bytes(samples.mail("The gland leaks on both pumps.")),
    "bad/locked.pdf": samples.pdf(["Secret"], locked=True),
    "bad/truncated.docx": samples.docx()[:900],
    "bad/blank.pdf": samples.pdf((8, 8, bytes([255] * 64))),
    "many.jsonl": json_lines({f"n{it}": "rivet " * (1 + it % 7) + "plate " * (it % 11) for it in range(260)}),
}


@pytest.fixture(scope="session")
def library(tmp_path_factory):
    return build(tmp_path_factory.mktemp("searching"), FILES, FLEET + NAMES, LOGS)
