"""A whole replay as lines, one step after the other."""

import msgspec

from kortnet.text.language import _
from kortnet.text.names import spoken_card, spoken_cards
from kortnet.ui.lines.json_lines import print_json
from kortnet.ui.replay import Replay, open_cards, story


def print_replay(replay: Replay, *, as_json: bool) -> None:
    before: list[list[str]] = []
    for at in range(len(replay)):
        replay.at = at
        moment = replay.moment()
        state = moment.game.state
        if as_json:
            players = zip(moment.names, state.hands, state.scores, strict=True)
            print_json(
                {
                    "type": "step",
                    "game": moment.game.name,
                    "phase": state.phase,
                    "round": state.round,
                    "players": [
                        {"name": name, "hand": hand, "score": score}
                        for name, hand, score in players
                    ],
                    "table": open_cards(moment),
                    "stock": len(state.stock),
                    "events": msgspec.to_builtins(moment.events),
                }
            )
            continue
        print(*story(moment, spoken_card), sep="\n")
        if any(event.name in ("dealt", "swept") for event in moment.events):
            cards = spoken_cards(open_cards(moment))
            print("  " + _("On the table: {cards}.").format(cards=cards))
        for seat, hand in enumerate(state.hands):
            if hand and hand not in before[seat : seat + 1]:
                cards = spoken_cards(hand)
                print("  " + _("{who} held {cards}.").format(who=moment.names[seat], cards=cards))
        before = state.hands
