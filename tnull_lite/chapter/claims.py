"""The wording of claims and of their verdicts. What decides them is in the notebooks."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import inf
from pathlib import Path
from typing import Any, Literal

import yaml

from tnull_lite.chapter.text import number
from tnull_lite.chapter.words import DEFAULTS, Words
from tnull_lite.io.home import HOME

DECIDED = ("holds", "reversed")


@dataclass(frozen=True)
class Claim:
    """A claim in words. A chapter keeps its own in `CHAPTER.yml`, beside its notebook.

    Any of the texts may have fields for the dataset's `Words`, such as `{nodes}`.

    Attributes
    ----------
    key : str
        Its name in tables and in links.
    statement, opposite : str
        The sentence that is true if the verdict is "holds", and if it is "reversed".
    measure : str
        What is measured, in the singular, such as "the number of triangles".
    paper : str
        What the paper reports.
    role : {"finding", "check", "remark"}
        Whether it is about the network, about the test's validity, or about the method.
    ratio : bool
        Whether a claim without a `size` is best told as a multiple of the null's mean.
    null : str
        Where the simulated values come from, if not from a null model of networks.
    evidence : str
        For a claim without a test: a sentence with fields such as `{share}` for its numbers.
    question : str
        The question that the claim answers.
    size : str
        How large the effect is: a sentence with the fields `{real}`, `{null}` and `{ratio}`, or for
        an odds ratio `{odds}`, `{low}` and `{high}`.
    unit : {"", "share"}
        A share is written as a percentage.
    topic, headline : str, bool
        A report opens with one finding on each topic, and with none that has `headline=False`.
    """

    key: str
    statement: str
    measure: str = "the statistic"
    opposite: str = ""
    paper: str = ""
    role: Literal["finding", "check", "remark"] = "finding"
    ratio: bool = False
    null: str = ""
    evidence: str = ""
    question: str = ""
    size: str = ""
    unit: Literal["", "share"] = ""
    topic: str = ""
    headline: bool = True

    def in_words(self, words: Words) -> "Claim":
        """Return the claim as it reads for one dataset, and with a question if it had none."""
        worded = {name: text for name, text in vars(self).items() if not isinstance(text, bool)}
        texts: dict[str, Any] = {name: words.fill(text) for name, text in worded.items()}
        statement = texts["statement"].rstrip(".")
        if statement.split()[0][1:].islower():  # a name such as PageRank keeps its capitals
            statement = statement[0].lower() + statement[1:]
        texts["question"] = texts["question"] or f"Is it true that {statement}?"
        return replace(self, **texts)

    def answer(self, verdict: str) -> str:
        """Answer the question in plain words."""
        return DEFAULTS["answers"].get(verdict, verdict).format(**vars(self)).strip()

    def sized(self, row: Mapping[str, Any], words: Words) -> str:
        """Say how large the effect is, given a row of `verdicts.csv`."""
        sizes = DEFAULTS["sizes"]
        if "odds_ratio" in row:
            odds, low, high = row["odds_ratio"], row["low"], row["high"]
            size = sizes["above"] if odds == inf else sizes["below"] if odds == 0 else self.size
            digits = min(3, max(_digits(value, 1) for value in (odds, low, high)))
            odds, low, high = (number(value, digits) for value in (odds, low, high))
            return words.fill(size or sizes["odds"], odds=odds, low=low, high=high)
        size = self.size or sizes["ratio" if self.ratio else "values"]
        if "{ratio}" in size and not row["null_mean"] > 0:
            size = sizes["values"]
        # Samples keep real edges, which pulls a ratio towards 1 from either side.
        bound = "at least" if row["ratio"] > 1 else "at most"
        bound = bound if row["verdict"] in DECIDED else "about"
        scale, sign = (100, "%") if self.unit == "share" else (1, "")
        digits = _digits(row["real"], row["null_mean"])
        return words.fill(
            size.replace("at least {ratio}", bound + " {ratio}"),
            real=number(scale * row["real"], digits) + sign,
            null=number(scale * row["null_mean"], digits) + sign,
            ratio=number(row["ratio"], digits),
            Measure=self.measure[:1].upper() + self.measure[1:],
            under=self.null or ("after shuffling" if row["model"] else "by chance"),
        )


def wording(chapter: str, folder: Path = Path()) -> dict[str, Any]:
    """Read a chapter's wording from `folder`, or else from beside the book's own notebook."""
    for file in (folder / f"{chapter}.yml", HOME / "notebooks" / f"{chapter}.yml"):
        entries = yaml.safe_load(file.read_bytes()) if file.is_file() else None
        if entries and {"format", "edges"}.isdisjoint(entries):  # or it describes a dataset
            return entries
    return {}


def claims_of(chapter: str) -> dict[str, Claim]:
    """Return a chapter's claims by key."""
    return {key: Claim(key, **texts) for key, texts in wording(chapter).items() if key != "report"}


def _digits(value: float, other: float) -> int:
    """Return how many significant digits show the difference between two numbers."""
    return next((n for n in range(2, 5) if abs(value - other) > abs(other) * 10 ** (1 - n)), 4)
