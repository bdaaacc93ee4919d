communities_beyond_timing:
  statement: The network has communities that timing does not explain.
  opposite: Groups found in half of the edges hold fewer of the other half than timing explains.
  measure: the share of unseen edges that fall inside a community
