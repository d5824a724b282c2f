import csv
import io
import zipfile
from unicodedata import normalize
from xml.sax.saxutils import escape

import pytest

from ontolens.errors import OntologyError
from ontolens.ontology.model import Kind
from tests.ontology.loading import samples
from tests.ontology.loading.helpers import load


def delimited(rows, separator=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **options).writerows(rows)
    return text.getvalue()


def workbook(*sheets, stray="", merged=""):
    def cell(place, text):
        if text.replace(".", "").isdigit():
            return f'<c r="{place}"><v>{text}</v></c>'
        return f'<c r="{place}" t="inlineStr"><is><t>{escape(text)}</t></is></c>'

    numbers = range(1, len(sheets) + 1)
    space = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    entries = "".join(f'<sheet name="Sheet{n}" sheetId="{n}" r:id="r{n}"/>' for n in numbers)
    links = "".join(
        f'<Relationship Id="r{n}" Type="{space}/worksheet" Target="worksheets/{n}.xml"/>' for n in numbers
    )
    root = f'<Relationship Id="r" Type="{space}/officeDocument" Target="xl/workbook.xml"/>'
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("_rels/.rels", f"<Relationships>{root}</Relationships>")
        archive.writestr(
            "xl/workbook.xml", f'<workbook xmlns:r="{space}"><sheets>{entries}</sheets></workbook>'
        )
        archive.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{links}</Relationships>")
        for number, rows in enumerate(sheets, 1):
            body = "".join(
                f"<row>{''.join(cell(f'{chr(65 + x)}{y}', text) for x, text in enumerate(row))}</row>"
                for y, row in enumerate(rows, 1)
            )
            body += f"<row>{cell(stray, '1')}</row>" if stray else ""
            merges = f'<mergeCells><mergeCell ref="{merged}"/></mergeCells>' if merged else ""
            archive.writestr(
                f"xl/worksheets/{number}.xml", f"<worksheet><sheetData>{body}</sheetData>{merges}</worksheet>"
            )
    return data.getvalue()


