assortative_beyond_communities:
  statement: Well-cited nodes cite one another more than timing and communities explain.
  opposite: Well-cited nodes cite one another less than timing and communities explain.
  measure: the correlation of the log indegrees at an edge's two ends
  "null": in samples that keep both
  evidence: &fitting >-
    The real value differs from the samples' mean by {gap}. But fitting communities to a network
    that has none makes a gap of {false_gap}.
loops_beyond_communities:
  statement: Feed-forward loops are more common than timing and communities explain.
  opposite: Feed-forward loops are rarer than timing and communities explain.
  measure: the number of loops
  ratio: true
  "null": in samples that keep both
  evidence: *fitting
