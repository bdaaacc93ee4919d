"""Randomize a growing network while keeping each node's degree history."""

from tnull_lite.errors import DataWarning, InputError
from tnull_lite.inference.diagnostics import diagnose
from tnull_lite.inference.node_scores import compare_scores
from tnull_lite.inference.novelty import novelty
from tnull_lite.inference.preferences import Preferences, preferences
from tnull_lite.inference.prizes import compare_milestones
from tnull_lite.inference.result import Significance, verdict
from tnull_lite.inference.robustness import Robustness, repeat_with_layers, robustness
from tnull_lite.inference.significance import compare, significance, significance_each, simulate
from tnull_lite.io.datasets import load
from tnull_lite.io.reading import read
from tnull_lite.network.growing import GrowingNetwork
from tnull_lite.network.growth import grow
from tnull_lite.network.memberships import memberships
from tnull_lite.network.timing_only import grow_timing_only
from tnull_lite.nulls.dcm import CM, DCM, NDCM
from tnull_lite.nulls.description_length import choose_layers
from tnull_lite.nulls.label_shuffle import LabelShuffle
from tnull_lite.nulls.maxent import MaxEntropyDCM
from tnull_lite.nulls.model import NullModel
from tnull_lite.settings import Settings
from tnull_lite.statistics.centralities import (
    Centralities,
    centralities,
    correlations,
    h_index,
    indegree,
    kendall_tau,
    outdegree,
    pagerank,
    rescale,
)
from tnull_lite.statistics.cocitation import cocitations
from tnull_lite.statistics.disruption import disruption
from tnull_lite.statistics.groups import mixing, self_citations
from tnull_lite.statistics.milestones import identification_rate, identified
from tnull_lite.statistics.structure import (
    assortativity,
    edges_kept,
    lag_distance,
    lag_distribution,
    neighbor_curves,
    neighbor_degree,
    pagerank_agreement,
    tilt,
)
from tnull_lite.statistics.triads import feed_forward_loops, triad_census

__all__ = [
    "CM", "DCM", "NDCM", "Centralities", "DataWarning", "GrowingNetwork", "InputError",
    "LabelShuffle", "MaxEntropyDCM", "NullModel", "Preferences", "Robustness", "Settings",
    "Significance", "assortativity", "centralities", "choose_layers", "cocitations", "compare",
    "compare_milestones", "compare_scores", "correlations", "diagnose", "disruption", "edges_kept",
    "feed_forward_loops", "grow", "grow_timing_only", "h_index", "identification_rate",
    "identified", "indegree", "kendall_tau", "lag_distance", "lag_distribution", "load",
    "memberships", "mixing", "neighbor_curves", "neighbor_degree", "novelty", "outdegree",
    "pagerank", "pagerank_agreement", "preferences", "read", "repeat_with_layers", "rescale",
    "robustness", "self_citations", "significance", "significance_each", "simulate", "tilt",
    "triad_census", "verdict",
]  # fmt: skip
