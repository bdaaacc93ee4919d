"""What a chapter finds: shown in the notebook, and saved as tables and figures."""

import json
import os
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from numbers import Real
from pathlib import Path
from typing import Any

import pandas as pd

from tnull_lite.chapter.claims import OPEN, Claim, claims_of
from tnull_lite.chapter.showing import show_figure
from tnull_lite.chapter.study import Study
from tnull_lite.chapter.text import escape, number, say, write_csv
from tnull_lite.inference.significance import Significance, verdict
from tnull_lite.inference.style import STYLE

COLUMNS = (  # noqa: SIM905
    "statement paper verdict evidence real null_mean null_std z p n_resamples "
    "finding role measure null_low null_high null family alternative"
).split()


class Results:
    """Show and save the results of one chapter on one study.

    They go to the folder that TNULL_RESULTS names, or else to `results/<dataset>/<chapter>`.
    """

    def __init__(self, chapter: str, study: Study) -> None:
        default = Path("results", study.description.name, chapter)
        self.folder, self._title = Path(os.environ.get("TNULL_RESULTS", default)), study.title
        self.folder.mkdir(parents=True, exist_ok=True)
        settings = study.settings.model_dump() | {"layering": study.layering, "notes": study.notes}
        (self.folder / "settings.json").write_text(json.dumps(settings, indent=2), encoding="utf-8")
        self._claims = claims_of(chapter)
        self._verdicts: dict[str, dict[str, Any]] = {}

    def save(self, name: str, result: pd.DataFrame | pd.Series | Significance) -> None:
        """Save a table with its index as CSV, or a test with its null distribution."""
        if isinstance(result, Significance):
            samples = pd.DataFrame(result.null_distribution).rename_axis("sample")
            self.save(f"{name}_null", samples.set_axis(_flat(samples.columns), axis=1))
            result = result.table()
        write_csv(result.reset_index(), self.folder / f"{name}.csv")

    @contextmanager
    def figure(
        self, name: str, caption: str, alt: str, size: tuple[float, float] = (7, 3), **grid: Any
    ) -> Iterator[Any]:
        """Give axes to draw on in the book's style, then show the figure and save it.

        `caption` is Markdown, `size` is in inches, and `grid` goes to `Figure.subplots`.
        """
        from matplotlib import rc_context
        from matplotlib.figure import Figure

        with rc_context(STYLE):
            figure = Figure(figsize=size)
            yield figure.subplots(**grid)
            show_figure(figure, alt, self.folder, name)
        say(f"*{caption}*")

    def verdict(
        self, claim: str | Claim, test: Significance, expected: str, entry: Hashable | None = None
    ) -> None:
        """Judge a claim by `tn.verdict`, show the verdict, and save it with its test.

        `claim` is the key of one of the chapter's claims, or a `Claim` of your own.
        """
        claim, outcome = self._known(claim), verdict(test, expected, entry)
        table = test.table("null_low", "null_high")
        row = dict(table.iloc[0] if entry is None else table.loc[entry])
        row |= {"p": row["p_adjusted"], "n_resamples": int(row["n"]), "family": len(table)}
        row |= {"null": test.null or claim.null, "alternative": test.alternative}
        under = claim.null or (f"in the {test.model}" if test.model else "by chance")
        self.save(claim.key, test)
        words = {
            "evidence": claim.tested(row, under),
            "finding": claim.finding(outcome, row, under),
        }
        self._keep(claim, outcome, row | words)

    def record(self, claim: str | Claim, outcome: str, evidence: str = "", **values: Any) -> None:
        """Show and save a verdict that a rule of the notebook's own gave.

        The `values` fill the fields of the claim's evidence, unless that is given.
        """
        claim = self._known(claim)
        words = {name: number(float(v)) if isinstance(v, Real) else v for name, v in values.items()}
        evidence = evidence or claim.evidence.format(**words)
        self._keep(claim, outcome, {"evidence": evidence, "finding": claim.finding(outcome, {})})

    def summary(self) -> None:
        """Say in a few sentences what the verdicts so far have found about the network."""
        rows = [row for row in self._verdicts.values() if row["role"] == "finding"]
        sentences = [row["finding"] for row in rows if row["finding"]]
        for outcome, opening in OPEN.items():
            clauses = [self._claims[row["key"]].clause for row in rows if row["verdict"] == outcome]
            sentences += [f"{opening} {', or whether '.join(clauses)}."] if clauses else []
        said = escape(" ".join(sentences)) or "This chapter has nothing to test here."
        say(f"**{self._title}.** {said}")

    def _known(self, claim: str | Claim) -> Claim:
        if isinstance(claim, str):
            return self._claims[claim]
        self._claims[claim.key] = claim
        return claim

    def _keep(self, claim: Claim, outcome: str, row: dict[str, Any]) -> None:
        from IPython.display import display

        self._verdicts[claim.key] = vars(claim) | row | {"verdict": outcome}
        table = pd.DataFrame.from_dict(self._verdicts, "index").reindex(columns=COLUMNS)
        self.save("verdicts", table.rename_axis("claim"))
        reported = f"\n>\n> *In the paper:* {escape(claim.paper)}" if claim.paper else ""
        box = (
            f"> **{outcome.capitalize()}:** “{escape(claim.statement)}”\n>\n"
            f"> *{self._title}:* {escape(row['evidence'])}{reported}"
        )
        about = {"tnull": {"claim": claim.key, "verdict": outcome}}
        display({"text/markdown": box, "text/plain": box}, metadata=about, raw=True)


def _flat(labels: pd.Index) -> list[str]:
    return [", ".join(map(str, name)) if isinstance(name, tuple) else str(name) for name in labels]
