import matplotlib as mpl

from quiddity.plots.style import shortened, styled


def test_interactive_mode_outlives_the_drawing_that_turned_it_on():
    """A notebook's first figure turns it on, and without it no later figure is shown."""
    with mpl.rc_context({"interactive": False}):
        styled(mpl.interactive)(True)
        assert mpl.is_interactive()


def test_a_long_name_keeps_both_its_ends():
    assert shortened("abcdefghij", 10) == "abcdefghij"
    assert shortened("abcdefghijk", 10) == "abcde…hijk"
