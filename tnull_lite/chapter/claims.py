"""The wording of claims and of their verdicts. What decides them is in the notebooks."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

import yaml

from tnull_lite.chapter.text import counted, number
from tnull_lite.io.home import HOME

# How a summary opens for the claims that stay open, by their verdict.
OPEN = {
    "undecided": "The data cannot tell whether",
    "too few samples": "There are too few samples to tell whether",
    "cannot be tested": "The null model has too little room to tell whether",
}


@dataclass(frozen=True)
class Claim:
    """A claim in words. Those of the book's chapters are in `notebooks/CHAPTER.yml`.

    Attributes
    ----------
    key : str
        Its name in tables and in links.
    statement : str
        The claim, as one sentence.
    measure : str
        What is measured, in the singular, such as "the number of loops".
    opposite : str
        The sentence that is true if the verdict is "reversed".
    paper : str
        What the paper reports.
    role : {"finding", "check", "remark"}
        Whether it is about the network, about the test's validity, or about the method.
    ratio : bool
        Whether the size of the effect is best told as a multiple of the null's mean.
    null : str
        Where the simulated values come from, if not from a null model of networks.
    evidence : str
        For a claim without a test: a sentence with fields such as `{share}` for its numbers.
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

    def tested(self, row: Mapping[str, Any], under: str) -> str:
        """Word the evidence of a test, given its row of `verdicts.csv`."""
        corrected = f", corrected for {row['family']:,} tests" if row["family"] > 1 else ""
        return (
            f"{self.measure[:1].upper()}{self.measure[1:]} is {number(row['real'], 4)}, against "
            f"{number(row['null_mean'], 4)} ± {number(row['null_std'], 2)} {under} "
            f"(z = {number(row['z'], 2)}, p = {number(row['p'], 2)} from "
            f"{counted(row['n_resamples'], 'sample')}{corrected})."
        )

    def finding(self, outcome: str, row: Mapping[str, Any], under: str = "") -> str:
        """Say in one sentence what was found about the network, and how large it is."""
        if self.role != "finding" or outcome not in ("holds", "reversed"):
            return ""
        denial = f"The data contradicts the claim that {self.clause}"
        found = (self.statement if outcome == "holds" else self.opposite or denial).rstrip(".")
        if "real" not in row:
            return f"{found}."
        real, mean = row["real"], row["null_mean"]
        if self.ratio and mean > 0 and not 0.9 < real / mean < 1.1:
            return f"{found}: {self.measure} is {number(real / mean, 2)} times that {under}."
        digits = next((n for n in range(2, 7) if abs(real - mean) > abs(mean) * 10 ** (1 - n)), 7)
        size = f"{number(real, digits)}, against {number(mean, digits)}"
        return f"{found}: {self.measure} is {size} {under}."

    @property
    def clause(self) -> str:
        """The statement as part of a sentence. A name such as PageRank keeps its capitals."""
        text = self.statement.rstrip(".")
        return (
            text[0].lower() + text[1:] if not any(map(str.isupper, text.split()[0][1:])) else text
        )


def claims_of(chapter: str) -> dict[str, Claim]:
    """Return a chapter's claims by key."""
    file = HOME / "notebooks" / f"{chapter}.yml"
    entries = yaml.safe_load(file.read_text(encoding="utf-8")) if file.is_file() else {}
    return {key: Claim(key, **words) for key, words in entries.items()}
