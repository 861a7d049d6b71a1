"""The page's own texts, by key. All others come with the screen model."""

from kortnet.text.language import N_

TEXTS: dict[str, str] = {
    # At the table
    "table": N_("The table"),
    "hand": N_("Your hand"),
    "log": N_("What has happened"),
    "partner": N_("partner"),
    "team": N_("team {team}"),
    "signals": N_("gives the signal"),
    "cards_held": N_("Cards in hand: {count}"),
    "empty": N_("empty place"),
    "fits": N_("can be laid"),
    "new_card": N_("just drawn"),
    "tap_seat": N_("Tap their seat."),
    "tap_card": N_("Tap a card."),
    "tap_lay": N_("Now tap Lay."),
    "gestures": N_("gestures"),
    "gestures_title": N_("Everyone sees your gesture"),
    "back_again": N_("Go back once more to leave this page."),
    "pick_first": N_("Tap a card first, or flick it upwards."),
    "last_on_top": N_("The last one you pick ends on top."),
    "empty_place": N_("That place is empty."),
    "just_changed": N_("That card had only just landed. Press again if you want it."),
    # In the lobby
    "previous": N_("{name}: previous"),
    "next": N_("{name}: next"),
    "change_value": N_("{name}: {value}. Change"),
    "range": N_("From 0 to {most}."),
    "seat_earlier": N_("Move one seat earlier"),
    "seat_later": N_("Move one seat later"),
    "rules": N_("Rules"),
    "you": N_("you"),
    # Over the table
    "close": N_("Close"),
    "send": N_("Send"),
    "save": N_("Save"),
    "chat": N_("chat"),
    "unread": N_("chat, {count} unread"),
    "team_chat": N_("team chat"),
    "scores": N_("scores"),
    # In the menu
    "language": N_("Language: English"),
    "theme": N_("Colours"),
    "theme_auto": N_("automatic"),
    "theme_light": N_("light"),
    "theme_dark": N_("dark"),
    "sound": N_("Sound"),
    "vibration": N_("Vibration"),
    "wakeful": N_("Keep the screen on"),
    "four_colours": N_("Four-colour deck"),
    # On a television
    "scan": N_("Scan to join"),
    "races": N_("Latest races"),
}
