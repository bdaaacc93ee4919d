format: 1
title: arXiv high-energy theory papers
recipe: hepth
words:
  node: paper
  nodes: papers
parameters: {window: 1000}
about:
  source: >-
    The papers in arXiv's section hep-th and the citations among them, 1992 to 2003. A paper's
    number gives the month of its submission.
  credit: >-
    The KDD Cup 2003, through the Stanford Network Analysis Project (SNAP) and the repository
    ajmaradiaga/dmsn-group15-citation-networks.
  limits: >-
    It has no milestones and no titles. Some citations point to a later paper, as they can when a
    preprint is revised. It spans little more than a decade, so old papers have had little time
    to fade.
download:
  cit-HepTh.txt.gz:
    url: https://raw.githubusercontent.com/ajmaradiaga/dmsn-group15-citation-networks/189e1677bbd57382cf6dd6f8611456b5e2759aef/datasets/cit-HepTh.txt.gz
    sha256: 7df944b502bd7b687b0e7e94ba9b0a87f202693254558ae5f8ea45657697eb32
