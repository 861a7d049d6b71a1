"""What the page says about getting in and staying connected, by key."""

from kortnet.text.words import N_

LINK_TEXTS: dict[str, str] = {
    "link_whose_table": N_("{who}'s table"),
    "link_name": N_("Your name"),
    "link_new_name": N_("New here? Your name"),
    "link_save_first": N_("These results are gone if you reload or close this page."),
    "link_league": N_("League: {league}"),
    "link_known": N_("Have you played here before? Tap your name."),
    "link_summary": N_("Results and standings"),
    "link_join": N_("Take a seat"),
    "link_enter": N_("Go on"),
    "link_watch": N_("Just watch"),
    "link_television": N_("Television view"),
    "link_language": N_("Language"),
    "link_connecting": N_("Connecting to the table…"),
    "link_lost": N_("Not connected to the table."),
    "link_advice": N_(
        "Check that you are on the host's Wi-Fi, that mobile data and any VPN are off, and that "
        "the host's computer is awake. If it has a new address, scan the code again."
    ),
    "link_stopped": N_("kortnet has stopped."),
    "link_start_again": N_("Start it again, and it opens its page and offers to go on."),
    "link_other_table": N_("Another table has this address now. Yours may have moved."),
    "link_sit_here": N_("Sit down at the new table"),
    "link_missing_maybe": N_("The table has moved. A move made just before may be missing."),
    "link_missing_yes": N_(
        "The last moves did not reach the laptop that has the table, and are undone."
    ),
    "link_understood": N_("OK"),
    "link_phones_off": N_("Phones are off at this table: ask the host to turn them on."),
    "link_waiting": N_("This page keeps trying by itself."),
    "link_may_be_undone": N_("If the host undoes that, this page takes you back in."),
    "link_left": N_("You have left the table."),
    "link_rejoin": N_("Join again"),
    "link_take_back": N_("Continue here"),
    "link_another_name": N_("Choose another name"),
}
