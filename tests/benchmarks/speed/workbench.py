"""The inputs, libraries and queries that rows share. All that is made stays in the work folder."""

import random
import shutil
from collections import Counter
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ontolens import Library
from ontolens.text.languages import language_for
from ontolens.text.tokens import words_of
from tests.benchmarks.speed import folders
from tests.benchmarks.speed.measuring import Queries, cost_of
from tests.benchmarks.speed.recoll import Recoll
from tests.benchmarks.speed.texts import corpus_texts

FOLDERS = {
    "12k": folders.write_reviews,
    "100k": folders.write_generated,
    "office": folders.write_office,
    "long-pdf": folders.write_long_pdf,
}
_WARM_UP = 200
_FUNCTION_WORDS = language_for("en").function_words


@dataclass(frozen=True)
class Workbench:
    data: Path
    work: Path
    is_tuning: bool = False
    """Tuning has queries of its own, which keeps the published ones unseen."""
    scale_factor: float = 0.1
    patience: float = 60
    """Seconds after which a feature in the width table is stopped."""

    @property
    def ontology(self):
        return self.data / "films" / "ontology.ttl"

    def made(self, name, make, *, anew=False):
        """The folder that `make` has filled, in this run or in an earlier one that was not cut short."""
        folder, mark = self.work / name, self.work / f"{name}.done"
        if anew or not mark.exists():
            mark.unlink(missing_ok=True)
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True)
            make(folder)
            mark.touch()
        return folder

    def remade(self, name, make):
        """What `make` returns for the emptied folder."""
        results = []
        self.made(name, lambda folder: results.append(make(folder)), anew=True)
        return results[0]

    def files(self, size):
        return self.made(f"files-{size}", lambda folder: FOLDERS[size](self.data, folder))

    def texts(self, size):
        return (it.read_text(encoding="utf-8") for it in sorted(self.files(size).rglob("*.txt")))

    def index_with_ontolens(self, size, folder):
        """The cost of the documents, once the ontology is loaded."""
        files = self.files(size)
        with Library.create(folder, self.ontology, embeddings=False) as library:
            return cost_of(lambda: library.update(documents=files))

    def library(self, size):
        return Library(self.made(f"library-{size}", lambda it: self.index_with_ontolens(size, it)))

    def copy_of_library(self, size):
        """For work that changes it."""
        copy = partial(shutil.copytree, self.library(size).path, dirs_exist_ok=True)
        return Library(self.made(f"copy-{size}", copy, anew=True))

    def recoll(self, size):
        return Recoll(self.made(f"recoll-{size}", lambda it: Recoll(it).index(self.files(size))))

    def random(self):
        return random.Random(int(self.is_tuning))

    def typed_queries(self):
        lines = (self.data / "films" / "typed-queries.txt").read_text(encoding="utf-8").splitlines()
        half = [it for it in dict.fromkeys(lines) if keywords(it)][int(self.is_tuning) :: 2]
        self.random().shuffle(half)
        return Queries(half[:_WARM_UP], half[_WARM_UP:])

    def syntax_queries(self):
        """Phrases, boolean expressions and wildcards, of the reviews' commonest words and runs of words."""
        chance = self.random()
        texts = [words_of(it) for it in corpus_texts(self.data, "film-reviews")[::6]]

        def commonest(items):
            common = [item for item, _ in Counter(items).most_common(300)]
            return chance.sample(common, len(common))

        words = commonest(word for text in texts for word in keywords(" ".join(text)) if len(word) > 3)
        runs = commonest(
            " ".join(text[at : at + size]) for text in texts for size in (2, 3) for at in range(len(text) - 2)
        )
        shapes = ["{} AND {}", "({} OR {}) AND {}", "{} AND {} AND NOT {}"]
        kinds = {
            "Phrase": [f'"{it}"' for it in runs],
            "Boolean": [shapes[at % 3].format(*words[at : at + 3]) for at in range(0, len(words) - 2, 4)],
            "Wildcard": [f"{it[:4]}*" if at % 4 else f"*{it[-4:]}" for at, it in enumerate(words)],
        }
        distinct = {kind: list(dict.fromkeys(queries)) for kind, queries in kinds.items()}
        return {kind: Queries(it[:10], it[10:60]) for kind, it in distinct.items()}


def keywords(query):
    """Peers are spared the function words that Ontolens drops too."""
    return [word for word in words_of(query) if word not in _FUNCTION_WORDS]
