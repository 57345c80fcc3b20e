"""Taking part: from the link and consent, through the trials, to the end or a withdrawal."""
