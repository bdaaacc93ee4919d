"""A figure that readers can play with on a static page, from samples drawn in advance."""

import json
import uuid
from importlib.resources import files
from typing import Any

import numpy as np
from IPython.display import display
from matplotlib import rc_context
from matplotlib.figure import Figure

from tnull_lite.chapter.figures import draw
from tnull_lite.chapter.showing import as_output
from tnull_lite.inference.style import COLORS, STYLE
from tnull_lite.network.growing import GrowingNetwork
from tnull_lite.nulls.dcm import DCM
from tnull_lite.statistics.structure import lag_distance, lag_distribution

AVERAGED = 100  # samples behind a model's lag distance: that of one small sample is mostly noise


def play(nulls: dict[str, DCM], n_samples: int = 12, rng: int = 0) -> None:
    """Show a slider over null models of one small network, and a button that reshuffles.

    Where no script can run, as in print, a still picture of the network takes its place.
    """
    script = json.dumps(frames(nulls, n_samples, rng)).replace("<", r"\u003c")
    page = files("tnull_lite.chapter").joinpath("player.html").read_text(encoding="utf-8")
    page = page.replace("PLAYER_ID", f"player-{uuid.uuid4().hex}").replace("PLAYER_DATA", script)

    title = "Online, you can reshuffle this network"
    with rc_context(STYLE):
        figure = Figure(figsize=(4, 2.6))
        draw(figure.subplots(), next(iter(nulls.values())).net, title)
        data, metadata = as_output(figure, title, [])
    display(data | {"text/html": page}, metadata=metadata | {"tnull": {"player": True}}, raw=True)


def frames(nulls: dict[str, DCM], n_samples: int, rng: int) -> dict[str, Any]:
    """Return all that the player shows."""
    net = next(iter(nulls.values())).net
    models = []
    for name, null in nulls.items():
        samples = list(null.samples(max(n_samples, AVERAGED), rng))
        times = [net.time[null.layer == layer] for layer in np.unique(null.layer)]
        model = {
            "name": name,
            "color": COLORS["CM" if null.layers == 1 and not null.respects_births else "DCM"],
            "layers": [[time[0], time[-1]] for time in times],
            "distance": np.mean([lag_distance(net, sample) for sample in samples]),
            "samples": [_frame(sample) for sample in samples[:n_samples]],
        }
        models.append(model)
    return {"birth": net.birth.tolist(), "real": _frame(net), "models": models, "colors": COLORS}


def _frame(net: GrowingNetwork) -> dict[str, Any]:
    columns = (column.tolist() for column in (net.source, net.target, net.time, net.forward))
    lags = lag_distribution(net).round(3).to_dict()
    return {"edges": list(zip(*columns, strict=True)), "lags": lags}
