format: 1
title: arXiv papers from 1991 to 1996
recipe: arxiv
nodes: {group: category, authors: authors}
words:
  node: paper
  nodes: papers
  group: category
  groups: categories
republish: true
parameters: {window: 1000}
about:
  source: >-
    All papers of arXiv's first six years, mostly in physics, and the citations among them. Each has
    its title, its authors, its main category and a list of all its categories. A paper's number
    gives the month of its submission.
  credit: >-
    Damien P. George and Robert Knegjens, Paperscape (doi:10.5281/zenodo.10052), in the repository
    paperscape/paperscape-data.
  licence: The Open Database License 1.0.
  limits: >-
    It has no milestones. Only references that Paperscape matched to an arXiv paper are edges, and
    it matched far more of them in high-energy physics than elsewhere. So many papers seem to cite
    nothing. An author is known by initials and surname, as spelled on each paper.
download:
  pscp-1991.csv:
    url: https://raw.githubusercontent.com/paperscape/paperscape-data/d4ef32fed34f5320716e80e9b69b54eb1c9fb476/pscp-1991.csv
    sha256: 9a5a4b009a7df864a5728e56ce8d67c793f31914fa0a6293719876e9ff2da3de
  pscp-1992.csv:
    url: https://raw.githubusercontent.com/paperscape/paperscape-data/d4ef32fed34f5320716e80e9b69b54eb1c9fb476/pscp-1992.csv
    sha256: 945e5154a8f49b5dcab92086df5cdf92743d45462a7d8a53c5fd4b7c1c972646
  pscp-1993.csv:
    url: https://raw.githubusercontent.com/paperscape/paperscape-data/d4ef32fed34f5320716e80e9b69b54eb1c9fb476/pscp-1993.csv
    sha256: 2f9559a1e477dc7e9fd3cb81dce7ff690927e22b14a1e732f23726173b779790
  pscp-1994.csv:
    url: https://raw.githubusercontent.com/paperscape/paperscape-data/d4ef32fed34f5320716e80e9b69b54eb1c9fb476/pscp-1994.csv
    sha256: 3c485dd7b30a033252215d7bef44dfa3f9fa7a5da2d9737f1eb22601c0f3d287
  pscp-1995.csv:
    url: https://raw.githubusercontent.com/paperscape/paperscape-data/d4ef32fed34f5320716e80e9b69b54eb1c9fb476/pscp-1995.csv
    sha256: 7c74cf18233d3f4bbd697d145c25fe452f1c10eaf75e35e77ab02e490b74baab
  pscp-1996.csv:
    url: https://raw.githubusercontent.com/paperscape/paperscape-data/d4ef32fed34f5320716e80e9b69b54eb1c9fb476/pscp-1996.csv
    sha256: c1d2d00cf4ab83a3312f439c47a2854066ecde99ef17e73802311bdbe925ae94