SAVINGS = {
    "clean": delimited,
    "semicolons": lambda rows: delimited(rows, ";"),
    "declared separator": lambda rows: "sep=|\n" + delimited(rows, "|"),
    "excel unicode text": lambda rows: delimited(rows, "\t").encode("utf-16"),
    "windows-1252": lambda rows: delimited(rows).encode("cp1252"),
    "bom, all quoted": lambda rows: delimited(rows, quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
    "decomposed accents": lambda rows: normalize("NFD", delimited(rows)),
    "years as floats": lambda rows: delimited(rows).replace("1910", "1910.0"),
    "old mac": lambda rows: delimited(rows, lineterminator="\r"),
    "upper-case header": lambda rows: delimited([[cell.upper() for cell in rows[0]], *rows[1:]]),
    "empty rows and columns": lambda rows: delimited(
        [line for row in rows for line in ([], ["", *row, ""], ["", ""])]
    ),
    "title": lambda rows: delimited([["Our fleet, by yard"], ["Exported:", "2024-01-02"], [], *rows]),
    "padded": lambda rows: delimited([[f" {cell} " for cell in row] for row in rows]),
    "header repeated, footer": lambda rows: delimited(
        [*rows[:2], rows[0], *rows[2:], ["Source: the register"]]
    ),
    "columns reversed": lambda rows: delimited([row[::-1] for row in rows]),
    "xlsx": lambda rows: workbook([["Read me first."]], [["Our fleet"], [], *rows]),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("table", [samples.THINGS, samples.TRIPLES], ids=["things", "triples"])
def test_a_table_as_people_save_it(tmp_path, table, saving):
    view = load(tmp_path, SAVINGS[saving](list(csv.reader(table.splitlines()))), "fleet.csv")
    assert view.kinds == {
        **dict.fromkeys(["Étoile", "Léman", "Söhne & Co", "Werft, Zürich"], Kind.INDIVIDUAL),
        **dict.fromkeys(["Steamer", "Ferry"], Kind.CLASS),
        **dict.fromkeys(["1910", "1987"], Kind.VALUE),
    }
    assert view.names["Étoile"] == {"Étoile", "Star", "Old Smoky"}
    assert view.parents == {("Étoile", "Steamer"), ("Léman", "Ferry")}
    assert view.edges == {
        ("Étoile", "made by", "Söhne & Co"),
        ("Étoile", "year", "1910"),
        ("Léman", "made by", "Söhne & Co"),
        ("Léman", "made by", "Werft, Zürich"),
        ("Léman", "year", "1987"),
    }


def test_triples_need_no_header_where_the_relations_show_it(tmp_path):
    headless = samples.TRIPLES.partition("\n")[2]
    assert load(tmp_path, headless).content == load(tmp_path, samples.TRIPLES).content


def test_the_first_heading_is_the_class_and_sheets_join_by_name(tmp_path):
    view = load(
        tmp_path, workbook([["Ship name", "Yard"], ["1984", "elm"]], [["Yard", "City"], ["Elm", "Oslo"]])
    )
    assert view.parents == {("1984", "ship"), ("Elm", "yard")}
    assert view.edges == {("1984", "yard", "Elm"), ("Elm", "city", "Oslo")}


def test_ids_tell_rows_with_one_name_apart(tmp_path):
    view = load(tmp_path, "id,term,parent id\n1,metal,\n2,planet,\n3,Mercury,1\n4,Mercury,2\n")
    assert view.ontology.labels.count("Mercury") == 2
    assert view.parents == {("Mercury", "metal"), ("Mercury", "planet")}


def test_a_merged_cell_is_true_of_each_of_its_rows(tmp_path):
    view = load(tmp_path, workbook([["name", "port"], ["Tern", "Oslo"], ["Gull"]], merged="B2:B3"))
    assert view.edges == {("Tern", "port", "Oslo"), ("Gull", "port", "Oslo")}


def test_a_name_in_two_columns(tmp_path):
    view = load(tmp_path, "Last name,First name,Title\nLee,Ann,Pilot\n")
    assert view.edges == {("Ann Lee", "title", "Pilot")}


def test_spellings_of_one_name_are_one_thing(tmp_path):
    view = load(tmp_path, "name,port\na,OSLO\nb,Oslo\nc,Oslo.\nd,Ｏｓｌｏ\ne,#N/A\n")
    assert view.edges == {(name, "port", "Oslo") for name in "abcd"}


def test_remarks_among_numbers_are_not_things(tmp_path):
    assert set(load(tmp_path, "name,weight\na,1.5\nb,about 2\nc,3\n").kinds) == {"a", "b", "c"}


def test_a_list_of_terms(tmp_path):
    assert set(load(tmp_path, "Term\nbilge\nkeel\n").kinds) == {"bilge", "keel"}


def test_cells_stay_as_typed(tmp_path):
    names = ["<b>x</b>", "=1+1", 'Zürich, "draft"']
    assert set(load(tmp_path, delimited([["name"], *([name] for name in names)])).kinds) == set(names)
    assert load(tmp_path, 'name\tsize\n"Big" Ben\t3\n').ontology.labels == ['"Big" Ben']


@pytest.mark.parametrize(
    ("heading", "cells", "values"),
    [
        ("crew", ["Ann|Bo", "Cy\nDi"], {"Ann", "Bo", "Cy", "Di"}),
        ("crew", ["Ann, Bo", "Bo"], {"Ann", "Bo"}),
        ("sailors", ["Ann, Bo"], {"Ann", "Bo"}),
        ("owners", ["Acme, Inc., Oars (red, long)"], {"Acme, Inc.", "Oars (red, long)"}),
        ("master", ["Lee, Ann", "Chan, Bo", "Roy, Cy"], {"Lee, Ann", "Chan, Bo", "Roy, Cy"}),
        ("master", ["Lee, Ann;"], {"Lee, Ann"}),
    ],
)
def test_several_values_in_a_cell(tmp_path, heading, cells, values):
    view = load(
        tmp_path, delimited([["name", heading], *([f"ship {n}", cell] for n, cell in enumerate(cells))])
    )
    assert {target for _, _, target in view.edges} == values


REFUSED = {
    "comma": ('name,master\nTern,"Lee, Ann"\n', "line 2: .*one value or several.*semicolon"),
    "no header": ("Tern,Ferry,1987\nGull,Ferry,1990\n", "line 1: .*not a header"),
    "doubtful header": ("Tern,Ferry,Oslo\nGull,Ferry,Bergen\n", "line 1: .*whether this row is a header"),
    "extra cell": ("name,port\nTern,Oslo\nGull,Paris,Texas\n", 'line 3: "Texas" .*no heading'),
    "no name": ("name,port\nTern,Oslo\n,Bergen\n", 'line 3: .*nothing under "name"'),
    "no relation": ("subject,relation,object\nTern,,Oslo\n", "line 2: .*no relation"),
    "open quote": ('name,port\nTern,"Oslo\nGull,Bergen\n', "line 2: .*quotation marks"),
    "two rows meant": ("id,name,broader\n1,a,\n2,a,\n3,b,a\n", 'line 4: "a" could mean any of 2'),
    "header only": ("name,port\n", "empty"),
    "cut workbook": (workbook([["name"], ["Tern"]])[:200], "not a workbook"),
    "vast sheet": (workbook([["name"], ["Tern"]], stray="XFD1048576"), "limit of 50,000,000 cells"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_doubtful_table_is_refused_with_its_line(tmp_path, case):
    content, message = REFUSED[case]
    with pytest.raises(OntologyError, match=rf"^fleet\.csv.*{message}"):
        load(tmp_path, content, "fleet.csv")
