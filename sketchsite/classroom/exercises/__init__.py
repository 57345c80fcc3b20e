"""Exercises, for live classes and homework alike: what each asks, and how an answer is graded."""
