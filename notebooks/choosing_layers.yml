dcm_freer_than_ndcm:
  statement: At equal accuracy, the DCM leaves more freedom than the NDCM.
  role: remark
  evidence: >-
    At a lag distance of {distance}, the mean entropy is {dcm} in the DCM and {ndcm} in the NDCM.
  paper: >-
    To match the DCM's distance of 0.0335 at L = 100, the NDCM needs L = 8,000, and its entropy is
    12.09 against 646.03 (Fig. 8).
