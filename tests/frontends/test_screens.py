"""The full screen, through a real pseudo-terminal at 80x24."""

import re
import signal

import pytest
from wcwidth import wcswidth

from kortnet.engine.cards import DECK, sorted_by_rank
from kortnet.frontends.terminal.screen import SCENE_SETTLES
from kortnet.games import GAMES
from kortnet.net.address import parse_address
from rig.pseudo_terminal import CTRL_C, DOWN, ENTER, ESCAPE, LEFT, RIGHT, TAB
from support.positions import games, vandatta
from support.staging import stage, staged
from support.tabletop import NAMES
from support.world import LOOPBACK

LANGUAGES = ["en", "sv", "nb"]
NO_LETTER = "0"  # it does nothing, but two letters in a row would begin a sentence
SEVENS = "7c 7d 7h 7s"


def shows(screen, text, **values):
    """Wait for the whole of a text, in the language of that screen."""
    screen.wait_for(screen.words(text, **values))


def prompts(screen, text, *keys, **values):
    words = screen.words
    how = words("Press {key}.", key=keys[0])
    if keys[1:]:
        how = words("Press {first} or {second}.", first=keys[0], second=words(keys[1]))
    screen.wait_for(f"{words(text, **values)} {how}")


def lists_every_key(screen):
    return f"q {screen.words('leave')}" in "\n".join(screen.lines[-2:])


def press_until(screen, key, holds):
    """A key that comes too soon after a card does not take it, so press as a person would."""

    def pressed_enough():
        if not holds():
            screen.press_anew(key)
            screen.pump(0.1)
        return holds()

    screen.wait_until(pressed_enough)


def test_the_lobby(world):
    language = "nb"
    evened = ("--rule", "even_ping=on")  # or one slow ping would change the prompt
    ada = world.screen("host", *LOOPBACK, *evened, "--name", "Ada", "--lang", language)
    ada.words = GAMES.words(language)
    prompts(ada, "Choose the game.", "Enter")
    address = re.search(r"kortnet join (\S+)", ada.text)[1]
    bo = world.screen("join", address, "--name", "Bo", account="Bo")
    bo.wait_for("Waiting for the host")
    ada.press_anew(ENTER)
    shows(ada, "Which game?")
    ada.press("2")
    prompts(ada, "Add a bot?", "b")
    ada.press("b" + DOWN * 4 + RIGHT)
    bo.wait_for("Games needs 4, 6, 8 or 10 players: one more.")
    bo.wait_until(lambda: re.search(r"Signals +secret sign", bo.text))
    for mode in ("private signal", "secret sign", "real winks"):
        shows(ada, mode)
    assert lists_every_key(ada)
    bo.press("t<b>hej</b> {0}")
    bo.wait_for("{0}")
    bo.press(ENTER)
    ada.wait_for("Bo: <b>hej</b> {0}")
    world.wire(parse_address(address).port, "Cy")
    prompts(ada, "Start when everyone is here.", "Enter")
    ada.press_anew(ENTER)
    bo.wait_for("Agree on a secret sign")


def test_a_match_of_vandatta_by_keys(world):
    language = "sv"
    game = vandatta("2c 2h 8d Qs", "3c Kh", stock="4d 5d 6d 9s", target=15, last_card=True)
    ada, [bo] = staged(world, game, "--lang", language)
    words = ada.words = GAMES.words(language)
    shows(ada, "Pick a card marked ▲ and press Enter.")
    assert ada.lines[18].count("▲") == 2
    assert lists_every_key(ada)
    ada.press("d")
    shows(ada, "You can lay {card}, so you may not draw.", card="2♥")
    ada.press_anew(" " + RIGHT + " " + ENTER)  # the cursor began on 2♥, and wraps round to 2♣
    bo.until(lambda view: view["top"] == "2c")
    bo.ask("play", cards=["3c"], lappen=True)
    shows(ada, "{who} laid {cards}.", who="Bo", cards="3♣")
    ada.press_anew(ENTER)
    shows(ada, "Which suit must follow?")
    ada.press(ESCAPE)
    ada.wait_until(lambda: words("Which suit must follow?") not in ada.text)
    ada.press("l" + ENTER)
    shows(ada, "Which suit must follow?")
    ada.press("3")
    bo.until(lambda view: view["suit"] == "s")
    shows(ada, "named suit")
    for _draw in range(3):
        bo.ask("draw")
    shows(ada, "drew {count}", count=3)
    ada.press_anew(ENTER)
    shows(ada, "{who} wins the match!", who="Ada")
    assert "10 + 3×5 = 25" in ada.text
    assert words.card("Kh") in ada.text
    ada.press("e")
    shows(ada, "This evening")
    ada.press(ESCAPE)
    shows(ada, "play again")
    ada.press("l")
    shows(ada, "The game and its rules")


