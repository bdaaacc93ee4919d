format: 1
title: References between films
recipe: films
milestones: {name: winners of five or more Oscars}
words:
  node: film
  nodes: films
  edge: reference
  edges: references
  cite: refer to
  cites: refers to
  citing: referring to
  cited: referred to
  milestone: major Oscar winner
  milestones: major Oscar winners
parameters: {window: 100}
about:
  source: >-
    Remakes, parodies and other references between dated films, from the Open Media Database
    (omdb.org) in 2021. Films without such a link are left out. Milestones won five or more
    competitive Oscars, and are matched by title and by year, to within one.
  credit: >-
    The contributors to omdb.org, through the repository devcybiko/omdb, and David Lu's table of
    Academy Awards, DLu/oscar_data.
  licence: The table of Oscars is under the BSD 2-Clause licence.
  limits: >-
    It has about one edge a film, and is far sparser than the paper's network from IMDb, so tests
    on it have little power. A winner that is listed under another title is missed.
download:
  all_movies.csv:
    url: https://raw.githubusercontent.com/devcybiko/omdb/6f7d748d287a90191bbc68ed03c89e4c2270efbf/data/all_movies.csv
    sha256: 85ad86a2c1f37d6597d42d0eacef3b3e0d85d602dc802501023c1b1d3e119417
  movie_references.csv:
    url: https://raw.githubusercontent.com/devcybiko/omdb/6f7d748d287a90191bbc68ed03c89e4c2270efbf/data/movie_references.csv
    sha256: 42008791877bd706b8cb7f115870d7d0c75591e871d41471a171db36bb7d4aeb
  oscars.csv:
    url: https://raw.githubusercontent.com/DLu/oscar_data/c5e9716b7e020e70205d6b95f5a5678526c1b45f/oscars.csv
    sha256: 3b1d39eedad7303468b83323f51bd1069289a2710ff9873efc4b4298ae1bba78
