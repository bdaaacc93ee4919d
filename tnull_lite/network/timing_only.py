"""Synthetic networks that hold timing and nothing else, on which every finding is false."""

import numpy as np
import pandas as pd

from tnull_lite.errors import InputError, check_size
from tnull_lite.network.growing import GrowingNetwork

YEARS, TOPICS, REFERENCES = 60, 20, 8


def grow_timing_only(
    n_nodes: int = 4000,
    *,
    dates_a_year: int = 12,
    ageing: float = 3.0,
    fashion: float = 2.0,
    rng: int | np.random.Generator | None = 0,
) -> GrowingNetwork:
    """Grow a synthetic network in which all nodes of one date favour the same targets.

    Each node has a `topic`. A topic in fashion attracts more of the new nodes, and more of the
    citations. But a node's own topic plays no part in whom it cites, so a test that finds a
    preference for it has mistaken timing for structure. Time grows as the square of the size.

    Parameters
    ----------
    n_nodes : int
        The number of nodes. They are born over 60 years, at a rate that doubles every ten.
    dates_a_year : int
        How finely time passes: 1 for yearly dates, 12 for monthly and 365 for daily ones.
    ageing : float
        The years in which attention to a node falls by a factor e.
    fashion : float
        The years for which a topic stays in or out of fashion.
    rng : int or Generator, optional
        The seed.

    Examples
    --------
    >>> list(tn.grow_timing_only(500).nodes)
    ['time', 'topic']
    """
    if not (n_nodes >= 100 and dates_a_year >= 1 and ageing > 0 and fashion > 0):
        raise InputError("It takes 100 nodes, a date a year, and positive ageing and fashion.")
    check_size(n_nodes * REFERENCES)
    random = np.random.default_rng(rng)
    years = 10 * np.log2(1 + (2 ** (YEARS / 10) - 1) * np.arange(n_nodes) / n_nodes)
    birth = np.floor(years * dates_a_year) / dates_a_year
    dates, firsts, sizes = np.unique(birth, return_index=True, return_counts=True)
    fitness, topic = random.lognormal(0, 0.7, n_nodes), np.empty(n_nodes, int)
    buzz, pairs = random.normal(size=TOPICS), []
    for gap, first, size in zip(np.diff(dates, prepend=0), firsts, sizes, strict=True):
        lasting = np.exp(-gap / fashion)
        buzz = lasting * buzz + np.sqrt(1 - lasting**2) * random.normal(size=TOPICS)
        topic[first : first + size] = _pick(np.exp(buzz), size, random)
        if first >= 3 * REFERENCES:
            age = birth[first - 1] - birth[:first]
            appeal = fitness[:first] * np.exp(buzz[topic[:first]] - age / ageing)
            # With lists of Poisson length, no reference depends on the others in its list.
            citing = np.repeat(np.arange(first, first + size), random.poisson(REFERENCES, size))
            pairs.append(np.column_stack((citing, _pick(appeal, len(citing), random))))
    edges = pd.DataFrame(np.vstack(pairs), columns=["source", "target"]).drop_duplicates()
    nodes = pd.DataFrame({"id": np.arange(n_nodes), "time": 1960 + birth, "topic": topic})
    return GrowingNetwork.from_pandas(edges, nodes)


def _pick(weights: np.ndarray, count: int, random: np.random.Generator) -> np.ndarray:
    return random.choice(len(weights), count, p=weights / weights.sum())
