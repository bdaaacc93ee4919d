"""Testing a statistic against a null model, and the one rule that turns a test into a verdict."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from tnull_lite.engine.parallel import Seed, over_seeds
from tnull_lite.errors import InputError
from tnull_lite.inference import discoveries, plots, tails
from tnull_lite.inference.per_node import NodeByNode
from tnull_lite.inference.tally import Tally
from tnull_lite.network.growing import GrowingNetwork
from tnull_lite.nulls.model import NullModel
from tnull_lite.settings import Settings

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Statistic = Callable[[GrowingNetwork], Any]
LEVEL = 0.05
TABLE = "real null_mean null_std z p p_adjusted n ratio ratio_low ratio_high".split()  # noqa: SIM905


@dataclass(frozen=True, repr=False, eq=False)
class Significance:
    """The result of `significance`. Values have the shape and the labels of the statistic.

    Attributes
    ----------
    statistic, null_mean, null_std
        The real value, and the samples' mean and standard deviation, with `ddof=1`.
    zscore
        Eq. 4: (real − mean) / standard deviation. It is NaN where all samples agree.
    pvalue
        (b + 1) / (n + 1), where b of the n samples are at least as extreme. A two-sided p-value
        is twice the smaller side, and at most 1.
    pvalue_adjusted
        The same, corrected for all entries of the statistic, after Westfall and Young: b counts
        the samples whose largest z over all entries is as extreme as this entry's real one.
    model, null, testable
        The null model's name, its account in words, and whether it leaves the network room to move.
    """

    statistic: Any
    null_mean: Any
    null_std: Any
    zscore: Any
    pvalue: Any
    pvalue_adjusted: Any
    alternative: str
    _tally: Tally
    _entries: pd.DataFrame
    model: str = ""
    null: str = ""
    testable: bool = True

    def __repr__(self) -> str:
        return f"{self.n_resamples} samples, {self.alternative}\n{self.table()}"

    def _repr_html_(self) -> str:
        return self.table().to_html(max_rows=20, float_format="{:.4g}".format, notebook=True)

    @property
    def n_resamples(self) -> int:
        """The number of samples."""
        return self._tally.n_rows - 1

    @cached_property
    def null_distribution(self) -> Any:
        """The values in the samples, a row for each. A huge table of counts is a sparse array."""
        return self._tally.samples()

    def table(self, *more: str) -> pd.DataFrame:
        """Return a row for each entry: real, null_mean, null_std, z, p, p_adjusted, n and ratio.

        `n` samples have the entry. `ratio` is real over the null's mean, and `ratio_low` and
        `ratio_high` are real over the ends of the middle 95% of the samples. Name "null_low" and
        "null_high" to add those ends.
        """
        return self._entries[[*TABLE, *more]]

    def only(self, entries: Any) -> "Significance":
        """Return the test of one label, or of a list of them, with p corrected for just those."""
        samples = self.null_distribution[entries]
        drawn = samples if samples.ndim == 1 else (row for _, row in samples.iterrows())
        test = compare(self._entries["real"].loc[entries], drawn, self.alternative)
        return replace(test, model=self.model, null=self.null, testable=self.testable)

    def discoveries(self, fdr: float = 0.05) -> pd.DataFrame:
        """Return the rows of `table` that stand out, of which the share `fdr` may be false.

        Use it for many entries, such as one a node. Each is set against the samples of all entries
        whose null has a like shape, so few samples go far. A warning says if more are needed.
        """
        return self.table()[discoveries.find(self._tally, self._entries, self.alternative, fdr)]

    def plot(self, ax: "Axes | None" = None, label: str | None = None) -> "Axes":
        """Draw a histogram of one number, a curve with its band, dots by name, or a heat map.

        `label` names the statistic. Without `ax`, the figure fits one column of a journal.
        """
        return plots.plot_test(self._tally, self._entries, self.model, ax, label)


def significance(
    statistic: Statistic,
    null: NullModel,
    n_resamples: int = 199,
    alternative: str = "two-sided",
    rng: Seed = 0,
    n_jobs: int = -1,
) -> Significance:
    """Compare a statistic of the real network with its values in samples from a null model.

    Parameters
    ----------
    statistic : callable
        From a network to a number, an array, a dict, a Series, a DataFrame or a sparse matrix.
        Every label that any network has is tested. An absent one is 0 if all values are whole
        numbers, and else missing. An array as long as `net.nodes` holds one value a node. Shares
        such as PageRank are rescaled so that never-cited nodes score alike in every network.
    null : NullModel
        Such as `DCM(net)`.
    n_resamples : int
        The number of samples. A two-sided test at 5% needs at least 39.
    alternative : {"two-sided", "greater", "less"}
        On which side of the samples the real value would be a surprise.
    rng : int or Generator, optional
        The seed. The k-th sample depends on it and on k alone, not on the workers.
    n_jobs : int
        The number of threads, or -1 for one on each core. `joblib.parallel_config` can choose
        processes or a Dask cluster instead.

    Examples
    --------
    >>> significance(tn.feed_forward_loops, tn.DCM(tn.grow(1000, copying=0.5)), 99).pvalue
    0.02
    """
    n_resamples = Settings.checked(n_resamples=n_resamples).n_resamples
    first = statistic(null.net)
    real = deepcopy(first)
    if isinstance(first, np.ndarray) and np.may_share_memory(first, statistic(null.net)):
        n_jobs = 1  # the statistic reuses one array, which threads would overwrite for each other
    samples = simulate(NodeByNode(statistic, null.net, real), null, n_resamples, rng, n_jobs)
    return compare(real, samples, alternative, null)


def simulate(
    statistic: Statistic, null: NullModel, n_resamples: int = 199, rng: Seed = 0, n_jobs: int = -1
) -> Iterator[Any]:
    """Yield the statistic of each sample in turn. It takes the parameters of `significance`.

    Examples
    --------
    >>> list(simulate(lambda sample: sample.n_nodes, tn.DCM(tn.grow(500)), 3))
    [500, 500, 500]
    """
    return over_seeds(lambda seed: statistic(null.sample(seed)), n_resamples, rng, n_jobs)


def compare(
    real: Any,
    simulated: Iterable[Any],
    alternative: str = "two-sided",
    null: NullModel | None = None,
) -> Significance:
    """Make the result of `significance` from a real value and simulated values of any origin.

    If the values come from a null model, give it as `null`.

    Examples
    --------
    >>> compare(10, [1, 2, 3], "greater").pvalue
    0.25
    """
    if alternative not in tails.SIDES:
        raise InputError(f"alternative must be one of {[*tails.SIDES]}, not {alternative!r}.")
    tally = Tally.of(real := deepcopy(real), simulated)
    table = _with_tests(tails.describe(tally), tally, alternative)
    names = ("real", "null_mean", "null_std", "z", "p", "p_adjusted")
    shaped = [tally.shaped(table[name].to_numpy()) for name in names]
    statistic, mean, std, z, p, adjusted = shaped if tally.axes else [real, *shaped[1:]]
    test = Significance(statistic, mean, std, z, p, adjusted, alternative, tally, table)
    if null is None:
        return test
    return replace(test, model=type(null).__name__, null=null.words, testable=null.testable)


def verdict(test: Significance, expected: str, entry: Hashable | None = None) -> str:
    """Judge the claim that the real value is "greater" or "less" than in the null model.

    For a statistic with several entries, name the `entry`; its adjusted p-value decides.

    Returns
    -------
    str
        If p is at most 5%, "holds" or "reversed", by the side on which fewer samples lie. Else
        "undecided", which does not mean that there is no effect. "cannot be tested" if the null
        model all but repeats the network, and "too few samples" if no p could be that small.

    Examples
    --------
    >>> verdict(compare(10, [1, 2, 3]), "greater"), verdict(compare(50, range(39)), "less")
    ('too few samples', 'reversed')
    """
    table = test.table("above", "below")
    if expected not in ("greater", "less") or (entry is None and len(table) != 1):
        raise InputError("A verdict needs 'greater' or 'less', and one entry of the statistic.")
    row = table.iloc[0] if entry is None else table.loc[entry]
    if not test.testable or np.isnan(row["real"]):
        return "cannot be tested"
    if (2 if test.alternative == "two-sided" else 1) / (row["n"] + 1) > LEVEL:
        return "too few samples"
    if row["p_adjusted"] > LEVEL:
        return "undecided"
    return "holds" if (row["above"] < row["below"]) == (expected == "greater") else "reversed"


@np.errstate(divide="ignore", invalid="ignore")
def _with_tests(entries: dict[str, np.ndarray], tally: Tally, alternative: str) -> pd.DataFrame:
    """Add z, p and the ratios to what is known of each entry's samples."""
    real, mean, std = entries["real"], entries["null_mean"], entries["null_std"]
    greater, less = ((entries[side] + 1) / (entries["n"] + 1) for side in ("above", "below"))
    p = {"greater": greater, "less": less}.get(alternative, 2 * np.minimum(greater, less))
    p = np.where(np.isnan(real), np.nan, np.minimum(p, 1))
    adjusted = np.maximum(p, tails.share_as_extreme(tally, alternative) if len(p) > 1 else 0)
    tests = {"z": np.where(std > 0, (real - mean) / std, np.nan), "p": p, "p_adjusted": adjusted}

    low, high = entries["null_low"], entries["null_high"]
    ends = np.where(low * high >= 0, [real / low, real / high], np.nan)  # none across zero
    ratios = {"ratio": real / mean, "ratio_low": np.fmin(*ends), "ratio_high": np.fmax(*ends)}
    return pd.DataFrame(entries | tests | ratios, tally.index, copy=False)
