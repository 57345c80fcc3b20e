"""From ink to vectors: traces, direction maps and the pretrained encoder."""
