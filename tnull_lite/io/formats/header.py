"""From a table's first rows, work out its separator and its header."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Set
from contextlib import suppress

from tnull_lite.io.tables import plain

type Row = list[str]

N_ROWS = 200
COMMENT = r"\s*(?:[#%](?:[^0-9A-Za-z]|$)|//|sep=)"  # but #python may be an id
_NUMBER = re.compile(r"[-+]?[\d.]+(e[-+]?\d+)?")
_MARKED = re.compile(r"[#%](?![A-Z/0]+[!?]$|N/A)[^\W\d]")  # not a spreadsheet's #REF! or #N/A
_PLAIN_HEADERS = ("uv", "ij", "v1v2", "id1id2", "node1node2", "author1author2")
_MISSING = ("NA", "N/A", "NULL", "NaN", "\\N")


def find_separator(lines: list[str], known: Set[str]) -> str:
    """Return the separator; a space stands for any run of blanks."""
    rows = {mark: list(split(lines, mark).values()) for mark in "\t;,| "}
    best = max(rows, key=lambda mark: _fit(rows[mark], mark, known))
    return " " if best == "\t" and _mixes_blanks(rows["\t"], rows[" "]) else best


def split(lines: Iterable[str], separator: str) -> dict[int, Row]:
    """Split the first rows that are not blank, and key them by the line at which they start."""
    if separator == " ":  # the mark of a header such as "# from to" is no cell of its own
        lines = (re.sub(r"^([#%]+) (?=\w)", r"\1_", " ".join(line.split())) for line in lines)
    # A stray quote in a comment would swallow the lines below.
    safe = (line.replace('"', "") if re.match(COMMENT, line) else line for line in lines)
    reader = csv.reader(safe, delimiter=separator, skipinitialspace=True)
    rows: dict[int, Row] = {}
    line = n_comments = 0
    with suppress(StopIteration, csv.Error):
        while len(rows) < N_ROWS + n_comments:
            if any(row := [cell.strip() for cell in next(reader)]):
                rows[line] = row
                n_comments += is_comment(row)
            line = reader.line_num
    return rows


def find(rows: list[Row], known: Set[str]) -> tuple[list[str], int]:
    """Return the columns' names, and the place of the first row of data.

    `known` holds the plain names that a header is likely to use. Without a header, the columns
    are called 1, 2, ...
    """
    data = [place for place, row in enumerate(rows) if not is_comment(row)]
    if (header := _known_header(rows, known)) is None:
        if not has_marked_ids(rows):
            data = [place for place in data if not rows[place][0].startswith(("#", "%"))]
        width = _commonest([_filled(rows[place]) for place in data])[0]
        # Titles are narrower than the table, and a header has words above numbers or dates.
        while data and _filled(rows[data[0]]) < min(width, 2):
            data.pop(0)
        while len(data) > 1 and _is_wording(rows[data[0]], [rows[place] for place in data[1:]]):
            header = data.pop(0)
        if header is not None and _filled(rows[header]) < width - 1:
            header = None
    data = [place for place in data if header is None or place > header]
    if not data:
        return [], 0

    filled = [_filled(rows[place]) for place in data]
    if header is None:
        return [str(number + 1) for number in range(max(filled))], data[0]
    names = _uncomment(rows[header])
    if min(filled) == len(names) + 1:
        names = ["", *names]  # R's write.table gives its column of row names no name
    names = names[: max(_filled(names), *filled)]
    names = [name or f"unnamed {place + 1}" for place, name in enumerate(names)]
    names = [f"{name} {k + 1}" if name in names[:k] else name for k, name in enumerate(names)]
    return names, data[0]


def is_comment(row: Row) -> bool:
    """Say whether a row is a comment."""
    return bool(re.match(COMMENT, row[0]))


def has_marked_ids(rows: list[Row]) -> bool:
    """Say whether ids start with # or %, as hashtags do; if not, such lines are all comments."""
    rows = [row for row in rows if not is_comment(row)]
    sources = [bool(_MARKED.match(row[0])) for row in rows]
    targets = [bool(_MARKED.match(row[1])) for row in rows if len(row) > 1]
    return any(targets) or (sum(sources) > max(len(rows) / 2, 1) and sources[-1])


