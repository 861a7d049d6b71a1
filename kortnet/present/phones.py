"""Inviting phones: the link, its QR code, and what to try when the page will not load."""

from functools import lru_cache

from kortnet.engine.actions import Phones, RenewLink
from kortnet.engine.refusals import Refusal
from kortnet.engine.screen import Block, Choice, Invitation, Offer, Page
from kortnet.present.explain import explain
from kortnet.present.viewer import Viewer
from kortnet.text.words import N_, Words

_QUIET_BORDER = 2
_ADVICE = (
    N_("If the page does not load, check that the phone is on the same Wi-Fi as this laptop."),
    N_("Turn mobile data off: a phone may shun a Wi-Fi that has no internet."),
    N_("Let the browser reach nearby devices, or the local network, if it asks."),
    N_("The laptop's firewall must let kortnet in."),
)


@lru_cache(maxsize=2)
def invitation(link: str) -> Invitation:
    import segno  # only those who show a code pay for the import

    code = segno.make_qr(link, error="L")
    rows = code.matrix_iter(border=_QUIET_BORDER)
    return Invitation(link, ["".join("1" if dark else "0" for dark in row) for row in rows])


def phone_lines(link: str | None, why_not: Refusal | None, words: Words) -> list[str]:
    if not link:
        return [explain(why_not or Refusal("upgrade_host"), words)]
    return [words("Phones join at {link}", link=link), *map(words, _ADVICE)]


def phones_offers(viewer: Viewer) -> list[Offer]:
    table = viewer.mirror.table
    if table.link or (viewer.mirror.leads and not viewer.setup.solo):
        label = viewer.label(viewer.words("phones"), viewer.words("Invite a phone"))
        return [Offer("phones", label, Choice("read", "phones"), "p")]
    return []


def phones_page(viewer: Viewer) -> Page:
    table, words = viewer.mirror.table, viewer.words
    lines = phone_lines(table.link, table.no_phones, words)
    page = Page("phones", [Block(words("Play from a phone"), heading=True)])
    if table.link:
        page.invitation, lines[0] = invitation(table.link), words("Point its camera at the code.")
    elif table.password:
        lines.append(words("Their link then stands in for the password, and protects less well."))
    page.blocks += map(Block, lines)
    if not viewer.mirror.leads:
        return page
    if table.no_phones and table.no_phones.code == "phones_off":
        page.offers.append(Offer("phones on", words("turn phones on"), Phones(), "o"))
    if table.link and table.password:
        page.offers.append(Offer("phones renew", words("new link"), RenewLink(), "n"))
    if table.link and viewer.setup.keyboard:
        page.offers.append(Offer("phones off", words("turn phones off"), Phones(on=False), "x"))
    return page
