"""Draw idea.png, the picture in the introduction and the README."""

from pathlib import Path

import matplotlib.pyplot as plt

import tnull_lite as tn
from tnull_lite.chapter import COLORS, draw, toy
from tnull_lite.inference.style import STYLE

plt.rcParams.update(STYLE)
small = toy("c>a c>b d>a e>c e>b f>e f>d", {2000: "a b", 2001: "c d", 2002: "e f"})
rfc = tn.load("rfc")
impossible = next(sample for sample in tn.CM(small).samples(99, 0) if sample.forward.any())
columns = {
    "real": ("A citation network", small, rfc),
    "CM": ("Shuffled, ignoring time", impossible, tn.CM(rfc).sample(0)),
    "DCM": ("Shuffled within layers of time", tn.DCM(small, 2).sample(0), tn.DCM(rfc).sample(0)),
}
figure, axes = plt.subplots(2, 3, figsize=(7.6, 3.9), sharey="row")
for (upper, lower), (model, (title, drawn, large)) in zip(axes.T, columns.items(), strict=True):
    draw(upper, drawn, title)
    lags = 100 * tn.lag_distribution(large)
    lower.bar(lags.index, lags, width=1, align="edge", color=COLORS[model])
    lower.axvline(0, color=COLORS["guide"], linewidth=0.8)
    lower.text(-28, 8, f"{large.forward.mean():.1%} cite\nthe future", size=9)
    lower.set(xlim=(-30, 30), xlabel="age when cited (years)")
axes[1, 0].set(ylabel="% of RFC citations")
figure.savefig(Path(__file__).with_suffix(".png"), dpi=170)
