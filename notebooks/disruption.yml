disruption_declines:
  statement: Disruption declines more, or rises less, than timing explains.
  opposite: Disruption declines less, or rises more, than timing explains.
  measure: the yearly change in the CD index
consolidating:
  statement: Nodes are less disruptive than timing explains, as they are cited beside their references.
  opposite: Nodes are more disruptive than timing explains, as they are cited without their references.
  measure: the mean CD index
milestones_disruptive:
  statement: Milestones are more disruptive than other nodes of their age.
  opposite: Milestones are less disruptive than other nodes of their age.
  measure: their mean CD index
  "null": for random nodes of the same ages
milestones_novel:
  statement: Milestones cite more unusual pairs than other nodes of their age.
  opposite: Milestones cite more usual pairs than other nodes of their age.
  measure: their mean novelty score
  "null": for random nodes of the same ages
