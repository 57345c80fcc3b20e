"""The thesis's method: a random forest on selected features, then template matching."""
