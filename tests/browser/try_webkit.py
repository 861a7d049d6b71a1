"""Safari's engine, on a machine of its own: pytest tests/browser/try_webkit.py

It draws in software and takes half a minute, so the suite leaves it out.
"""

import shutil

from support.far_browser import FarBrowser, play_a_round_of_vandatta
from support.needs import need


def test_webkit_plays_a_round(world, lan, built_page):
    if not all(map(shutil.which, ("WebKitWebDriver", "xvfb-run"))):
        need("WebKit's test needs Debian's webkit2gtk-driver, xvfb and xauth")
    laptop, phone = lan.add(), world.machine("Ada", lan.add())
    webkit = world.keep(FarBrowser(phone, "webkit", "xvfb-run", "--auto-servernum"))
    host = world.headless("--game", "vandatta", "--players", 2, "--pace", 0, node=laptop)
    bo = world.join(host.address, "Bo", node=laptop)
    webkit.do("join", bo.state["link"], "Ada")
    play_a_round_of_vandatta(webkit, bo)
    assert webkit.do("carrier") == "ws"
