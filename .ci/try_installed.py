"""Puts an installed Ontolens through its main job. Run it with the Python of that installation."""

import json
import os
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

import ontolens
from ontolens_desktop import demo, launch
from ontolens_desktop.window import Window

QUERY = "Tom Hanks movie"
PATIENCE_SECONDS = 300


def command_line(*arguments):
    program = Path(sysconfig.get_path("scripts"), "ontolens")
    return subprocess.run([program, *arguments], check=True, stdout=subprocess.PIPE).stdout


def try_command_line():
    sources = {"--ontology": "films.ttl", "--docs": "Catalogue", "--reference": "Commentaries.jsonl"}
    options = [word for option, name in sources.items() for word in (option, demo.PACKAGED / name)]
    command_line("index", "library", "--no-embeddings", *options)
    result = json.loads(command_line("search", "library", QUERY, "--ranker", "scrd", "--json"))
    assert "Films starring Tom Hanks" in [it["text"] for it in result["interpretations"]], result
    assert any(hit["relation_score"] and hit["references"] for hit in result["hits"]), result
    print(f"The command line found {len(result['hits'])} results.")


def try_window():
    """A first start: the demo is indexed, and then searched."""
    deadline = time.monotonic() + PATIENCE_SECONDS

    def look():
        (window,) = [it for it in QApplication.topLevelWidgets() if isinstance(it, Window)]
        space = window.workspace
        if space and not space.session.busy and not space.search.busy:
            space.page.box.setText(QUERY)
            if results := space.page.results.hits.rowCount():
                print(f"The window shows {results} results.")
                window.close()
                return QApplication.exit(0)
        if time.monotonic() > deadline:
            print("The window never showed a result.", file=sys.stderr)
            return QApplication.exit(1)
        return QTimer.singleShot(200, look)

    open_at_start = Window.open_at_start

    def open_and_watch(window, path):
        open_at_start(window, path)
        look()

    Window.open_at_start = open_and_watch
    return launch.open_window(None)


def main():
    assert Path(ontolens.__file__).is_relative_to(sys.prefix), "This would try the checkout instead."
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ.update(QT_QPA_PLATFORM="offscreen", XDG_DATA_HOME=folder)
        try_command_line()
        return try_window()


if __name__ == "__main__":
    sys.exit(main())
