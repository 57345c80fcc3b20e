"""The pages of a study's recogniser: training it, and its versions' reports."""
