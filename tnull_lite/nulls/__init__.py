"""The null models, and the layers of time that they keep."""
