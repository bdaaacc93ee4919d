"""The helper's shape: parts that follow the data, and imports that run one way."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import tnull_lite as tn

PACKAGE = Path(tn.__file__).parent
PARTS = ["errors", "settings", "engine", "network", "statistics", "nulls", "inference", "io"]
PARTS += ["chapter", "publish", "commands"]


def imports(folder="", pattern="**/*.py"):
    """Return what each module imports, also inside its functions."""
    found = {}
    for path in (PACKAGE / folder).glob(pattern):
        names = set()
        for step in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(step, ast.ImportFrom):
                names |= {f"{step.module}.{alias.name}" for alias in step.names} | {step.module}
            elif isinstance(step, ast.Import):
                names |= {alias.name for alias in step.names}
        module = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
        found[module] = names
    return found


def users(prefix, among):
    return {module for module, names in among.items() if any(n.startswith(prefix) for n in names)}


def test_each_part_imports_only_the_parts_before_it():
    assert {path.stem for path in PACKAGE.iterdir() if path.name[0] != "_"} == set(PARTS)
    for place, part in enumerate(PARTS):
        own = imports(part) | imports(pattern=f"{part}.py")
        later = tuple(f"tnull_lite.{other}" for other in PARTS[place + 1 :])
        assert users(later, own) == set(), part


def test_reading_needs_only_the_network():
    science = ("tnull_lite.statistics", "tnull_lite.nulls", "tnull_lite.inference")
    assert users(science, imports("io")) == set()


def test_only_the_engine_compiles_and_it_knows_no_network():
    compilers = users(("numba", "tnull_lite.engine.compiling"), imports())
    assert compilers
    assert compilers <= set(imports("engine"))
    assert not users("tnull_lite.network.growing", imports("engine"))


def test_imports_make_no_cycle():
    TopologicalSorter(imports()).prepare()


def test_importing_the_helper_loads_no_library_for_plots_books_or_clusters():
    code = "import sys, tnull_lite; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").split()
    assert {"matplotlib", "sphinx", "IPython", "distributed", "dask"}.isdisjoint(loaded)
