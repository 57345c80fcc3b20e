"""Cuts strokes into pieces, and has the network say what each is and how it relates to its neighbours."""
