"""Who is in a course: reading a list of students, and the pages that keep it."""
