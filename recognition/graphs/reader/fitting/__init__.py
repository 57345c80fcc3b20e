"""Fits the graph reader on simulated pages: generated lines, and characters out of the sets that may ship."""
