"""Fill a JupyterHub on this machine with learners, and measure the memory of one seat.

    python benchmarks/hub_seats.py ACCOUNTS

ACCOUNTS has a `name:password` line for each trial account, as `chpasswd` takes. Each signs in
through the hub's own form, runs lesson 4 and saves an answer in its work folder, so do not use real
learners' accounts. Run it as root, to read their memory, beside the hub of workshop/hub.md.
"""

import asyncio
import itertools
import shutil
import statistics
import sys
from pathlib import Path

import psutil
from playwright.async_api import TimeoutError as PageTimeout
from playwright.async_api import async_playwright, expect
from timing import describe_machine

HUB = "http://127.0.0.1:8000/"
PATIENCE_MS = 400_000


async def open_notebook(page, name, notebook):
    await page.goto(f"{HUB}user/{name}/lab/tree/{notebook}?reset")
    await page.get_by_text("Python 3 (ipykernel) | Idle").wait_for()


async def run_all(page):
    await page.get_by_role("menuitem", name="Run", exact=True).click()
    await page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()


async def wait_for_first_lesson(page):
    """In a browser this busy, the hub's waiting page can miss that the server is up."""
    heading = page.get_by_role("heading", name="0. Start here")
    try:
        await heading.wait_for(timeout=PATIENCE_MS / 2)
    except PageTimeout:
        await page.reload()
        await heading.wait_for()


async def take_seat(browser, name, password, answer):
    context = await browser.new_context(viewport={"width": 1200, "height": 900})
    await context.route(lambda url: not url.startswith(HUB), lambda route: route.abort())
    page = await context.new_page()
    page.set_default_timeout(PATIENCE_MS)
    await page.goto(HUB)
    await page.get_by_label("Username").fill(name)
    await page.get_by_label("Password").fill(password)
    await page.keyboard.press("Enter")
    await wait_for_first_lesson(page)

    await open_notebook(page, name, "notebooks/04_the_threshold_tradeoff.ipynb")
    await run_all(page)
    await page.get_by_text("| Busy").wait_for()
    await page.get_by_text("| Idle").wait_for()
    await page.locator(".quiddity-live[data-linked]").first.wait_for(state="attached")
    await expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)

    await open_notebook(page, name, "exercises/03_precision_and_recall_exercises.ipynb")
    await page.locator(".cm-line", has_text="spam_precision = ").first.click()
    await page.keyboard.press("Control+a")
    await page.keyboard.type(f"spam_precision = {answer}")
    await run_all(page)  # after typing, because a run takes the focus when it ends
    await page.locator(".quiddity-card", has_not_text="To do").first.wait_for()
    await page.keyboard.press("Control+s")
    await page.get_by_text("Saving completed").wait_for()


def seat_memory(name):
    """Megabytes with shared pages shared out, and how many kernels that covers."""
    own = [each for each in psutil.process_iter(["username"]) if each.info["username"] == name]
    kernels = sum("ipykernel_launcher" in each.cmdline() for each in own)
    return sum(each.memory_full_info().pss for each in own) / 2**20, kernels


async def main(accounts):
    describe_machine("jupyterlab", "torch")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        answers = itertools.cycle(["96 / 120", "96 / 160"])
        await asyncio.gather(*(take_seat(browser, *account, next(answers)) for account in accounts))
        megabytes, kernels = zip(*(seat_memory(name) for name, _ in accounts), strict=True)
    print(
        f"{len(accounts)} seats at once, each with {max(kernels)} kernels: "
        f"median {statistics.median(megabytes):.0f} MB, most {max(megabytes):.0f} MB"
    )


if __name__ == "__main__":
    lines = Path(sys.argv[1]).read_text("utf-8").splitlines()
    asyncio.run(main([line.split(":", maxsplit=1) for line in lines]))
