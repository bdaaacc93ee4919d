"""What a page calls the things in one dataset, and how it writes their dates."""

import calendar
import re
from collections.abc import Mapping
from importlib.resources import files
from types import SimpleNamespace
from typing import Any, Self

import numpy as np
import yaml

from tnull_lite.chapter.text import number
from tnull_lite.io.datasets import Description
from tnull_lite.network.growing import GrowingNetwork

DEFAULTS = yaml.safe_load(files(__package__).joinpath("words.yml").read_bytes())
IRREGULAR = DEFAULTS["irregular"]
PER_YEAR = {"year": 1, "month": 12, "day": 365.25, "hour": 8766, "minute": 525_960}


def kinds(net: GrowingNetwork) -> set[str]:
    """Say which of "directed", "citation", "events" and "other" (than plain citations) apply."""
    citation = net.directed and not net.inferred and np.array_equal(net.time, net.birth[net.source])
    other = not citation or net.end is not None
    found = {"directed": net.directed, "citation": citation, "other": other}
    found["events"] = getattr(net, "repeated", False)
    return {kind for kind, applies in found.items() if applies}


class Words(SimpleNamespace):
    """A dataset's words, as attributes. They hold no markup, so they need no escaping.

    The nouns are `node`, `edge`, `group`, `author` and `milestone`, each with its plural, such as
    `nodes`. The verb is `cite`, `cites`, `citing` and `cited`. `Nodes` and the like start a
    sentence. `kind` is "citations", "messages" or "ties". `resolution` is "year", "month" or
    "day", by how exact the dates are, and `short` says that they span under five years.
    """

    @classmethod
    def of(cls, net: GrowingNetwork, description: Description) -> Self:
        """Take the words from the description, or else from the columns and the kind of network."""
        given = dict(description.entries.get("words", {}))
        kind = "citations" if "citation" in kinds(net) else "messages" if net.directed else "ties"
        kind = given.pop("kind", kind)
        is_mail = re.search(
            "send|^from$", net.record.columns.get("edges", {}).get("source", ""), re.I
        )
        names = DEFAULTS[kind] | (DEFAULTS["mail"] if is_mail and kind == "messages" else {})
        names["group"] = _noun_in(description.group) or "group"
        names["author"] = _noun_in(description.authors) or "author"
        names["milestone"] = _singular(description.milestone_name)
        names |= given
        forms = {f"{noun}s": _plural(names[noun]) for noun in ("node", "edge", "group", "author")}
        forms["milestones"] = description.milestone_name
        if "milestone" in given:
            forms["milestones"] = _plural(given["milestone"])
        names = forms | _verb_forms(names["cite"]) | names
        names = {
            key: " ".join(re.findall(r"[^\W_]+(?:[-'’][^\W_]+)*", word))
            for key, word in names.items()
        }
        names |= {key.capitalize(): word[:1].upper() + word[1:] for key, word in names.items()}
        whole = [
            u
            for u in ("year", "month")
            if np.allclose((net.time * PER_YEAR[u] + 0.5) % 1, 0.5, 0, 1e-6)
        ]
        short = bool(np.ptp(net.time) < 5)
        return cls(**names, kind=kind, resolution=[*whole, "day"][0], short=short)

    def fill(self, text: str | Mapping[str, str], **values: Any) -> str:
        """Put these words and `values` into the fields of a text, or of one text for each kind."""
        if not isinstance(text, str):
            text = text.get(self.kind, text["citations"])
        known = vars(self) | values
        return re.sub(r"\{(\w+)\}", lambda field: str(known.get(field[1], field[0])), text)

    def date(self, time: float) -> str:
        """Write a time as its year, or in a short network as its month or day."""
        year, month = divmod(int(np.floor(time * 12 + 1e-9)), 12)
        if not self.short or self.resolution == "year":
            return str(year)
        days = calendar.monthrange(year, month + 1)[1]
        day = f"{1 + int((time * 12 + 1e-9) % 1 * days)} " if self.resolution == "day" else ""
        return f"{day}{calendar.month_name[month + 1]} {year}"

    def duration(self, years: float) -> str:
        """Write a length of time in a unit that suits it, such as "10 days"."""
        units = list(PER_YEAR)[: {"year": 1, "month": 2}.get(self.resolution)]
        unit = next((unit for unit in units if abs(years) * PER_YEAR[unit] >= 2), units[-1])
        amount = number(years * PER_YEAR[unit], 2)
        return f"{amount} {unit}{'' if amount == '1' else 's'}"


def _noun_in(column: str | None) -> str:
    """Return the noun that a column's name gives, such as "journal" for journal_id, if any."""
    parts = re.split(r"[\s_.-]+", (column or "").lower())
    nouns = [part for part in parts if not re.fullmatch("(id|name|code|list)s?|full|display", part)]
    is_plain = 0 < len(nouns) <= 2 and all(re.fullmatch("[a-z]{3,}", noun) for noun in nouns)
    return _singular(" ".join(nouns)) if is_plain else ""


def _singular(phrase: str) -> str:
    head, of, rest = phrase.partition(" of ")
    return re.sub(r"(?<![sui])s$", "", re.sub(r"(?<=\w\w)ies$", "y", head)) + of + rest


def _plural(phrase: str) -> str:
    head, of, rest = phrase.partition(" of ")
    regular = re.sub(r"(s|x|ch|sh)$", r"\1e", re.sub(r"(?<=[^aeiou])y$", "ie", head)) + "s"
    return IRREGULAR["plural"].get(head, regular) + of + rest


def _verb_forms(phrase: str) -> dict[str, str]:
    verb, space, rest = phrase.partition(" ")
    third_person = _plural(verb)
    forms = {
        "cites": third_person,
        "citing": IRREGULAR["gerund"].get(verb, verb.removesuffix("e") + "ing"),
        "cited": IRREGULAR["participle"].get(verb, re.sub("e?s$", "ed", third_person)),
    }
    return {key: form + space + rest for key, form in forms.items()}
