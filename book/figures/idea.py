"""Draw idea.png, the picture in the introduction and the README, and a version for phones."""

from pathlib import Path

import matplotlib.pyplot as plt

import tnull_lite as tn
from tnull_lite.chapter import COLORS, draw, toy
from tnull_lite.inference.style import STYLE

plt.rcParams.update(STYLE)
small = toy("c>a c>b d>a e>c e>b f>e f>d", {2000: "a b", 2001: "c d", 2002: "e f"})
rfc = tn.load("rfc")
impossible = next(sample for sample in tn.CM(small).samples(99, 0) if sample.forward.any())
models = {
    "real": ("A citation network", small, rfc),
    "CM": ("Shuffled, ignoring time", impossible, tn.CM(rfc).sample(0)),
    "DCM": ("Shuffled within periods", tn.DCM(small, 2).sample(0), tn.DCM(rfc).sample(0)),
}


def save(name, figure, pairs_of_axes):
    """Draw each model's small network and its histogram of the RFCs' lags."""
    for (left, right), (model, networks) in zip(pairs_of_axes, models.items(), strict=True):
        title, drawn, large = networks
        draw(left, drawn, title)
        lags = 100 * tn.lag_distribution(large)
        right.bar(lags.index, lags, width=1, align="edge", color=COLORS[model])
        right.axvline(0, color=COLORS["guide"], linewidth=0.8)
        right.text(-29, 6, f"{large.forward.mean():.1%}\ncite the\nfuture", size=9)
        right.set(xlim=(-30, 30), ylim=(0, 14.5))
        right.set(xlabel="age when cited (years)", ylabel="% of RFC citations")
    figure.savefig(Path(__file__).with_name(name), dpi=170)


figure, axes = plt.subplots(2, 3, figsize=(7.6, 3.9))
save("idea.png", figure, axes.T)
figure, axes = plt.subplots(3, 2, figsize=(4, 6))
save("idea_narrow.png", figure, axes)
