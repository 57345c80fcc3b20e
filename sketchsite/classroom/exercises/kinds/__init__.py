"""One file a kind of exercise. Each declares a `Kind`, which `registry.KINDS` finds."""
