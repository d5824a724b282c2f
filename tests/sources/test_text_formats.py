import codecs
import datetime
import gzip
import json

import chardet
import pytest

from ontolens.decoding import ERAS, decode, encoding_of
from ontolens.sources import limits
from ontolens.sources.document import Document, Unreadable
from ontolens.sources.reading import read_file
from tests.sources.samples import AUTHOR, DATE, TITLE, read, read_one

PROSE = "Le café de la Hauptstraße coûte 15 € — “très cher”, déjà l’été."
RECORD = json.dumps({"_id": "a", "text": PROSE}, ensure_ascii=False)
CLEAN_FILES = {
    "a.txt": f"{PROSE}\nSecond line.\n",
    "a.md": f"# Prices\n\n{PROSE}\n\n- one\n- two\n",
    "a.html": f'<html>\n<meta charset="utf-8">\n<p>{PROSE}</p>\n<pre>a\nb</pre>',
    "a.csv": f'item,note\ntea,"{PROSE}"\n',
    "a.xml": f'<?xml version="1.0" encoding="UTF-8"?>\n<note>\n{PROSE}</note>',
    "a.jsonl": f'{RECORD}\n{{"_id": "b", "text": "Second"}}\n',
}


@pytest.mark.parametrize("name", CLEAN_FILES)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_make_no_difference(tmp_path, name, encoding, line_end):
    expected = read(tmp_path, name, CLEAN_FILES[name])
    assert PROSE in expected[0].text
    assert (
        read(tmp_path, name.upper(), CLEAN_FILES[name].replace("\n", line_end).encode(encoding)) == expected
    )


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("我们明天在北京开会，讨论新的项目计划和预算。", "gbk"),
        ("明日は東京で会議があります。資料を準備してください。", "shift_jis"),
        ("Завтра мы встречаемся в Москве и обсуждаем бюджет.", "cp1251"),
        ("plain " * 50_000 + "café", "utf-8"),
        ("It’s fine", "cp1252"),
        ("", "utf-8"),
    ],
    ids=["Chinese", "Japanese", "Russian", "late accent", "short", "empty"],
)
def test_decode(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_decode_drops_the_byte_order_mark():
    assert (
        decode(codecs.BOM_UTF16_BE + "é".encode("utf-16-be")) == decode(codecs.BOM_UTF8 + "é".encode()) == "é"
    )


def test_html_keeps_words_whole_and_blocks_apart(tmp_path):
    page = read_one(
        tmp_path,
        "a.htm",
        f"""<title>{TITLE}</title><meta name="Author" content="{AUTHOR}"><meta name="date" content="{DATE}">
        <style>p {{}}</style><script>hidden()</script><h1>Pump  <i>survey</i></h1><!-- unseen -->
        <div>Cavi<b>tation</b> &amp;
        wear<p>one<br>two</p>three</div><table><tr><td>a<td>b</table><img alt="a valve">""",
    )
    assert page == Document("Cavitation & wear\none\ntwo\nthree\na\tb\na valve", "HTML", TITLE, AUTHOR, DATE)


def test_html_heading_replaces_a_placeholder_title(tmp_path):
    page = read_one(tmp_path, "a.html", "<title>Untitled Document</title><h1>Valves</h1><p>Text")
    assert (page.title, page.text) == ("Valves", "Text")


def test_markdown_loses_its_markup_and_no_words(tmp_path):
    source = "# Pump *survey*\n\nSee **the\n[manual](m.pdf)** on List<Invoice>.\n\n"
    source += "|a|b|\n|-|-|\n\n```\nx < y\nz\n```"
    assert read_one(tmp_path, "a.md", source) == Document(
        "See the manual on List<Invoice>.\na\tb\nx < y\nz", "Markdown", TITLE
    )


def test_markdown_front_matter(tmp_path):
    source = f'---\ntitle: "{TITLE}"\nauthor: {AUTHOR}\ndate: {DATE}\ntags: seals\n---\n# Findings\nWorn.'
    assert read_one(tmp_path, "a.md", source) == Document(
        "Findings\nWorn.\nseals", "Markdown", TITLE, AUTHOR, DATE
    )


@pytest.mark.parametrize(
    "content",
    [
        'part,note\nseal,"worn, ""badly"""\n',
        'sep=;\npart;note\n;\nseal;"worn, ""badly"""',
        'part\tnote\nseal\tworn, "badly"',
    ],
)
def test_csv_separators_make_no_difference(tmp_path, content):
    assert read_one(tmp_path, "a.csv", content).text == 'part\tnote\nseal\tworn, "badly"'


def test_xml_gives_text_and_attribute_values(tmp_path):
    source = (
        '<!DOCTYPE a [<!ENTITY co "Acme">]><a><b maker="Ajax">&co; <i>pumps</i></b><c>one</c><c>two</c></a>'
    )
    assert read_one(tmp_path, "a.xml", source).text == "Acme pumps\nAjax\none\ntwo"


def test_xml_loads_no_external_entity_or_dtd(tmp_path):
    (tmp_path / "secret.txt").write_text("classified")
    (tmp_path / "a.dtd").write_text('<!ENTITY d "classified">')
    folder = tmp_path.as_uri()
    source = (
        f'<!DOCTYPE a SYSTEM "{folder}/a.dtd" [<!ENTITY s SYSTEM "{folder}/secret.txt">]><a>open &s; &d;</a>'
    )
    assert read_one(tmp_path, "a.xml", source).text == "open"


def test_xml_entity_expansion_is_refused(tmp_path):
    entities = "".join(f'<!ENTITY e{level} "{f"&e{level - 1};" * 10}">' for level in range(1, 11))
    [item] = read(tmp_path, "a.xml", f'<!DOCTYPE a [<!ENTITY e0 "ha">{entities}]><a>&e10;</a>')
    assert "entities that expand past the limit" in item.reason


def test_truncated_xml_keeps_its_text_and_says_so(tmp_path):
    document, fault = read(tmp_path, "a.xml", "<a>\n<b>kept</b>\n<c")
    assert (document.text, fault.member) == ("kept", "line 3")


RTF = (
    r"{\rtf1\ansi\ansicpg1251{\info{\title Pump survey}{\author Field Office}{\creatim\yr2021\mo3\dy4}}"
    r"{\header top}\'e4\'e0 \{x\}{\footnote below}{\pict\bin3 }}}ff}\par a\cell b\cell\row "
    r"{\field{\*\fldinst HYPERLINK target}{\fldrslt link}} \u-10179?\u-8704?"
    r"{\shp{\*\shpinst{\shptxt boxed}}}}"
)


@pytest.mark.parametrize("name", ["a.rtf", "a.DOC", "a.txt", "a"])
def test_rtf_under_any_name(tmp_path, name):
    text = "да {x}\na\tb\nlink 😀\ntop\nbelow\nboxed"
    assert read_one(tmp_path, name, RTF) == Document(text, "RTF", TITLE, AUTHOR, DATE)


@pytest.mark.parametrize(
    ("name", "encoding"), [("a.doc", "utf-8"), ("a.xls", "utf-16"), ("a.pdf", "utf-8-sig")]
)
def test_html_under_another_name(tmp_path, name, encoding):
    assert read_one(tmp_path, name, "\n<HTML><p>Worn seal".encode(encoding)) == Document("Worn seal", "HTML")


def test_json_lines_records(tmp_path):
    lines = [
        {"_id": 7, "title": "Untitled", "text": "a\r\nb\0\ud800", "author": ["A", "B"], "date": "2020-01-02"},
        {"_id": "blank", "text": ""},
    ]
    content = "\n\n".join(map(json.dumps, lines)).encode()
    expected = [
        Document("a\nb\ufffd", "JSON Lines", "Untitled", "A, B", datetime.date(2020, 1, 2), (), "7", "7"),
        Document("", "JSON Lines", member="blank", record_id="blank"),
    ]
    assert read(tmp_path, "a.jsonl", content) == expected
    assert read(tmp_path, "a.jsonl.gz", gzip.compress(content)) == expected
    assert read(tmp_path, "unpacked.jsonl.gz", content) == expected


def test_a_bad_line_costs_only_itself(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "TEXT_BYTES", 500)
    lines = [
        RECORD,
        "{",
        RECORD,
        "[]",
        '{"text": "x"}',
        '{"_id": "n"}',
        "x" * 2000,
        '{"_id": "z", "text": "end"}',
    ]
    first, *faults, last = read(tmp_path, "a.jsonl", "\n".join(lines))
    assert (first.record_id, last.record_id) == ("a", "z")
    assert [fault.member for fault in faults] == [f"line {number}" for number in range(2, 8)]
    for fault, cause in zip(
        faults, ["valid JSON", "repeats", "object", '"_id"', '"text"', "limit"], strict=True
    ):
        assert cause in fault.reason


def test_very_many_bad_lines_are_counted(tmp_path):
    items = read(tmp_path, "a.jsonl", "{}\n" * (limits.LISTED_BAD_LINES + 5))
    assert items[limits.LISTED_BAD_LINES :] == [Unreadable("has 5 more bad lines", "other lines")]


def test_json_lines_are_read_as_they_are_asked_for(tmp_path):
    path = tmp_path / "a.jsonl"
    path.write_text("".join(f'{{"_id": {number}, "text": "{"x" * 9000}"}}\n' for number in range(300)))
    items = read_file(path)
    assert next(items).record_id == "0"
    with path.open("a") as file:
        file.write('{"_id": "late", "text": "x"}')
    assert list(items)[-1].record_id == "late"


def test_a_truncated_gzip_file_keeps_its_first_records(tmp_path):
    content = "".join(f'{{"_id": {number}, "text": "word"}}\n' for number in range(1000)).encode()
    *records, fault = read(tmp_path, "a.jsonl.gz", gzip.compress(content)[:-100])
    assert len(records) > 500
    assert fault == Unreadable("is damaged or incomplete", "the rest")


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252", "gbk", "iso2022_jp"]
)
@pytest.mark.parametrize("text", ["", "Déjà vu à l'hôtel, près du café.", "日本の山と川、東京の人。" * 3])
def test_the_encoding_is_the_one_that_chardet_reports(text, encoding):
    data = text.encode(encoding, "ignore")
    found = chardet.detect(data, encoding_era=ERAS, prefer_superset=False, compat_names=False)["encoding"]
    assert encoding_of(data) == ("utf-8" if found in (None, "ascii") else found)
