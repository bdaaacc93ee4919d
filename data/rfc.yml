format: 1
title: Internet RFCs
edges: {file: rfc/edges.csv.gz}
nodes: {file: rfc/nodes.csv.gz, group: group, authors: authors}
milestones: {name: Internet Standards, column: status, equals: internet standard}
words:
  node: RFC
  nodes: RFCs
  group: working group
  groups: working groups
  milestone: Internet Standard
  milestones: Internet Standards
republish: true
parameters: {window: 200}
about:
  source: >-
    The Requests for Comments, the documents that define the Internet, up to January 2023,
    as packaged in Debian's doc-rfc 20230121-1. One RFC cites another if its text mentions the
    other's number. Its group is the working group of the Internet Engineering Task Force (IETF),
    or the research group, that the RFC index names. The script data/rfc/rebuild.py makes the tables.
  credit: The RFCs' authors, the RFC Editor, and Debian's maintainers of doc-rfc.
  licence: >-
    The tables hold facts only: number, month, title, status, group, authors and mentions. The
    RFCs' texts keep their own copyright, and are not included.
  limits: >-
    A mention is not always a citation, a mistyped number makes a wrong edge, and a citation
    without the letters RFC is missed, as in many early RFCs. Page headers and fixed boilerplate
    are left out. Most later RFCs cite RFC 2119 for its key words, which makes it a hub. A
    standard that has been replaced is no longer an Internet Standard, and so no milestone.
    Dates are those of the RFC index, which puts RFC 31 in 1968, a year before RFC 1.
    Over a third of the RFCs have no group: early ones, those of individuals, and those of bodies
    such as the IAB. A group's successor is another group. An author is known by initials and
    surname, so namesakes are one author, and one who changes spelling is two.
