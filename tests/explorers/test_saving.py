import pytest

from quiddity.course.saving import RUN_AGAIN, WIDGET_VIEW, pre_save_hook

VIEW = {WIDGET_VIEW: {"model_id": "gone"}}
TABLE = {"text/plain": "a table", "text/html": "<table></table>"}


@pytest.mark.parametrize(
    ("shown", "saved"),
    [
        (VIEW | {"text/plain": "IntSlider(value=0)"}, {"text/plain": RUN_AGAIN}),
        (VIEW | TABLE, TABLE),
        ({"text/plain": "0.8"}, {"text/plain": "0.8"}),
    ],
)
def test_only_widget_views_are_dropped(shown, saved):
    outputs = [{"data": dict(shown)}, {"text": "printed"}]
    notebook = {"metadata": {"widgets": {}}, "cells": [{"source": "# Title"}, {"outputs": outputs}]}
    pre_save_hook(model={"type": "notebook", "content": notebook}, path="a.ipynb")
    assert outputs == [{"data": saved}, {"text": "printed"}]
    assert notebook["metadata"] == {}


def test_other_files_are_left_alone():
    model = {"type": "file", "content": "text"}
    pre_save_hook(model=model)
    assert model == {"type": "file", "content": "text"}
