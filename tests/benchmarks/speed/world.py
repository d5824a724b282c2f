"""A seeded world of the size in the SCRD paper, with the hubs, heavy tails and shared names of real data."""

import json
from itertools import pairwise

import numpy as np

from ontolens.arrays.ops import distinct, group_offsets, pack, unpack
from tests.benchmarks.speed.texts import Writer, invented_word

INSTANCES, EDGES, TARGETS, REFERENCES = 7_600_000, 18_900_000, 100_000, 2_000_000

# Each class has its share of the instances, and the fewest and most words in a name.
_CLASSES = {
    "work": (0.3, 1, 3),
    "person": (0.55, 2, 2),
    "company": (0.07, 1, 2),
    "place": (0.0799, 1, 2),
    "genre": (0.0001, 1, 1),
}
_SUBCLASSES = 40
# Each relation has its subjects, its objects, its share of the edges, and how flat the top of its tail is.
_RELATIONS = {
    "starring": ("work", "person", 0.25, 500),
    "directed by": ("work", "person", 0.08, 1000),
    "written by": ("work", "person", 0.07, 1000),
    "made by": ("work", "company", 0.06, 10),
    "set in": ("work", "place", 0.04, 1),
    "has genre": ("work", "genre", 0.12, 1),
    "based on": ("work", "work", 0.01, 100),
    "born in": ("person", "place", 0.17, 2),
    "works for": ("person", "company", 0.08, 10),
    "influenced by": ("person", "person", 0.05, 100),
    "seated in": ("company", "place", 0.03, 2),
    "part of": ("place", "place", 0.04, 1),
}
_NAME_WORDS = 1_000_000
_RECORDS_IN_A_FILE = 20_000
_TARGET_EDGES = 6  # on top of its share, since works that have a document are the better known
_QUERIES = 200
_PREFIXES = """@prefix : <https://example.org/world/> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
"""


