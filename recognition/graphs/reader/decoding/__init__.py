"""Finds the likeliest legal graph among the scored pieces."""
