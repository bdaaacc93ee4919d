# What the pages call things, unless a description or the names of its columns say otherwise.
# Plurals and forms of the verb that are not listed are regular.
any: {group: group, author: author, milestone: milestone}
citations: {node: document, edge: citation, cite: cite}
messages: {node: participant, edge: contact, cite: contact}
ties: {node: member, edge: tie, cite: link to}
two-mode: {node: node, edge: link, cite: link to}
# For a directed network whose edges start in a column such as "sender".
mail: {edge: message, cite: write to}

irregular:
  plural: {person: people, woman: women, man: men, species: species}
  participle: {write: written, send: sent, pay: paid, sell: sold, lend: lent, meet: met, buy: bought, refer: referred}
  gerund: {refer: referring}

# The answer to a claim's question, by verdict.
answers:
  holds: Yes. {statement}
  reversed: No. {opposite}
  undecided: The data cannot tell.
  may be timing: >-
    It may be only timing. There is a difference, but a fashion too brief for the shuffle to
    preserve could produce one of this size.
  too few samples: There are too few samples to tell.
  cannot be tested: This cannot be tested here.
  not applicable: The question does not arise here.

# The size of an effect, for a claim that does not word it.
sizes:
  values: "{Measure} is {real} in the real network, and {null} {under}"
  ratio: "{Measure} is at least {ratio} times what it is {under}"
  odds: The odds ratio is {odds}, with a 95% interval from {low} to {high}
  above: The data gives only a bound, by which the odds ratio is at least {low}
  below: The data gives only a bound, by which the odds ratio is at most {high}
