"""What every null model offers to a test."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from tnull_lite.engine.parallel import Seed, seeds
from tnull_lite.network.growing import GrowingNetwork
from tnull_lite.statistics.structure import edges_kept


class NullModel(ABC):
    """What `significance` needs of a null model: the real network `net`, and `sample`."""

    net: GrowingNetwork

    @abstractmethod
    def sample(self, rng: Seed = None) -> GrowingNetwork:
        """Draw one randomized network on the same nodes."""

    def samples(self, n: int, rng: Seed = None) -> Iterator[GrowingNetwork]:
        """Iterate over the n samples that `significance` draws from the same `rng`."""
        return map(self.sample, seeds(n, rng))

    @property
    def words(self) -> str:
        """What the model is, for a sentence on methods."""
        return f"the {type(self).__name__}"

    @cached_property
    def doubled(self) -> list["NullModel"]:
        """The model with layers twice as thick, if it has layers. A test's `margin` needs them."""
        return []

    def same_as(self, other: "NullModel") -> bool:
        """Whether the other model draws from the same networks, whatever its name."""
        return self is other

    @cached_property
    def replaced(self) -> float:
        """The share of the real edges that a sample lacks, as measured on one or a few.

        An event counts as replaced if its row has another target.
        """
        few = self.samples(max(1, min(200 // self.net.n_edges, 20)), rng=0)
        return float(1 - np.mean([edges_kept(self.net, sample).mean() for sample in few]))

    @property
    def testable(self) -> bool:
        """False if samples replace some edges, but under a tenth: they all but repeat the real.

        A model that replaces none may still move something else, such as times or labels.
        """
        return not 0 < self.replaced < 0.1
