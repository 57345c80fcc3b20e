"""What came of the trials and questionnaires: measures, tidy tables and a summary by condition."""