def _filled(row: Row) -> int:
    """Count a row's cells up to the last that is not empty."""
    return max((place + 1 for place, cell in enumerate(row) if cell), default=0)


def _commonest(numbers: list[int]) -> tuple[int, float]:
    """Return the commonest number, the later one in a tie, and its share."""
    number, count = Counter(reversed(numbers)).most_common(1)[0] if numbers else (0, 0)
    return number, count / max(len(numbers), 1)


def _widths(rows: list[Row]) -> list[int]:
    return [len(row) for row in rows if not is_comment(row)]


def _fit(rows: list[Row], separator: str, known: Set[str]) -> tuple[float, ...]:
    """Score a separator: does it split most rows, give a known header, and give equal rows?"""
    header = _known_header(rows, known)
    widths = _widths(rows[header or 0 :])
    width, share = _commonest(widths)
    splits = sum(n > 1 for n in widths) > len(widths) / 2 or (width > 1 and separator != " ")
    if separator == " " and header is not None and len(_uncomment(rows[header])) > width:
        header = None  # a sentence, not a header
    if not splits:
        return (0,)
    return 1, header is not None, separator != " ", share


def _mixes_blanks(tabbed: list[Row], spaced: list[Row]) -> bool:
    """Say whether tabs and spaces both separate, as in KONECT's files and in typed ones."""
    tab_width, tab_share = _commonest(_widths(tabbed))
    width, share = _commonest(_widths(spaced))
    cells = [cell for row in spaced[1:] if not is_comment(row) for cell in row]
    numeric = all(map(_NUMBER.fullmatch, cells))
    return (numeric and width > tab_width) or (width == tab_width and share > tab_share)


def _known_header(rows: list[Row], known: Set[str]) -> int | None:
    """Return the place of the row, near the top, that has known names and the table's width."""
    width = _commonest([_filled(row) for row in rows if not is_comment(row)])[0]
    found, n_full = None, 0
    for place, row in enumerate(rows):
        names = _uncomment(row)
        count = len({plain(name) for name in names} & known)
        if is_comment(row):
            is_header = count >= min(width, 2) and _filled(names) == width and not n_full
        else:
            # Beside a number, or below a row that could be data, one known name is too little.
            doubt = n_full > 0 or any(map(_NUMBER.fullmatch, row))
            is_header = count > doubt and _filled(names) >= max(width - 1, min(width, 2))
            n_full += _filled(row) >= width
        if is_header and count > 1:
            return place
        found = place if is_header else found
        if n_full > 20:
            break
    return found


def _uncomment(row: Row) -> Row:
    """Take the mark off a header such as ``# FromNodeId ToNodeId``."""
    return [row[0].lstrip("#%_ "), *row[1:]]


def _is_wording(row: Row, below: list[Row]) -> bool:
    """Say whether a row has words where the rows below have numbers or dates."""
    if not row[0] and all(cells[0].isdecimal() for cells in below):
        return True  # above the row numbers that pandas and R write
    seen = {cell for cells in below for cell in cells} - {""}
    if any(_NUMBER.fullmatch(cell) or cell in seen for cell in row):
        return False
    if "".join(map(plain, row[:2])) in _PLAIN_HEADERS:
        return True
    no_digits = not re.search(r"\d", "".join(row))
    for place, cell in enumerate(row):
        # The next rows may be titles too.
        column = [cells[place] for cells in below[len(below) // 4 :] if any(cells[place:][:1])]
        numbers = all(map(_NUMBER.fullmatch, column))
        digits = no_digits and all(re.search(r"\d", value) for value in column)
        if column and cell not in _MISSING and re.search(r"[^\W\d]", cell) and (numbers or digits):
            return True
    return False
