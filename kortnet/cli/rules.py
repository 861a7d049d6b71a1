"""`kortnet rules`."""

import shutil
import textwrap
from argparse import Namespace

from kortnet.rules.catalogue import GAMES
from kortnet.store.settings import Settings
from kortnet.text.language import _
from kortnet.text.rulebook import SIGNAL_MODES
from kortnet.ui.summaries import rules_page


def run(arguments: Namespace, settings: Settings) -> None:
    width = max(20, min(shutil.get_terminal_size().columns - 1, 90))
    for game in [arguments.game] if arguments.game else GAMES:
        page = rules_page(game, {})
        if game == "games":
            page += [f"signals={mode}: {_(texts[1])}" for mode, texts in SIGNAL_MODES.items()]
        for paragraph in page:
            print(textwrap.fill(paragraph, width), end="\n\n")
    print(textwrap.fill(_("Choose house rules in the lobby, or with --rule KEY=VALUE."), width))
