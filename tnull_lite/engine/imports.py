"""What a piece of source code imports."""

import ast
from collections.abc import Iterable


def imported(statements: Iterable[ast.AST]) -> set[str]:
    """Return the full dotted names of what these statements import."""
    names = set()
    for statement in statements:
        if isinstance(statement, ast.ImportFrom):
            names |= {f"{statement.module}.{alias.name}" for alias in statement.names}
        elif isinstance(statement, ast.Import):
            names |= {alias.name for alias in statement.names}
    return names