def test_a_round_of_games_by_keys(world):
    language = "en"
    game = games(
        "9c 9d 9h Ks",
        "Jc Jd Qc Kc",
        SEVENS,
        table="2c 9s 4c 5c",
        signals="signs",
        quiet_sweep=0,
        hold_limit=0,
    )
    ada, [bo, cy, di] = staged(world, game, "--lang", language)
    words = ada.words = GAMES.words(language)
    prompts(ada, "Collect four alike: grab a card, or pass.", "1–4", "Space")
    assert words("G R I P !") in ada.text
    assert lists_every_key(ada)
    nines = [found.start() for found in re.finditer("9", ada.lines[14])]
    ada.press("m")
    shows(ada, "Motgames on whom?")
    assert "z Bo · x Di" in ada.text
    di.ask("grab", card="2c")
    shows(ada, "took {cards}", cards="2♣")
    ada.press(f"{NO_LETTER}b{NO_LETTER}z")  # b for Bo, which must not call dobbelgames
    shows(ada, "shows {cards}", cards=f"{words.card('Qc')} {words.card('Kc')}")
    press_until(ada, "2", lambda: words("Lay one card down.") in ada.text)
    ada.press("8")
    prompts(ada, "Four alike! Signal to {who}.", "s", who="Cy")
    assert [found.start() for found in re.finditer("9", ada.lines[14])][:3] == nines
    ada.press("e")
    bo.until(lambda view: bo.events and bo.events[-1].get("text") == "wink")
    cy.ask("signal")
    shows(ada, "★ SIGNAL ★")
    ada.press(f"{NO_LETTER}b")
    shows(ada, "{who} called dobbelgames, and both had four alike: +2.", who="Ada")
    assert re.search(r"Ada & Cy +\+2 +−1 +\+1 +1", ada.text)
    ada.wait_for(f"Enter {words('ready')}")
    ada.press_anew(ENTER)
    for other in (bo, cy, di):
        other.ask("ready")
    shows(ada, "round {round}", round=2)
    ada.press(TAB)
    ada.click(words("End the match"))
    shows(ada, "End the match as it stands?")
    ada.press("y")
    prompts(ada, "Play again, or change the game.", "Enter", "l")


def test_ten_players_with_awkward_names_fit(world):
    names = [
        "Ada",
        "李小龙李小龙李小龙",
        "Zoe\u0308 👩‍👩‍👧",
        "A very long name indeed, it is",
        *NAMES[4:],
    ]
    ada, _others = staged(world, games(size=10, quiet_sweep=0), names=names)
    ada.wait_for("G R I P")
    assert len(re.findall(r"\[[A-E]\] ", ada.text)) == 10
    assert {wcswidth(line[: line.index("┃")]) for line in ada.lines if "┃" in line} == {17}


@pytest.mark.parametrize(("game", "bots"), [("games", 1), ("games", 9), ("vandatta", 7)])
def test_the_lobby_names_its_spectators(world, game, bots):
    ada = world.screen("host", *LOOPBACK, "--game", game, "--bots", bots)
    ada.wait_for(f"Players: {bots + 1}")
    address = re.search(r"kortnet join (\S+)", ada.text)[1]
    world.wire(parse_address(address).port, "Cy", watch=True)
    ada.wait_for("Watching: Cy.")
    assert re.search("Bots +normal", ada.text)


def test_long_names_that_begin_alike_are_told_apart(world):
    names = ["Ada", "Anna-Karin Maria Lind", "Bo", "Anna-Karin Maria Berg"]
    ada, _others = staged(world, vandatta("2h", "Kh", "Qh", "Jh"), names=names)

    def tells_them_apart():
        return "…Lind" in ada.text and "…Berg" in ada.text

    ada.wait_for("Your turn")
    assert tells_them_apart()
    ada.press_anew(ENTER)
    ada.wait_for("penalty")
    assert tells_them_apart()
    ada.press("e")
    ada.wait_for("This evening")
    assert re.search("round +Ada +Anna.*…Lind +Bo +Anna.*…Berg", ada.text)


def test_a_hand_of_forty_cards_fits_and_can_be_clicked(world):
    ada, [bo] = staged(world, vandatta(" ".join(DECK[:40]), "Kh", pile="Ah", stock="3h"))
    ada.wait_for("Your turn")
    assert len(re.findall("[♣♦♥♠]", "".join(ada.lines[13:19]))) == 40
    ada.click_at(ada.lines[17].index("♥"), 17)
    ada.click("Enter lay")
    bo.until(lambda view: view["top"] == "2h")


