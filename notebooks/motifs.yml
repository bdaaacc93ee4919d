loops_beyond_timing:
  statement: >-
    Feed-forward loops, in which a node cites another and one of its references, are more common
    than timing explains.
  opposite: >-
    Feed-forward loops, in which a node cites another and one of its references, are rarer than
    timing explains.
  measure: the number of loops
  ratio: true
