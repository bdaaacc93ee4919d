format: 1
title: Co-authors of NBER working papers
recipe: nberwp
directed: false
words:
  kind: ties
  node: author
  nodes: authors
  edge: collaboration
  edges: collaborations
  cite: work with
  cites: works with
  citing: working with
  cited: worked with
republish: true
parameters: {window: 500}
about:
  source: >-
    The working papers of the National Bureau of Economic Research, from 1973. An undirected edge
    joins two authors from the month of their first joint paper.
  credit: Ben Davies, in the repository bldavies/nberwp.
  licence: CC0.
  limits: >-
    Authors are dated by their first joint paper, and one who always wrote alone is absent. A
    paper with three authors makes a triangle at one stroke, which no null model here keeps.
download:
  papers.csv:
    url: https://raw.githubusercontent.com/bldavies/nberwp/d57fbc5e2233c654c7a7576676ef6b7c95ad723d/data-raw/papers.csv
    sha256: e3abf075e52433dbac644b58a89682c019cc7c80c7d3fadd76ec8b29cd89d1c7
  paper_authors.csv:
    url: https://raw.githubusercontent.com/bldavies/nberwp/d57fbc5e2233c654c7a7576676ef6b7c95ad723d/data-raw/paper_authors.csv
    sha256: 366ae428d44c331eb1612ce3d989ba03ee87ef532fca50ce40bcf7a5807e58ef
