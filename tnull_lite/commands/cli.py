"""The `tnull` command: what each subcommand does. Its options are in `arguments.py`."""

import signal
import sys
import warnings
from argparse import Namespace
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from tnull_lite.commands.arguments import COMMANDS, parsers, read_options
from tnull_lite.commands.describe import in_words
from tnull_lite.commands.randomize import write_samples
from tnull_lite.errors import BuildError, InputError
from tnull_lite.io.datasets import Description, describe, registered
from tnull_lite.publish import folders
from tnull_lite.settings import Settings


def main(argv: list[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    args = parsers()["tnull"].parse_args(argv)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # clean up, as on Ctrl-C
    # Redirected on Windows, the output has an encoding that lacks most letters.
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_: _complain(f"warning: {message}")
            ACTIONS[args.command](args)
    except (InputError, BuildError, OSError) as error:
        _complain(error)
        return 1
    except KeyboardInterrupt as interruption:
        _complain("interrupted.", *getattr(interruption, "__notes__", ()))
        return 130
    return 0


def _complain(*words: object) -> None:
    print("tnull:", *words, file=sys.stderr)


def _need_book() -> None:
    if not (find_spec("jupyter_book") and find_spec("papermill")):
        raise InputError(
            'This command needs the "book" extra. Install again from the same place with [book] '
            'after it, as in: pip install ".[book]"'
        )


def _checked_run(args: Namespace) -> dict[str, Any]:
    """Return the settings of a build or a report, once all that is quick to check has been."""
    settings = Settings.resolve(dict(args.parameter)).given
    _need_book()
    if args.scheduler:
        from tnull_lite.engine.cluster import connect

        connect(args.scheduler).close()
    return settings


def _description(args: Namespace) -> Description:
    """Return the network that the command line names: by a description, or by its files."""
    given = {name: getattr(args, name) for name in ("nodes", "milestones", *read_options())}
    options = {name: value for name, value in given.items() if value is not None}
    first, *more = args.edges
    is_name = first in registered() and not Path(first).is_file()
    if not (is_name or Path(first).suffix.lower() in (".yml", ".yaml")):
        return Description.from_files(args.edges if more else first, **options)
    columns = {name: options.pop(name) for name in ("group", "authors") if name in options}
    if more or options:
        raise InputError(
            f"{first} is a description, which names its own files and columns. "
            "Give it alone, or give the files instead."
        )
    described = describe(first)
    if not columns:
        return described
    nodes = described.entries.get("nodes", {}) | columns
    return replace(described, entries=described.entries | {"nodes": nodes})


def _build(args: Namespace) -> None:
    settings = _checked_run(args)
    from tnull_lite.publish.build import book

    present = [name for name in registered() if describe(name).available]
    names = [*args.datasets, *registered()] if args.all else args.datasets or present
    page = book(names, args.out, settings, args.scheduler, args.pdf, args.all_tables)
    print(f"The book is at {page}")


def _report(args: Namespace) -> None:
    settings = _checked_run(args)
    from tnull_lite.publish.build import report

    page = report(_description(args), args.out, settings, args.scheduler)
    print(f"The report is at {page}\nIts tables and figures are in {page.parent / 'results'}")


def _describe(args: Namespace) -> None:
    print(in_words(_description(args)))


def _randomize(args: Namespace) -> None:
    settings = {"layers": args.layers, "method": args.method, "seed": args.seed}
    if args.samples < 1:
        raise InputError(f"--samples must be 1 or more, not {args.samples}.")
    write_samples(_description(args), args.samples, args.out, settings)
    print(f"The samples are in {args.out}")


def _course(args: Namespace) -> None:
    _need_book()
    from tnull_lite.publish.course import write_course

    with folders.claim(args.out):
        write_course(args.out)
    print(f"The notebooks are in {args.out / 'student'} and {args.out / 'teacher'}")


ACTIONS = dict(zip(COMMANDS, [_build, _report, _describe, _randomize, _course], strict=True))
