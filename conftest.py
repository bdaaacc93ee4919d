"""Let the docstring examples use the names that every chapter imports."""

import numpy as np
import pandas as pd
import pytest

import tnull_lite as tn
from tnull_lite import chapter as ch


@pytest.fixture(autouse=True)
def chapter_imports(doctest_namespace):
    doctest_namespace.update(np=np, pd=pd, tn=tn, ch=ch)
