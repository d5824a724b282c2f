"""Recoll, through its indexer and its Python module.

The module belongs to the system's Python, which runs this file as a script to time queries.
"""

import json
import os
import subprocess
import sys
import time

_SYSTEM_PYTHON = "/usr/bin/python3"
# By default it would give way to other programs, for the processor and the disk, and skip temporary folders.
_SETTINGS = "noaspell = 1\nloglevel = 1\nidxniceprio = 0\nmonioniceclass = 2\nskippedPaths =\n"


class Recoll:
    def __init__(self, folder):
        self._folder = folder
        self.database = folder / "xapiandb"

    def index(self, files):
        settings = f'topdirs = "{files}"\n{_SETTINGS}'
        (self._folder / "recoll.conf").write_text(settings, encoding="utf-8")
        self.refresh()

    def refresh(self):
        # Its readers of PDF and PowerPoint files are scripts for the system's Python.
        environment = {**os.environ, "PATH": os.defpath}
        subprocess.run(["recollindex", "-c", self._folder], env=environment, check=True, capture_output=True)
        if (missing := self._folder / "missing").exists() and (helpers := missing.read_text().strip()):
            sys.exit(f"Recoll lacks helpers, and would skip files: {helpers}")

    def milliseconds(self, queries):
        """For 10 hits, each with its snippet."""
        command = [_SYSTEM_PYTHON, "-I", __file__, self._folder]
        answer = subprocess.run(
            command, input=json.dumps(queries), stdout=subprocess.PIPE, check=True, text=True
        )
        return json.loads(answer.stdout)


def _time_queries(folder, warm_up, timed):
    from recoll import recoll

    database = recoll.connect(confdir=folder)

    def ask(text):
        started = time.perf_counter()
        query = database.query()
        hits = min(query.execute(text), 10)
        snippets = [query.makedocabstract(query.fetchone()) for _ in range(hits)]
        return 1000 * (time.perf_counter() - started), snippets

    if not any([any(ask(text)[1]) for text in warm_up]):  # noqa: C419  # all of them are asked
        sys.exit("Recoll found nothing.")
    return [ask(text)[0] for text in timed]


if __name__ == "__main__":
    print(json.dumps(_time_queries(sys.argv[1], *json.load(sys.stdin))))
