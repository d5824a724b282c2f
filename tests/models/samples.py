"""Generated libraries on three subjects whose words don't overlap."""

import random

from ontolens import Library
from tests.libraries import json_lines, write_files

SUBJECTS = {
    "sea": "ship harbour anchor sailor cargo voyage captain deck tide mast rudder keel",
    "garden": "rose compost spade hedge seedling prune lawn tulip greenhouse mulch trowel weed",
    "money": "budget invoice audit ledger profit dividend creditor payroll revenue tax loan deficit",
}
NONSENSE = "qzxvk wjjfkp"


def texts(each, seed=0, prefix=""):
    chance = random.Random(seed)
    return {
        f"{prefix}{subject}{number}": " ".join(chance.choices(words.split(), k=chance.randint(6, 14)))
        for subject, words in SUBJECTS.items()
        for number in range(each)
    }


def records(each, seed=0, prefix=""):
    return {f"{prefix}records.jsonl": json_lines(texts(each, seed, prefix))}


def embedded(root, files, **settings):
    return Library.create(root / "library", documents=[write_files(root / "docs", files)], **settings)


def model_files(library, kind, suffix=""):
    return sorted((library.path / "models" / kind).glob(f"[!.]*{suffix}"))


def damage(path):
    data = bytearray(path.read_bytes())
    data[-200] ^= 0xFF
    path.write_bytes(data)
