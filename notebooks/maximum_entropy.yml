eq1_exceeds_one:
  question: Is Equation 1 ever greater than one in this network?
  statement: For some pairs of {nodes} it cannot be read as a probability.
  opposite: It stays at or below one for every pair of {nodes}.
  role: remark
  paper: The authors note that it can be, and leave a maximum-entropy model for future work.
  evidence: >-
    It is greater than one for {pairs}, which account for {share} of the expected {edges}. Its
    largest value is {largest}.
