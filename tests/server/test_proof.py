"""What a table answers to a page that looks for it from another address."""

import hmac
import http.client
import os
from contextlib import closing

import pytest
import trio

from kortnet.frontends.web.built import why_no_page
from kortnet.net.address import Address
from kortnet.server.plan import Plan
from kortnet.server.server import Server
from rig.page_client import PageClient

pytestmark = pytest.mark.skipif(
    why_no_page() is not None and not os.environ.get("CI"), reason="the page is not built"
)


def test_a_table_proves_itself_only_once_it_is_confirmed_and_tells_of_a_branch():
    trio.run(ask_a_table)


async def ask_a_table():
    server = Server(Plan(bind="127.0.0.1", port=0, lesson=True, phones=True))
    here, host = Address("127.0.0.1", server.opened.port), server.room.replication.host

    def get(path):
        with closing(http.client.HTTPConnection(*here, timeout=30)) as connection:
            connection.request(
                "GET", path, headers={"Origin": "http://192.0.2.1"} if "?" in path else {}
            )
            response = connection.getresponse()
            return response.status, response.read().decode()

    def as_a_page():
        with closing(PageClient(here.url)) as page:
            page.join("Ada")
            proof = page.hello["proof"]
            asked = f"/proof?id={proof['id']}&challenge=abc"
            host.tentative = True
            assert get(asked) == (503, "")
            host.confirm()
            signed = hmac.digest(proof["secret"].encode(), f"abc {here.url}".encode(), "sha256")
            assert get(asked) == (200, signed.hex())
            trio.from_thread.run_sync(lambda: server.room.point_to(here, branch=True))
            while (message := page.read())["t"] != "moved":
                pass
            assert message["branch"]

    async with server.running():
        await trio.to_thread.run_sync(as_a_page)
