"""One module per lesson: each exercise's judge, hints and known mistakes, and the quizzes."""

from quiddity.catalog.feedback import check, hint, solution
from quiddity.catalog.index import exercises, find_exercise, find_quiz, lessons
from quiddity.catalog.lesson import Lesson

__all__ = [
    "Lesson",
    "check",
    "exercises",
    "find_exercise",
    "find_quiz",
    "hint",
    "lessons",
    "solution",
]
