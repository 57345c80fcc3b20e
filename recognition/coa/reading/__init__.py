"""What every family of symbols shares: the sketch, its text and echelon, and a reading of them."""
