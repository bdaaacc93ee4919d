"""How every chapter is built: short cells, with the reasoning where the reader sees it."""

import ast
import builtins
from itertools import pairwise

import nbformat
import pytest

import tnull_lite as tn
from tnull_lite import chapter as ch
from tnull_lite.chapter.claims import claims_of, wording
from tnull_lite.io.datasets import Description
from tnull_lite.io.home import HOME


@pytest.fixture(params=sorted((HOME / "notebooks").glob("*.ipynb")), ids=lambda path: path.stem)
def path(request):
    return request.param


def code(path, tag=None, without=None):
    return [
        cell.source
        for cell in nbformat.read(path, 4).cells
        if cell.cell_type == "code"
        and (tag is None or tag in cell.metadata.get("tags", ()))
        and without not in cell.metadata.get("tags", ())
    ]


def steps(sources, kinds):
    return [s for text in sources for s in ast.walk(ast.parse(text)) if isinstance(s, kinds)]


def lines(sources):
    return sum(len(source.splitlines()) for source in sources)


def test_no_cell_is_long(path):
    assert [source for source in code(path) if lines([source]) > 30] == []


def test_at_most_a_tenth_of_the_code_is_removed(path):
    assert lines(code(path, "remove-input")) <= lines(code(path)) / 10


def calls(sources, *names):
    return [call for call in steps(sources, ast.Call) if ast.unparse(call.func) in names]


def test_no_verdict_is_removed_from_the_page(path):
    unseen = code(path, "remove-input")
    assert not calls(unseen, "results.verdict", "results.record", "results.estimate")


def test_no_verdict_against_a_null_model_lacks_its_margin(path):
    """`simulate` and `compare` know nothing of the timing that the layers hide."""

    def lacks_margin(step):
        return any(
            (len(call.args) > 3 or "null" in named) and "margin" not in named
            for call in calls([ast.unparse(step)], "tn.compare")
            for named in [{keyword.arg for keyword in call.keywords}]
        )

    def names(step):
        return {name.id for name in steps([ast.unparse(step)], ast.Name)}

    bare = set()
    for step in steps(code(path), ast.Assign | ast.FunctionDef):
        if lacks_margin(step):
            bare |= {step.name} if isinstance(step, ast.FunctionDef) else names(step.targets[0])
    for call in calls(code(path), "results.verdict", "tn.verdict"):
        assert not lacks_margin(call) and bare.isdisjoint(names(call)), ast.unparse(call)


def test_each_paragraph_on_the_default_run_is_followed_by_its_check(path):
    for cell, after in pairwise(nbformat.read(path, 4).cells):
        if cell.cell_type == "markdown" and "lead" in cell.metadata.get("tags", ()):
            assert {"lead", "hide-input"} <= set(after.metadata.get("tags", ())), cell.source
            assert "study.is_default" in after.source
            assert steps([after.source], ast.Assert)


def test_every_parameter_is_used(path):
    named = {name.id for name in steps(code(path, "parameters"), ast.Name)}
    body = code(path, without="parameters")
    read = {each.attr for each in steps(body, ast.Attribute) if "settings" in ast.unparse(each)}
    read |= {name.id for name in steps(body, ast.Name)} - set(tn.Settings.model_fields)
    if any(ast.unparse(each) == "study.null" for each in steps(body, ast.Attribute)):
        read |= {"layers", "method"}
    assert named <= read


def test_every_setting_that_is_used_is_a_parameter(path):
    named = {name.id for name in steps(code(path, "parameters"), ast.Name)}
    read = {
        each.attr for each in steps(code(path), ast.Attribute) if "settings" in ast.unparse(each)
    }
    assert read & set(tn.Settings.model_fields) <= named


def test_a_report_takes_its_prose_from_the_wording(path):
    cells = [
        cell for cell in nbformat.read(path, 4).cells if "case" in cell.metadata.get("tags", ())
    ]
    assert all(cell.cell_type == "code" for cell in cells)
    assert not cells or wording(path.stem)["report"].keys() == {"title", "intro"}


def test_no_shown_cell_needs_a_removed_one(path):
    shown = code(path, without="remove-input")
    names = steps(shown, ast.Name)
    defined = {name.id for name in names if isinstance(name.ctx, ast.Store)} | set(dir(builtins))
    defined |= {each.arg for each in steps(shown, ast.arg)}
    defined |= {each.name for each in steps(shown, ast.FunctionDef | ast.ClassDef)}
    defined |= {each.asname or each.name for each in steps(shown, ast.alias)}
    assert {name.id for name in names} <= defined


def test_no_cell_undoes_what_it_needs_to_run_again(path):
    assert not steps(code(path), ast.Delete)


def test_only_the_public_helper_is_used(path):
    imports = {ast.unparse(each) for each in steps(code(path), ast.Import | ast.ImportFrom)}
    ours = {line for line in imports if "tnull_lite" in line}
    assert ours == {"import tnull_lite as tn", "from tnull_lite import chapter as ch"}
    for used in steps(code(path), ast.Attribute):
        module = {"tn": tn, "ch": ch}.get(ast.unparse(used.value))
        assert module is None or used.attr in module.__all__
        assert not used.attr.startswith("_") or used.attr.endswith("__")


def test_each_finding_is_a_question_that_can_be_answered_either_way(path):
    claims = claims_of(path.stem).values()
    assert [claim.key for claim in claims if not claim.question] == []
    assert nbformat.read(path, 4).metadata.get("tnull", {}).get("main") in [
        None,
        *wording(path.stem),
    ]
    assert [claim.key for claim in claims if claim.role == "finding" and not claim.opposite] == []


@pytest.mark.parametrize("kind", ["citations", "messages", "ties"])
def test_wording_has_only_known_fields(path, kind):
    words = ch.Words.of(tn.grow(20), Description("name", {"words": {"kind": kind}}, None))
    numbers = dict.fromkeys(["real", "null", "ratio", "odds", "low", "high"], 1)
    for entry in wording(path.stem).values():
        for name, text in entry.items():
            if name != "evidence" and not isinstance(text, bool):
                assert isinstance(name, str), 'Write "null" in quotes.'
                assert "{" not in words.fill(text, **numbers if name == "size" else {})


def test_a_check_is_handed_the_students_function_and_no_solution_runs(path):
    (blank,), (check,) = code(path, "blank"), code(path, "check")
    (call,) = [each for each in steps([check], ast.Call) if ast.unparse(each.func) == "ch.check"]
    (asked,) = steps([blank], ast.FunctionDef)
    assert ast.unparse(call.args[0]) == asked.name
    assert [each.name for each in steps(code(path), ast.FunctionDef)].count(asked.name) == 1
