report:
  title: Disruption
  intro: >-
    The CD index is 1 for a {node} that later {nodes} always {cite} without its references, and −1 for
    one that they always {cite} together with them. Longer reference lists are enough to move the index,
    so we compare it with shuffled networks. A difference between the two trends does not show that
    habits have changed, because a constant habit can produce one too.
disruption_declines:
  question: Is disruption declining faster than the growth of the network can explain?
  statement: The CD index falls faster than it does after shuffling.
  opposite: The CD index falls more slowly than it does after shuffling.
  size: >-
    Among {nodes} with references, it changes by {real} a year in the real network, and by {null}
    after shuffling
  measure: the yearly change in the CD index of {nodes} with references
  headline: false
  evidence: >-
    There is no decline to explain. Among {nodes} with references, the index rises by {slope} a
    year.
consolidating:
  question: Are {nodes} less disruptive than they would be by chance?
  statement: '{Nodes} are {cited} together with their own references more often than timing alone would predict.'
  opposite: '{Nodes} are {cited} without their own references more often than timing alone would predict.'
  size: Their mean CD index of disruption is {real} in the real network, and {null} after shuffling
  measure: the mean CD index of {nodes} with references
  topic: triangles
milestones_disruptive:
  question: Do {milestones} tend to replace the {nodes} that they build on?
  statement: '{Milestones} are more disruptive than other {nodes} of their age.'
  opposite: '{Milestones} are less disruptive than other {nodes} of their age.'
  size: Their mean CD index is {real}, compared with {null} for random {nodes} of the same ages
  measure: the mean CD index of the {milestones}
  "null": for random {nodes} of the same ages
milestones_novel:
  question: Do {milestones} make especially unusual combinations?
  statement: '{Milestones} have more novel reference lists than other {nodes} of their age.'
  opposite: '{Milestones} have more conventional reference lists than other {nodes} of their age.'
  size: Their mean novelty score is {real}, compared with {null} for random {nodes} of the same ages
  measure: the mean novelty score of the {milestones}
  "null": for random {nodes} of the same ages
