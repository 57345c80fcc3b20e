"""What users do to a drawing: gestures, corrections and moves, and the ledger that sums them."""
