pagerank_values:
  statement: PageRank's values follow the citation counts less closely than timing explains.
  opposite: PageRank's values follow the citation counts more closely than timing explains.
  measure: Pearson's r
  paper: &figure5 Far below the DCM's for physics papers, and z near zero for films (Fig. 5).
pagerank_order:
  statement: PageRank's ranking follows the citation counts less closely than timing explains.
  opposite: PageRank's ranking follows the citation counts more closely than timing explains.
  measure: Kendall's tau
  paper: *figure5
rescaled_values:
  statement: >-
    Age-rescaled PageRank's values follow the rescaled counts less closely than timing explains.
  opposite: >-
    Age-rescaled PageRank's values follow the rescaled counts more closely than timing explains.
  measure: Pearson's r
  paper: *figure5
rescaled_order:
  statement: >-
    Age-rescaled PageRank's ranking follows the rescaled counts less closely than timing explains.
  opposite: >-
    Age-rescaled PageRank's ranking follows the rescaled counts more closely than timing explains.
  measure: Kendall's tau
  paper: *figure5
pagerank_any_layers:
  role: remark
  statement: >-
    With 100, 1,000 and 10,000 layers, Pearson's r of indegree and PageRank stands out on one and
    the same side.
  evidence: These layers make {distinct}. The largest corrected p is {p}.
  paper: For physics papers the z-scores change, but stay far from zero (Fig. 10).
order_of_ties:
  role: remark
  statement: The verdicts on the rescaled pair do not depend on the order of nodes of one date.
  evidence: >-
    In three other orders, neither real correlation moves by more than {moved}. A verdict with p
    near 0.05 can still tip.
  paper: No dependence was seen for films, which are dated by year (Appendix D).
