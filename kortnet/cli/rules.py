"""`kortnet rules`."""

import shutil
import textwrap
from argparse import Namespace

from kortnet.games import GAMES
from kortnet.present.rules_page import rules_text
from kortnet.store.settings import Settings
from kortnet.text.words import Words


def run(arguments: Namespace, settings: Settings, words: Words) -> None:
    width = max(20, min(shutil.get_terminal_size().columns - 1, 90))
    for game in [GAMES[arguments.game]] if arguments.game else GAMES.values():
        page = rules_text(game, {}, words)
        for key, rule in game.phrases.house_rules.items():
            page += [
                f"{key}={name}: {words(meaning)}" for name, (_, meaning) in rule.options.items()
            ]
        for paragraph in page:
            print(textwrap.fill(paragraph, width), end="\n\n")
    print(textwrap.fill(words("Choose house rules in the lobby, or with --rule KEY=VALUE."), width))
