"""Many people in one room, on a virtual clock."""

from kortnet.engine.actions import Ready
from kortnet.league.at_table import carry_out, look_up
from kortnet.league.journals import keep_results
from support.tabletop import Tabletop


def party(game, count, **options):
    top = Tabletop(game, **{"rules": {"target": 1}} | options)
    return top, [top.join(f"P{number}") for number in range(count)]


def seated(guest):
    """The names at each table, as the host tells that guest."""
    return [one.players for one in guest.table.tables]


def at_table(guests, number):
    here = [one for one in guests if not one.closed and one.table.table_number == number]
    return sorted((one for one in here if one.table.seat is not None), key=lambda g: g.table.seat)


def teams(guest):
    names = guest.mirror.names
    return {frozenset(names[seat :: len(names) // 2]) for seat in range(len(names) // 2)}


def finish(top, number, best_first=()):
    """End that table's match as if these seats had done best, and the rest in their order."""
    table = top.room.tables.numbered(number)
    game = table.match.game
    sides = game.teams(len(game.seats)) or [(seat,) for seat in game.seats]
    sides = sorted(sides, key=lambda side: side[0] not in best_first)
    for place, side in enumerate(sides):
        for seat in side:
            game.state.scores[seat] = place if game.name == "vandatta" else len(sides) - place
    game.state.sheet.append(game.state.scores.copy())
    game.stop()
    top.room.refresh()


def finish_all(top):
    for table in top.room.tables.all:
        if table.in_play:
            finish(top, table.number)


def serve_league(top):
    """What the host's worker thread does: file the results, and bring the room the book's news."""
    league = top.room.league
    keep_results(top.room.state.results)
    while league.requests:
        carry_out(league.requests.popleft())
    league.take_news([*map(look_up, league.questions(object()))])
    top.room.refresh()


def play_a_little(guest):
    """One safe move, if it is that guest's to make."""
    if guest.board and guest.board.seat is not None and guest.board.phase != "match_over":
        move = guest.board.safe_move() if guest.board.phase == "playing" else Ready()
        return move and guest.ask(move) is None
    return False


def replay_steps(guest):
    """Every moment that this guest can reach."""
    guest.do("replay start")
    seen = [guest.table.look_back]
    while seen[-1].step < seen[-1].steps:
        guest.do("replay forward")
        seen.append(guest.table.look_back)
    return seen
