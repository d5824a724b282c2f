"""A damaged or crafted index is reported, does no harm, and is rebuilt."""

import os
import pickle
import random
import shutil
import struct
import sys

import numpy as np
import pytest
from xxhash import xxh3_64_intdigest

from ontolens import Library
from ontolens.arrays import file as array_file
from ontolens.arrays.file import ArrayFile, write_arrays
from ontolens.errors import DamagedIndexError
from ontolens.store.toc import SegmentRecord
from tests.libraries import answers, fleet, write_files

QUERIES = ["Okafor ship", '"with copper" OR herr*']


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    library = fleet(tmp_path_factory.mktemp("sound"))
    library.work.star(library.search("copper").hits[0].id)
    return library


@pytest.fixture
def library(original, tmp_path):
    return Library(shutil.copytree(original.path, tmp_path / "library"))


def index_files(library):
    return sorted(it for it in (library.path / "index").iterdir() if it.stat().st_size)


def flipped(data, place):
    return data[:place] + bytes([data[place] ^ 0x10]) + data[place + 1 :]


def put(library, file, data):
    """As a new file, since the old one may still be mapped."""
    library.close()
    file.unlink()
    file.write_bytes(data)


def rewrite(file, change):
    """With checksums that are right, as someone crafting a library would."""
    old = ArrayFile(file)
    arrays, meta = {name: array.copy() for name, array in old.arrays.items()}, old.meta
    del old
    change(arrays, meta)
    file.unlink()
    write_arrays(file, arrays, meta)


def test_a_flipped_byte_or_a_lost_file_is_found_wherever_it_is(library):
    rng, files = random.Random(0), index_files(library)
    assert {it.suffix for it in files} == {".toc", ".state", ".segment", ".concepts", ".ontology", ".links"}
    for file in files:
        data = file.read_bytes()
        for spoilt in (b"", data[:-1], *(flipped(data, it) for it in rng.sample(range(len(data)), 30))):
            put(library, file, spoilt)
            assert library.check(), file.name
            with pytest.raises(DamagedIndexError, match="Index the library again"):
                library.search("ship")
        file.unlink()
        assert library.check() == [f"{file.name} is missing"]
        file.write_bytes(data)
    assert library.check() == []


def test_damage_in_a_file_too_large_to_verify_on_opening_is_never_another_exception(library, monkeypatch):
    monkeypatch.setattr(array_file, "VERIFIED_ON_OPENING", 0)
    rng, refused = random.Random(0), 0
    for file in (it for it in index_files(library) if it.suffix in (".segment", ".concepts", ".links")):
        data = file.read_bytes()
        start = 32 + struct.unpack_from("<Q", data, 24)[0]
        used = [place for place in range(start, len(data)) if data[place]]
        for place in rng.choices(used, k=12):
            put(library, file, flipped(data, place))
            try:
                with np.errstate(all="ignore"):
                    answers(library, QUERIES, ["auto"])
            except DamagedIndexError:
                refused += 1
            assert library.check()
        put(library, file, data)
    assert refused


@pytest.mark.parametrize("suffix", [".toc", ".segment"])
def test_indexing_rebuilds_and_keeps_the_users_work(library, original, suffix):
    file = next(it for it in index_files(library) if it.suffix == suffix)
    put(library, file, flipped(file.read_bytes(), 100))
    library.update()
    assert library.check() == []
    assert answers(library, QUERIES) == answers(original, QUERIES)
    assert library.work.starred() == original.work.starred() != []


def test_a_wrong_structure_under_right_checksums_is_found_and_mended(library):
    file = next(it for it in index_files(library) if it.suffix == ".segment")
    rewrite(file, lambda arrays, meta: arrays["posting_counts"].fill(9))
    assert library.check() == [f"{file.name} is inconsistent: its postings and tokens disagree"]
    library.update()
    assert library.check() == []
    file = next(it for it in index_files(library) if it.suffix == ".segment")
    rewrite(file, lambda arrays, meta: arrays.pop("stream"))
    assert "don't fit together" in library.check()[0]


class MakesFolder:
    def __init__(self, path):
        self.path = str(path)

    def __reduce__(self):
        return os.mkdir, (self.path,)


def craft_toc(library, change):
    [toc], [state] = (list(library.path.rglob(it)) for it in ("*.toc", "*.state"))
    data = change(toc.read_bytes())
    toc.write_bytes(data)
    rewrite(state, lambda arrays, meta: meta.update(toc_checksum=xxh3_64_intdigest(data)))


def with_segments(data, pickled):
    return data[: data.rindex(b"\0\0\0\0\x80") + 4] + pickled


def in_an_older_format(data, pickled):
    """Whoosh's loader for format -110 unpickles the schema, which comes first."""
    return (
        data[:7]
        + struct.pack("!i", -110)
        + data[11:14]
        + bytes([len(pickled) % 128 + 128, len(pickled) // 128])
        + pickled
    )


@pytest.mark.parametrize(("craft", "cause"), [(with_segments, "mkdir"), (in_an_older_format, "header")])
def test_a_crafted_table_of_contents_runs_no_code(library, tmp_path, craft, cause):
    craft_toc(library, lambda data: craft(data, pickle.dumps([MakesFolder(tmp_path / "ran")], 2)))
    with pytest.raises(DamagedIndexError, match=cause):
        library.search("ship")
    assert not (tmp_path / "ran").exists()


def test_a_crafted_table_of_contents_changes_no_class(library):
    sets_attribute = b"contolens.store.toc\nSegmentRecord\n(N(Vplanted\nI1\ndtb."
    craft_toc(library, lambda data: with_segments(data, sets_attribute))
    assert library.check()
    assert not hasattr(SegmentRecord, "planted")


def test_a_crafted_table_of_contents_names_no_file_elsewhere(library):
    record = SegmentRecord("../work.sqlite3", "documents", 1, "")
    craft_toc(library, lambda data: with_segments(data, pickle.dumps([record], 2)))
    assert "outside its folder" in library.check()[0]


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
def test_an_index_that_is_a_link_to_another_folder_deletes_nothing_there(tmp_path):
    library = Library.create(tmp_path / "library", embeddings=False)
    shutil.rmtree(library.path / "index")
    (library.path / "index").symlink_to(write_files(tmp_path / "home", {"thesis.txt": "mine"}))
    library.update()
    assert (tmp_path / "home" / "thesis.txt").read_text() == "mine"
