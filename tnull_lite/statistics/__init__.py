"""Functions of one network: centralities, structure, milestones, groups and disruption."""
