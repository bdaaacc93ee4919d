"""The options of the `tnull` command, and its help."""

import inspect
import re
from argparse import SUPPRESS, ArgumentParser, RawDescriptionHelpFormatter
from importlib.metadata import version
from pathlib import Path
from textwrap import fill
from typing import Any

from tnull_lite.io.reading import read
from tnull_lite.settings import Settings

# For each command: what it does, its usage in short, and examples.
COMMANDS = {
    "build": (
        "Build the book. The first dataset leads the chapters, and each other gets a case study.",
        "[DATASET ...] [options]",
        ["", "--all", "scotus my_network.yml -p layers 100 --out my_book"],
    ),
    "report": (
        "Test one network against the null model, and write up the findings as one page.",
        "EDGES [--nodes FILE] [--milestones FILE] [--group COLUMN]\n"
        "                    [--authors COLUMN] --out DIR [options]",
        [
            "citations.csv --nodes papers.csv --milestones prizes.txt --out report",
            "citations.csv --nodes papers.csv --group journal --out report",
            "my_network.yml -p n_resamples 999 --out report",
        ],
    ),
    "describe": (
        "Say what is read from a network's files, and what is left out.",
        "EDGES [--nodes FILE] [options]",
        ["citations.csv --nodes papers.csv", "coauthors.csv --undirected --time year", "rfc"],
    ),
    "randomize": (
        "Write samples of the dynamic configuration model as CSV edge lists.",
        "EDGES [--nodes FILE] --samples N --out DIR [options]",
        ["citations.csv --nodes papers.csv --samples 100 --layers year --out samples"],
    ),
    "course": (
        "Write the chapters for a class: student/ without solutions, and teacher/ with them.",
        "--out DIR",
        ["--out course"],
    ),
}

# The options of `tn.read` that are not plain text.
SPECIAL: dict[str, tuple[str, dict[str, Any]]] = {
    "directed": ("--undirected", {"action": "store_false", "help": "Edges have no direction."}),
    "giant_component": ("--giant-component", {"action": "store_true"}),
    "group": ("--group", {"metavar": "COLUMN"}),
    "authors": ("--authors", {"metavar": "COLUMN"}),
    "years": ("--years", {"nargs": 2, "type": int, "metavar": ("FIRST", "LAST")}),
}


def read_options() -> dict[str, str]:
    """Return the keyword options of `tn.read`, each with what its docstring says."""
    documented = dict(re.findall(r"^(\w+) : .*\n((?: +.*\n)+)", inspect.getdoc(read) or "", re.M))
    parameters = inspect.signature(read).parameters.values()
    return {p.name: documented[p.name] for p in parameters if p.kind is p.KEYWORD_ONLY}


def parsers() -> dict[str, ArgumentParser]:
    """Return the parser of `tnull`, and that of each command, by name."""
    top = ArgumentParser(
        prog="tnull",
        description="Test a growing network against a null model that respects time.",
        epilog="For a command's options and examples: tnull COMMAND --help",
    )
    top.add_argument("--version", action="version", version=version("tnull-lite"))
    commands = top.add_subparsers(dest="command", metavar="COMMAND", required=True)
    made = {
        name: commands.add_parser(
            name,
            help=purpose,
            description=fill(purpose, 78),
            usage=f"tnull {name} {usage}",
            epilog="examples:" + "".join(f"\n  tnull {name} {line}".rstrip() for line in examples),
            formatter_class=RawDescriptionHelpFormatter,
        )
        for name, (purpose, usage, examples) in COMMANDS.items()
    }
    for name in ("report", "describe", "randomize"):
        _add_network(made[name])
    for name in ("report", "randomize", "course"):
        made[name].add_argument(
            "--out", type=Path, required=True, metavar="DIR", help="The folder to write into."
        )
    _add_build(made["build"])
    _add_randomize(made["randomize"])
    for name in ("build", "report"):
        _add_running(made[name])
    return {"tnull": top, **made}


def _add_build(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "datasets",
        nargs="*",
        metavar="DATASET",
        help="A dataset's name, or the path of a description. By default, the bundled ones and "
        "any others already on this machine.",
    )
    add("--all", action="store_true", help="Add every named dataset, and download what is missing.")
    add("--out", type=Path, default="_build", metavar="DIR", help="By default, _build.")
    add("--pdf", action="store_true", help="Also write DIR/pdf/book.pdf, with xelatex and latexmk.")
    add("--all-tables", action="store_true", help="Publish node tables that have no known licence.")


def _add_running(parser: ArgumentParser) -> None:
    defaults = ", ".join(f"{name} {value}" for name, value in Settings.resolve())
    parser.add_argument(
        "-p",
        "--parameter",
        nargs=2,
        action="append",
        default=[],
        metavar=("NAME", "VALUE"),
        help=f"Override a setting; may be repeated. The names, with their defaults: {defaults}.",
    )
    parser.add_argument(
        "--scheduler", metavar="ADDRESS", help="Draw the samples on this Dask scheduler's cluster."
    )


def _add_randomize(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--samples", type=int, required=True, metavar="N", help="How many to write.")
    for name, meaning in {
        "layers": "auto for thin layers; year, month, week, day or date for one each; or a number",
        "method": "exact, or stubs for the paper's stub matching",
        "seed": "The same seed gives the same samples",
    }.items():
        default = getattr(Settings.resolve(), name)
        add(f"--{name}", help=f"{meaning}. By default the description's, or {default}.")


def _add_network(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "edges",
        nargs="+",
        metavar="EDGES",
        help="One or more files of edges or of works, a description (.yml), or a dataset's name.",
    )
    add("--nodes", action="append", metavar="FILE", help="A table of ids and times.")
    add("--milestones", metavar="FILE", help="The nodes that experts picked.")
    add = parser.add_argument_group("reading, if the usual column names do not do").add_argument
    for name, meaning in read_options().items():
        flag, how = SPECIAL.get(name, ("--" + name.replace("_", "-"), {"metavar": "TEXT"}))
        how = {"dest": name, "default": None, "help": meaning.replace("%", "%%"), **how}
        add(flag, **how)
        if "_" in name:  # as Python spells it, and so do the reader's messages
            how["help"] = SUPPRESS
            add(f"--{name}", **how)
    meaning = "Edges have a direction, even though many point into the future."
    add("--directed", action="store_true", default=None, help=meaning)
