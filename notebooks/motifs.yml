report:
  title: Feed-forward loops
  intro:
    citations: >-
      A feed-forward loop is a set of three {nodes} in which the first {cites} the second, and both
      {cite} the third. Such loops arise when reference lists are copied, and also when {nodes} keep
      to their own subject. Some arise from timing alone, and the shuffled networks show how many.
    messages: >-
      A feed-forward loop is a set of three {nodes} in which the first {cites} the second, and both
      {cite} the third. Some arise simply because the three were active at the same time, and the
      shuffled networks show how many.
loops_beyond_timing:
  question: Are feed-forward loops more common than they would be by chance?
  statement:
    citations: >-
      When one {node} {cites} another, it also {cites} that {node}'s references more often than
      timing alone would predict.
    messages: Linked {nodes} {cite} the same third party more often than timing alone would predict.
  opposite:
    citations: >-
      When one {node} {cites} another, it {cites} that {node}'s references less often than timing
      alone would predict.
    messages: Linked {nodes} {cite} the same third party less often than timing alone would predict.
  size: The pattern occurs {real} times in the real network, and {null} times after shuffling
  measure: the number of feed-forward loops
  topic: triangles
