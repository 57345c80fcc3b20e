"""Accepting, relabelling and rejecting sketches: the queue, and the history of what was decided."""
