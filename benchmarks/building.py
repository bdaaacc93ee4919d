"""The book and a report, in fresh clones of this commit and of release 0.2.0.

It takes a quarter of an hour, so `--quick` leaves it out. Installing is not timed.
"""

import tempfile
from pathlib import Path

from benchmarks.common import command, row
from benchmarks.release import RELEASE, clone
from tnull_lite.io.datasets import describe


def rows(quick):
    if quick:
        return
    with tempfile.TemporaryDirectory() as folder:
        clones = [clone(commit, Path(folder, commit)) for commit in ("HEAD", RELEASE)]
        for home in clones:  # without pins, so that both get the same, newest libraries
            command("make", "-C", home, ".venv/with-book", "CONSTRAINTS=")

        def compare(task, network, words, target, **variables):
            variables |= {"MAKEFLAGS": "", "ARGS": ""}  # or `make bench` would pass on its own
            (ours, _, peak), (theirs, *_) = (
                command(*words(home), variables=variables) for home in clones
            )
            return row(task, network, ours, RELEASE, theirs, target, f"{peak:.2f} GiB")

        def book(home):
            return "make", "-C", home, "book"

        def report(home):
            return home / ".venv/bin/tnull", "report", "scotus", "--out", home / "_build/report"

        nothing = Path(folder, "no downloads")
        yield compare("`make book`, cold", "bundled", book, "1x", TNULL_DATA_DIR=nothing)
        yield compare("`make book`, again", "bundled", book, "", TNULL_DATA_DIR=nothing)
        if describe("scotus").available:
            yield compare("`tnull report`", "scotus", report, "1x")
