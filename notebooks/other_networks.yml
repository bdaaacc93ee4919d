report:
  title: Who links to whom
  intro:
    citations: >-
      Here we look for patterns in who {cites} whom, beyond what follows from how active each {node}
      was at the time.
    messages: >-
      Busy {nodes} meet each other often by chance alone. Here we allow for how active each {node}
      was at the time, and ask what else decides who {cites} whom.
    ties: >-
      Busy {nodes} meet each other often by chance alone. Here we allow for how active each {node}
      was at the time, and ask what else decides who {cites} whom. If the {edges} come from teams or
      meetings, every team of three makes a triangle, and that alone can explain an excess.
repeat:
  question: Do {nodes} keep to the same partners?
  statement: "{Nodes} tend to {cite} those they have {cited} before."
  opposite: "{Nodes} are less likely to {cite} those they have {cited} before."
  size: An earlier {edge} multiplies the odds of another by {odds}, with a 95% interval from {low} to {high}
  measure: the odds ratio for an earlier {edge} to the same partner
reply:
  question: Do {nodes} return the {edges} that they receive?
  statement: "{Nodes} tend to {cite} those who have {cited} them."
  opposite: "{Nodes} are less likely to {cite} those who have {cited} them."
  size: >-
    An earlier {edge} in the other direction multiplies the odds by {odds}, with a 95% interval from {low} to {high}
  measure: the odds ratio for an earlier {edge} in the other direction
closure:
  question: Do {nodes} favour the partners of their partners?
  statement: "{Nodes} tend to {cite} those with whom they have a partner in common."
  opposite: "{Nodes} are less likely to {cite} those with whom they have a partner in common."
  size: A shared partner multiplies the odds by {odds}, with a 95% interval from {low} to {high}
  measure: the odds ratio for a partner in common
more_triangles:
  question: Do two partners of one {node} tend to be linked as well?
  statement: >-
    {Nodes} form more triangles (three {nodes} all linked to each other) than their activity alone
    would predict. Teams alone can cause this, since every team of three is a triangle.
  opposite: "{Nodes} form fewer triangles than their activity alone would predict."
  size: There are {real} triangles in the real network, and {null} after shuffling
  measure: the number of triangles
  topic: triangles
more_reciprocity:
  question: Do {edges} tend to go both ways?
  statement: "{Edges} are returned more often than the activity of the {nodes} would predict."
  opposite: "{Edges} are returned less often than the activity of the {nodes} would predict."
  size: The share that is returned is {real} in the real network, and {null} after shuffling
  unit: share
  measure: the share of {edges} that are returned
more_live_triangles:
  question: Are triangles common among the {edges} that exist at one time?
  statement: More triangles exist at one time than the activity of the {nodes} would predict.
  opposite: Fewer triangles exist at one time than the activity of the {nodes} would predict.
  size: On the date of the middle {edge}, the number of triangles is {real}, and it is {null} after shuffling
  measure: the number of triangles that exist on the date of the middle {edge}
  topic: triangles
more_live_feed_forward_loops:
  question: Are triangles common among the {edges} that exist at one time?
  statement: More triangles exist at one time than the activity of the {nodes} would predict.
  opposite: Fewer triangles exist at one time than the activity of the {nodes} would predict.
  size: On the date of the middle {edge}, the number of triangles is {real}, and it is {null} after shuffling
  measure: the number of feed-forward loops that exist on the date of the middle {edge}
  topic: triangles
