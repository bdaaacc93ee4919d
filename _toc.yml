format: jb-book
root: book/intro
parts:
  - caption: The paper, step by step
    numbered: 1
    chapters:
      - file: notebooks/growing_networks
      - file: notebooks/null_models
      - file: notebooks/choosing_layers
      - file: notebooks/degree_correlations
      - file: notebooks/centrality_correlations
      - file: notebooks/milestones
      - file: book/recap
  - caption: Can the test be trusted?
    numbered: 1
    chapters:
      - file: notebooks/calibration
  - caption: Beyond the paper
    numbered: 1
    chapters:
      - file: notebooks/groups
      - file: notebooks/motifs
      - file: notebooks/communities
      - file: notebooks/stricter_nulls
      - file: notebooks/disruption
      - file: notebooks/other_networks
      - file: notebooks/growth_models
  - caption: Case studies
    chapters:
      # `tnull build` puts a page for each other dataset here.
      - file: book/claims
  - caption: Your own work
    chapters:
      - file: notebooks/your_own_network
      - file: book/formats
      - file: book/reports
      - file: book/cluster
  - caption: Teaching
    chapters:
      - file: book/teaching
      - file: book/slides
      - file: book/project
  - caption: Appendix
    chapters:
      - file: notebooks/maximum_entropy
  - caption: Reference
    chapters:
      - file: book/glossary
      - file: book/paper_map
      - file: book/datasets
      - file: book/reference
      - file: book/commands
      - file: book/performance
      - file: book/contributing
      - file: book/bibliography
