"""Agreeing on the team's secret sign, during a round or between two."""

from functools import partial

from kortnet.client.mirror import Mirror
from kortnet.rules.games import GamesView
from kortnet.rules.moves import GESTURES, Accept, Propose
from kortnet.text.language import _
from kortnet.text.names import gesture_name
from kortnet.ui.screen import menus
from kortnet.ui.screen.desk import Desk
from kortnet.ui.screen.keys import Key


def keys(desk: Desk) -> list[Key]:
    board = desk.mirror.board
    if not isinstance(board, GamesView) or board.seat is None or board.phase == "match_over":
        return []
    found = []
    if board.pact:
        found.append(Key("c", partial(_propose, desk), _("new sign")))
        if board.pact.awaits(board.seat):
            found.append(Key("y", desk.sending(Accept()), _("accept")))
    if board.agreeing or board.phase != "playing":
        found.append(Key("f", partial(menus.type_line, desk, team=True), _("team chat")))
    return found


def agreeing_prompt(mirror: Mirror) -> str:
    pact = mirror.board.pact
    if pact and pact.awaits(mirror.table.seat):
        return reminder(mirror)
    if pact and pact.proposal:
        return _("Waiting for your partner to accept.")
    if pact and pact.agreed:
        return _("Waiting for the others to agree on their signs.")
    return _("Agree on a secret sign: press c to propose one.")


def reminder(mirror: Mirror) -> str:
    pact = getattr(mirror.board, "pact", None)
    if pact is None:
        return ""
    if pact.awaits(mirror.table.seat):
        sentence = _("Your partner proposes: {gesture}. Press y to accept.")
        return sentence.format(gesture=gesture_name(pact.proposal))
    if mirror.board.agreeing and not pact.agreed:
        return ""  # the one drawn by lot matters only if the team agrees on none
    return _("Your sign: {gesture}.").format(gesture=gesture_name(pact.sign))


def _propose(desk: Desk) -> None:
    entries = [
        Key(str(number), desk.sending(Propose(gesture)), gesture_name(gesture))
        for number, gesture in enumerate(GESTURES, start=1)
    ]
    desk.offer(_("Propose a secret sign. Only your partner sees this."), entries)
