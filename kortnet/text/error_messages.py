"""The message for each code of a `Refused`, apart from the games' own."""

from kortnet.text.words import N_

# Why a table could not be opened, reached or joined, and what to do about it.
CONSOLE_ERRORS = {
    # The command line
    "flag_needs_whole": N_("“{text}” is not a whole number from {least} to {most}."),
    "flag_needs_number": N_("“{text}” is not a number from 0 to {most}."),
    "bad_size": N_("{game} is for {sizes} players, not {players}."),
    "too_many_bots": N_("There are only {most} seats, so there is no room for {bots} bots."),
    "tournament_needs_game": N_("A tournament needs its game: add --game."),
    "which_lesson": N_("Name the game after kortnet learn: {games}."),
    "bad_date": N_(
        "“{text}” is not a date. Write it like 2026-12-01, 1 dec, yesterday or 3 weeks."
    ),
    "ambiguous_date": N_("“{text}” can mean {first} or {second}: write the one that you mean."),
    # Results
    "html_file": N_("The file after --html must end in .html, and “{text}” does not."),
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
    "merged_already": N_("{who} counts as {other} already: undo that merge first."),
    "not_merged": N_("{who} has not been merged into anyone."),
    "same_spelling": N_("{who} and {other} count as one person already."),
    # Opening
    "no_home": N_("This account has no home folder. Set HOME to one."),
    "already_here": N_("That is the table that you are at."),
    "old_link": N_("This link is no longer valid. Start kortnet again, and it opens its page."),
    "program_ended": N_("kortnet has ended. You can close this tab."),
    "port_busy": N_("Port {port} is already in use: choose another with --port, or leave it out."),
    "cannot_listen": N_("Port {port} cannot be opened ({text}): choose another with --port."),
    "bad_bind": N_("“{address}” is not an address of this machine: check --bind, or leave it out."),
    "no_certificate": N_("The table's encryption could not be set up ({text})."),
    "table_stopped": N_(
        "The table's process stopped. If a match was on, the same command with --resume "
        "continues it."
    ),
    "crashed": N_(
        "kortnet ran into a fault of its own; the details are in {path}. To go on with a match, "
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
    "upgrade_client": N_(
        "The table runs kortnet {release}, and this is {version}: upgrade it on this machine."
    ),
    "upgrade_host": N_(
        "The table runs kortnet {release}, and this is {version}: the host must upgrade."
    ),
    "game_too_new": N_("The table plays a game that kortnet {version} lacks: upgrade it here."),
    "bad_host": N_(
        "The host sent something that this kortnet cannot read, so you have left. Check that the "
        "host has the same version as this one, {version}."
    ),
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
    "room_full": N_(
        "There are {count} people here already, which is the most that one host takes."
    ),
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
    "table_unsaved": N_(
        "The host has closed the table. Its disk was full or failing, so the latest play is not "
        "saved."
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
    "finished_elsewhere": N_(
        "That match or tournament was finished on another laptop. For its result, run kortnet "
        "stats --matches"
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
    "password_unreadable": N_(
        "The table's password in {path} cannot be read. Delete that file, or host with --password."
    ),
    "keys_unusable": N_(
        "{path} cannot be read or written, so if this program stops, you will need the host's help "
        "to get your seat back."
    ),
}

# Why a command was turned down. Each fits one line of the screen.
TABLE_ERRORS = {
    # Any game
    "no_match": N_("No match is being played."),
    "match_over": N_("The match is over."),
    "round_over": N_("The round is over."),
    "round_not_over": N_("The round is not over yet."),
    "nothing_to_look_back_at": N_("That round was played before the table was resumed or moved."),
    "no_calls_to_see": N_("Nobody called in this round."),
    "no_races_to_see": N_("There was no race in this round."),
    "no_review": N_("The coach has no round of yours to look back at in this game."),
    "late": N_("That was meant for another round."),
    "other_game": N_("That move belongs to another game."),
    "only_watching": N_("You are only watching this match."),
    "not_in_hand": N_("You do not have {card}."),
    "paused": N_("The match is paused."),
    "waiting": N_("The table is waiting for {who}, who is away."),
    "empty_place": N_("That place is empty."),
    "just_changed": N_("That card had only just landed. Press again if you want it."),
    # The lobby and the host's controls
    "not_the_host": N_("Only the one who runs the table can do that."),
    "no_game_chosen": N_("Choose a game first."),
    "too_few_players": N_("{game} needs {sizes} players: {count} more."),
    "match_in_progress": N_("Not while a match is being played."),
    "lobby_only": N_("That can only be done in the lobby."),
    "no_such_person": N_("Nobody here is called “{text}”."),
    "no_such_seat": N_("The seats are numbered 1 to {count}."),
    "not_seated": N_("{who} has no seat."),
    "not_yourself": N_("You cannot remove yourself."),
    "not_away": N_("The match is not missing {who}."),
    "no_link_key": N_("The link has a key only at a table with a password."),
    "not_the_table_holder": N_("{who} cannot be removed: the table is on their machine."),
    "cannot_lead": N_("{who} cannot run the table: no bot can, and nobody away or on a break."),
    "already_seated": N_("You have a seat already."),
    "not_a_bot_in_play": N_("{who} is not a bot that is still in the match."),
    "no_more_deals": N_("This is the last round, so no seat can be taken over."),
    "relieved_already": N_("{who} will take that seat at the next deal."),
    "people_still_play": N_("That is for players who are out, when only bots are left."),
    "name_in_use": N_("The name {who} is taken at this table."),
    "too_many_changes": N_("That is too many changes at once. Wait a moment."),
    "no_such_table": N_("There is no such table: the last one is number {count}."),
    "too_many_tables": N_("The number of tables can be at most {most} just now."),
    "still_playing": N_("You are still in this match. Change table when it is over."),
    "nobody_plays": N_("Nobody is here to play: all are away, on a break or watching."),
    "sitting_needs_two": N_("A tournament needs two people. Wait for someone, or call it off."),
    "final_needs_two": N_("A final needs two sides. Wait for someone, or call the tournament off."),
    "tournament_seats": N_("Not during a tournament, which has its own seats and rules."),
    "tournament_length": N_("A tournament has 1 to {most} matches before its final."),
    "sitting_not_over": N_("Not until every table has finished its match."),
    "no_league": N_("Choose a league first."),
    "league_withheld": N_("The host's laptop has not shared {league} with this table."),
    "nothing_to_share": N_("This table has no league, and this device has none to suggest."),
    "not_a_laptop": N_("Only a laptop keeps a league."),
    "in_doubt": N_("Not until it is known whether play went on at another laptop."),
    "no_such_match": N_("This table has finished no match number {text}."),
    "only_bots_played": N_("Bots played most of match {text}, so it has no result that counts."),
    "included_already": N_("That counts in {league} already."),
    "no_pairs": N_("This game is not played in pairs."),
    "pair_needs_two": N_("Name two different players."),
    "unknown_preset": N_("There is no ready-made choice “{text}”. This game has {options}."),
    "no_saved_rules": N_("No rules are saved as “{text}”."),
    "preset_exists": N_("“{text}” is a ready-made choice: take another name."),
    "too_many_presets": N_("A game has at most {most} saved choices of rules: forget one first."),
    "saved_already": N_("Other rules are saved as “{text}”: take another name, or forget those."),
    "not_saved": N_("That could not be saved ({text})."),
    "disk_too_slow": N_("The host's disk does not answer, so that may not be saved."),
    "no_handicap": N_("{game} has no handicaps."),
    "bad_handicap": N_("A handicap is at most {most} here: everyone is dealt at least one card."),
    "bad_range": N_("{key} cannot be “{text}”: it takes a whole number from {least} to {most}."),
    "bad_minutes": N_("{key} cannot be “{text}”: it takes minutes, from 0 to {most}."),
    "cannot_host": N_("{who} is not here on another laptop that can take the table."),
    "table_moving": N_("The table is moving to another laptop…"),
    "no_claim": N_("Nobody has asked for {who}'s seat."),
    "unknown_game": N_("There is no game called “{text}”: the games are {games}."),
    "unknown_rule": N_("There is no house rule “{text}”.{guess} The rules are {options}."),
    "rule_of_other_game": N_("The house rule {key} belongs to {game}."),
    "bad_option": N_("{key} cannot be “{text}”.{guess} It takes {options}."),
    "bad_number": N_("{key} cannot be “{text}”: it takes a whole number from 0 to {most}."),
    "bad_seconds": N_("{key} cannot be “{text}”: it takes seconds, from 0 to {most}."),
    # Chat
    "empty_chat": N_("Write something to say."),
    "long_chat": N_("A chat line can have at most {most} characters."),
    "chat_too_fast": N_("You are chatting too fast. Wait a moment."),
    "no_partner": N_("You have no partner to talk to."),
    "team_chat_closed": N_("Teams may talk in private only between rounds."),
    # Typed commands
    "unknown_command": N_("There is no command “{text}”.{guess} Type help for a list."),
    "usage": N_("Write it like this: {text}"),
    "bad_card": N_("“{text}” is not a card. Cards look like 7h, 10s and Qd."),
    "long_line": N_("That line is too long."),
    "unreadable": N_("The host did not understand that command."),
    # The link
    "not_at_the_table": N_("That is only for those who are at the table."),
    "not_in_league": N_("A league's results go only to laptops that belong to it."),
    "nothing_to_fetch": N_("The table has no such league or match."),
    "late_tap": N_("That came too late, so it did not count."),
    "offline": N_("Not sent: there is no connection to the table just now."),
    "too_fast": N_("Not sent: the table has not answered your earlier commands yet."),
    "not_applied": N_("The connection broke, and that command did not take effect."),
    "answer_unknown": N_("The table never answered, so that command may or may not have counted."),
}
