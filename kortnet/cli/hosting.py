"""`kortnet host`, `kortnet play` and `kortnet learn`: open a table, and sit down at it."""

from argparse import Namespace
from contextlib import suppress

import trio

from kortnet.cli.console import has_terminal, note
from kortnet.cli.own_table import OwnTable
from kortnet.cli.plans import lesson_plan, table_plan
from kortnet.cli.rejoining import own_name_in, rejoined
from kortnet.cli.resuming import match_to_resume
from kortnet.cli.sitting import make_ticket, sit
from kortnet.client.joining import join
from kortnet.engine.refusals import Refused
from kortnet.games import GAMES
from kortnet.net.address import Address
from kortnet.present.phones import phone_lines
from kortnet.present.summaries import join_line
from kortnet.present.viewer import ViewerSetup
from kortnet.room.saved import SavedMatch
from kortnet.server.plan import Plan
from kortnet.store.settings import Settings, remember
from kortnet.store.table_password import keep_password
from kortnet.text.words import Words


def run(arguments: Namespace, settings: Settings, words: Words) -> None:
    if arguments.command == "learn":
        _learn(arguments.game or _ask_which_game(words), arguments, settings, words)
        return
    solo = arguments.command == "play"
    saved = match_to_resume(arguments, words, solo=solo)
    if saved and not solo and rejoined(saved, arguments, settings, words):
        return
    if not solo and arguments.no_password:
        keep_password("")
    plan = table_plan(arguments, settings, saved, solo=solo)
    if plan.password and not arguments.password:
        note(words("The password that was set on the page holds. --no-password takes it away."))
    if not solo and arguments.headless:
        from kortnet.cli.headless import run_headless

        run_headless(plan, words, as_json=arguments.json)
        return
    setup = ViewerSetup(solo=solo, first_time=solo and not settings.has_played)
    if setup.first_time and arguments.plain:
        note(words("New to the game? Run kortnet learn for a guided round."))
    _host(plan, arguments, settings, words, setup, saved)
    if setup.lesson_wanted:
        _learn(setup.lesson_wanted, arguments, settings, words)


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
    plan = lesson_plan(game, arguments.pace)
    _host(plan, arguments, settings, words, ViewerSetup(solo=True, lesson=True))


def _host(
    plan: Plan,
    arguments: Namespace,
    settings: Settings,
    words: Words,
    setup: ViewerSetup,
    saved: SavedMatch | None = None,
) -> None:
    ticket = make_ticket(arguments, settings, words)
    own_table = OwnTable(ticket)
    try:
        if saved and not arguments.name:
            ticket.name = own_name_in(saved, ticket.keys) or ticket.name
        opened = own_table.start(plan)
        admission = trio.run(join, Address(opened.host, opened.port), ticket)
    except BaseException:
        own_table.stop(on_purpose=False)
        raise
    ticket.password = plan.password  # for coming back as a guest, if the table moves
    if arguments.json and not plan.solo:
        note(words("Others join with: {line}", line=join_line(opened.addresses[0])))
    if opened.no_phones and not (plan.solo or plan.phones is False):
        setup.page_missing = opened.no_phones.code == "page_missing"
    if setup.page_missing or (plan.phones and (plan.solo or not opened.link)):
        note(phone_lines(opened.link, opened.no_phones, words)[0])
    sit(admission, ticket, own_table, arguments, settings, words, setup)
