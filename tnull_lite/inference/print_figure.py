"""A matplotlib figure that is fit for print however it is saved."""

from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure

from tnull_lite.inference.style import PRINT


class PrintFigure(Figure):
    """Embeds its fonts as TrueType, as journals ask. matplotlib settles that only on saving."""

    def savefig(self, *args: Any, **options: Any) -> None:
        with rc_context(PRINT):
            super().savefig(*args, **options)
