"""The reference page lists every public name, and its examples work when they are pasted."""

import builtins
import doctest
import re
import symtable

import pytest
from stand_in import ROOT

import tnull_lite as tn
from tnull_lite import chapter as ch

PAGE = (ROOT / "book" / "reference.md").read_text(encoding="utf-8")
PUBLIC = {name: getattr(module, name) for module in (tn, ch) for name in module.__all__}


def test_every_public_name_is_listed_and_described():
    assert sorted(re.findall(r"^   (\w+)$", PAGE, re.MULTILINE)) == sorted(tn.__all__)
    assert sorted(re.findall(r"\.\. auto(?!module)\w+:: (\w+)", PAGE)) == sorted(tn.__all__)


def unknown_names(code):
    """Return the global names that code uses and does not define."""
    top = symtable.symtable(code, "example", "exec")
    defined = {s.get_name() for s in top.get_symbols() if s.is_assigned() or s.is_imported()}
    used, scopes = set(), [top]
    for scope in scopes:
        scopes += scope.get_children()
        used |= {s.get_name() for s in scope.get_symbols() if s.is_global()}
    return used - defined - set(dir(builtins))


@pytest.mark.parametrize("name", [name for name in PUBLIC if callable(PUBLIC[name])])
def test_an_example_needs_only_the_imports_of_the_page(name):
    # The doctests run the examples, but with all the names of the module that defines them.
    imports = re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1]
    for found in doctest.DocTestFinder().find(PUBLIC[name], name):
        code = "".join(example.source for example in found.examples)
        assert unknown_names(imports + code) == set(), found.name
