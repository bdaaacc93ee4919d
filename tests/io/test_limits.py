"""Input past a limit is refused, and odd input within it is read, in 5 seconds and 1 GiB."""

import gzip
import json
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory from /proc")

# One process reads all the files, so that its peak of memory is theirs and not the test suite's.
READER = """
import json, pathlib, re, resource, sys, time, warnings
import tnull_lite as tn

warnings.simplefilter("ignore")
tn.grow(50)  # loads the compiled code
resource.setrlimit(resource.RLIMIT_DATA, (4 * 2**30, 4 * 2**30))
for file in sorted(pathlib.Path(sys.argv[1]).iterdir()):
    pathlib.Path("/proc/self/clear_refs").write_text("5")
    start = time.process_time()
    try:
        outcome = f"{(tn.load if file.suffix == '.yml' else tn.read)(file).n_edges} edges"
    except tn.InputError as error:
        outcome = str(error)
    peak = re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1]
    print(json.dumps([file.name, [outcome, time.process_time() - start, 1024 * int(peak)]]))
"""
ALIASES = "".join(f"  - &n{k + 1} [{', '.join([f'*n{k}'] * 9)}]\n" for k in range(9))
WORKS = "id,year,note,references\na,2000,{},\nb,2001,,a\nc,2002,{},a;b\n"
EXPECTED = {
    "aliases-about.yml": "about: source",
    "aliases-format.yml": "format",
    "aliases-parameters.yml": "parameters: layers",
    "brackets.yml": "nested too deeply",
    "brackets.json": "nested too deeply",
    "line.csv.gz": "past the limit",
    "lines.csv.gz": "past the limit",
    "entities.graphml": "amplification",
    "vertices.net": "declares",
    "first-cell.csv": "3 edges",
    "last-cell.csv": "3 edges",
    "long-list.csv": "3 edges",
    "row.csv": "past the limit",
    "Z1048576.xlsx": "2 edges",
    "XFD1048576.xlsx": "2 edges",
}


def write_files(folder):
    bomb = f"  - &n0 x\n{ALIASES}"
    entities = "".join(f'<!ENTITY e{k + 1} "{f"&e{k};" * 10}">' for k in range(10))
    texts = {
        "aliases-about.yml": f"edges: e.csv\nabout:\n source:\n{bomb}",
        "aliases-format.yml": f"edges: e.csv\nformat:\n{bomb}",
        "aliases-parameters.yml": f"edges: e.csv\nparameters:\n layers:\n{bomb}",
        "brackets.yml": "edges: " + "[" * 100_000,
        "brackets.json": "[" * 100_000,
        "entities.graphml": f'<!DOCTYPE g [<!ENTITY e0 "x">{entities}]><graphml>&e10;</graphml>',
        "vertices.net": "*Vertices 9000000000\n*Arcs\n2 1\n",
        "first-cell.csv": WORKS.format('"' + "so, on; " * 25_000 + '"', ""),
        "last-cell.csv": WORKS.format("", "x" * 3_000_000),
        "long-list.csv": WORKS.format("", "").replace("a;b", "a;b" + ";outside-it" * 270_000),
        "row.csv": WORKS.format("", "x" * 40_000_000),
    }
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
    # Each is 5 GiB, as 320 members of 16 MiB.
    (folder / "line.csv.gz").write_bytes(gzip.compress(b"a" * 2**24, 9) * 320)
    (folder / "lines.csv.gz").write_bytes(gzip.compress((b"a" * 1023 + b"\n") * 2**14, 9) * 320)
    for cell in ("Z1048576", "XFD1048576"):
        book = openpyxl.Workbook()
        for row in (["source", "target", "year"], ["b", "a", 2001], ["c", "a", 2002]):
            book.active.append(row)
        book.active[cell] = "stray"
        book.save(folder / f"{cell}.xlsx")


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    folder: Path = tmp_path_factory.mktemp("limits")
    write_files(folder)
    command = [sys.executable, "-c", READER, folder]
    lines = subprocess.check_output(command, encoding="utf-8", timeout=600).splitlines()
    return dict(map(json.loads, lines))


@pytest.mark.parametrize("name", EXPECTED)
def test_under_the_caps(name, outcomes):
    outcome, seconds, peak = outcomes[name]
    assert EXPECTED[name] in outcome.replace(name, "")
    assert len(outcome) < 1000
    assert seconds < 5
    assert peak < 2**30
