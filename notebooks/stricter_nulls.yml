report:
  title: What explains the loops?
  intro: >-
    We try three explanations for the feed-forward loops, by building each into the shuffle. One of
    them uses communities, which are groups of densely linked {nodes} that an algorithm finds. To
    keep the test fair, we find the communities in a random half of the {edges}, and count loops in
    the other half.
loops_beyond_communities:
  question: Are there more feed-forward loops than communities of related {nodes} would produce?
  statement: A shuffle that keeps each reference within its community still destroys some of the loops.
  opposite: A shuffle that keeps each reference within its community creates more loops than there really are.
  size: The half of the {edges} that we tested has {real} loops, compared with {null} after such a shuffle
  measure: the number of feed-forward loops among a random half of the {edges}
  "null": in samples that also keep the communities found in the other half
  topic: triangles
  headline: false
