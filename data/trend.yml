format: 1
title: Synthetic trend network
generator: {n_nodes: 6000, copying: 0.0, rng: 0}
milestones: {name: high-fitness nodes}
words:
  node: paper
  nodes: papers
  milestone: high-fitness node
  milestones: high-fitness nodes
parameters: {window: 200}
about:
  source: >-
    Grown by tn.grow. A new node cites earlier ones by their popularity, fitness and age alone.
  limits: >-
    It is synthetic: it shows what its rule of growth produces, and is no evidence about any real
    network. Its milestones are the 1% of nodes to which the model gave the highest fitness.
