report:
  title: Can a ranking find the {milestones}?
  intro: >-
    We wind the network back to when each of the {milestones} was young, and ask whether it ranked
    near the top. We try the {edge} count and PageRank, which weights each {edge} by the standing
    of the {node} at its other end. We also rescale each score by age, which means comparing
    {nodes} only with others of about the same age.
pagerank_uses_wiring:
  topic: milestones
  question:
    citations: Does PageRank profit from who {cites} the {milestones}?
    messages: &partners Does PageRank profit from which {nodes} {cite} the {milestones}?
    ties: *partners
  statement: >-
    PageRank, a weighted {edge} count, ranks more {milestones} near the top than it would after
    shuffling.
  opposite: >-
    PageRank, a weighted {edge} count, ranks fewer {milestones} near the top than it would after
    shuffling.
  size: &found >-
    On average over their ages, it finds {real} of them in the real network, and {null} after
    shuffling
  unit: share
  measure: the share of {milestones} found by PageRank
  paper: &figure6 Yes for physics papers, but hardly at all for films (Fig. 6).
rescaled_uses_wiring:
  topic: milestones
  question: Does PageRank, rescaled by age, profit from who {cites} the {milestones}?
  statement: >-
    Adjusted for age, PageRank (a weighted {edge} count) ranks more {milestones} near the
    top than it would after shuffling.
  opposite: >-
    Adjusted for age, PageRank (a weighted {edge} count) ranks fewer {milestones} near the
    top than it would after shuffling.
  size: *found
  unit: share
  measure: the share of {milestones} found by rescaled PageRank
  paper: *figure6
pagerank_beats_indegree:
  topic: milestones
  question: Is PageRank better at finding {milestones} than the {edge} count, if both are rescaled?
  statement: >-
    Adjusted for age, PageRank (a weighted {edge} count) ranks more {milestones} near the top
    than the plain count does with the same adjustment.
  opposite: >-
    Adjusted for age, PageRank (a weighted {edge} count) ranks fewer {milestones} near the top
    than the plain count does with the same adjustment.
  size: The share found by PageRank, minus the share found by the count, is {real} percentage points
  measure: rescaled PageRank's lead over the rescaled count
  "null": with signs flipped at random
  paper: Yes for physics papers, but not for films (Fig. 6).
rescaling_finds_early:
  topic: milestones
  question: Does rescaling by age help PageRank to find {milestones} early?
  statement: >-
    PageRank, a weighted {edge} count, ranks more young {milestones} near the top when adjusted
    for age.
  opposite: >-
    PageRank, a weighted {edge} count, ranks fewer young {milestones} near the top when adjusted
    for age.
  size: At the youngest age, the difference in the share found is {real} percentage points
  measure: rescaled PageRank's lead over plain PageRank at the youngest age
  "null": with signs flipped at random
  paper: Yes, in both datasets (Fig. 6).
