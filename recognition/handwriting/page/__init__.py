"""Reads all the labels of a page together: they are of one kind, and by one hand."""
