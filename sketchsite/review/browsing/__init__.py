"""Looking at a study: its dashboard, the gallery, and one sketch."""
