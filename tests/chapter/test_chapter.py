"""What the chapters share: settings that adapt, text that stays text, and checks that can fail."""

import csv
import io
import json
from math import inf, nan

import matplotlib.pyplot as plt
import pandas as pd
import pytest
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

import tnull_lite as tn
from tnull_lite.chapter import Claim, Results, Study, escape, literal, show_table
from tnull_lite.chapter.text import write_csv

TITLES = ["<b>$x$</b> {ref}", "=1+1", "# a_b_ *c* [d](e) `f` |g| &amp;", "1. One", r"- \$\frac$"]


@pytest.mark.parametrize("title", TITLES)
def test_a_title_is_shown_as_typed(title):
    blocks = MarkdownIt().use(dollarmath_plugin).parse(escape(title))
    assert blocks[0].type == "paragraph_open"
    assert [(token.type, token.content) for token in blocks[1].children] == [("text", title)]
    with plt.rc_context({"svg.fonttype": "none"}):
        figure, svg = plt.Figure(), io.StringIO()
        figure.text(0, 0, literal(title))
        figure.savefig(svg, format="svg")
    typed = title.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    assert f">{typed}</text>" in svg.getvalue()


def test_no_cell_of_a_table_is_a_formula(tmp_path):
    write_csv(
        pd.DataFrame({"=h": ["=1+1", "@x", "-1+2", "-1.5", None], "n": -2}), tmp_path / "t.csv"
    )
    rows = list(csv.reader((tmp_path / "t.csv").read_text(encoding="utf-8").splitlines()))
    assert [row[0] for row in rows] == ["'=h", "'=1+1", "'@x", "'-1+2", "-1.5", ""]
    assert rows[1][1] == "-2"


@pytest.fixture
def study(tmp_path, monkeypatch):
    monkeypatch.setenv("TNULL_RESULTS", str(tmp_path))
    path = tmp_path / "small.yaml"
    text = "format: 1\ngenerator: {n_nodes: 60}\nparameters: {layers: 7, seed: 4}"
    path.write_text(text, encoding="utf-8")
    return Study(str(path), {"layers": None, "seed": 5, "anything": "else"})


def test_settings_come_in_order_and_adapt(study):
    assert study.settings.given == {"layers": 7, "seed": 5, "window": 6, "top": 1 / 60}
    assert not study.is_default


def test_only_a_setting_that_was_chosen_is_remarked_on(study, tmp_path):
    dataset = str(tmp_path / "small.yaml")
    assert Study(dataset, {"window": None, "top": None}).notes == []
    (note,) = Study(dataset, {"window": 500, "top": None}).notes
    assert "window = 500 does not suit a network of 60 documents, so it is 6" in note


def test_a_chapter_records_only_the_settings_that_it_takes(study, tmp_path):
    Results("test", Study(str(tmp_path / "small.yaml"), {"seed": None}))
    assert json.loads((tmp_path / "settings.json").read_bytes()) == {"seed": 4, "notes": []}


def test_the_default_run_is_the_rfcs_with_no_setting_changed():
    assert Study("rfc", {"seed": None, "window": 200}).is_default
    assert not Study("rfc", {"seed": 1}).is_default


def test_files_and_a_description_are_not_both_taken(tmp_path):
    with pytest.raises(tn.InputError, match=r"Both edges \(a.csv\) and dataset \(b.yml\)"):
        Study("b.yml", {}, edges="a.csv")


CLAIM = Claim(
    "key",
    question="Is it large?",
    statement="It is large.",
    opposite="It is small.",
    size="It is at least {ratio} times as large as by chance",
)


