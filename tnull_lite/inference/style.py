"""The look of every figure: one meaning for each colour, and sizes that print well."""

from typing import Any

# From the colour-blind-safe palettes of Okabe and Ito, and of Tol.
COLORS = {
    "real": "#1a1a1a",
    "DCM": "#0072b2",
    "CM": "#d55e00",
    "stubs": "#56b4e9",
    "NDCM": "#882255",
    "other null": "#999933",
    "indegree": "#e69f00",
    "PageRank": "#009e73",
    "rescaled indegree": "#cc79a7",
    "rescaled PageRank": "#332288",
    "guide": "#8c8c8c",
}

STYLE: dict[Any, Any] = {
    "figure.figsize": (7, 3.2),
    "figure.constrained_layout.use": True,
    "font.size": 10,
    "axes.titlesize": 10.5,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "legend.fontsize": 9,
    "lines.markersize": 4,
    "pdf.fonttype": 42,
    "ps.fonttype": 42,
}
PRINT: dict[Any, Any] = STYLE | {"font.size": 8, "axes.titlesize": 8, "legend.fontsize": 8}


def literal(text: object) -> str:
    """Make matplotlib show the text as typed, not as a formula."""
    return str(text).replace("$", r"\$")
