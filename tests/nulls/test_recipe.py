"""The manual's recipe for a new null model, followed to the letter."""

import re

import tnull_lite as tn
from tnull_lite.io.home import HOME


def test_the_recipe_gives_a_valid_null_model(capsys):
    page = (HOME / "book" / "contributing.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r"## Add a null model.*?```python\n(.*?)```", page, re.DOTALL)[1], names)
    assert capsys.readouterr().out == "holds\n"

    null = names["BlindCitations"](tn.grow(100, references=3))
    assert tn.outdegree(null.sample(0)).equals(tn.outdegree(null.net))
    assert not null.sample(0).forward.any()
    fakes = (names["BlindCitations"](null.sample(k)) for k in range(10))
    tests = [tn.significance(tn.assortativity, fake, 19, "greater", n_jobs=1) for fake in fakes]
    assert sum(test.pvalue <= 0.05 for test in tests) <= 2
