import msgspec

from kortnet.engine.actions import Say
from kortnet.engine.news import ChatLine
from kortnet.net.address import Address
from kortnet.wire.limits import MAX_CHAT, MAX_CHAT_BYTES, MAX_CHAT_LINES, MAX_HOST_FRAME
from kortnet.wire.messages import ChatHistory, Snapshot
from support.tabletop import Tabletop


def test_a_reload_gets_the_lines_addressed_to_that_person_and_no_others():
    top, (ada, _bo, cy, _di) = Tabletop.playing("games", 4, pace=1, rules={"signals": "signs"})
    ada.do("say hej")
    top.join("TV", watch=True)
    cy.vanish()
    ada.do("team wink?", "say ready")
    hej, ready = ChatLine("Ada", "hej"), ChatLine("Ada", "ready")
    cy, bo, tv = top.join("Cy"), top.join("Bo"), top.join("TV", watch=True)
    assert cy.mirror.chat == ada.mirror.chat == [hej, ChatLine("Ada", "wink?", team=True), ready]
    assert (bo.mirror.chat, bo.mirror.chat_count, tv.mirror.chat) == ([hej, ready], 2, [ready])
    lines = cy.mirror.chat
    cy.do("look")
    assert (cy.mirror.chat is lines, cy.named("chat")) == (True, [])


def test_the_history_is_limited_in_lines_and_in_size_and_always_fits_a_frame():
    top = Tabletop()
    top.join("Ada").do(*(Say(str(number)) for number in range(150)))
    ada = top.join("Ada")
    assert (len(ada.mirror.chat), ada.mirror.chat_count) == (MAX_CHAT_LINES, 150)
    ada.do(*[Say("🂡" * MAX_CHAT)] * 20)
    lines = top.join("Ada").mirror.chat
    assert MAX_CHAT_BYTES / 2 < len(msgspec.msgpack.encode(lines)) <= MAX_CHAT_BYTES
    top.room.views.addresses = [Address("x" * (MAX_HOST_FRAME - MAX_CHAT_BYTES // 2), 1)]
    assert 0 < len(top.join("Ada").mirror.chat) < len(lines)


def test_a_mirror_adds_what_it_missed_and_keeps_what_a_new_host_does_not_know():
    ada = Tabletop().join("Ada")
    ada.do("say a", "say b")

    def reconnect(texts):
        history = ChatHistory([ChatLine("Ada", text) for text in texts], len(texts))
        ada.mirror.apply(Snapshot(ada.mirror.plain, chat=history))
        return "".join(line.text for line in ada.mirror.chat), ada.mirror.chat_count

    assert reconnect("abc") == reconnect("abc") == reconnect("") == ("abc", 3)
    assert reconnect("d") == ("abcd", 4)
    assert reconnect("ef") == ("abcdef", 6)
