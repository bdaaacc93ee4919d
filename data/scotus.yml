format: 1
title: US Supreme Court opinions
edges: {file: allcites.txt}
nodes: {file: judicial.csv, id: caseid, time: year, label: parties}
milestones: {name: landmark cases, column: oxford, equals: 1}
words:
  node: opinion
  nodes: opinions
  milestone: landmark case
  milestones: landmark cases
parameters: {window: 500}
about:
  source: >-
    The majority opinions of the US Supreme Court and the citations among them, 1754 to 2002. The
    landmark cases are those that the Oxford Guide lists.
  credit: >-
    James H. Fowler and Sangick Jeon (2008), through the repository
    desmarais-lab/Supreme_Court_Citation_Network.
  limits: >-
    Opinions are dated by year alone, so those of one year have no order. The first decades have
    few citations. The node table's own column indeg disagrees with the edges, and is not used.
download:
  allcites.txt:
    url: https://raw.githubusercontent.com/desmarais-lab/Supreme_Court_Citation_Network/03944769f9115ebc2887cdad760650eb4b2e1512/R-Code/allcites.txt
    sha256: e81e5f389ab587c1df1283026b0ea17f7617e2131aa6953f4ecd1638090c5f83
  judicial.csv:
    url: https://raw.githubusercontent.com/desmarais-lab/Supreme_Court_Citation_Network/03944769f9115ebc2887cdad760650eb4b2e1512/R-Code/judicial.csv
    sha256: 1e2db03a05723e22b4a155ab400143b7b4f0e5af43689ef26aa38c0318973a1a
