"""Taught examples, the worker that retrains on them, and the models that are kept."""
