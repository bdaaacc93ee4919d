"""The same test under several null models: does a finding survive them?"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from tnull_lite.engine.parallel import Seed
from tnull_lite.errors import InputError
from tnull_lite.inference import plots
from tnull_lite.inference.result import Significance, verdict
from tnull_lite.inference.significance import Statistic, significance
from tnull_lite.inference.style import literal
from tnull_lite.nulls.dcm import DCM
from tnull_lite.nulls.model import NullModel

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True, repr=False, eq=False)
class Robustness:
    """The result of `robustness`.

    Attributes
    ----------
    tests : dict
        The `Significance` under each null model, by its name.
    same_as : dict
        For each null model that is an earlier one under another name, that name.
    replaced : dict
        The share of the real edges that a sample of each lacks.
    """

    tests: dict[str, Significance]
    same_as: dict[str, str]
    replaced: dict[str, float]

    def __repr__(self) -> str:
        return repr(self.table())

    def _repr_html_(self) -> str:
        return self.table().to_html(max_rows=40, float_format="{:.4g}".format, notebook=True)

    def table(self) -> pd.DataFrame:
        """Return each null's `Significance.table`, with the edges `replaced` and a `note`.

        The note flags a null that is identical to an earlier one, or frozen.
        """
        tables = {
            name: test.table().assign(replaced=self.replaced[name], note=self._note(name))
            for name, test in self.tests.items()
        }
        table = pd.concat(tables, names=["null"])
        is_number = all(np.ndim(test.statistic) == 0 for test in self.tests.values())
        return table.droplevel(1) if is_number else table

    def verdict(self, entry: Hashable | None = None) -> str:
        """Judge the claim that all the null models give the same finding.

        It "holds" if all find a difference on one side, and is "reversed" if two find opposite
        ones. It "cannot be tested" unless two of them differ from each other and are not frozen.
        """
        testable = [test for test in self.tests.values() if test.testable]
        outcomes = {verdict(test, "greater", entry) for test in testable}
        if sum(not self._note(name) for name in self.tests) < 2:
            return "cannot be tested"
        if {"holds", "reversed"} <= outcomes:
            return "reversed"
        if outcomes in ({"holds"}, {"reversed"}):
            return "holds"
        return outcomes.pop() if len(outcomes) == 1 else "undecided"

    def plot(
        self, ax: "Axes | None" = None, label: str | None = None, entry: Hashable | None = None
    ) -> "Axes":
        """Draw the real value beside the middle 95% of each null's samples.

        For a statistic with several entries, name one, or get a row for each in standard
        deviations. Without `ax`, the figure fits one column of a journal.
        """
        tables = {name: test.table() for name, test in self.tests.items()}
        table = pd.concat(
            {name: each if entry is None else each.loc[[entry]] for name, each in tables.items()}
        )
        names = table.index.get_level_values(0)
        with plots.canvas(ax, 0.9 + 0.3 * min(len(table), plots.MOST_ROWS)) as ax:
            if names.has_duplicates:
                plots.by_name(ax, table, "null")
                return ax
            plots.intervals(ax, table.set_axis(names), "null")
            notes = [f"{name}\n({note})" if (note := self._note(name)) else name for name in names]
            ax.set_yticks(range(len(notes)), map(literal, notes))
            ax.set_xlabel(literal(label or entry or "statistic"))
        return ax

    def _note(self, name: str) -> str:
        notes = [f"identical to {self.same_as[name]}"] if name in self.same_as else []
        return ", ".join(notes + ["frozen"] * (not self.tests[name].testable))


def robustness(
    statistic: Statistic,
    nulls: Mapping[str, NullModel],
    n_resamples: int = 199,
    alternative: str = "two-sided",
    rng: Seed = 0,
    n_jobs: int = -1,
) -> Robustness:
    """Test one statistic under each of several null models of one network, given by name.

    The other parameters are those of `significance`. With yearly dates, 100 layers and 1,000 can
    be one and the same null. That is flagged, and it counts once.

    Examples
    --------
    >>> net = tn.grow(1000, copying=0.5)
    >>> nulls = {"thin": tn.DCM(net), "yearly": tn.DCM(net, "year"), "CM": tn.CM(net)}
    >>> tn.robustness(tn.feed_forward_loops, nulls, n_resamples=39).verdict()
    'holds'
    """
    if not isinstance(nulls, Mapping) or not nulls:
        raise InputError('robustness needs null models by name, such as {"thin": tn.DCM(net)}.')
    return _survey(
        nulls, lambda null: significance(statistic, null, n_resamples, alternative, rng, n_jobs)
    )


def repeat_with_layers(
    statistic: Statistic,
    null: DCM,
    test: Significance,
    layers: Iterable[int] = (100, 1000, 10_000),
    rng: Seed = 0,
) -> Robustness:
    """Return the `robustness` of a test to the number of layers, under names such as "L = 100".

    `test` is that of `statistic` under `null`, a DCM without `within`, and gives the number of
    samples. Layers that make the same null again are not sampled, and get that very test.

    Examples
    --------
    >>> null = tn.DCM(tn.grow(1000), "month")
    >>> test = tn.significance(tn.assortativity, null, 9)
    >>> survey = tn.repeat_with_layers(tn.assortativity, null, test)
    >>> survey.tests["L = 1,000"] is test, survey.same_as
    (True, {'L = 10,000': 'L = 1,000'})
    """

    def test_under(other: NullModel) -> Significance:
        if other.same_as(null):
            return test
        return significance(statistic, other, test.n_resamples, test.alternative, rng)

    nulls = {f"L = {count:,}": DCM(null.net, count, null.method) for count in layers}
    return _survey(nulls, test_under)


def _survey(
    nulls: Mapping[str, NullModel], test_under: Callable[[NullModel], Significance]
) -> Robustness:
    tests: dict[str, Significance] = {}
    same_as = {}
    for name, null in nulls.items():
        if twins := [earlier for earlier in tests if nulls[earlier].same_as(null)]:
            same_as[name] = twins[0]
        twins = [twin for twin in twins if not (null.doubled or nulls[twin].doubled)]  # no margins
        tests[name] = tests[twins[0]] if twins else test_under(null)
    replaced = {name: nulls[same_as.get(name, name)].replaced for name in nulls}
    return Robustness(tests, same_as, replaced)
