"""A package, so that the benchmarks find it before any other that is called `tests`."""
