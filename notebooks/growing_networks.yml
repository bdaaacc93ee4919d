old_nodes_win:
  statement: The most cited nodes are older than the rest.
  opposite: The most cited nodes are younger than the rest.
  measure: the share of nodes younger than a typical top node
  "null": for nodes picked blindly
  paper: Counts of citations have a strong bias by age (Section III.2; no figure given).
