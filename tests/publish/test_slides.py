"""What a slide makes of a chapter's figure."""

import base64
import io
import re

from bs4 import BeautifulSoup
from matplotlib.figure import Figure
from matplotlib.image import imread
from nbformat.v4 import new_output

from tnull_lite.chapter.showing import show_figure
from tnull_lite.publish.pages import TEMPLATES


def test_a_slide_shows_the_panels_that_it_names(tmp_path, monkeypatch):
    outputs = []

    def keep(data, metadata, raw):
        outputs.append(new_output("display_data", data, metadata=metadata))

    monkeypatch.setattr("IPython.display.display", keep)
    figure, colors = Figure(figsize=(4, 3)), [(1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 0)]
    for ax, color in zip(figure.subplots(2, 2).flat, colors, strict=True):
        ax.set_facecolor(color)
    show_figure(figure, "Four colours", tmp_path, "colours")
    known = {"output": lambda chapter, key, name: outputs if name == "colours" else []}
    parts = TEMPLATES.get_template("slide_parts.html").make_module(known)

    def seen(*panels):
        html = BeautifulSoup(parts.figure("first", "colours", *panels), "html.parser")
        picture = imread(io.BytesIO(base64.b64decode(html.img["src"].partition(",")[2])))
        edges = re.findall(r": (-?\d+)", html.picture["style"])
        left, top, right, bottom, _ = (max(int(edge), 0) for edge in edges)
        pixels = picture[top:bottom, left:right, :3]
        return [color for color in colors if (pixels == color).all(axis=2).any()]

    assert (seen(), seen("2"), seen("3", "4")) == (colors, colors[1:2], colors[2:])
    assert "nothing to show" in parts.figure("first", "another")
