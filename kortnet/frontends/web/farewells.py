"""Why a page was turned away. A laptop's sentences name flags, which a phone does not have."""

from kortnet.engine.refusals import Refusal
from kortnet.present.explain import explain
from kortnet.text.words import N_, Words

_FOR_PAGES = {
    "name_taken": N_("The name {who} is taken at this table: choose another."),
    "seat_needs_key": N_(
        "{who} has a seat here, but is away. If that is you, ask the host to give this phone the "
        "seat; otherwise choose another name."
    ),
    "password_needed": N_("This table has a password: scan the code on the host's screen."),
    "port_busy": N_("Port {port} is in use by another program. A new table will take a free one."),
    "cannot_listen": N_("Port {port} cannot be opened ({text}). A new table will take a free one."),
    "bad_bind": N_("“{address}” is not an address of this laptop."),
    "nothing_listens": N_("No table is open at {address}. Check the address on the host's screen."),
    "match_moved": N_("That match moved to {address}. Go on with it on that laptop."),
    "finished_elsewhere": N_("That match was finished on another laptop."),
    "match_finished": N_("That match is over."),
    "no_password_here": N_("That table has no password, so it may not be the one you mean."),
    "password_unreadable": N_("The table's password in {path} cannot be read. Delete that file."),
    "crashed": N_("kortnet ran into a fault of its own; the details are in {path}."),
    "crashed_unlogged": N_("kortnet ran into a fault of its own."),
    "table_stopped": N_("The table stopped unexpectedly."),
    "replaced": N_("You are at the table in another tab or window."),
}


def farewell(why: Refusal, words: Words) -> str:
    if sentence := _FOR_PAGES.get(why.code):
        return words(sentence).format_map(why.details)
    return explain(why, words)
