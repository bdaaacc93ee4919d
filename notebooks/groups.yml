own_group:
  statement: Nodes cite their own group more than timing explains.
  opposite: Nodes cite their own group less than timing explains.
  measure: the number of edges inside a group
  ratio: true
self_citation:
  statement: Authors cite themselves more than timing explains.
  opposite: Authors cite themselves less than timing explains.
  measure: the number of self-citations
  ratio: true
self_citation_beyond_groups:
  statement: Authors cite themselves more than timing and groups together explain.
  opposite: Authors cite themselves less than timing and groups together explain.
  measure: the number of self-citations
  ratio: true
  "null": in the DCM within groups