class World:
    """Instances are numbered class by class. The first works are the subjects of the targets."""

    def __init__(self, factor):
        self._factor, self._random = factor, np.random.default_rng(0)
        self._targets = round(TARGETS * factor)
        bounds = np.cumsum([0, *(share for share, *_ in _CLASSES.values())]) * INSTANCES * factor
        self._members = {
            name: range(round(low), round(high))
            for name, (low, high) in zip(_CLASSES, pairwise(bounds), strict=True)
        }
        self._names = self._invent_names()
        self._edges = {name: self._draw_edges(*shape) for name, shape in _RELATIONS.items()}
        subjects, objects = unpack(distinct(np.concatenate(list(self._edges.values()))))
        self._offsets, self._objects = group_offsets(subjects, len(self._names)), objects

    def write_ontology(self, path):
        with path.open("w", encoding="utf-8") as file:
            file.write(_PREFIXES)
            for name, members in self._members.items():
                file.write(f':{name} a owl:Class ; rdfs:label "{name}" .\n')
                file.writelines(
                    f':{name}{it} rdfs:subClassOf :{name} ; rdfs:label "{invented_word(200 + it)} {name}" .\n'
                    for it in range(_SUBCLASSES)
                )
                sorts = self._ranks(_SUBCLASSES, len(members), 1).tolist()
                file.writelines(
                    f':i{it} a :{name}{sort} ; rdfs:label "{self._names[it]}" .\n'
                    for it, sort in zip(members, sorts, strict=True)
                )
            for name, edges in self._edges.items():
                relation, (domain, range_, *_) = name.replace(" ", "_"), _RELATIONS[name]
                file.write(
                    f':{relation} rdfs:label "{name}" ; rdfs:domain :{domain} ; rdfs:range :{range_} .\n'
                )
                pairs = zip(*(it.tolist() for it in unpack(edges)), strict=True)
                file.writelines(f":i{subject} :{relation} :i{target} .\n" for subject, target in pairs)

    def write_documents(self, data, folder):
        """A target has a paragraph of real text, and a reference about 20 words of it."""
        writer = Writer(data, seed=4)
        chance = writer.random

        def target(work):
            names = ", ".join(self._neighbour_names(work))
            text = f"{self._names[work]} is a work with {names}. {writer.paragraph()}"
            return {"_id": f"t{work}", "title": self._names[work], "text": text}

        def reference(number, work):
            other = chance.choice(self._neighbour_names(work) or ["nobody"])
            # Some name a person by surname alone, and some don't name the work.
            other = other.split()[-1] if chance.random() < 0.3 else other
            subject = self._names[work] if chance.random() < 0.8 else "it"
            filler = " ".join(writer.paragraph().split()[:20])
            return {"_id": f"r{number}", "text": f"I saw {subject} for {other}. {filler}"}

        works = self._ranks(self._targets, round(REFERENCES * self._factor), 20).tolist()
        _write_records(map(target, range(self._targets)), folder / "targets")
        _write_records(map(reference, range(len(works)), works), folder / "references")

    def queries(self):
        """Keywords are names from around one target, with a class among them half of the time."""

        def around_a_target(count):
            while len(names := self._neighbour_names(self._random.integers(self._targets))) < count:
                pass
            chosen = self._random.choice(names, count, replace=False).tolist()
            return " ".join([*chosen[:-1], "work"] if count > 1 and self._random.random() < 0.5 else chosen)

        def some_of(names, count):
            drawn = (" ".join(self._random.choice(names, count, replace=False)) for _ in range(40))
            return list(dict.fromkeys(drawn))

        hubs = [self._names[it] for it in np.bincount(self._objects).argsort()[-12:].tolist()]
        queries = {f"keywords: {n}": [around_a_target(n) for _ in range(_QUERIES)] for n in range(1, 6)}
        return queries | {
            "two hubs": some_of(hubs, 2),
            "a class alone": list(_CLASSES),
            "five ambiguous words": some_of([_name_word(it) for it in range(20)], 5),
        }

    def _neighbour_names(self, instance):
        return [
            self._names[it] for it in self._objects[self._offsets[instance] : self._offsets[instance + 1]]
        ]

    def _ranks(self, limit, count, flatness):
        """Zipf's law: the chance of a rank is in proportion to 1 / (rank + flatness)."""
        return (flatness * (1 + limit / flatness) ** self._random.random(count) - flatness).astype(np.int64)

    def _invent_names(self):
        """The commonest word is about 0.5% of all, as the commonest surname is in many countries."""
        words = [_name_word(it) for it in range(round(_NAME_WORDS * self._factor**0.5))]
        names = []
        for name, (_, fewest, most) in _CLASSES.items():
            count = len(self._members[name])
            sizes = self._random.integers(fewest, most + 1, count)
            ranks = self._ranks(len(words), (count, most), 20)
            # Names of one word are mostly rare words.
            is_rare = (sizes == 1) & (self._random.random(count) < 0.9)
            ranks[is_rare, 0] = self._random.integers(len(words), size=is_rare.sum())
            drawn = zip(ranks.tolist(), sizes.tolist(), strict=True)
            names += [" ".join([words[it] for it in row[:size]]) for row, size in drawn]
        return names

    def _draw_edges(self, domain, range_, share, flatness):
        subjects, objects = self._members[domain], self._members[range_]
        wanted = round(EDGES * self._factor * share)
        edges = np.zeros(0, np.int64)
        while missing := wanted - len(edges):
            starts = subjects.start + self._random.integers(len(subjects), size=missing)
            if domain == "work" and not len(edges):
                extra = round(self._targets * _TARGET_EDGES * share / 0.63)
                starts[:extra] = self._random.integers(self._targets, size=extra)
            ends = objects.start + self._ranks(len(objects), missing, flatness)
            edges = distinct(np.append(edges, pack(starts, ends)[starts != ends]))
        return edges


def _name_word(rank):
    return f"{invented_word(6000 + rank)}n".title()


def _write_records(records, folder):
    folder.mkdir()
    lines = [json.dumps(it) + "\n" for it in records]
    for first in range(0, len(lines), _RECORDS_IN_A_FILE):
        (folder / f"{first}.jsonl").write_text("".join(lines[first : first + _RECORDS_IN_A_FILE]), "utf-8")
