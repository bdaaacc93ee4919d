report:
  title: Disruption
  intro: >-
    {Nodes} are called disruptive if they take the place of the work that they build on. The CD index
    measures this: it is 1 if later {nodes} always {cite} them without their references, and −1 if
    they always {cite} them together. Longer reference lists are enough to move the index, so we
    compare it with shuffled networks. The index can change at different rates in the real and the
    shuffled networks, even if habits never change.
disruption_declines:
  question: Is disruption declining faster than the growth of the network can explain?
  statement: The CD index falls faster than it does after shuffling.
  opposite: The CD index falls more slowly than it does after shuffling.
  size: >-
    Among {nodes} with references, it changes by {real} a year in the real network, and by {null}
    after shuffling
  measure: the yearly change in the CD index of works with references
  headline: false
  evidence: >-
    There is no decline to explain. Among {nodes} with references, the index rises by {slope} a
    year.
consolidating:
  question: Are {nodes} less disruptive than they would be by chance?
  statement: '{Nodes} are {cited} together with their own references more often than timing alone would predict.'
  opposite: '{Nodes} are {cited} without their own references more often than timing alone would predict.'
  size: >-
    On the CD index, which runs from −1 (always {cited} with their references) to 1 (never), they
    average {real} in the real network, and {null} after shuffling
  measure: the mean CD index of {nodes} with references
  topic: triangles
milestones_disruptive:
  question: Do {milestones} tend to replace the {nodes} that they build on?
  statement: >-
    {Milestones} are more disruptive than other {nodes} of their age, meaning that they are more often
    {cited} in place of the work that they build on.
  opposite: >-
    {Milestones} are less disruptive than other {nodes} of their age, meaning that they are more often
    {cited} alongside the work that they build on.
  size: >-
    On the CD index, which measures disruption from −1 to 1, they average {real}, compared with {null}
    for random {nodes} of the same ages
  measure: the mean CD index of the {milestones}
  "null": for random {nodes} of the same ages
milestones_novel:
  question: Do {milestones} make especially unusual combinations?
  statement: '{Milestones} have more novel reference lists than other {nodes} of their age.'
  opposite: '{Milestones} have more conventional reference lists than other {nodes} of their age.'
  size: >-
    Their mean novelty score (lower is more novel) is {real}, compared with {null} for random {nodes}
    of the same ages
  measure: the mean novelty score of the {milestones}
  "null": for random {nodes} of the same ages
