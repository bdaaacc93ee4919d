eq1_exceeds_one:
  statement: Equation 1 exceeds one for some pairs, so it cannot serve as a probability.
  role: remark
  paper: It can exceed one, and a maximum-entropy version is left for future work (Section II.2).
  evidence: >-
    It exceeds one for {pairs}, with {share} of the expected edges. Its largest value is {largest}.
