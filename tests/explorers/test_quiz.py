import pytest

import quiddity as q
from tests.explorers.quizzes import FIRST, check


def test_answers_are_the_first_choices():
    quiz = check()
    quiz.tried = [[2, 1], []]
    assert quiz.answers == ["Neither", None]


@pytest.mark.parametrize("tried", [[], [[0]], [[3], []], [[], [-1]]])
def test_options_that_do_not_exist_are_refused(tried):
    with pytest.raises(ValueError, match="tried"):
        check().tried = tried


def test_without_scripts_the_options_show_and_the_reasons_are_folded_away():
    bundle, _ = check().fallback()
    shown, folded = bundle["text/html"].split("</details>")[0].split("<details>")
    assert "<code>a &lt;b&gt; c</code>" in shown
    for option in FIRST.options:
        assert option.text in shown
        assert option.why in folded
        assert option.why not in shown + bundle["text/plain"]


def test_a_mistyped_id_suggests_the_nearest():
    with pytest.raises(ValueError, match='Did you mean "01-check"'):
        q.quiz("01-chek")
