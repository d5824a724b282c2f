import pytest

from tests.libraries import build, fleet, json_lines

CARGO = {
    "1": "copper copper copper ore",
    "2": "copper copper wire wire",
    "3": "copper pipe pipe pipe",
    "4": "timber",
    "été 5": "herring",
}


@pytest.fixture(scope="session")
def cargo(tmp_path_factory):
    """BM25 answers "copper" with 1, 2, 3."""
    return build(tmp_path_factory.mktemp("cargo"), {"cargo.jsonl": json_lines(CARGO)})


@pytest.fixture
def ships(tmp_path):
    return fleet(tmp_path)
