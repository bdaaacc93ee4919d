"""What a slide makes of a chapter's figure."""

import base64
import io

import nbformat
import numpy as np
from bs4 import BeautifulSoup
from matplotlib.figure import Figure
from nbformat.v4 import new_code_cell, new_notebook, new_output
from PIL import Image

from tnull_lite.chapter.showing import show_figure
from tnull_lite.publish.slides import MISSING, Computed


def test_a_slide_shows_the_panels_that_it_names(tmp_path, monkeypatch):
    outputs = []

    def keep(data, metadata, raw):
        outputs.append(new_output("display_data", data, metadata=metadata))

    monkeypatch.setattr("IPython.display.display", keep)
    figure, colors = Figure(figsize=(4, 3)), [(1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 0)]
    for ax, color in zip(figure.subplots(2, 2).flat, colors, strict=True):
        ax.set_facecolor(color)
    show_figure(figure, "Four colours", tmp_path, "colours")
    nbformat.write(new_notebook(cells=[new_code_cell(outputs=outputs)]), tmp_path / "first.ipynb")
    computed = Computed(tmp_path, None)

    def seen(*panels):
        html = BeautifulSoup(computed.figure("first", "colours", *panels), "html.parser")
        picture = Image.open(io.BytesIO(base64.b64decode(html.img["src"].partition(",")[2])))
        pixels = np.asarray(picture.convert("RGB")) / 255
        return [color for color in colors if (pixels == color).all(axis=2).any()]

    assert (seen(), seen("2"), seen("3", "4")) == (colors, colors[1:2], colors[2:])
    assert computed.figure("first", "another") == MISSING
