"""Judging the page that a browser shows, as it stands, in each of the ways that people see it."""

import os
import re
from pathlib import Path

CHECKS = Path(__file__).with_name("checks.js")
# Width and height in CSS pixels, colours, and what is checked there. A 1280 × 720 window is
# 640 × 360 when zoomed to 200%.
VIEWS = (
    (360, 740, "dark", ("rules", "figures", "fit", "spacedFit", "bars")),
    (320, 568, "light", ("fit",)),
    (640, 360, "light", ("fit", "bars")),
    (1280, 720, "light", ("rules", "figures", "motion", "fit", "bars")),
)
NEXT_FRAME = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


class Inspector:
    def __init__(self, axe):
        self.scripts = f"{axe};{CHECKS.read_text()};null"
        self.faults = {}  # the first place where each was seen
        self.rendered, self.judged = set(), set()  # names of templates

    def __call__(self, page, state=""):
        """`state` tells apart the things that one page can show."""
        self.judged |= self.rendered
        name = f"{page.title()} {state}".strip()
        if not page.evaluate("'checks' in window"):
            page.evaluate(self.scripts)  # the Content-Security-Policy allows no script tag
        self._photograph(page, name)
        fold = page.evaluate_handle("() => checks.unfold()")
        for width, height, colours, checks in VIEWS:
            self._show(page, width, height, colours)
            for check in checks:
                for fault in page.evaluate(f"checks.{check}()")[:3]:
                    self.faults.setdefault(fault, f"{name}, {width} px, {colours}, {check}")
        fold.evaluate("fold => fold()")

    def fit(self, page):
        """Only whether it fits the narrowest screen, which is quick."""
        self.judged |= self.rendered
        page.evaluate(f"{CHECKS.read_text()};checks.unfold();null")
        self._show(page, *VIEWS[1][:3])
        for fault in page.evaluate("checks.fit()")[:3]:
            self.faults.setdefault(fault, page.title())

    def report(self):
        return "\n".join(f"{place}: {fault}" for fault, place in self.faults.items())

    def _show(self, page, width, height, colours):
        page.set_viewport_size({"width": width, "height": height})
        page.emulate_media(color_scheme=colours, reduced_motion="reduce")
        page.evaluate(NEXT_FRAME)

    def _photograph(self, page, name):
        if folder := os.environ.get("SCREENSHOTS"):
            stem = re.sub(r"\W+", "-", name.replace(" · Frontier", ""))
            for colours in ("light", "dark"):
                self._show(page, 360, 740, colours)
                page.evaluate("scrollTo(0, 0)")
                page.screenshot(path=Path(folder, f"{stem}.{colours}.png"), full_page=True)
