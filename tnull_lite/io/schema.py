"""What a description file may say, and which option of `read` each entry sets."""

from inspect import signature
from pathlib import Path
from typing import Annotated, Any, Literal

import yaml
from pydantic import BaseModel, Field, ValidationError, create_model, model_validator

from tnull_lite.errors import InputError
from tnull_lite.io.recipes import RECIPES
from tnull_lite.network.growth import grow
from tnull_lite.settings import Settings

FORMAT = 1
GENERAL = ("directed", "encoding")  # entries that are options under their own name
OPTIONS = {
    "edges": {"file": "edges", "source": "source", "target": "target", "time": "edge_time",
              "end": "end", "references": "references", "time_format": "edge_time_format",
              "repeats": "repeats", "count": "count"},
    "nodes": {"file": "nodes", "id": "node", "time": "time", "label": "label", "group": "group",
              "authors": "authors", "time_format": "time_format"},
    "milestones": {"file": "milestones", "ids": "milestones", "id": "milestone_id",
                   "column": "milestone_column", "equals": "milestone_value"},
    "keep": {"years": "years", "giant_component": "giant_component"},
}  # fmt: skip
_WORDS = ("node", "nodes", "edge", "edges", "cite", "cites", "citing", "cited", "group", "groups",
          "author", "authors", "milestone", "milestones")  # fmt: skip
_TYPES: dict[str, Any] = {"file": str | list[str], "ids": list[str], "giant_component": bool}
_TYPES["years"] = Annotated[list[int], Field(min_length=2, max_length=2)]
_TYPES["repeats"] = Literal["keep", "first"]
_PlainName = Annotated[str, Field(pattern=r"^\w[\w.-]*$")]


class _Entries(BaseModel, extra="forbid", coerce_numbers_to_str=True):
    @model_validator(mode="before")
    @classmethod
    def _known_and_filled(cls, given: Any) -> Any:
        if not isinstance(given, dict) and "file" in cls.model_fields:
            given = {"file": given}
        if not isinstance(given, dict):
            raise InputError("entries must have the form key: value")
        if "format" in cls.model_fields and given.get("format", str(FORMAT)) != str(FORMAT):
            raise InputError(f"its format is not {FORMAT}. A newer one needs a newer tnull-lite")
        for key in given.keys() - cls.model_fields.keys():
            raise InputError(f"there is no entry {key!r}, only {', '.join(cls.model_fields)}")
        return {key: value for key, value in given.items() if value not in (None, "", "null", "~")}


def _section(*keys: str, default: Any = None, **types: Any) -> Any:
    """Make the model of some entries. Those given without a type are mostly text."""
    types = {key: _TYPES.get(key, str) for key in keys} | types
    fields: dict[str, Any] = {key: (kind, default) for key, kind in types.items()}
    return create_model("Entries", __base__=_Entries, **fields)


_GROWTH = {name: p.annotation for name, p in signature(grow).parameters.items() if name != "like"}
_Description = _section(
    format=str,
    title=str,
    encoding=str,
    name=_PlainName,
    directed=bool,
    republish=bool,
    words=_section(*_WORDS, kind=Literal["citations", "messages", "ties"]),
    edges=_section(*OPTIONS["edges"]),
    nodes=_section(*OPTIONS["nodes"]),
    milestones=_section("name", *OPTIONS["milestones"]),
    keep=_section(*OPTIONS["keep"]),
    parameters=_section(*Settings.model_fields),
    about=_section("source", "credit", "licence", "limits"),
    download=dict[_PlainName, _section("url", "sha256", default=...)],  # type: ignore[misc]
    generator=_section(**_GROWTH | {"rng": int}),
    recipe=Literal[*RECIPES],
)


class _Loader(yaml.BaseLoader):
    """Keep values as text, for YAML takes the id 0001001 as a number, and refuse a repeated key."""

    def construct_mapping(self, node: Any, deep: bool = False) -> dict[Any, Any]:
        mapping = super().construct_mapping(node, deep)
        keys = [key.value for key, _ in node.value]
        if len(mapping) < len(keys):
            raise InputError(f"{max(mapping, key=keys.count)} is given twice. Join the two.")
        return mapping


def read_description(path: Path) -> dict[str, Any]:
    """Read and check a description file."""
    from bs4 import UnicodeDammit

    try:
        text = UnicodeDammit(path.read_bytes(), user_encodings=["utf-8", "windows-1252"])
        return check(yaml.load(text.unicode_markup or "", _Loader))
    except (yaml.YAMLError, InputError, OSError) as error:
        raise InputError(f"Cannot use the description {path}: {error}") from None
    except RecursionError:
        raise InputError(f"Cannot use the description {path}: it is nested too deeply.") from None


def check(given: Any) -> dict[str, Any]:
    """Return a description's entries, with values of the right type."""
    try:
        entries = _Description.model_validate(given).model_dump(exclude_unset=True)
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]  # with aliases, the input may have no end
        cause = fault.get("ctx", {}).get("error", fault["msg"])
        raise InputError(": ".join(map(str, [*fault["loc"][:2], cause])) + ".") from None
    # The recipe arxiv reads any number of years, so `edges` may name its files.
    named = "file" in entries.get("edges", {}) and entries.get("recipe") != "arxiv"
    if named + ("generator" in entries) + ("recipe" in entries) != 1:
        raise InputError("it needs one source of edges, such as edges: {file: citations.csv}.")
    if "parameters" in entries:
        entries["parameters"] = Settings.resolve(entries["parameters"]).given
    return entries | {"format": FORMAT}
