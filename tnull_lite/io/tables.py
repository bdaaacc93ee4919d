"""The plain table that every format gives, and the usual names of its columns."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

import pandas as pd

from tnull_lite.errors import InputError

_SOURCES = "source citing from src citer citedby citers sender referencing tail ego"
_TARGETS = "target cited to dst citee receiver recipient recipients referenced reference ref dest"
_WORKS = "paper work article publication patent case document doc film movie"
_THINGS = f"node {_WORKS} user author"
_PEOPLE = "user author inventor actor customer person member student"


def _joined(starts: str, ends: str) -> list[str]:
    return [start + end for start in starts.split() for end in ends.split()]


def _ids(starts: str) -> list[str]:
    """Spell out names such as citing, citing_doi, citing_paper and citing_paper_id."""
    things = " ".join(["id doi pmid name", _THINGS, *_joined(_THINGS, "id doi")])
    return [*starts.split(), *_joined(starts, things), *_joined("id doi", starts)]


# For each role, its names without case or punctuation, the likeliest first.
USUAL: dict[str, list[str]] = {
    "source": [*_ids(_SOURCES), "startid", "node1", "author1", "id1", "v1", "u", "i"],
    "target": [*_ids(_TARGETS + " destination head alter"), "endid", "node2", "author2", "id2",
               "v2", "v", "j", "cites", "citations"],
    "references": ["referencedworks", "references", "refs", "referenceids", "citedreferences"],
    "id": ["id", *_joined(_THINGS + " openalex lens", "id"), "identifier", "doi", "pmid",
           "node", "vertex", "paper", "work", "patent", "key", "name", "index"],
    "time": [*_joined("publication pub release grant decision", "date"), "datepublished",
             "published", "date", "time", "timestamp", "datetime",
             *_joined("publication pub release birth", "year"), "year",
             "created", "createdat", "creation", "birth", "born", "start", "startdate",
             "starttime", "startyear", "t", "ts", "unixtime", "unixts", "datum", "fecha", "jahr",
             "année", "año", "ano", "anno", "jaar"],
    "end": ["end", "endtime", "enddate", "endyear", "until"],
    "source_time": _joined("source citing from", "time date timestamp datetime year"),
    "target_time": _joined("target cited to", "time date timestamp datetime year"),
    "label": ["label", "displayname", "name", "title", "articletitle", "papertitle"],
    "weight": ["weight", "count", "value", "type"],
}  # fmt: skip
# Failing those, a role goes to the only column whose name has this form, as citing_opinion_id does.
_FORMS = {"source": r"(citing|source)\w+id", "target": r"(cited(?!by)|target)\w+id"}
TIME_HINT = "date|year|time"  # in an unusual name
# The names that mark a row as a header. Those such as u, v1 or node2 could as well be ids.
KNOWN = {name for names in USUAL.values() for name in names if len(name) > 1 and name.isalpha()}
KNOWN |= {"milestone", "milestones", "landmark", "prize", "award", "winner"}


@dataclass(eq=False)
class Table:
    """The rows of a file. A format fills in the first fields, and `roles.decide` the others."""

    name: str
    rows: pd.DataFrame
    nodes: "Table | None" = None  # if a file of edges lists its nodes too
    works: bool = False  # whether those are works whose references may point outside the file
    by_position: bool = False  # whether the rows stand for a network's nodes, in their order
    roles: dict[str, str] = field(default_factory=dict)  # the column that plays each role
    lists: list[str] = field(default_factory=list)  # the ends whose cells hold several ids
    guessed: bool = False  # whether its column of times has no usual name

    def __post_init__(self) -> None:
        self.rows = self.rows.reset_index(drop=True)

    @property
    def rest(self) -> pd.DataFrame:
        """The columns that have no role."""
        return self.rows.drop(columns=list(self.roles.values()))

    def column(self, role: str) -> pd.Series:
        return self.rows[self.roles[role]]

    def assign(self, **columns: str | None) -> None:
        self.roles |= {role: column for role, column in columns.items() if column}


@lru_cache(maxsize=4096)
def plain(name: object) -> str:
    """Return a column's name without case, spaces or punctuation."""
    return re.sub(r"[\W_]+", "", str(name)).lower()


def pick(table: pd.DataFrame, role: str, given: str | None = None) -> str | None:
    """Return the column that an option names or numbers, else the role's by its usual names."""
    if given is None:
        alike = [name for name in table if re.fullmatch(_FORMS.get(role, "-"), plain(name))]
        return named(table, USUAL[role]) or (alike[0] if len(alike) == 1 else None)
    numbered = {str(number): name for number, name in enumerate(table, 1)}
    column = given if given in table else named(table, [plain(given)]) or numbered.get(str(given))
    if column is None:
        raise InputError(f"There is no column {given!r}. {listing(table)}")
    return column


def named(table: pd.DataFrame, names: Iterable[str]) -> str | None:
    """Return the column that has the earliest of some plain names."""
    columns = {plain(column): column for column in reversed(table.columns)}
    return next((columns[name] for name in names if name in columns), None)


def is_two_mode(*ends: str | None) -> bool:
    """Say whether the names of two columns speak of people in one, and of things in the other."""
    nouns = {re.sub(r"s?(id|name)?s?$", "", plain(name), count=1) for name in ends}
    things = f"{_WORKS} item product book project"
    return all(nouns & set(kind.split()) for kind in (_PEOPLE, things))


def has_header(table: pd.DataFrame) -> bool:
    """Say whether the columns have names; those of a file without a header are 1, 2, ..."""
    return not all(name.isdecimal() and len(name) < 4 for name in table)


def listing(table: pd.DataFrame) -> str:
    """Name a table's columns, for an error message."""
    if not has_header(table):
        return f"The table has no header, so its columns are called 1 to {table.shape[1]}."
    return f"The table's columns are: {', '.join(map(str, table.columns))[:500]}."
