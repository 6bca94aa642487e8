"""Keep what only a running kernel can show out of saved notebooks."""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
RUN_AGAIN = "Run this cell to bring back its controls."


def pre_save_hook(model: dict[str, Any], **kwargs: Any) -> None:
    """Drop widget views, which would reopen as "model not found". A Jupyter server hook."""
    if model.get("type") != "notebook" or not model.get("content"):
        return
    notebook = model["content"]
    notebook.get("metadata", {}).pop("widgets", None)
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            if data.pop(WIDGET_VIEW, None) is not None and set(data) <= {"text/plain"}:
                data["text/plain"] = RUN_AGAIN
