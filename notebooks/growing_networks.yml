report:
  title: How the network grew
  intro:
    citations: >-
      Older {nodes} have had more time to be {cited}, so time shapes even a simple count. This
      section describes that timing. The tests that follow ask what is left once it is allowed for.
    messages: &arrivals >-
      {Nodes} who arrive early have had more time to collect {edges}, so time shapes even a simple
      count. This section describes that timing.
    ties: *arrivals
old_nodes_win:
  headline: false
  question:
    citations: Are the most {cited} {nodes} older than the rest?
    messages: Did the {nodes} who receive the most {edges} arrive earlier than the rest?
    ties: Did the {nodes} with the most {edges} arrive earlier than the rest?
  statement: The {nodes} with the most {edges} tend to have appeared early.
  opposite: The {nodes} with the most {edges} tend to have appeared late.
  size: >-
    On average they appeared earlier than {real} of all {nodes}, compared with {null} for
    {nodes} picked at random
  unit: share
  measure: how early the {nodes} with the most {edges} appeared
  "null": for {nodes} picked at random
  paper: Counts like these are strongly biased by age (Section III.2).
