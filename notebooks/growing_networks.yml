report:
  title: How the network grew
  intro:
    citations: >-
      Older {nodes} have had more time to be {cited}, so time shapes even a simple count. This
      section describes that timing. The tests that follow ask what is left once it is allowed for.
    messages: &arrivals >-
      {Nodes} who arrive early have had more time to collect {edges}, so time shapes even a simple
      count. This section describes that timing. The tests that follow ask what is left once it is
      allowed for.
    ties: *arrivals
old_nodes_win:
  headline: false
  question:
    citations: Are the most {cited} {nodes} older than the rest?
    messages: Did the {nodes} who receive the most {edges} arrive earlier than the rest?
    ties: Did the {nodes} with the most {edges} arrive earlier than the rest?
  statement: The {nodes} at the top tend to have appeared early.
  opposite: The {nodes} at the top tend to have appeared late.
  size: >-
    On average they came before {real} of all {nodes}, compared with {null} for {nodes} picked
    blindly
  unit: share
  measure: how early the {nodes} with the most {edges} appeared
  "null": for {nodes} picked blindly
  paper: Scores such as these have a strong bias by age (Section III.2).
