"""Compiled code is never stale, and is not needed on disk. Each run is a process of its own."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import tnull_lite

PACKAGE = Path(tnull_lite.__file__).parent
KERNEL = """
from tnull_lite.engine.compiling import inline, kernel
{imports}

@{decorator}
def value():
    return {value}
"""


def run(folder, code, **variables):
    kept = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    environment = kept | variables | {"PYTHONPATH": str(folder), "PYTHONDONTWRITEBYTECODE": "1"}
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=folder, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_an_edit_recompiles_the_kernels_that_inline_it(tmp_path):
    engine = tmp_path / "tnull_lite" / "engine"
    engine.mkdir(parents=True)
    (engine.parent / "__init__.py").touch()
    shutil.copy(PACKAGE / "engine" / "compiling.py", engine)

    def write(name, decorator, value, imports=""):
        text = KERNEL.format(imports=imports, decorator=decorator, value=value)
        (engine / f"{name}.py").write_text(text, encoding="utf-8")

    write("inner", "inline", "1")
    write("middle", "inline", "10 * one()", "from .inner import value as one")
    write("outer", "kernel", "middle.value() + 5", "from tnull_lite.engine import middle")
    code = """
from tnull_lite.engine import outer
print(outer.value(), "kept" if outer.value.stats.cache_hits else "compiled")
"""
    assert run(tmp_path, code) == ["15", "compiled"]
    assert run(tmp_path, code) == ["15", "kept"]
    write("inner", "inline", "2")
    assert run(tmp_path, code) == ["25", "compiled"]


def test_everything_runs_where_no_folder_can_be_written(tmp_path):
    # Permissions do not bind an administrator, but nobody can make a folder where a file stands.
    copy, home = tmp_path / "tnull_lite", tmp_path / "home"
    shutil.copytree(PACKAGE, copy, ignore=shutil.ignore_patterns("__pycache__"))
    for blocked in [home, *(file.parent / "__pycache__" for file in copy.rglob("__init__.py"))]:
        blocked.touch()
    code = """
import networkx as nx
import tnull_lite as tn

graph = nx.DiGraph([(1, 0, {"time": 2001}), (2, 0, {"time": 2002})])
print(tn.indegree(tn.GrowingNetwork.from_networkx(graph))[0])
print(tn.engine.arrays.group_by.stats.cache_path)
"""
    homes = dict.fromkeys(["HOME", "XDG_CACHE_HOME"], str(home))
    citations, kept_in = run(tmp_path, code, **homes)[:2]
    assert citations == "2"
    assert kept_in == "None" or sys.platform == "win32"  # there the system names a cache folder


def test_every_kernel_is_compiled_by_the_one_decorator():
    sources = {file: file.read_text(encoding="utf-8") for file in PACKAGE.rglob("*.py")}
    assert [file.name for file, text in sources.items() if "njit" in text] == ["compiling.py"]
    assert {file.parent.name for file, text in sources.items() if "@kernel" in text} == {"engine"}
