report:
  title: Preferences and {groups}
  intro: >-
    How strongly do {nodes} favour others that are like them? We measure this by an odds ratio. An
    odds ratio of 3 means that {edges} between two {nodes} that are alike have three times the odds
    of those between two that are not, once we allow for how active and how popular each was at the
    time.
own_group:
  question: Are {edges} more likely within a {group}?
  statement: "{Nodes} prefer to {cite} others of their own {group}."
  opposite: "{Nodes} tend to avoid {citing} others of their own {group}."
  size: Being in the same {group} multiplies the odds by {odds}, with a 95% interval from {low} to {high}
  measure: the odds ratio for {edges} within a {group}
  topic: groups
self_citation:
  question: Does a shared {author} make {edges} more likely?
  statement:
    citations: "{Authors} prefer to {cite} their own work."
    messages: "{Nodes} prefer to {cite} others with the same {author}."
    ties: "{Nodes} prefer to {cite} others with the same {author}."
  opposite: "{Nodes} tend to avoid {citing} others with which they share an {author}."
  size: A shared {author} multiplies the odds by {odds}, with a 95% interval from {low} to {high}
  measure: the odds ratio for {edges} between {nodes} that share an {author}
  topic: authors
self_citation_beyond_groups:
  question: Does a shared {author} still count once we allow for {groups}?
  statement: "{Groups} cannot fully explain the preference for a shared {author}."
  opposite: Once we allow for {groups}, a shared {author} makes {edges} less likely.
  size: Allowing for {groups}, a shared {author} multiplies the odds by {odds}, with a 95% interval from {low} to {high}
  measure: the odds ratio for a shared {author}, allowing for {groups}
  topic: authors
  headline: false
own_group_trend:
  question: Has the odds ratio for the same {group} risen over time?
  statement: The odds ratio for {edges} within a {group} has risen over time.
  opposite: The odds ratio for {edges} within a {group} has fallen over time.
  size: By the fitted trend, the odds ratio in the last period is {odds} times that in the first, with a 95% interval from {low} to {high}
  measure: the trend of the odds ratio for the same {group}
  topic: groups
  headline: false
self_citation_trend:
  question: Has the odds ratio for a shared {author} risen over time?
  statement: The odds ratio for a shared {author} has risen over time.
  opposite: The odds ratio for a shared {author} has fallen over time.
  size: By the fitted trend, the odds ratio in the last period is {odds} times that in the first, with a 95% interval from {low} to {high}
  measure: the trend of the odds ratio for a shared {author}
  topic: authors
  headline: false
cited_less:
  question:
    citations: Is any large {group} {cited} less than its age would explain?
    messages: Does any large {group} receive fewer {edges} than others who joined at the same time?
    ties: Does any large {group} have fewer {edges} than others who joined at the same time?
  statement:
    citations: At least one large {group} is {cited} less than other {nodes} of the same age.
    messages: At least one large {group} receives fewer {edges} than other {nodes} who joined at the same time.
    ties: At least one large {group} has fewer {edges} than other {nodes} who joined at the same time.
  opposite: Even the {group} that is furthest behind has more {edges} than other {nodes} of the same age.
  size:
    citations: For the {group} that is most clearly behind, the odds of being {cited} are at least {ratio} times those of its peers
    messages: For the {group} that is most clearly behind, the odds of receiving an {edge} are at least {ratio} times those of its peers
    ties: For the {group} that is most clearly behind, the odds of taking part in an {edge} are at least {ratio} times those of its peers
  measure: the odds that an {edge} goes to each of the largest {groups}
