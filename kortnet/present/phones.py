"""Inviting phones: the link, its QR code, and what to try when the page will not load."""

import sys
from functools import lru_cache

from kortnet.engine.actions import Phones, RenewLink
from kortnet.engine.refusals import Refusal
from kortnet.engine.screen import Block, Invitation, Offer, Page, Read
from kortnet.net.address import is_loopback, parse_address
from kortnet.present.explain import explain
from kortnet.present.viewer import Viewer
from kortnet.text.words import N_, Words

_QUIET_BORDER = 2
_ADVICE = (
    N_("If the page does not load, check that the phone is on the same Wi-Fi as this laptop."),
    N_("Turn mobile data off: a phone may shun a Wi-Fi that has no internet."),
    N_("Let the browser reach nearby devices, or the local network, if it asks."),
    N_("A guest Wi-Fi may keep its clients apart. Then put everyone on a phone's hotspot."),
)
_ANY_FIREWALL = N_("The laptop's firewall must let kortnet in.")
_FIREWALLS = {
    "win32": N_(
        "Windows must let Python in: Windows Security, Firewall & network protection, Allow an "
        "app through firewall. Set the Wi-Fi to Private network."
    ),
    "darwin": N_(
        "The Mac must let Python in: System Settings, Network, Firewall, Options, Allow incoming "
        "connections."
    ),
    "linux": N_("A firewall here must let TCP port {port} in: for ufw, sudo ufw allow {port}/tcp"),
}
_NO_NETWORK = N_(
    "This laptop is on no network that a phone can reach. Connect it to a Wi-Fi or to a phone's "
    "hotspot, and the code changes by itself."
)


@lru_cache(maxsize=2)
def invitation(link: str) -> Invitation:
    import segno  # only those who show a code pay for the import

    code = segno.make_qr(link, error="L")
    rows = code.matrix_iter(border=_QUIET_BORDER)
    return Invitation(link, ["".join("1" if dark else "0" for dark in row) for row in rows])


def phone_lines(
    link: str | None, why_not: Refusal | None, words: Words, *, names_firewall: bool = True
) -> list[str]:
    if not link:
        return [explain(why_not or Refusal("phones_off"), words)]
    firewall = _FIREWALLS.get(sys.platform, _ANY_FIREWALL) if names_firewall else _ANY_FIREWALL
    port = link.rpartition(":")[2].partition("/")[0]
    advice = [*map(words, _ADVICE), words(firewall, port=port)]
    return [words("Phones join at {link}", link=link), *advice]


def no_network(viewer: Viewer) -> str:
    """For a host whose table can be reached from nowhere else."""
    addresses = viewer.mirror.table.addresses if viewer.mirror.hosts else []
    is_alone = addresses and all(is_loopback(parse_address(one).host) for one in addresses)
    return viewer.words(_NO_NETWORK) if is_alone and not viewer.setup.solo else ""


def phones_offers(viewer: Viewer) -> list[Offer]:
    table = viewer.mirror.table
    if table.link or (viewer.may(Phones()) and not viewer.setup.solo):
        label = viewer.label(viewer.words("phones"), viewer.words("Invite a phone"))
        return [Offer("phones", label, Read("phones"), "p")]
    return []


def phones_page(viewer: Viewer) -> Page:
    table, words = viewer.mirror.table, viewer.words
    can_follow = viewer.setup.keyboard or sys.platform != "linux"  # whose advice is a command
    lines = phone_lines(
        table.link, table.no_phones, words, names_firewall=viewer.mirror.hosts and can_follow
    )
    page = Page("phones", [Block(words("Play from a phone"), heading=True)])
    if table.link:
        page.invitation, lines[0] = (
            invitation(table.link),
            no_network(viewer) or words("Point its camera at the code."),
        )
    elif table.password:
        lines.append(words("Their link then stands in for the password, and protects less well."))
    page.blocks += map(Block, lines)
    if not viewer.may(Phones()):
        return page
    if table.no_phones and table.no_phones.code == "phones_off":
        page.offers.append(Offer("phones on", words("turn phones on"), Phones(), "o"))
    if table.link and table.password:
        page.offers.append(Offer("phones renew", words("new link"), RenewLink(), "n"))
    if table.link and viewer.setup.keyboard:
        page.offers.append(Offer("phones off", words("turn phones off"), Phones(on=False), "x"))
    return page