def test_games_by_mouse(world):
    ada, [bo, *_others] = staged(world, games("9c 9d 9h Ks", quiet_sweep=0))
    ada.wait_for("G R I P")
    click = f"\x1b[<0;{ada.lines[7].index('♣') + 1};8M"
    press_until(ada, click, lambda: "Lay one card down" in ada.text)
    ada.click("│K")
    bo.until(lambda view: view["table"][0] == "Ks")
    ada.click("g games")
    ada.wait_for("Ada called games, and was wrong")


def test_resizing(world):
    ada, _others = staged(world, vandatta("2h 3c", "Kh"))
    ada.wait_for("╭─────╮")
    ada.resize(60, 20)
    ada.wait_for("too small: 60×20")
    ada.press(ENTER + CTRL_C)
    ada.wait_until(lambda: not ada.unread_input())
    ada.resize(120, 40)
    ada.wait_for("Close the table")
    assert "╭───────╮" in ada.text
    assert "Your turn" in ada.text


def test_without_colour_or_unicode_everything_still_reads(world):
    ada, _others = staged(world, vandatta("2h 3c", "Kh"), NO_COLOR="1", LC_ALL="C")
    ada.wait_for("Your turn. Pick a card marked ^")
    ada.press(" ")
    ada.wait_for("[1]")
    assert ">  Ada" in ada.text
    assert "h hearts" in ada.text
    _what_is_resumed, full_screen = ada.output.split(b"\n", 1)
    assert full_screen.isascii()
    assert not re.search(rb"\[[0-9;]*[34]8;", ada.output)


def test_four_colours_and_the_bell(world):
    ada, [bo] = staged(world, vandatta("2c 2d 2h 2s", "Kh 3h"), "--four-colours", "--bell")
    ada.wait_for("Your turn")
    suits = [cell for cell in ada.screen.buffer[15].values() if cell.data in "♣♦♥♠"]
    assert len({cell.fg for cell in suits}) == 4
    rung = ada.output.count(b"\a")
    ada.press_anew(ENTER)
    bo.until(lambda view: view["turn"] == 1)
    bo.ask("play", cards=["3h"])
    ada.wait_until(lambda: ada.output.count(b"\a") == rung + 1)


def test_help_shows_the_rules_as_this_table_plays_them(world):
    ada, _others = staged(world, vandatta("2h 3c", "Kh", free_draw=True))
    ada.wait_for("Your turn")
    ada.press("?")
    ada.wait_for("kortnet learn")
    ada.press(" ")
    ada.wait_for("Free draw (free_draw): on")


def test_someone_away_is_shown_and_the_host_can_let_a_bot_in(world):
    ada, [bo, *_others] = staged(world, games())
    ada.wait_for("G R I P")
    bo.close()
    ada.wait_for("Waiting for Bo to come back. A bot steps in")
    ada.press(TAB + ENTER)
    ada.wait_for("by bot")


def test_long_chat_gets_both_rows_and_short_lines_share_one(world):
    ada, [bo] = staged(world, vandatta("2h 3c", "Kh"))
    bo.ask("say", text=f"first {'word ' * 20}last")
    ada.wait_until(lambda: "Bo: first" in ada.lines[19] and "word last" in ada.lines[20])
    for text in ("one", "two"):
        bo.ask("say", text=text)
    ada.wait_for("Bo: one · Bo: two")


def test_leaving_asks_first(world):
    ada, _others = staged(world, vandatta("2h 3c", "Kh"))
    ada.press(CTRL_C)
    ada.wait_for("Close the table")
    ada.press("n" + CTRL_C)
    ada.press_anew(CTRL_C)
    assert ada.wait_for_exit() == 0
    assert ada.is_restored()


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_restores_the_terminal(world, number):
    ada = world.screen("play", "--game", "games")
    ada.wait_for("wait…")
    assert not ada.is_restored()
    ada.popen.send_signal(number)
    assert ada.wait_for_exit() == 128 + number
    assert ada.is_restored()


def test_a_dumb_terminal_gets_lines_and_a_note(world):
    ada = world.screen("play", "--game", "vandatta", TERM="dumb")
    ada.wait_for("Your turn.")
    assert "full screen cannot start" in ada.text
    assert b"\x1b" not in ada.output


