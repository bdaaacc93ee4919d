report:
  title: Does PageRank say more than the {edge} count?
  intro: >-
    PageRank counts {edges}, but gives each one more weight if the {node} at its other end scores
    highly too. Even in a random network, it differs a little from the plain count. If the two
    agree less than they do after shuffling, PageRank is picking up a real pattern.
pagerank_values:
  topic: pagerank
  question: Does PageRank depart from the {edge} count more than it would by chance?
  statement:
    citations: >-
      PageRank, which gives more weight to {edges} from prominent {nodes}, follows the plain {edge}
      count less closely than it does after shuffling.
    ties: >-
      PageRank, which gives more weight to {edges} with prominent {nodes}, follows the plain {edge}
      count less closely than it does after shuffling.
  opposite:
    citations: >-
      PageRank, which gives more weight to {edges} from prominent {nodes}, follows the plain {edge}
      count more closely than it does after shuffling.
    ties: >-
      PageRank, which gives more weight to {edges} with prominent {nodes}, follows the plain {edge}
      count more closely than it does after shuffling.
  size: The correlation of their values (Pearson's r) is {real} in the real network, and {null} after shuffling
  measure: the correlation of PageRank with the {edge} count
  paper: Yes for physics papers, but not for films (Fig. 5).
choices_matter:
  role: remark
  question: Do the layers and the way of sampling change the answer?
  statement: The three null models do not all give the same verdict.
  opposite: All three null models give the same verdict.
  evidence: >-
    The z-score is {ours} with our null model, {thick} with 100 layers, and {stubs} with the paper's
    own procedure.
  paper: For physics papers, the finding stays with 100, 1,000 and 10,000 layers (Fig. 10).
