"""Reads the names and labels of the decoded nodes and edges, and makes the items."""
