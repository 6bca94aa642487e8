"""Key press to new picture in JupyterLab: the threshold explorer beside `interact` with matplotlib.

Both show the same scores as two histograms, a matrix and a precision-recall curve. Each time runs
from the key event to the end of the first frame that holds the new picture. Needs Chromium on PATH.
"""

import random
import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright
from timing import describe_machine

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.browser.jupyter import Notebook, find_browser, keep_offline, running_lab

ROUNDS = 3
PRESSES = 12

EXPLORER = "q.explorers.threshold()"
OTHERS = ["patients", "matrix", "ten_patients", "fbeta", "many_classes", "cost", "sampling"]
INTERACT = """
import ipywidgets
import matplotlib.pyplot as plt

labels, scores = q.datasets.simulated()
swept = q.sweep(labels=labels, scores=scores)


@ipywidgets.interact(threshold=(0, 1, 0.01))
def draw(threshold=0.5):
    counts = swept.at(threshold)
    _, (histograms, matrix, curve) = plt.subplots(1, 3, figsize=(9, 3))
    for label in (0, 1):
        histograms.hist(scores[labels == label], bins=25, alpha=0.6)
    histograms.axvline(threshold)
    matrix.imshow(counts.matrix)
    for row in (0, 1):
        for column in (0, 1):
            matrix.text(column, row, int(counts.matrix[row, column]))
    curve.plot(swept.recall, swept.precision)
    curve.plot(counts.recall, counts.precision, "o")
    plt.show()
"""

# A message posted from a frame's callback arrives once that frame has been painted.
STOPWATCH = """(output) => {
  const picture = () => {
    const live = output.querySelector(".quiddity-live")?.shadowRoot;
    if (live) return live.textContent;
    const image = output.querySelector("img");
    return image?.complete ? image.src : undefined;
  };
  const before = picture();
  window.latency = new Promise((done) => addEventListener("keydown", ({ timeStamp }) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => done(performance.now() - timeStamp);
    const look = () => {
      if ([before, undefined].includes(picture())) requestAnimationFrame(look);
      else port2.postMessage("");
    };
    requestAnimationFrame(look);
  }, { capture: true, once: true }));
}"""


def milliseconds(notebook, source):
    """Each press comes after a pause of uneven length, so that none is timed to suit a frame."""
    notebook.clear()
    output, page = notebook.run(source), notebook.page
    output.locator(".quiddity-live[data-linked], img").first.wait_for()
    controls = [output.get_by_role("slider", name="Threshold")]
    controls += [output.get_by_role(role) for role in ("slider", "spinbutton", "radio")]
    next(control for control in controls if control.count()).first.focus()
    times = []
    for press in range(PRESSES + 1):
        page.wait_for_timeout(random.uniform(100, 200))
        output.evaluate(STOPWATCH)
        page.keyboard.press("ArrowDown" if press % 2 else "ArrowUp")
        times.append(page.evaluate("window.latency"))
    return times[1:]


def main():
    describe_machine("jupyterlab", "ipywidgets", "anywidget", "matplotlib")
    contenders = {"threshold explorer": EXPLORER, "interact with matplotlib": INTERACT}
    times = {name: [] for name in contenders}
    with (
        tempfile.TemporaryDirectory() as folder,
        running_lab(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=find_browser())
        context = browser.new_context(viewport={"width": 1300, "height": 1100})
        keep_offline(context)
        notebook = Notebook(context.new_page(), server)
        notebook.run("import quiddity as q")
        for _ in range(ROUNDS):
            for name, source in contenders.items():
                times[name] += milliseconds(notebook, source)
        for name in OTHERS:
            runs = [milliseconds(notebook, f"q.explorers.{name}()") for _ in range(ROUNDS)]
            times[name] = [taken for run in runs for taken in run]
        print(f"Chromium {browser.version}, {ROUNDS * PRESSES} presses each")
    for name, taken in times.items():
        median, ninth = statistics.median(taken), statistics.quantiles(taken, n=10)[-1]
        print(f"{name}: median {median:.1f} ms, nine in ten within {ninth:.1f} ms")
    ours, theirs = (statistics.median(times[name]) for name in contenders)
    print(f"The explorer is {theirs / ours:.1f}x as fast.")


if __name__ == "__main__":
    main()
