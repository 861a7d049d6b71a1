"""Why a table could not be opened, reached or joined, and what to do about it."""

from kortnet.text.language import N_

FAILURES = {
    # The command line
    "flag_needs_whole": N_("“{text}” is not a whole number from {least} to {most}."),
    "flag_needs_number": N_("“{text}” is not a number from 0 to {most}."),
    "bad_size": N_("{game} is for {sizes} players, not {players}."),
    "too_many_bots": N_("There are only {most} seats, so there is no room for {bots} bots."),
    "which_lesson": N_("Name the game after kortnet learn: {games}."),
    "bad_date": N_(
        "“{text}” is not a date. Write it like 2026-12-01, 1 dec, yesterday or 3 weeks."
    ),
    "ambiguous_date": N_("“{text}” can mean {first} or {second}: write the one that you mean."),
    # Results
    "unknown_league": N_("This laptop has no league called “{text}”.{guess}"),
    "unknown_person": N_("Nobody called “{text}” is in those results.{guess}"),
    "unknown_result": N_("No result has the id “{text}”: kortnet stats --matches lists them."),
    "short_result_id": N_(
        "Give at least {least} characters of the result's id: kortnet stats --matches lists them."
    ),
    "several_results": N_("More than one result has an id that begins with “{text}”."),
    "played_each_other": N_(
        "{who} and {other} have sat in the same match, so they are two people."
    ),
    "merged_already": N_("{who} counts as {other} already: undo that first, with --split."),
    "not_merged": N_("{who} has not been merged into anyone."),
    "same_spelling": N_("{who} and {other} count as one person already."),
    # Opening
    "port_busy": N_("Port {port} is already in use: choose another with --port, or leave it out."),
    "cannot_listen": N_("Port {port} cannot be opened ({text}): choose another with --port."),
    "bad_bind": N_("“{address}” is not an address of this machine: check --bind, or leave it out."),
    "no_certificate": N_("The table's encryption could not be set up ({text})."),
    "table_stopped": N_(
        "The table's process stopped. If a match was on, the same command with --resume "
        "continues it."
    ),
    "crashed": N_(
        "kortnet ran into a fault of its own; the details are in {path}. A match in play is saved: "
        "the host adds --resume to the same command, and a guest joins again."
    ),
    "crashed_unlogged": N_(
        "kortnet ran into a fault of its own, and could not write its log. If the match was saved, "
        "the host adds --resume to the same command, and a guest joins again."
    ),
    # Reaching
    "bad_address": N_(
        "“{text}” is not an address. Type it as the host's screen shows it, such as 192.168.1.20."
    ),
    "unknown_host": N_(
        "The name “{host}” does not resolve on this network: check the spelling, or use the "
        "numbers that the host's screen shows."
    ),
    "nothing_listens": N_(
        "Nothing listens at {address}: check that the host has run kortnet host, and that the "
        "address and port are the ones on its screen."
    ),
    "no_answer": N_(
        "No answer from {address}: check that you are on the same network as the host, that it is "
        "not a guest Wi-Fi that isolates its clients, and that the host's firewall lets in TCP "
        "port {port}. If Windows there asked about Python and got no yes, delete the firewall's "
        "rules that block Python."
    ),
    "no_route_from_mac": N_(
        "This Mac cannot reach {address}. Allow your terminal under System Settings, Privacy & "
        "Security, Local Network, or use Apple's Terminal; and check that you are on the same "
        "network as the host."
    ),
    "not_kortnet": N_(
        "Something is at {address}, but it does not answer as a kortnet table: check the address "
        "and the port on the host's screen."
    ),
    "no_tables": N_(
        "No table was found. Check that the host has run kortnet host, that you are on the same "
        "network, and that no firewall or guest Wi-Fi is in the way; or type the kortnet join line "
        "from the host's screen."
    ),
    "no_tables_from_mac": N_(
        "No table was found. Allow your terminal under System Settings, Privacy & Security, Local "
        "Network, or use Apple's Terminal. Check that the host has run kortnet host on the same "
        "network; or type the kortnet join line from the host's screen."
    ),
    "several_tables": N_("There are several tables here: run the line of the one you want."),
    "join_broke_off": N_("The connection to {address} broke while joining: try again."),
    "upgrade_client": N_("The table runs a newer version of kortnet: upgrade it on this machine."),
    "upgrade_host": N_("The table runs an older version of kortnet: the host must upgrade."),
    "bad_host": N_("The host sent something that is not the kortnet protocol, so you have left."),
    # Joining
    "empty_name": N_("A name needs at least one visible character."),
    "long_name": N_("A name can have at most {most} characters."),
    "name_taken": N_("The name {who} is taken at this table: choose another with --name."),
    "seat_needs_key": N_(
        "The name {who} is taken by a player who is away. If that is you on another computer, ask "
        "the host to allow it and then join again; otherwise choose another with --name."
    ),
    "several_names": N_(
        "This account has several names at that table ({names}): give yours with --name."
    ),
    "table_full": N_("The table is full ({count} seats), but you can watch with --watch."),
    "too_many_watchers": N_("The table is full: it has {count} spectators already."),
    "too_many_joins": N_("Too many people have joined from your address just now: try again soon."),
    "table_locked": N_("The table is locked: ask the host to unlock it."),
    "password_needed": N_(
        "This table has a password: give it with --password or in KORTNET_PASSWORD."
    ),
    "wrong_password": N_(
        "Wrong password: ask the host for it. If it is right, another machine sits between you."
    ),
    "too_many_guesses": N_("Too many wrong passwords have come from your address: try again soon."),
    "no_password_here": N_(
        "You gave a password, but this table has none, so it may not be the one you mean. If it "
        "is, join without --password and KORTNET_PASSWORD."
    ),
    "impostor": N_("This table could not prove that it knows the password, so you did not join."),
    "phones_off": N_("Phones are off at this table. The host can turn them on."),
    "page_missing": N_(
        "Phones cannot join, as their page could not be built when kortnet was installed on the "
        "host ({reason}). Install it there again, with the internet on: add --reinstall --no-cache "
        "for uv, or --force --pip-args=--no-cache-dir for pipx."
    ),
    # Being sent away
    "table_closed": N_("The host has closed the table."),
    "table_suspended": N_(
        "The host has closed the table. The match is saved: join again when the host resumes it."
    ),
    "removed": N_("The host has removed you from this table."),
    "replaced": N_("You joined this table again from another window, which now has your seat."),
    # Files
    "system_error": N_("kortnet had to stop: {text}."),
    "nothing_to_resume": N_("There is no unfinished match to resume."),
    "nothing_to_replay": N_("There is no saved match to replay."),
    "no_finished_round": N_("No round of that match has ended yet, so there is nothing to show."),
    "match_moved": N_(
        "That match moved to {address}, where it is not open now: resume it on that laptop. To go "
        "on from this older copy instead, run kortnet host --resume {path}"
    ),
    "match_in_use": N_("That match is being played by another kortnet host right now."),
    "match_finished": N_("That match is over. To look at it, run kortnet replay {path}"),
    "not_a_solo_match": N_("That match was hosted for others: run kortnet host --resume {path}"),
    "hole_in_journal": N_(
        "To go on from the last good move, and keep the original too, run kortnet {text} --resume "
        "{path}"
    ),
    "journal_unwritable": N_("The match cannot be saved as {path} ({text})."),
    "empty_journal": N_("{path} holds no saved match."),
    "damaged_journal": N_(
        "{path} is damaged at line {line}, or is not a saved match. It was left as it is."
    ),
    "results_unusable": N_("The results in {path} cannot be used ({text})."),
    "file_unreadable": N_("{path} cannot be read ({text})."),
    "file_too_new": N_("{path} was written by a newer version of kortnet: upgrade to open it."),
    "bad_settings": N_(
        "{path} has a mistake at line {line}. The defaults are used until it is mended or deleted."
    ),
    "keys_unusable": N_(
        "{path} cannot be read or written, so if this program stops, you will need the host's help "
        "to get your seat back."
    ),
}