def test_the_first_play_offers_a_guided_round_that_can_be_played_to_its_end(world):
    ada = world.screen("play", "--pace", 0)
    ada.wait_for("▶ 3 New to Vändåtta?")
    ada.press_anew(ENTER)
    ada.wait_for("the pile's suit or rank", "draw until a card fits")
    ada.pause(SCENE_SETTLES)
    while (
        state := ada.wait_for("whole game", "Which suit", "so draw (", "marked ▲")
    ) != "whole game":
        before = ada.lines[:21]
        ada.press("x" + ("d" if state == "so draw (" else ENTER))  # x: or it would seem held
        ada.wait_until(lambda before=before: ada.lines[:21] != before)
    ada.press("q")
    assert ada.wait_for_exit() == 0
    world.screen("play").wait_for("▶ 1 Vändåtta")


def test_plain_host_offers_to_resume(world):
    stage(vandatta("2h 3c", "Kh"), NAMES[:2])
    ada = world.screen("host", *LOOPBACK)
    ada.wait_for("Go on with it?")
    ada.press("\n")
    ada.wait_for("Your turn")


def test_replay_steps_both_ways_with_open_hands_and_margins(world):
    ada, [bo, _cy, di] = staged(world, games("9c 9d 9h Ks", "Jc Jd Qc Kc", SEVENS))
    di.until(lambda view: view["grip"])
    di.ask("grab", card="2c")
    bo.ask("grab", card="2c")
    too_soon = world.process("replay")
    ada.wait_until(lambda: too_soon.popen.poll() is not None)  # which keeps the others alive
    assert "No round" in too_soon.finish()[1]
    bo.ask("motgames", seat=2)
    replay = world.screen("replay")
    replay.wait_for("Step 1 of")
    assert "J♣ J♦ Q♣ K♣" in replay.text
    replay.press("r")
    replay.wait_until(lambda: re.search(r"Di beat Bo to 2♣ by [\d.]+ ms", replay.text))
    replay.press(LEFT)
    replay.wait_for("Di took 2♣")


def test_a_match_of_ten_ends_with_every_hand_the_story_the_standings_and_a_replay(world):
    game = games("9c 9d 9h Ks", SEVENS, size=10, target=1)
    screen, others = staged(world, game, "--lang", "sv")
    screen.words = GAMES.words("sv")
    screen.wait_for("G R I P")
    assert others[5].ask("call") is None
    screen.wait_for("(vunna/spelade): Bo 1/1")
    for name, hand in zip(NAMES, game.state.hands, strict=True):
        assert f"{name} {' '.join(map(screen.words.card, sorted_by_rank(hand)))}" in screen.text
    assert "Jo 0/1" in screen.text
    assert "Hade fyra lika: Bo." in screen.text
    assert "[E] Ed & Jo" in screen.text
    press_until(screen, "r", lambda: "Steg" in screen.text)
    screen.press_anew(LEFT)
    screen.wait_for("Steg 1 av 2")


def test_a_number_pad_in_application_mode_grabs_lays_and_enters(world):
    ada, [bo, *_others] = staged(world, games("Kc Kd 9h 9s", quiet_sweep=0, hold_limit=0))
    ada.wait_for("G R I P")
    ada.press_anew("\x1bOq")
    ada.wait_for("Lay one card down.")
    ada.press_anew("\x1bOy")
    bo.until(lambda view: any(event["name"] == "laid" for event in bo.events))
    assert [event["card"] for event in bo.events if "card" in event] == ["2c", "2c"]
    ada.press("tpad \x1bOp\x1bOx\x1bOM")
    ada.wait_for("Ada: pad 08")


def test_escape_in_a_group_of_the_menu_goes_back_to_the_menu(world):
    ada, _others = staged(world, games(quiet_sweep=0))
    ada.wait_for("G R I P")
    ada.press(TAB)
    ada.wait_for("End the match")
    assert "Lock the table" not in ada.text
    ada.click("Players and the table")
    ada.wait_for("Lock the table")
    ada.press(ESCAPE)
    ada.wait_for("End the match")


@pytest.mark.parametrize("size", [4, 10])
def test_without_a_cue_the_sign_is_a_bar_at_the_seat_and_nothing_more(world, size):
    game = games(size=size, signals="signs", cue=False, quiet_sweep=0)
    game.state.pacts[0].sign = "wink"
    ada, others = staged(world, game)
    ada.wait_for("G R I P")
    bells = ada.output.count(b"\a")
    others[size // 2 - 1].ask("signal")
    ada.wait_for("winks")
    [row] = [y for y, line in enumerate(ada.lines) if "winks" in line]
    x = ada.lines[row].index("winks")
    assert all(ada.screen.buffer[row][at].reverse for at in range(x - 6, x + 5))
    assert "SIGNAL" not in ada.text
    assert "signals!" not in ada.text
    assert ada.output.count(b"\a") == bells
