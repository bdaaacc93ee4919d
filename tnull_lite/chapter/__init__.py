"""What the chapters share besides the science: their data, figures, wording and exercise checks."""

from tnull_lite.chapter.claims import Claim
from tnull_lite.chapter.exercises import check
from tnull_lite.chapter.figures import band, draw, null_histogram
from tnull_lite.chapter.player import play
from tnull_lite.chapter.results import Results
from tnull_lite.chapter.study import Study, available
from tnull_lite.chapter.text import counted, escape, listed, number, say, show_table
from tnull_lite.chapter.toys import toy
from tnull_lite.chapter.words import Words, kinds
from tnull_lite.inference.style import COLORS, literal

__all__ = [
    "COLORS",
    "Claim",
    "Results",
    "Study",
    "Words",
    "available",
    "band",
    "check",
    "counted",
    "draw",
    "escape",
    "kinds",
    "listed",
    "literal",
    "null_histogram",
    "number",
    "play",
    "say",
    "show_table",
    "toy",
]