@pytest.mark.parametrize(
    ("real", "answer", "evidence"),
    [
        (2380, "Yes. It is large.", "It is at least 20 times as large as by chance (p ≤ 0.05)."),
        (59.5, "No. It is small.", "It is at most 0.5 times as large as by chance (p ≤ 0.05)."),
        (131, "The data cannot tell.", "It is about 1.1 times as large as by chance (p = 0.45)."),
    ],
)
def test_a_verdict_is_saved_with_its_test_and_its_words(study, tmp_path, real, answer, evidence):
    test, results = tn.compare(real, range(100, 139)), Results("test", study)
    results.verdict(CLAIM, test, "greater")
    saved = pd.read_csv(tmp_path / "verdicts.csv", keep_default_na=False).iloc[0]
    assert (saved["claim"], saved["verdict"]) == ("key", tn.verdict(test, "greater"))
    assert (saved["p"], saved["answer"], saved["evidence"]) == (test.pvalue, answer, evidence)
    assert results["key"]["ratio"] == real / 119
    assert len(pd.read_csv(tmp_path / "key_null.csv")) == 39


@pytest.mark.parametrize(
    ("low", "high", "outcome"), [(1.5, 3, "holds"), (0.9, 3, "undecided"), (0.2, 0.9, "reversed")]
)
def test_an_odds_ratio_is_judged_by_its_interval(study, low, high, outcome):
    results = Results("test", study)
    term = pd.Series({"odds_ratio": (low * high) ** 0.5, "low": low, "high": high, "p": 0.02})
    results.estimate(Claim("key", "It is likelier."), term)
    assert results["key"]["verdict"] == outcome
    assert results["key"]["evidence"].endswith(f"from {low} to {high} (p = 0.02).")


@pytest.mark.parametrize(
    ("term", "evidence"),
    [
        ([inf, 12.3, inf, 1e-9], "the odds ratio is at least 12 (p < 0.001)."),
        ([0, 0, 0.5, 0.01], "the odds ratio is at most 0.5 (p = 0.01)."),
        ([1.031, 1.012, 1.049, 0.01], "is 1.03, with a 95% interval from 1.01 to 1.05 (p = 0.01)."),
        ([0.78, 0.52, 1.04, 0.08], "is 0.78, with a 95% interval from 0.52 to 1.04 (p = 0.08)."),
        ([nan] * 4, "The data is too sparse for an estimate."),
    ],
)
def test_an_extreme_or_slight_odds_ratio_is_told_as_it_is(study, term, evidence):
    results = Results("test", study)
    results.estimate(Claim("key", "So."), pd.Series(term, ["odds_ratio", "low", "high", "p"]))
    assert results["key"]["evidence"].endswith(evidence)


def test_what_cannot_be_tested_has_a_reason_and_no_p(study, tmp_path):
    test = tn.compare(3, [3] * 39)
    Results("test", study).verdict(CLAIM, test, "greater")
    saved = pd.read_csv(tmp_path / "verdicts.csv").iloc[0]
    assert (saved["verdict"], saved["evidence"]) == ("cannot be tested", test.reason())
    assert saved[["z", "p", "finding"]].isna().all()


def test_a_table_shows_no_heading_that_pandas_made_up(monkeypatch):
    shown = []
    monkeypatch.setattr("tnull_lite.chapter.text.say", shown.append)
    show_table(pd.DataFrame({"null_mean": [1.5]}, pd.MultiIndex.from_tuples([("a", "b")])))
    assert shown[0].splitlines()[::2] == ["|  |  | null mean |", "| a | b | 1.5 |"]


def test_wording_is_found_in_the_working_folder_first(study, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "mine: {statement: {citations: '{Nodes} {cite}.', ties: No}, evidence: '{n} {edges}.'}"
    (tmp_path / "groups.yml").write_text(text, encoding="utf-8")
    results = Results("groups", study)
    results.record("mine", "holds", n=1200)
    assert results["mine"]["question"] == "Is it true that documents cite?"
    assert results["mine"]["evidence"] == "1,200 citations."


def test_a_chapter_leaves_matplotlib_as_it_was(study, tmp_path):
    before = plt.rcParams["axes.spines.top"]
    with Results("test", study).figure("line", "A line.", "It rises.") as ax:
        ax.plot([1, 2])
    assert not ax.spines["top"].get_visible()
    assert plt.rcParams["axes.spines.top"] == before
    assert (tmp_path / "line.pdf").exists()
