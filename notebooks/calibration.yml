report:
  title: Can this network be tested?
  intro: >-
    A comparison with shuffled networks is only useful if the shuffle moves enough of the {edges},
    and if it runs long enough to forget where it started. We check both.
testable:
  question: Does the shuffle have enough room to move?
  statement: Enough of the {edges} can move for a test to be possible.
  opposite: So few of the {edges} can move that the shuffled networks nearly repeat the real one.
  role: check
  evidence: A shuffle replaces {replaced} of the {edges}, and a test needs at least 10%.
mixed:
  question: Does the shuffle run for long enough?
  statement: Shuffling for longer makes no detectable difference.
  opposite: Shuffling for longer removes more of the real {edges}, so the tests may miss an effect.
  role: check
  evidence: A shuffle leaves {usual} of the {edges} in place, and one ten times as long leaves {longer}.
