"""Measurements of Taxipot. docs/benchmarks.md lists them."""
