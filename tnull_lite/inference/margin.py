"""The margin: how much of a gap to the null model may be timing that its layers still hide.

If layers twice as thick widen the gap, timing matters at their scale, and some of it is still
inside the layers that the test uses.
"""

import numpy as np
import pandas as pd

from tnull_lite.nulls.model import NullModel

SAMPLES = 10  # of each way of doubling the layers


def margin(thin: pd.DataFrame, thick: pd.DataFrame, null: NullModel) -> np.ndarray:
    """Return twice the amount by which each entry's gap grows from `thin` layers to `thick` ones.

    Thick layers also let a sample replace more of the real edges, which widens even a true gap.
    So the second gap is first scaled to the share of the edges that thin layers replace.
    """
    gap = (thin["real"] - thin["null_mean"]).to_numpy()
    wide = thick["real"] - thick["null_mean"]
    wide = wide if wide.index.equals(thin.index) else wide.reindex(thin.index)
    replaced_wide = np.mean([model.replaced for model in null.doubled])
    growth = wide.to_numpy() * null.replaced / replaced_wide - gap
    return 2 * np.fmax(np.sign(gap) * growth, 0)
