"""Lesson 0: the warm-up that shows check, hint and solution."""

from fractions import Fraction

import torch

from quiddity.catalog import misconceptions as m
from quiddity.catalog.lesson import Lesson
from quiddity.checking import Exercise, Kind, Option, Question, Quiz, Slip, Value

WARM_UP = Exercise(
    id="warm-up",
    title="The spam that got through",
    kind=Kind.BY_HAND,
    answer="warm_up",
    judge=Value(
        2 / 10,
        [
            Slip(
                m.COUNT_FOR_SHARE,
                2,
                "2 is a number of emails. The question asks what share of all ten they make up.",
            ),
            Slip(
                m.FP_FN_EXCHANGED,
                1 / 10,
                "That is the 1 email in 10 that was flagged and is not spam. You want the "
                "opposite error. Which mask should have the `~`?",
            ),
            Slip(
                m.HALF_A_CONDITION,
                5 / 10,
                "That is all 5 spam emails. Keep only those that were not flagged.",
            ),
            Slip(
                m.HALF_A_CONDITION,
                6 / 10,
                "That is all 6 emails that were not flagged. Keep only those that are spam.",
            ),
            Slip(
                m.COMPLEMENT,
                8 / 10,
                "That is the share of emails that are anything but unflagged spam. Did a `~` go "
                "round both masks at once?",
            ),
            Slip(
                m.FLOOR_DIVISION,
                0,
                "Some spam did get through, so the share is above 0. Did you divide with `//`?",
            ),
        ],
        otherwise="Count the emails that are spam and not flagged, then divide by all ten.",
    ),
    hints=[
        "An email must meet two conditions: it is spam, and it was not flagged.",
        "`~flagged` marks the emails that were not flagged. Join it to `is_spam` with `&`.",
        "Count that mask with `.sum()`, then divide by `len(labels)`.",
    ],
    praise="You have measured a classifier, and every exercise is checked in just this way.",
    also_right=[Fraction(1, 5), torch.tensor(2) / 10],
)

CHECK = Quiz(
    "00-check",
    [
        Question(
            "What does `torch.tensor([2, 5, 3]) > 3` give?",
            [
                Option(
                    "`True`",
                    "Each entry is compared separately, so there are three answers, not one.",
                ),
                Option(
                    "`tensor([False, True, False])`",
                    "There is one answer for each entry, and only 5 is above 3.",
                    right=True,
                ),
                Option(
                    "`tensor([False, True, True])`",
                    "The last entry equals 3, and equal is not above.",
                    mistake=m.TIE_FLAGGED,
                ),
            ],
        ),
        Question(
            "Which of these counts the good emails that were flagged?",
            [
                Option(
                    "`(is_spam & ~flagged).sum()`",
                    "The `~` is on the wrong mask: this counts spam that was not flagged.",
                    mistake=m.FP_FN_EXCHANGED,
                ),
                Option(
                    "`(~is_spam).sum()`",
                    "This counts every good email, flagged or not.",
                    mistake=m.HALF_A_CONDITION,
                ),
                Option(
                    "`(~is_spam & flagged).sum()`",
                    "Read it aloud: not spam, and flagged.",
                    right=True,
                ),
            ],
        ),
        Question(
            "You reopen a notebook, run a cell half-way down, and see `NameError: name 'q' is not "
            "defined`. What should you do?",
            [
                Option(
                    "Run the cells above it first",
                    "A new kernel knows no names until the cells that make them have run, even "
                    "if their old results are still on the page.",
                    right=True,
                ),
                Option(
                    "Install the course again",
                    "Nothing is broken. The cell that imports `q` has not run yet.",
                ),
                Option(
                    "Save the notebook and run the same cell again",
                    "Saving keeps your text and results, but runs nothing.",
                ),
            ],
        ),
    ],
)

LESSON = Lesson(
    number=0, name="00_start_here", title="Start here", exercises=[WARM_UP], quizzes=[CHECK]
)
