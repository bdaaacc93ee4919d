more_triangles:
  statement: The network has more triangles than timing explains.
  opposite: The network has fewer triangles than timing explains.
  measure: the number of triangles
  ratio: true
more_reciprocity:
  statement: Edges are returned more often than timing explains.
  opposite: Edges are returned less often than timing explains.
  measure: the share of edges whose reverse is there too
  ratio: true
more_live_triangles:
  statement: More triangles exist at one time than timing explains.
  opposite: Fewer triangles exist at one time than timing explains.
  measure: the number of triangles alive on the date of the middle edge
  ratio: true
more_live_feed_forward_loops:
  statement: More feed-forward loops exist at one time than timing explains.
  opposite: Fewer feed-forward loops exist at one time than timing explains.
  measure: the number of loops alive on the date of the middle edge
  ratio: true
