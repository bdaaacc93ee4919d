testable:
  statement: The null model leaves the network enough freedom for a test.
  role: check
  evidence: With {layers}, a sample replaces {replaced}% of the edges. A test needs 10%.
mixed:
  statement: "The sampler has mixed: longer runs keep no fewer real edges."
  role: check
  evidence: >-
    Samples keep {short}% of the real edges, and {long}% after ten times the sweeps, in {runs} runs
    of each.
