"""A terminal's seat key is made from its name, and must outlast a change of that name."""

from support.autoplay import play_vandatta
from support.results import on_laptop, standings
from support.world import LOOPBACK, address_of, hand_over

VANDATTA = ("--game", "vandatta", "--pace", 0, "--rule", "target=1")


def names(player):
    return [one["name"] for one in player.look()["players"]]


def test_a_restart_gets_the_seat_with_the_new_name_the_old_one_or_none(world, capsys):
    host = world.headless(*VANDATTA, "--league", "Cabin")
    ada, bo = (world.join(host.address, name) for name in ("Ada", "Boo"))
    bo.do("name Bo")
    ada.do("start")
    for flags in ([], ["--name", "Boo"], ["--name", "Bo"], []):
        bo.kill()
        bo = world.player("join", host.address, *flags, account="Boo")
        assert (bo.state["seat"], names(bo)) == (1, ["Ada", "Bo"])
    play_vandatta([ada, bo])
    bo.do("name Bob")
    bo.do("quit")  # the correction takes the evening's result along
    assert bo.finish()[0] == 0
    assert [*(world.folder / "Boo").rglob("copies/*.kortnet")]  # which takes a visit
    with on_laptop(world.folder / "Boo"):
        assert {line["name"] for line in standings(capsys)} == {"Ada", "Bob"}


def test_a_renamed_host_resumes_and_hands_over_to_a_renamed_guest(world):
    ada = world.player("host", *LOOPBACK, *VANDATTA, "--name", "Adda")
    bo = world.join(address_of(ada), "Boo")
    ada.do("name Ada")
    bo.do("name Bo")
    ada.do("start")
    ada.kill()
    ada = world.player("host", "--resume")
    bo.event("reconnected")
    assert (ada.state["seat"], ada.state["leader"], names(bo)) == (0, "Ada", ["Ada", "Bo"])
    hand_over(ada, "Bo")
    assert [player.event("moved")["who"] for player in (ada, bo)] == ["Bo", "Bo"]
    assert (ada.look()["seat"], ada.state["leader"]) == (0, "Bo")
