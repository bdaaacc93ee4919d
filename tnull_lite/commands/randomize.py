"""`tnull randomize`: samples of the null model as CSV files."""

from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow
import pyarrow.csv
from tqdm import tqdm

import tnull_lite as tn
from tnull_lite.io.datasets import Description
from tnull_lite.publish import folders
from tnull_lite.settings import Settings

COLUMNS = ["source", "target", "time", "end"]


def write_samples(description: Description, count: int, out: Path, given: dict[str, Any]) -> None:
    """Write `count` edge lists into `out`. None appears until all are written."""
    settings = Settings.resolve(description.parameters, given)
    digits = max(3, len(str(count)))
    names = [f"sample_{number:0{digits}}.csv" for number in range(1, count + 1)]
    with folders.claim(out), folders.scratch(out) as work:
        folders.check_free(out, names)
        with folders.if_interrupted(lambda: "No sample was written."):
            null = tn.DCM(description.load(), layers=settings.layers, method=settings.method)
            samples = tqdm(null.samples(count, rng=settings.seed), total=count, disable=None)
            for name, sample in zip(names, samples, strict=True):
                table = pyarrow.Table.from_pandas(_edge_list(sample), preserve_index=False)
                pyarrow.csv.write_csv(table, work / name)
        folders.deliver(work, out)


def _edge_list(sample: tn.GrowingNetwork) -> pd.DataFrame:
    """Return the edges. If there are two kinds of node, each is in its own column again."""
    edges = sample.edges.filter(COLUMNS)
    if (sides := sample.sides) is not None:
        turned = sides[sample.target]
        edges.loc[turned, ["source", "target"]] = edges.loc[turned, ["target", "source"]].to_numpy()
    return edges
