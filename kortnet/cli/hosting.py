"""`kortnet host`, `kortnet play` and `kortnet learn`: open a table, and sit down at it."""

from argparse import Namespace
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import trio

from kortnet.cli.console import has_terminal, note
from kortnet.cli.plans import lesson_plan, table_plan
from kortnet.cli.rejoining import own_name_in, where_it_went
from kortnet.cli.resuming import match_to_resume
from kortnet.cli.seat import LaptopSeat, make_ticket
from kortnet.cli.sitting import sit
from kortnet.engine.refusals import Refused
from kortnet.games import GAMES
from kortnet.present.phones import phone_lines
from kortnet.present.summaries import join_line
from kortnet.store.settings import Settings, remember
from kortnet.store.table_password import keep_password, kept_password
from kortnet.text.words import Words


def run(arguments: Namespace, settings: Settings, words: Words) -> None:
    if arguments.command == "learn":
        _learn(arguments.game or _ask_which_game(words), arguments, settings, words)
        return
    solo, is_named = arguments.command == "play", arguments.resume is not True
    saved = match_to_resume(arguments, words, solo=solo)
    if not solo and arguments.no_password:
        keep_password("")
    if not solo and arguments.headless:
        from kortnet.cli.headless import run_headless, where_it_is

        if saved and (address := trio.run(where_it_went, saved, is_named, words)):
            print(where_it_is(address, words, as_json=arguments.json))
        else:
            run_headless(
                table_plan(arguments, settings, saved, solo=False), words, as_json=arguments.json
            )
        return
    seat = LaptopSeat(make_ticket(arguments, settings, words), arguments, settings)
    seat.setup.first_time = solo and not settings.has_played
    if seat.setup.first_time and arguments.plain:
        note(words("New to the game? Run kortnet learn for a guided round."))
    if saved:
        seat.ticket.name = (
            arguments.name or own_name_in(saved, seat.ticket.keys) or seat.ticket.name
        )
        _take(seat, partial(seat.resume, saved, words, is_named=is_named, solo=solo))
    else:
        _take(seat, partial(seat.open, table_plan(arguments, settings, None, solo=solo)))
    _say_how_to_join(seat, arguments, words)
    sit(seat, arguments, settings, words)
    if seat.setup.lesson_wanted:
        _learn(seat.setup.lesson_wanted, arguments, settings, words)


def _ask_which_game(words: Words) -> str:
    if not has_terminal():
        raise Refused("which_lesson")
    numbered = {str(number): name for number, name in enumerate(GAMES, start=1)}
    choices = [
        words("{number} for {game}", number=number, game=GAMES[name].title)
        for number, name in numbered.items()
    ]
    while True:
        answer = input(f"{words('Which game?')} {', '.join(choices)}: ").strip()
        with suppress(Refused):
            return GAMES.named(numbered.get(answer, answer))


def _learn(game: str, arguments: Namespace, settings: Settings, words: Words) -> None:
    remember(has_played=True)
    seat = LaptopSeat(make_ticket(arguments, settings, words), arguments, settings)
    _take(seat, partial(seat.open, lesson_plan(game, arguments.pace)))
    sit(seat, arguments, settings, words)


def _take(seat: LaptopSeat, find_table: Callable[[], Awaitable[None]]) -> None:
    try:
        trio.run(find_table)
        trio.run(seat.sit_down)
    except BaseException:
        seat.own_table.stop(on_purpose=False)
        raise


def _say_how_to_join(seat: LaptopSeat, arguments: Namespace, words: Words) -> None:
    setup, table = seat.setup, seat.session.mirror.table
    if not (opened := seat.opened):
        line = join_line(str(seat.address))
        note(words("The table has moved to another laptop: {line}", line=line))
        return
    if not setup.solo and (arguments.json or (arguments.plain and table.phase != "lobby")):
        note(words("Others join with: {line}", line=join_line(opened.addresses[0])))
    if not (setup.solo or arguments.password) and kept_password():
        note(words("The password that was set on the page holds. --no-password takes it away."))
    if opened.no_phones and not (setup.solo or arguments.phones is False):
        setup.page_missing = opened.no_phones.code == "page_missing"
    if setup.page_missing or (arguments.phones and (setup.solo or not opened.link)):
        note(phone_lines(opened.link, opened.no_phones, words)[0])
