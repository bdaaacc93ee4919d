"""Synthetic networks in which the odds of each edge are known."""

import numpy as np
import pandas as pd

import tnull_lite as tn


def papers(rng, n=2000, own=1.0, neglect=1.0, spread=0.6, taste=0.0, young=False, directed=True):
    """Thirty years of papers, ever more of them, each citing about five earlier ones.

    A paper cites its own `field` at `own` times the odds: a number, or a function of its time and
    field. With `taste`, the log of those odds varies from paper to paper with that deviation.
    `shelf` mostly repeats the field and has no effect. Papers that are `marked` are cited at
    `neglect` times the odds, and with `young` most are recent. A large `spread` makes hubs.
    """
    rng = np.random.default_rng(rng)
    time = 1990 + np.floor(365 * 10 * np.log1p(np.expm1(3) * np.sort(rng.random(n)))) / 365
    field = rng.integers(6, size=n)
    marked = rng.random(n) < (0.6 * (np.arange(n) / n) ** 3 if young else 0.2)
    appeal = rng.lognormal(0, spread, n) * np.exp((time - 1990) / 5) * np.where(marked, neglect, 1)
    liking = (own(time, field) if callable(own) else own) * rng.lognormal(0, taste, n)
    older, source, target = time.searchsorted(time), [], []
    totals = np.cumsum(appeal * (field == np.arange(6)[:, None]), axis=1)
    for paper in np.flatnonzero(older >= 50):
        in_field = np.where(field[: older[paper]] == field[paper], liking[paper], 1)
        total = (
            totals[:, older[paper] - 1].sum()
            + (liking[paper] - 1) * totals[field[paper], older[paper] - 1]
        )
        odds = 5 * appeal[: older[paper]] * in_field / total
        cited = np.flatnonzero(rng.random(len(odds)) * (1 + odds) < odds)
        source += [paper] * len(cited)
        target += cited.tolist()
    shelf = np.where(rng.random(n) < 0.7, field, rng.integers(6, size=n))
    nodes = {"id": range(n), "time": time, "field": field, "shelf": shelf, "marked": marked}
    edges = pd.DataFrame({"source": source, "target": target})
    return tn.GrowingNetwork.from_pandas(edges, pd.DataFrame(nodes), directed=directed)


def contacts(rng, n=400, events=12_000, own=1.0, repeat=1.0, reply=1.0, closure=1.0, **options):
    """Two years of messages, whose odds are multiplied for one's own `team` and by the past."""
    rng = np.random.default_rng(rng)
    team, busy = rng.integers(5, size=n), rng.gamma(1.5, size=n)
    sent, met, close = np.zeros((3, n, n), bool)
    pairs = []
    for u in rng.choice(n, events, p=busy / busy.sum()):
        odds = busy * own ** (team == team[u]) * repeat ** sent[u] * reply ** sent[:, u]
        odds *= closure ** close[u] * (np.arange(n) != u)
        v = odds.cumsum().searchsorted(rng.random() * odds.sum())
        pairs.append((u, v))
        for one, other in ((u, v), (v, u)):
            close[one, met[other]] = close[met[other], one] = True
        sent[u, v] = met[u, v] = met[v, u] = True
    edges = pd.DataFrame(pairs, columns=["source", "target"])
    edges["time"] = 2010 + 2 * np.sort(rng.random(events))
    nodes = pd.DataFrame({"id": range(n), "team": team})
    return tn.GrowingNetwork.from_pandas(edges, nodes, **options)


def ties(rng, n=500, own=1.0, two_mode=False):
    """Each pair may become a tie at any time. With `two_mode`, ties join a user to an item."""
    rng = np.random.default_rng(rng)
    team, busy = rng.integers(5, size=n), rng.lognormal(0, 0.7, n)
    u, v = np.triu_indices(n, 1)
    odds = busy[u] * busy[v] * own ** (team[u] == team[v]) * ((u % 2 != v % 2) | (not two_mode))
    odds *= 8 * n / odds.sum()
    wait = rng.exponential(size=len(u))
    tied = wait < odds
    u, v, time = u[tied], v[tied], 2000 + 10 * wait[tied] / odds[tied]
    if two_mode:
        u, v = np.where(u % 2, u, v), np.where(u % 2, v, u)
    edges = pd.DataFrame({"source": u, "target": v, "time": time})
    nodes = pd.DataFrame({"id": range(n), "team": team})
    return tn.GrowingNetwork.from_pandas(edges, nodes, directed=False)
