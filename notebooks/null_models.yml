dcm_keeps_lags:
  role: remark
  question: Does the DCM reproduce the real lags better than the CM?
  statement: Its lags are closer to the real ones.
  opposite: Its lags are farther from the real ones.
  evidence: The lag distance is {dcm} for exact samples of the DCM, and {cm} for the CM.
  paper: A distance of 0.0335 for physics papers with 100 layers, and a close match for films (Fig. 2).
few_edges_lost:
  role: remark
  question: Is the number of edges lost by matching stubs negligible?
  statement: Fewer than 1 edge in 1,000 is discarded.
  opposite: More than 1 edge in 1,000 is discarded.
  evidence: With 100 layers, a sample loses {lost} edges in 1,000.
  paper: About 1 edge in 10,000 is lost, in both datasets.
