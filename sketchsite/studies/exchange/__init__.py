"""Files that go into a study, and files that come out of it."""
