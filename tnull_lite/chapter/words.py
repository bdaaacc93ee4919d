"""What a page calls the things in one dataset, and how it writes their dates."""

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
from tnull_lite.network.times import to_datetimes

DEFAULTS = yaml.safe_load(files(__package__).joinpath("words.yml").read_bytes())
IRREGULAR = DEFAULTS["irregular"]
PER_YEAR = {"year": 1, "month": 12, "day": 365.25, "hour": 8766, "minute": 525_960}
PLAIN = re.compile(r"[^\W_]+(?:[-'’][^\W_]+)*")  # a word without markup
TAKES_AN = re.compile(r"(?!uni|use|eu)[aeiouAEIO]|[FHLMNRSX][A-Z]")  # an opinion, an RFC, a user


def kinds(net: GrowingNetwork) -> set[str]:
    """Return the words that describe a network, such as "directed", "citation" or "events"."""
    citation = net.directed and net.dated_by_source and not (net.inferred or net.repeated)
    other = not citation or net.end is not None
    found = {"directed": net.directed, "citation": citation, "other": other}
    found |= {"events": net.repeated, "pairs": not net.repeated, "undirected": not net.directed}
    one_mode = net.sides is None
    found |= {"one-mode": one_mode, "two-mode": not one_mode, "ends": net.end is not None}
    return {kind for kind, applies in found.items() if applies}


class Words(SimpleNamespace):
    """A dataset's words, as attributes. They hold no markup, so they need no escaping.

    The nouns are `node`, `edge`, `group`, `author` and `milestone`, each with its plural, such as
    `nodes`. The verb is `cite`, `cites`, `citing` and `cited`. `Nodes` and the like start a
    sentence. `kind` is "citations", "messages" or "ties", and `period` reads "from ... to ...".
    The dates have a `resolution` of "year", "month" or "day", and are `short` within five years.
    """

    @classmethod
    def named(cls, kind: str, **given: str) -> Self:
        """Complete some words with the defaults of their kind, and with their other forms."""
        names = DEFAULTS["any"] | DEFAULTS[kind] | given
        plurals = {f"{noun}s": _plural(names[noun]) for noun in ("node", "edge", *DEFAULTS["any"])}
        names = plurals | _verb_forms(names["cite"]) | names
        names = {key: " ".join(PLAIN.findall(word)) for key, word in names.items()}
        capitals = {key.capitalize(): word[:1].upper() + word[1:] for key, word in names.items()}
        return cls(**names, **capitals, kind=kind)

    @classmethod
    def of(cls, net: GrowingNetwork, description: Description) -> Self:
        """Take the words from the description, or else from the columns and the kind of network."""
        found = kinds(net)
        kind = "citations" if "citation" in found else "messages" if net.directed else "ties"
        names = {"kind": kind, "milestone": _singular(description.milestone_name)}
        names["group"] = _noun_in(description.group) or "group"
        names["author"] = _noun_in(description.authors) or "author"
        if "milestone" not in description.words:
            names["milestones"] = description.milestone_name
        source = net.record.columns.get("edges", {}).get("source", "")
        names |= DEFAULTS["two-mode"] if "two-mode" in found else {}
        if kind == "messages" and re.search("send|^from$", source.lower()):
            names |= DEFAULTS["mail"]
        words = cls.named(**names | description.words)
        steps = {unit: net.time * PER_YEAR[unit] for unit in ("year", "month")}
        whole = [unit for unit, step in steps.items() if np.abs(step - step.round()).max() < 1e-6]
        times = net.birth if kind == "citations" else net.time
        words.resolution, words.short = [*whole, "day"][0], bool(np.ptp(times) < 5)
        words.period = f"from {words.date(times[0])} to {words.date(times[-1])}"
        return words

    def fill(self, text: str | Mapping[str, str], **values: Any) -> str:
        """Put these words and `values` into the fields of a text, or of one text for each kind."""
        text = text if isinstance(text, str) else text.get(self.kind) or text["citations"]
        for name, value in (vars(self) | values).items():
            article = r"\1n " if TAKES_AN.match(str(value)) else r"\1 "
            text = re.sub(rf"\b([Aa])n? (?=\{{{name}\}})", article, text)
            text = text.replace(f"{{{name}}}", str(value))
        return text

    def date(self, time: float) -> str:
        """Write a time as its year, or in a short network as its month or day."""
        if not self.short or self.resolution == "year" or not 1 <= time < 9999:
            return f"{np.floor(time + 1e-9):.0f}"
        moment = to_datetimes(time).item()
        return f"{moment.day} " * (self.resolution == "day") + f"{moment:%B} {moment.year}"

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
