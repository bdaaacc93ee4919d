dcm_keeps_lags:
  role: remark
  statement: The DCM's lags are closer to the real ones than the CM's are.
  measure: the DCM's mean lag distance
  "null": in the CM
  paper: >-
    A distance of 0.0335 for physics papers with L = 100, and a close match for films (Fig. 2).
few_edges_lost:
  role: remark
  statement: Matching stubs in 100 layers discards fewer than 1 edge in 1,000.
  evidence: It discards {lost} edges in 1,000, on average over {samples}.
  paper: Of the order of 1 in 10,000, in both datasets.
