report:
  title: Can a ranking find the {milestones}?
  intro: >-
    We wind the network back to when each of the {milestones} was young, and ask whether it ranked
    near the top. We try the {edge} count and PageRank, and also a rescaled version of each, which
    compares {nodes} only with others of the same age.
pagerank_uses_wiring:
  topic: milestones
  question:
    citations: Does PageRank profit from who {cites} the {milestones}?
    messages: &partners Does PageRank profit from which {nodes} {cite} the {milestones}?
    ties: *partners
  statement: PageRank finds more {milestones} than it would after shuffling.
  opposite: PageRank finds fewer {milestones} than it would after shuffling.
  size: &found It finds {real} of them in the real network, and {null} after shuffling
  unit: share
  measure: the share of {milestones} found by PageRank
  paper: &figure6 Yes for physics papers, but hardly at all for films (Fig. 6).
rescaled_uses_wiring:
  topic: milestones
  question: Does PageRank, rescaled by age, profit from who {cites} the {milestones}?
  statement: Rescaled by age, PageRank finds more {milestones} than it would after shuffling.
  opposite: Rescaled by age, PageRank finds fewer {milestones} than it would after shuffling.
  size: *found
  unit: share
  measure: the share of {milestones} found by rescaled PageRank
  paper: *figure6
pagerank_beats_indegree:
  topic: milestones
  question: Is PageRank better at finding {milestones} than the {edge} count, if both are rescaled?
  statement: With both rescaled by age, PageRank finds more {milestones} than the {edge} count does.
  opposite: With both rescaled by age, PageRank finds fewer {milestones} than the {edge} count does.
  size: The share that it finds, minus the share that the count finds, is {real} percentage points
  measure: the difference between rescaled PageRank and the rescaled count in the share found
  "null": with signs flipped at random
  paper: Yes for physics papers, but not for films (Fig. 6).
rescaling_finds_early:
  topic: milestones
  question: Does rescaling by age help PageRank to find {milestones} early?
  statement: PageRank finds more young {milestones} when it is rescaled by age.
  opposite: PageRank finds fewer young {milestones} when it is rescaled by age.
  size: At the youngest age, rescaling changes the share found by {real} percentage points
  measure: the difference that rescaling makes to the share found by PageRank at the youngest age
  "null": with signs flipped at random
  paper: Yes, in both datasets (Fig. 6).
