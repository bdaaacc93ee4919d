"""The check of an exercise tells a student what is wrong."""

import numpy as np
import pandas as pd
import pytest

from tnull_lite.chapter import check

COUNTS = pd.Series({"c": 0, "a": 3, "b": 1})


@pytest.fixture
def said(capsys, monkeypatch):
    """Return what a check prints. What it finds wrong must fail the book's build."""

    def run(*arguments, **options):
        monkeypatch.delenv("TNULL_STRICT", raising=False)
        check(*arguments, "A hint.", **options)
        message = capsys.readouterr().out.splitlines()[-1]
        if message != "Correct.":
            monkeypatch.setenv("TNULL_STRICT", "1")
            with pytest.raises(AssertionError):
                check(*arguments, "A hint.", **options)
        return message

    return run


@pytest.mark.parametrize(
    ("answer", "ending"),
    [
        (lambda n: 2 * n, "Correct."),
        (lambda n: 12345, "test 1 of 2, your answer gives 12345, and it should give 2. A hint."),
        (lambda n: 2, "test 2 of 2, your answer gives 2, and it should give 4. A hint."),
        (lambda n: [2, 2], "your answer gives [2, 2], and it should give 2."),
        (lambda n: "two", "your answer gives a str, and it should give 2."),
        (lambda n: n / 0, "your code raised ZeroDivisionError('division by zero')."),
    ],
)
def test_a_wrong_answer_is_told_why_and_only_wrong_numbers_get_the_hint(said, answer, ending):
    assert said(answer, [2, 4], inputs=[(1,), (2,)]).endswith(ending)


def test_a_blank_and_a_printed_answer_are_told_apart(said):
    assert said(lambda: None, 2).startswith("There is no answer yet.")
    assert said(lambda: print(2), 2).startswith("Not yet: your function prints")


@pytest.mark.parametrize("wrong", [pd.Series({"a": 2, "b": 1, "c": 5}), np.array([5, 2, 1])])
def test_wrong_entries_are_named_by_their_labels(said, wrong):
    assert "gives 2 for a, 5 for c, and it should give 3 for a, 0 for c." in said(
        lambda: wrong, COUNTS
    )


def test_a_series_may_come_in_any_order(said):
    assert said(COUNTS.sort_index, COUNTS) == "Correct."
