"""`tnull describe`: what was read of a network, and what was left out."""

from collections.abc import Iterator
from typing import Any

from tnull_lite.io.datasets import Description
from tnull_lite.io.facts import load_with_facts
from tnull_lite.network.times import to_datetimes

N_FILES = 10  # of a folder's files, so many are named


def in_words(description: Description) -> str:
    """Load a network, and return its facts as lines for a terminal."""
    return "\n".join(_lines(description, load_with_facts(description)[1]))


def _lines(description: Description, facts: dict[str, Any]) -> Iterator[str]:
    yield description.title + (" (synthetic)" if description.synthetic else "")
    for table in ("edges", "nodes", "milestones"):
        if files := facts["files"].get(table):
            yield f"Files of {table}: {_listed(files)}"
        if columns := facts["columns"].get(table):
            roles = (f"{role} = {column!r}" for role, column in columns.items())
            yield f"Columns of {table}: {', '.join(roles)}"
    for reason in dict.fromkeys(facts["skipped"].values()):
        names = [name for name, why in facts["skipped"].items() if why == reason]
        yield f"Skipped ({reason}): {_listed(names)}"

    births = "born at their first edge" if facts["inferred"] else "with their own dates"
    direction = "directed" if facts["directed"] else "undirected"
    edges = f"{direction} {'events' if facts['repeated'] else 'edges'}"
    yield "Read:"
    yield f"{facts['n_nodes']:>12,}  nodes, {births}"
    yield f"{facts['n_edges']:>12,}  {edges}, {_span(facts['first'], facts['last'])}"
    yield f"{facts['n_forward']:>12,}  of them forward in time, and kept"
    if facts["repeated"]:
        yield f"{facts['n_pairs']:>12,}  distinct pairs; --repeats first keeps one event of each"
    yield f"{facts['n_milestones']:>12,}  {description.milestone_name}"
    yield "First edges:"
    yield from (f"{'':14}{edge}" for edge in facts["first_edges"])

    yield "Left out:" if facts["left_out"] else "No row was left out."
    for reason, count in facts["left_out"].items():
        yield f"{count:>12,}  {reason}, such as"
        yield from (f"{'':16}{example}" for example in facts["examples"].get(reason, ()))
    yield from facts["warnings"]


def _span(first: float, last: float) -> str:
    """Write the span of a short log in dates, and any other in years."""
    is_calendar = 1000 < first < 3000 and (first % 1 or last % 1)  # not steps, nor years alone
    if not is_calendar or last - first > 5:
        return f"from {first:.2f} to {last:.2f}"
    unit = "D" if last - first > 0.02 else "m"  # within a week, the time of day matters
    start, end = to_datetimes([first, last]).astype(f"datetime64[{unit}]")
    return f"from {start} to {end}".replace("T", " ")


def _listed(names: list[str]) -> str:
    more = f", and {len(names) - N_FILES:,} more" if len(names) > N_FILES else ""
    return ", ".join(names[:N_FILES]) + more
