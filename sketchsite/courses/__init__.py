"""Courses: a roster, a library of exercises, homework that checks itself, and a gradebook."""
