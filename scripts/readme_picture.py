"""Make docs/explorer.png, a screenshot of the threshold explorer. Needs Chromium on PATH."""

import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

import quiddity as q

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))
from tests.browser.jupyter import find_browser, keep_offline  # noqa: E402
from tests.browser.screen import html_of  # noqa: E402

PICTURE = ROOT / "docs" / "explorer.png"
# A white card on a clear ground, so that it reads on GitHub's dark theme too.
CARD = "(card) => (card.style.background = 'white')"


def main():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser())
        context = browser.new_context(viewport={"width": 900, "height": 800}, device_scale_factor=2)
        keep_offline(context)
        page = context.new_page()
        explorer = html_of(q.explorers.threshold(threshold=0.6))
        page.set_content(f'<!doctype html><body style="color:#1f2933">{explorer}')
        card = page.locator(".explorer")
        card.evaluate(CARD)
        card.screenshot(path=PICTURE, omit_background=True)
    print(f"Wrote {PICTURE.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
