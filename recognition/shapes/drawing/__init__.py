"""Example pictures of primitives and descriptions."""
