"""Calling a recogniser over HTTP, and the tokens that allow it."""
