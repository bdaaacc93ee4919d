report:
  title:
    citations: Do well-{cited} {nodes} keep company with each other?
    messages: Do the busiest {nodes} keep company with each other?
    ties: Do well-connected {nodes} keep company with each other?
  intro: >-
    Two {nodes} will often be linked just because both were prominent at the same time. So we
    compare the real network with shuffled ones, in which every {node} has the same number of
    {edges} in every period, but the partners are drawn at random.
assortative_citing:
  topic: assortativity
  question:
    citations: Are well-{cited} {nodes} {cited} by other well-{cited} {nodes}?
    messages: Do {nodes} who receive many {edges} get them from others who receive many?
    ties: Do {nodes} with many {edges} tend to {cite} each other?
  statement:
    citations: >-
      Well-{cited} {nodes} get more of their {edges} from other well-{cited} {nodes} than timing
      alone would give them.
    messages: >-
      {Nodes} who receive many {edges} get them from others who receive many, more often than their
      activity alone would predict.
    ties: >-
      {Nodes} with many {edges} {cite} each other more often than their activity alone would predict.
  opposite:
    citations: >-
      Well-{cited} {nodes} get fewer of their {edges} from other well-{cited} {nodes} than timing
      alone would give them.
    messages: >-
      {Nodes} who receive many {edges} get them from others who receive many, less often than their
      activity alone would predict.
    ties: >-
      {Nodes} with many {edges} {cite} each other less often than their activity alone would predict.
  size: &size >-
    The correlation between the {edge} counts of linked {nodes} is {real} in the real network, and
    {null} after shuffling
  measure: the correlation between neighbours' {edge} counts
  paper: &figure4 Yes for physics papers, but not for films (Fig. 4).
assortative_cited:
  topic: assortativity
  question:
    citations: Do well-{cited} {nodes} themselves {cite} well-{cited} {nodes}?
    messages: Do {nodes} who receive many {edges} choose to {cite} others who receive many?
  statement:
    citations: >-
      Well-{cited} {nodes} {cite} other well-{cited} {nodes} more often than timing alone would
      predict.
    messages: >-
      {Nodes} who receive many {edges} {cite} others who receive many, more often than their
      activity alone would predict.
  opposite:
    citations: >-
      Well-{cited} {nodes} {cite} other well-{cited} {nodes} less often than timing alone would
      predict.
    messages: >-
      {Nodes} who receive many {edges} {cite} others who receive many, less often than their
      activity alone would predict.
  size: *size
  measure: the correlation of each {node}'s {edge} count with that of those it {cites}
  paper: *figure4
assortative_any_layers:
  role: remark
  question: Is the result for citing neighbours the same with 100, 1,000 and 10,000 layers?
  statement: The real tilt stands out on the same side each time.
  opposite: The real tilt is above the samples with some layers, and below them with others.
  evidence: The real tilt is {real}. The samples' mean is {means}.
  paper: Yes. The shuffled curves for physics papers barely move (Fig. 9).
