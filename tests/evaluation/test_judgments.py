import gzip

import pytest

from ontolens.errors import SourceError
from ontolens.evaluation import match_judgments, read_ideal_order, read_judgments, saved_judgments
from tests.libraries import build, write_files

QUERIES = '{"_id": "1", "text": "copper ore"}\n{"_id": "2", "text": "Zürich timber"}\n'
QRELS = "query-id\tcorpus-id\tscore\n1\t1\t2\n1\t3\t0\n2\t4\t1\n"
EXPECTED = {"copper ore": {"1": 2, "3": 0}, "Zürich timber": {"4": 1}}


@pytest.fixture
def read(cargo, tmp_path):
    def read(queries=QUERIES, qrels=QRELS, reader=read_judgments):
        write_files(tmp_path, {"queries": queries, "qrels": qrels})
        return reader(cargo, tmp_path / "queries", tmp_path / "qrels")

    return read


@pytest.mark.parametrize(
    "qrels",
    [
        QRELS,
        QRELS.replace("\n", "\r\n").encode("utf-16"),
        QRELS.replace("\n", "\r").encode("utf-8-sig"),
        QRELS.replace("\t", ";"),
        QRELS + QRELS,
        "1\t1\t2\n1\t3\t0\n2\t4\t1",
        "# by topic\n001 0 1  2\n\n001 Q0 3 0 \n002\t0 4\t1\n",
        'Judgments, March,,\n,,,\nGrade,"Doc ID",Query ID,Comment\n2.0,1,1,"a, b"\n0,3,1,\n1,4,2\n,,,\n',
        "query_id,iteration,doc_id,relevance\n1,0,1,2\n1,0,3,no\n2,0,4,yes\n",
        "".join(
            f'{{"query-id": "{q}", "corpus-id": {d}, "score": {g}}}\n'
            for q, d, g in ((1, 1, 2), (1, 3, 0), (2, 4, 1))
        ),
    ],
)
def test_judgments_are_the_same_however_they_were_saved(read, qrels):
    judgments = read(qrels=qrels)
    assert judgments.by_text() == EXPECTED
    assert judgments.warnings() == []


@pytest.mark.parametrize(
    "queries",
    [
        "1\tcopper ore\n2\tZürich timber\n",
        "1 copper ore\n2 Zürich timber\n",
        'Query,ID\r\n"copper ore",1\r\nZürich timber,2\r\n'.encode("cp1252"),
        '{"query_id": 1, "query": "copper ore"}\n{"query_id": 2, "query": "Zürich timber"}',
        "<top>\n<num> Number: 001\n<title> Topic: copper\n ore\n<desc> Description:\nNot this.\n</top>\n"
        "<top><num>2</num><title>Zürich timber</title></top>",
        '<topics><topic number="1"><query>copper ore</query></topic>'
        '<topic type="a" number="2"><query>Z&#252;rich timber</query></topic></topics>',
    ],
)
def test_queries_are_the_same_however_they_were_saved(read, queries):
    assert read(queries).by_text() == EXPECTED


def test_a_stray_quotation_mark_swallows_no_query(read):
    judgments = read('1\t"copper ore\n2\t5" timber\n')
    assert [it.text for it in judgments.queries] == ['"copper ore', '5" timber']


def test_compressed_judgments(cargo, tmp_path):
    write_files(tmp_path, {"q.jsonl": QUERIES, "qrels.gz": gzip.compress(QRELS.encode())})
    assert read_judgments(cargo, tmp_path / "q.jsonl", tmp_path / "qrels.gz").by_text() == EXPECTED


@pytest.mark.parametrize(
    ("queries", "qrels", "message"),
    [
        (QUERIES, "", "qrels is empty"),
        (QUERIES, "1 0 1 0.5\n", 'Line 1 of qrels has the grade "0.5"'),
        (QUERIES, "1\t1\t1\n1\t2\n", "Line 2 of qrels should hold"),
        (QUERIES, "1 Q0 1 1 9.5 run\n", "Line 1 of qrels should hold"),
        (QUERIES, "qid,docid,stars\n1,1,0\n", "Line 2 of qrels should hold"),
        (QUERIES, "1 0 1 1\n1 0 1 0\n", "Line 2 of qrels gives 1 a second, different grade"),
        (QUERIES, "1 0 1 99999999\n", "past the limit"),
        (QUERIES, "q1 0 1 1\n", r"No query has judgments. Queries: 2 \(1, 2\). Judged: 1 \(q1\)"),
        (QUERIES, "1 0 d1 1\n", "none of the judged documents"),
        (QUERIES, b"PK\x03\x04\x14\0\0\0\x08\0" + bytes(range(256)), "not a text file"),
        ("1\tcopper\n1\ttimber\n", QRELS, "two different queries with the id 1"),
        ("{broken\n", QRELS, "Line 1 of queries is not a JSON object"),
    ],
)
def test_a_refusal_names_its_cause(read, queries, qrels, message):
    with pytest.raises(SourceError, match=message):
        read(queries, qrels)


def test_whatever_does_not_match_is_reported(read):
    judgments = read(QUERIES + '{"_id": "3", "text": "salt"}\noops\n', QRELS + "1\tgone\t1\n9\t1\t1\n")
    assert judgments.missing_documents == ("gone",)
    assert judgments.missing_queries == ("9",)
    assert judgments.unjudged_queries == ("3",)
    assert len(judgments.warnings()) == 4
    assert judgments.by_text()["copper ore"]["gone"] == 1


def test_a_file_is_named_by_any_end_of_its_path_that_is_its_alone(tmp_path):
    library = build(tmp_path, {"a/log.txt": "one", "b/log.txt": "two", "my report.txt": "three"})
    judgments = match_judgments(library, {"q": "x"}, {"q": {"a\\log.txt": 1, "log.txt": 2, "my%20report": 3}})
    docs = tmp_path / "docs"
    assert judgments.by_text()["x"] == {
        str(docs / "a/log.txt"): 1,
        "log.txt": 2,
        str(docs / "my report.txt"): 3,
    }
    assert judgments.missing_documents == ("log.txt",)


@pytest.mark.parametrize(
    "order",
    [
        "1\t3\n1\t1\n1\t2\n",
        "qid,docid,rank\n1,1,5\n1,2,9\n1,3,1\n",
        "1 Q0 2 3 1 x\n1 Q0 3 1 3 x\n1 Q0 1 2 2 x",
    ],
)
def test_an_ideal_order_is_a_list_a_table_of_ranks_or_a_run(read, order):
    assert read(qrels=order, reader=read_ideal_order).by_text() == {"copper ore": {"3": 3, "1": 2, "2": 1}}


def test_judgments_made_while_searching(ships):
    with pytest.raises(SourceError, match="no judgments yet"):
        saved_judgments(ships)
    hit = ships.search("timber").hits[0]
    ships.work.judge("timber", hit.id, 2)
    assert saved_judgments(ships).queries == (("1", "timber", ((hit.id, 2),)),)
