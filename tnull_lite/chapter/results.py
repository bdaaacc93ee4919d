"""What a chapter finds: shown in the notebook, and saved as tables and figures."""

import json
import os
from collections.abc import Hashable, Iterator, Mapping
from contextlib import contextmanager
from numbers import Real
from pathlib import Path
from typing import Any

import pandas as pd

from tnull_lite.chapter.claims import DECIDED, Claim, claims_of
from tnull_lite.chapter.showing import show_figure
from tnull_lite.chapter.study import Study
from tnull_lite.chapter.text import escape, number, say, write_csv
from tnull_lite.chapter.words import Words
from tnull_lite.inference.result import Significance, verdict
from tnull_lite.inference.style import STYLE

COLUMNS = (  # noqa: SIM905
    "statement paper verdict evidence real null_mean null_std z p n_resamples "
    "finding role measure null_low null_high null family alternative "
    "question answer size ratio margin odds_ratio low high model entry unit topic headline "
    "general general_measure"
).split()


class Results:
    """Show and save the results of one chapter on one study.

    They go to the folder that TNULL_RESULTS names, or else to `results/<dataset>/<chapter>`.
    """

    def __init__(self, chapter: str, study: Study) -> None:
        default = Path("results", study.description.name, chapter)
        self.folder = Path(os.environ.get("TNULL_RESULTS", default))
        self.folder.mkdir(parents=True, exist_ok=True)
        self._study, self._claims = study, claims_of(chapter)
        self._verdicts: dict[str, dict[str, Any]] = {}
        (self.folder / "methods.md").unlink(missing_ok=True)
        (self.folder / "settings.json").write_text(json.dumps(study.used(), indent=2), "utf-8")

    def __getitem__(self, key: str) -> dict[str, Any]:
        """Return a claim's row of `verdicts.csv`."""
        return self._verdicts[key]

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
        outcome, table = verdict(test, expected, entry), test.table()
        place = 0 if entry is None else table.index.get_loc(entry)
        row: dict[str, Any] = dict(table.iloc[place])
        row |= {"verdict": outcome, "entry": place, "family": len(table)}
        row |= {"p": row["p_adjusted"], "n_resamples": int(row["n"]), "model": test.model}
        row |= {"alternative": test.alternative} | ({"null": test.null} if test.null else {})
        self.save(claim if isinstance(claim, str) else claim.key, test)
        if reason := test.reason(entry):
            return self._keep(claim, row | {"evidence": reason, "z": None, "p": None})
        smallest = (2 if test.alternative == "two-sided" else 1) / (row["n"] + 1)
        p = f"p {'≤' if row['p'] < 1.001 * smallest else '='} {number(row['p'], 2)}"
        self._keep(claim, row, f"{p}, corrected for {len(table):,} tests" if len(table) > 1 else p)

    def estimate(
        self, claim: str | Claim, term: Mapping[str, float], expected: str = "greater"
    ) -> None:
        """Judge, show and save the claim that an odds ratio is "greater" or "less" than 1.

        `term` is a row of the table of `tn.preferences`. Its 95% interval decides.
        """
        row: dict[str, Any] = {name: term[name] for name in ("odds_ratio", "low", "high", "p")}
        if pd.isna(row["odds_ratio"]):
            return self.record(claim, "cannot be tested", "The data is too sparse for an estimate.")
        row["verdict"] = "undecided"
        if row["low"] > 1 or row["high"] < 1:
            row["verdict"] = "holds" if (row["low"] > 1) == (expected == "greater") else "reversed"
        p = "p < 0.001" if row["p"] < 0.001 else f"p = {number(row['p'], 2)}"
        self._keep(claim, row, p)

    def record(self, claim: str | Claim, outcome: str, evidence: str = "", **values: Any) -> None:
        """Show and save a verdict that a rule of the notebook's own gave.

        The `values` fill the fields of the claim's evidence, unless that is given.
        """
        texts = {name: number(float(v)) if isinstance(v, Real) else v for name, v in values.items()}
        self._keep(claim, {"verdict": outcome, "evidence": evidence}, "", **texts)

    def method(self, markdown: str) -> None:
        """Add sentences to a report's methods, on a test that is shown without a verdict."""
        with open(self.folder / "methods.md", "a", encoding="utf-8") as file:
            print(markdown, file=file)

    def summary(self) -> None:
        """List the questions about the network so far, each with its answer."""
        rows = [row for row in self._verdicts.values() if row["role"] == "finding"]
        rows = [row for row in rows if row["verdict"] != "not applicable"]
        lines = [f"- **{escape(row['question'])}** {escape(row['answer'])}" for row in rows]
        say("\n".join([f"*{self._study.title}:*\n", *lines]) if rows else "Nothing was tested.")

    def _keep(self, given: str | Claim, row: dict[str, Any], p: str = "", /, **values: Any) -> None:
        """Show and save a verdict. If it has a p-value, its evidence is the effect's size."""
        from IPython.display import display

        words = self._study.words
        given = self._claims[given] if isinstance(given, str) else given
        claim = given.in_words(words)
        size = claim.sized(row, words).rstrip(".") if p else ""
        evidence = (
            f"{size} ({p})." if p else row["evidence"] or words.fill(given.evidence, **values)
        )
        row = vars(claim) | {"ratio": None} | row | {"evidence": evidence, "size": size}
        row |= {"answer": claim.answer(row["verdict"]), "finding": ""}
        general = given.in_words(Words.named(words.kind))  # for pages on many datasets
        row |= {"general": general.question, "general_measure": general.measure}
        if claim.role == "finding" and row["verdict"] in DECIDED:
            found = claim.statement if row["verdict"] == "holds" else claim.opposite
            row["finding"] = f"{found} {size}{'.' if size else ''}".strip()
        self._verdicts[claim.key] = row
        table = pd.DataFrame.from_dict(self._verdicts, "index").reindex(columns=COLUMNS)
        self.save("verdicts", table.rename_axis("claim"))
        box = f"> **{escape(claim.question)}** {escape(row['answer'])}"
        box += f"\n>\n> *{self._study.title}:* {escape(row['evidence'])}" if row["evidence"] else ""
        box += f"\n>\n> *In the paper:* {escape(claim.paper)}" if claim.paper else ""
        about = {"tnull": {"claim": claim.key, "verdict": row["verdict"]}}
        display({"text/markdown": box, "text/plain": box}, metadata=about, raw=True)


def _flat(labels: pd.Index) -> list[str]:
    return [", ".join(map(str, name)) if isinstance(name, tuple) else str(name) for name in labels]
