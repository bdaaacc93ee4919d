pagerank_uses_wiring:
  statement: PageRank finds more milestones than timing explains.
  opposite: PageRank finds fewer milestones than timing explains.
  measure: the share found
  paper: &figure6 Clearly more for physics papers, and almost no difference for films (Fig. 6).
rescaled_uses_wiring:
  statement: Age-rescaled PageRank finds more milestones than timing explains.
  opposite: Age-rescaled PageRank finds fewer milestones than timing explains.
  measure: the share found
  paper: *figure6
pagerank_beats_indegree:
  statement: Age-rescaled PageRank finds more milestones than age-rescaled citation counts do.
  opposite: Age-rescaled PageRank finds fewer milestones than age-rescaled citation counts do.
  measure: the gain in the share found
  "null": with signs flipped at random
  paper: Yes for physics papers, and no gain for films (Fig. 6).
rescaling_finds_early:
  statement: Rescaling for age helps PageRank to find young milestones.
  opposite: Rescaling for age makes PageRank miss young milestones.
  measure: the gain in the share found at the youngest age
  "null": with signs flipped at random
  paper: Yes in both datasets, and for physics papers up to an age of about 15 years (Fig. 6).
