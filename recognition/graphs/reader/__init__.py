"""From ink to a graph: cut strokes into pieces, score them with a network, decode the likeliest legal graph."""
