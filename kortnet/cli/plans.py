"""The table that a command line asks for."""

from argparse import Namespace

from kortnet.cli.arguments import DEFAULT_SOLO_SIZE
from kortnet.games import GAMES
from kortnet.room.saved import SavedMatch
from kortnet.server.plan import Plan
from kortnet.store.settings import Settings
from kortnet.store.table_password import kept_password

LESSON_PACE = 1.5


def table_plan(
    arguments: Namespace, settings: Settings, saved: SavedMatch | None, *, solo: bool
) -> Plan:
    if solo and arguments.command != "play":  # the flags were for a table with others
        size = {"players": DEFAULT_SOLO_SIZE, "bots": DEFAULT_SOLO_SIZE - 1, "phones": None}
        arguments = Namespace(**vars(arguments) | size)
    league = settings.league or None
    if not solo and arguments.headless:
        settings = Settings()  # a script gets the table that it asks for, and no other
    usual = {} if arguments.preset else settings.rules
    plan = Plan(
        game=arguments.game,
        rules={game: usual.get(game, {}) | arguments.rules.get(game, {}) for game in GAMES},
        preset=arguments.preset,
        players=arguments.players,
        bots=arguments.bots,
        level=arguments.level or settings.level,
        pace=arguments.pace,
        phones=arguments.phones,
        solo=solo,
    )
    if solo:
        plan.bind, plan.port = "127.0.0.1", 0
    else:
        plan.bind = arguments.bind and arguments.bind.strip("[] ")
        plan.port, plan.password = arguments.port, arguments.password
        plan.league = arguments.league
        plan.stay, plan.tournament = arguments.stay, arguments.tournament
        if not (arguments.headless or plan.password) and (password := kept_password()):
            plan.password = password
            plan.phones = plan.phones is not False  # as at the table where it was set
    if saved:
        plan.resume, plan.saved = str(saved.path), saved.packed()
    elif plan.league is None and not solo:
        plan.league, plan.league_remembered = league, True
    return plan


def lesson_plan(game: str, pace: float | None) -> Plan:
    size = GAMES[game].sizes[0]
    return Plan(
        game=game,
        rules={game: GAMES[game].load_presenter().lesson_rules},
        players=size,
        bots=size - 1,
        level="easy",
        pace=LESSON_PACE if pace is None else pace,
        bind="127.0.0.1",
        port=0,
        solo=True,
        lesson=True,
    )
