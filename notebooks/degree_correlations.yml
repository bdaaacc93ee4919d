assortative_citing:
  statement: Well-cited nodes are cited by well-cited nodes more than timing explains.
  opposite: Well-cited nodes are cited by well-cited nodes less than timing explains.
  measure: &tilt the tilt, a correlation of their citation counts,
  paper: &figure4 Yes for physics papers, and no correlation for films (Fig. 4).
assortative_cited:
  statement: Well-cited nodes cite well-cited nodes more than timing explains.
  opposite: Well-cited nodes cite well-cited nodes less than timing explains.
  measure: *tilt
  paper: *figure4
assortative_any_layers:
  role: remark
  statement: With 100, 1,000 and 10,000 layers, the citing tilt stands out on one and the same side.
  evidence: These layers make {distinct}. The largest corrected p is {p}.
  paper: The null curves for physics papers barely move from L = 100 to 10,000 (Fig. 9).
