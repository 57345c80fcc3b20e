"""What every sketch is made of, be it a graph or a symbol: events, undo and patches."""
