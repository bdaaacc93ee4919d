communities_beyond_timing:
  question: Does the network have communities that timing does not explain?
  statement: Communities found in half of the {edges} predict where the other half will fall.
  opposite: >-
    Communities found in half of the {edges} contain fewer of the other half than they would by
    chance.
  size: They contain {real} of the held-out {edges} in the real network, and {null} after shuffling
  unit: share
  measure: the share of held-out {edges} that fall inside a community
