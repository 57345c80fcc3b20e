"""A course and its people, what is set in it, and what they hand in."""

from sketchsite.courses.models.people import Course, Sitting, Student
from sketchsite.courses.models.sets import Content, Extension, HomeworkSet, LibraryExercise, Problem
from sketchsite.courses.models.work import HandIn, Work

__all__ = [
    "Content",
    "Course",
    "Extension",
    "HandIn",
    "HomeworkSet",
    "LibraryExercise",
    "Problem",
    "Sitting",
    "Student",
    "Work",
]
