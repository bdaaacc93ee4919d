format: 1
title: Synthetic founders network
generator: {n_nodes: 6000, founding: 0.03, loyalty: 0.8, rng: 0}
milestones: {name: founders of the largest fields}
words:
  node: paper
  nodes: papers
  milestone: founder of a large field
  milestones: founders of large fields
parameters: {window: 200}
about:
  source: >-
    Grown by tn.grow, as trend is, but three nodes in a hundred found a field, and the others join
    one. A node looks in its own field for 80% of its references.
  limits: >-
    It is synthetic, and its rule was built so that PageRank finds its milestones, the founders of
    the 60 largest fields. It shows how that can happen, and is no evidence about any real network.
