import random
from collections import Counter

import numpy as np
import pytest

from ontolens.arrays import file, ops
from ontolens.arrays.file import ArrayFile, write_arrays
from ontolens.arrays.strings import StringTable, key_of, string_arrays
from ontolens.errors import DamagedIndexError

ARRAYS = {
    "bytes": np.arange(5, dtype=np.uint8),
    "empty": np.zeros(0, np.int64),
    "strided": np.arange(24, dtype=np.float32).reshape(4, 6)[:, ::2],
    "flags": np.array([True, False]),
}


@pytest.fixture
def path(tmp_path):
    write_arrays(tmp_path / "arrays", ARRAYS, {"name": "北京\udcff"})
    return tmp_path / "arrays"


def test_arrays_come_back_as_written_and_cannot_be_changed(path):
    opened = ArrayFile(path)
    assert opened.meta == {"name": "北京\udcff"}
    for name, array in ARRAYS.items():
        np.testing.assert_array_equal(opened.arrays[name], array, strict=True)
        assert not opened.arrays[name].flags.writeable


def test_a_file_is_never_overwritten(path):
    with pytest.raises(FileExistsError):
        write_arrays(path, {}, {})


def test_every_flipped_byte_and_every_truncation_is_noticed(path):
    data = path.read_bytes()
    for place in range(len(data)):
        for kind, spoilt in enumerate(
            [data[:place], data[:place] + bytes([data[place] ^ 1]) + data[place + 1 :]]
        ):
            copy = path.with_name(f"{kind}-{place}")
            copy.write_bytes(spoilt)
            with pytest.raises(DamagedIndexError, match=copy.name):
                ArrayFile(copy)


def test_a_large_file_is_read_through_only_on_request(path, monkeypatch):
    monkeypatch.setattr(file, "VERIFIED_ON_OPENING", 0)
    path.write_bytes(path.read_bytes()[:-1] + b"x")
    opened = ArrayFile(path)
    with pytest.raises(DamagedIndexError, match="checksum"):
        opened.verify()


def test_a_string_table_is_like_a_sorted_list():
    strings = sorted(["", "a", "ab", "abc", "b", "é", "北京", "😀", "\udcff"])
    table = StringTable(string_arrays("t", strings), "t")
    assert table.all() == [table[it] for it in range(len(table))] == strings
    for prefix in [*strings, "aa", "北", "z"]:
        assert table.between(*table.prefix_range(prefix)) == [it for it in strings if it.startswith(prefix)]
        assert (prefix in table) == (prefix in strings)


def test_a_null_character_does_not_shift_later_strings():
    assert StringTable(string_arrays("t", ["a\0b", "c"]), "t").all() == ["a\ufffdb", "c"]


def test_keys_never_change_since_libraries_store_them():
    assert key_of("") == 0x2D06800538D394C2 >> 1  # XXH3's published value for no input


@pytest.mark.parametrize("seed", range(20))
def test_operations_equal_plain_python(seed):
    rng = random.Random(seed)
    first, second = ([rng.randrange(256) for _ in range(rng.choice([0, 1, 200]))] for _ in range(2))
    values, needles = np.array(first, np.uint8), np.array(second, np.uint8)
    ordered, unique = sorted(first), sorted(set(first))
    assert ops.distinct(values).tolist() == unique
    assert list(zip(*ops.tally(values), strict=True)) == sorted(Counter(first).items())
    assert ops.contains(ops.distinct(values), needles).tolist() == [it in first for it in second]
    assert ops.intersect(ops.distinct(values), ops.distinct(needles)).tolist() == sorted({*first} & {*second})
    assert list(zip(*ops.find_all(np.sort(values), needles), strict=True)) == [
        (which, place)
        for which, needle in enumerate(second)
        for place, it in enumerate(ordered)
        if it == needle
    ]
    sums = [sum(place for place, it in enumerate(first) if it == key) for key in unique]
    assert ops.sum_by(values, np.arange(len(first)))[1].tolist() == sums
    assert [it.tolist() for it in ops.unpack(ops.pack(values, values[::-1]))] == [first, first[::-1]]


@pytest.mark.parametrize(("largest", "size"), [(255, 1), (256, 2), (65536, 4), (2**32, 8)])
def test_the_narrowest_type_holds_the_numbers(largest, size):
    narrow = ops.narrowest(np.array([0, largest]))
    assert (narrow.tolist(), narrow.itemsize) == ([0, largest], size)


@pytest.mark.parametrize(("low", "high"), [(0, 50), (0, 2**50), (0, 2**62), (-50, 50)])
def test_stable_order_is_a_stable_argsort(low, high):
    generator = np.random.default_rng(0)
    keys = generator.choice(generator.integers(low, high, 100), 5000)
    np.testing.assert_array_equal(ops.stable_order(keys), keys.argsort(kind="stable"))


@pytest.mark.parametrize("count", [0, 1, 300])
def test_related_gives_what_asking_about_every_value_would(count):
    def smaller_numbers(values):
        return ops.spread(np.zeros_like(values), values)

    values = np.random.default_rng(0).integers(20, size=count)
    np.testing.assert_array_equal(ops.related(values, smaller_numbers), smaller_numbers(values))
