format: 1
title: Messages in a student community
edges: {file: CollegeMsg.txt, time: 3, time_format: unix}
words:
  kind: messages
  node: student
  nodes: students
  edge: message
  edges: messages
  cite: write to
  cites: writes to
  citing: writing to
  cited: written to
parameters: {window: 100}
about:
  source: >-
    Private messages in an online community of students, in 2004. Each message is an edge from its
    sender to its receiver.
  credit: >-
    Panzarasa, Opsahl and Carley (2009), through the Stanford Network Analysis Project (SNAP) and
    the repository wyd1502/DGNN.
  limits: >-
    A student enters the network with their first message, sent or received, since the day on
    which they joined is not given.
download:
  CollegeMsg.txt:
    url: https://raw.githubusercontent.com/wyd1502/DGNN/7eca3e8e901a5902cd790b575d9eb899dfd12841/data/CollegeMsg.txt
    sha256: e00ba2415373dee52c00616065bcceaa4750e78de60d1855c76470600f10740f
