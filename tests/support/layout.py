"""Finds what is clipped, overlaps, is too small to hit or is lost on a screen reader."""

from pathlib import Path

import kortnet.frontends.web

AXE = Path(kortnet.frontends.web.__file__).parent / "page/node_modules/axe-core/axe.min.js"
FAULTS = Path(__file__).with_name("layout_faults.js").read_text(encoding="utf-8")
# Each with the reader's size of text.
TIGHTEST = [((320, 480), 2), ((480, 320), 2), ((360, 560), 1)]


def assert_fits(phone, screens):
    for size, text in screens:
        phone.resize(size, text)
        faults = phone.page.evaluate(FAULTS)
        assert not faults, (size, text, faults)


def serious_faults(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then(all => all.violations)")
    return [
        (fault["id"], node["html"])
        for fault in found
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"]
    ]
