"""`kortnet host`, `kortnet play` and `kortnet learn`: open a table, and sit down at it."""

import secrets
import time
from argparse import Namespace
from contextlib import suppress

import trio

from kortnet.cli.console import has_terminal, note
from kortnet.cli.sitting import make_ticket, sit
from kortnet.client.joining import join
from kortnet.host.plan import Plan
from kortnet.host.process import TableProcess
from kortnet.net.address import Address
from kortnet.rules.catalogue import GAMES, game_named
from kortnet.rules.house import Choices
from kortnet.rules.outcomes import Refused
from kortnet.store import archive
from kortnet.store.journal import read_match
from kortnet.store.settings import Settings, remember
from kortnet.text.language import _
from kortnet.text.names import GAME_TITLES, listed
from kortnet.ui.occasion import Occasion
from kortnet.ui.summaries import join_line

LESSON_PACE = 1.5
# One round decides the match, and no clock hurries the learner.
LESSON_RULES: dict[str, Choices] = {
    "vandatta": {"target": 1},
    "games": {"target": 1, "quiet_sweep": 0, "hold_limit": 0},
}
_LOCK_RELEASE_SECONDS = 2


def run(arguments: Namespace, settings: Settings) -> None:
    if arguments.command == "learn":
        _learn(arguments.game or _ask_which_game(), arguments, settings)
        return
    solo = arguments.command == "play"
    plan = _plan(arguments, settings, solo=solo)
    if not solo and arguments.headless:
        from kortnet.cli.headless import run_headless

        run_headless(plan, as_json=arguments.json)
        return
    occasion = Occasion(hosting=True, solo=solo, first_time=solo and not settings.has_played)
    if occasion.first_time and arguments.plain:
        note(_("New to the game? Run kortnet learn for a guided round."))
    _host(plan, arguments, settings, occasion)
    if occasion.lesson_wanted:
        _learn(occasion.lesson_wanted, arguments, settings)


def _plan(arguments: Namespace, settings: Settings, *, solo: bool) -> Plan:
    if not solo and arguments.headless:
        settings = Settings()  # a script gets the table that it asks for, and no other
    plan = Plan(
        game=arguments.game,
        rules={
            game: settings.rules.get(game, {}) | arguments.rules.get(game, {}) for game in GAMES
        },
        players=arguments.players,
        bots=arguments.bots,
        level=arguments.level or settings.level,
        pace=arguments.pace,
        solo=solo,
    )
    if solo:
        plan.bind, plan.port = "127.0.0.1", 0
    else:
        plan.bind = arguments.bind and arguments.bind.strip("[] ")
        plan.port, plan.password = arguments.port, arguments.password
    if arguments.resume:
        plan.resume = _match_to_resume(solo=solo)
    elif not solo:
        scripted = arguments.headless or arguments.json or not has_terminal()
        plan.resume = _offer_to_resume(ask=not scripted)
    return plan


def _match_to_resume(*, solo: bool) -> str:
    give_up = time.monotonic() + _LOCK_RELEASE_SECONDS
    while True:
        try:
            return str(archive.latest_unfinished(archive.matches_folder(), solo=solo))
        except Refused as refused:
            # The table of a host that was just killed takes a moment to notice, and to let go.
            if refused.code != "match_in_use" or time.monotonic() > give_up:
                raise
            time.sleep(0.05)


def _offer_to_resume(*, ask: bool) -> str | None:
    with suppress(Refused):  # a damaged match is reported when someone asks to resume it
        if path := archive.worth_offering(archive.matches_folder()):
            saved = read_match(path)
            facts = _("There is an unfinished match of {game} with {names}, in round {round}.")
            facts = facts.format(
                game=GAME_TITLES[saved.game.name],
                names=listed([member.name for member in saved.room.seats]),
                round=saved.game.state.round,
            )
            if not ask:
                note(f"{facts} {_('To go on with it, run kortnet host --resume.')}")
                return None
            note(facts)
            answer = input(_("Go on with it? Enter for yes, n for a new table:") + " ")
            return None if answer.strip().lower().startswith("n") else str(path)
    return None


def _ask_which_game() -> str:
    if not has_terminal():
        raise Refused("which_lesson")
    while True:
        answer = input(_("Which game? 1 for Vändåtta, 2 for Games:") + " ").strip()
        with suppress(Refused):
            return game_named({"1": "vandatta", "2": "games"}.get(answer, answer))


def _learn(game: str, arguments: Namespace, settings: Settings) -> None:
    remember(has_played=True)
    size = GAMES[game].sizes[0]
    plan = Plan(
        game=game,
        rules=LESSON_RULES,
        players=size,
        bots=size - 1,
        level="easy",
        pace=LESSON_PACE if arguments.pace is None else arguments.pace,
        bind="127.0.0.1",
        port=0,
        solo=True,
        lesson=True,
    )
    _host(plan, arguments, settings, Occasion(hosting=True, solo=True, lesson=True))


def _host(plan: Plan, arguments: Namespace, settings: Settings, occasion: Occasion) -> None:
    plan.owner_token = secrets.token_bytes(16)
    table = TableProcess(plan)
    on_purpose = False
    try:
        opened = table.wait_until_open()
        ticket = make_ticket(arguments, settings, opened.former_leader)
        ticket.owner_token, ticket.table_lives = plan.owner_token, table.is_running
        admission = trio.run(join, Address(opened.host, opened.port), ticket)
        if arguments.json and not plan.solo:
            note(_("Others join with: {line}").format(line=join_line(opened.addresses[0])))
        try:
            sit(admission, ticket, arguments, settings, occasion)
            on_purpose = True
        except* KeyboardInterrupt:
            on_purpose = True
    finally:
        table.stop(on_purpose=on_purpose)
