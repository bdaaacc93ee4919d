"""Tests against a null model, their verdicts and sizes, and their plots."""
