"""The result of a test, and the one rule that turns it into a verdict."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from tnull_lite.engine.ranks import tied
from tnull_lite.errors import InputError
from tnull_lite.inference import discoveries, plots
from tnull_lite.inference.pvalues import pvalues
from tnull_lite.inference.tally import Tally

if TYPE_CHECKING:
    from matplotlib.axes import Axes

LEVEL = 0.05
TABLE = ["real", "null_mean", "null_std", "z", "p", "p_adjusted", "n", "ratio"]
TABLE += ["null_low", "null_high", "margin"]
REASONS = {
    "frozen": "The null model leaves so little room that its samples all but repeat the network.",
    "missing": "The statistic has no value in the real network, or none in any sample.",
    "uncited": "Every node that receives no edge has this score, so it says nothing of this one.",
    "fixed": "The statistic has the same value in the real network and in every sample.",
}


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
    alternative: str
    _tally: Tally
    _samples: pd.DataFrame  # each entry's real value, its samples' moments, `margin` and `uncited`
    model: str = ""
    null: str = ""
    testable: bool = True

    null_mean = property(lambda self: self._shaped("null_mean"))
    null_std = property(lambda self: self._shaped("null_std"))
    zscore = property(lambda self: self._shaped("z"))
    pvalue = property(lambda self: self._shaped("p"))
    pvalue_adjusted = property(lambda self: self._shaped("p_adjusted"))

    def __repr__(self) -> str:
        if reason := self._reason_for_all():
            return reason
        return f"{self.n_resamples} samples, {self.alternative}\n{self.table()}"

    def _repr_html_(self) -> str:
        table = self.table().to_html(max_rows=20, float_format="{:.4g}".format, notebook=True)
        return self._reason_for_all() or table

    @property
    def n_resamples(self) -> int:
        """The number of samples."""
        return self._tally.n_samples

    @cached_property
    def null_distribution(self) -> Any:
        """The values in the samples, a row for each. A huge table of counts is a sparse array."""
        return self._tally.samples()

    def table(self, *more: str) -> pd.DataFrame:
        """Return a row for each entry of the statistic.

        The columns are real, null_mean, null_std, z, p, p_adjusted, and these:

        - `n` is the number of samples that have the entry.
        - `ratio` is the real value over the null's mean. Samples keep some real edges, so it
          understates an effect. `preferences` estimates sizes.
        - `null_low` and `null_high` enclose the middle 95% of the samples.
        - `margin` is how much of the gap between the real value and the null's mean may be timing
          that the layers still hide. See `significance`.

        Name "verdict" to add the `verdict` on the claim that the real value is greater.
        """
        table = self._entries.assign(verdict=self._verdicts) if "verdict" in more else self._entries
        return table[list(dict.fromkeys([*TABLE, *more]))]

    def reason(self, entry: Hashable | None = None) -> str:
        """Say why an entry "cannot be tested", or return an empty text if it can.

        A null model fixes whatever depends only on what it keeps. In the DCM that includes the
        citations of any group, and every column of `net.edges`, since a column stays with its row.
        So look up what describes the cited end in `net.nodes`.
        """
        return REASONS.get(self._one(self._entries["obstacle"], entry), "")

    def only(self, entries: Any) -> "Significance":
        """Return the test of one label, or of a list of them, with p corrected for just those."""
        try:
            places = pd.Series(range(len(self._samples)), self._samples.index).loc[entries]
        except KeyError as error:
            raise InputError(f"The statistic has no entry {error}.") from None
        axes = [places.index] if isinstance(places, pd.Series) else []
        rows = np.atleast_1d(places)
        tally = replace(self._tally, real=self._tally.real[rows], shape=np.shape(places), axes=axes)
        tally = replace(tally, matrix=tally.matrix[:, rows])
        samples = self._samples.iloc[rows].set_axis(axes[0] if axes else [0])
        return replace(self, statistic=tally.shaped(tally.real), _tally=tally, _samples=samples)

    def discoveries(self, fdr: float = 0.05) -> pd.DataFrame:
        """Return the rows of `table` that stand out, of which the share `fdr` may be false.

        Use it for many entries, such as one a node. Each is set against the samples of all entries
        whose null has a like shape, so few samples go far. A warning says if more are needed.
        Like a verdict, a discovery must stand without its margin.
        """
        p, z = self._without_margin["p"].to_numpy(), self._entries["z"].to_numpy()
        return self.table()[discoveries.find(self._cautious, p, z, self.alternative, fdr)]

    def plot(self, ax: "Axes | None" = None, label: str | None = None) -> "Axes":
        """Draw a histogram of one number, a curve with its band, dots by name, or a heat map.

        `label` names the statistic. Without `ax`, the figure fits one column of a journal.
        """
        if self._samples.empty:
            raise InputError("The statistic has no entries, so there is nothing to draw.")
        table = self._entries.assign(stands=np.isin(self._verdicts, ["holds", "reversed"]))
        return plots.plot_test(self._tally, table, self.model, ax, label)

    @cached_property
    def _entries(self) -> pd.DataFrame:
        table = self._samples.assign(**pvalues(self._tally, self.alternative).to_dict("series"))
        real, mean, std = table["real"], table["null_mean"], table["null_std"]
        table["z"], table["ratio"] = (real - mean) / std.where(std > 0), real / mean
        fixed, uncited = (std == 0) & tied(real, mean), table["uncited"]
        table.loc[uncited if self.testable else ~fixed, ["z", "p", "p_adjusted"]] = np.nan
        obstacles = [not self.testable, real.isna() | (table["n"] == 0), uncited, fixed]
        obstacle = np.select(obstacles, range(len(REASONS)), -1)
        return table.assign(obstacle=pd.Categorical.from_codes(obstacle, list(REASONS)))

    @cached_property
    def _cautious(self) -> Tally:
        """The tally with each real value moved towards the null's mean by its margin."""
        table = self._samples
        margin = table["margin"].mask(table["uncited"], np.inf)
        moved = table["null_mean"].clip(table["real"] - margin, table["real"] + margin)
        return replace(self._tally, real=moved.where(margin > 0, table["real"]).to_numpy())

    @cached_property
    def _without_margin(self) -> pd.DataFrame:
        if np.array_equal(self._cautious.real, self._tally.real, equal_nan=True):
            return self._entries
        return pvalues(self._cautious, self.alternative)

    @cached_property
    def _verdicts(self) -> np.ndarray:
        """The verdict on the claim that each entry is greater: the first of these that applies."""
        table, sides = self._entries, 2 if self.alternative == "two-sided" else 1
        rules = {
            "cannot be tested": table["obstacle"].notna(),
            "too few samples": sides / (table["n"] + 1) > LEVEL,
            "undecided": table["p_adjusted"] > LEVEL,
            "may be timing": self._without_margin["p_adjusted"] > LEVEL,
            "holds": table["is_high"],
        }
        first = np.select(list(rules.values()), range(len(rules)), -1)
        return np.array([*rules, "reversed"], object)[first]

    def _shaped(self, column: str) -> Any:
        return self._tally.shaped(self._entries[column].to_numpy())

    def _one(self, values: Any, entry: Hashable | None) -> Any:
        """Return, of a value for each entry, that of the one which is named."""
        labels = self._samples.index
        if entry is None and len(labels) == 1:
            return np.asarray(values)[0]
        if entry not in labels or np.ndim(value := pd.Series(values, labels).loc[entry]):
            raise InputError(
                f"The statistic has {len(labels):,} entries, so name one with entry=. "
                f"The first are {labels[:5].tolist()}."
            )
        return value

    def _reason_for_all(self) -> str:
        obstacle = self._entries["obstacle"]
        if obstacle.empty or obstacle.isna().any():
            return ""
        return f"This cannot be tested. {REASONS[obstacle.iloc[0]]}"


def verdict(test: Significance, expected: str, entry: Hashable | None = None) -> str:
    """Judge the claim that the real value is "greater" or "less" than in the null model.

    For a statistic with several entries, name the `entry`; its adjusted p-value decides.

    Returns
    -------
    str
        If p is at most 5%, "holds" or "reversed", by the side on which fewer samples lie. But if
        that finding would not stand with the gap less the margin, "may be timing". With a larger
        p, "undecided", which does not mean that there is no effect. "too few samples" if no p
        could be that small, and "cannot be tested" if `test.reason` gives a reason.

    Examples
    --------
    >>> tn.verdict(tn.compare(50, range(39)), "less")
    'reversed'
    >>> tn.verdict(tn.compare(50, range(39), margin=20), "greater")
    'may be timing'
    """
    if expected not in ("greater", "less"):
        raise InputError(f"expected must be 'greater' or 'less', not {expected!r}.")
    outcome = test._one(test._verdicts, entry)
    opposites = {"holds": "reversed", "reversed": "holds"}
    return outcome if expected == "greater" else opposites.get(outcome, outcome)
