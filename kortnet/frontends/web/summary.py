"""The evening's results and the standings, which a page keeps for when the table has closed."""

from collections.abc import Mapping

from kortnet.engine.screen import Block
from kortnet.engine.table_view import TableView
from kortnet.frontends.web.messages import to_page
from kortnet.league.standings import History, Pool
from kortnet.present.standings import (
    all_standings,
    evening_lines,
    heading,
    ranks_table,
    tournament_tables,
)
from kortnet.present.standings_html import Section, standings_html
from kortnet.text.words import Words

Histories = Mapping[Pool, Mapping[str, History]]


def summary_message(table: TableView, histories: Histories, words: Words) -> bytes:
    """Empty while there is nothing to tell."""
    sections = [
        Section(
            ranks_table(
                heading(table.league, one.game, words, against_bots=one.against_bots),
                one.ranks,
                words,
            ),
            histories.get(Pool(one.game, one.against_bots), {}),
        )
        for one in all_standings(table)
    ]
    running, earlier = tournament_tables(table, "", words)
    if table.tournament and table.tournament.has_begun:
        sections = [*map(Section, running), *sections]
    sections += map(Section, earlier)
    evening = evening_lines(table.results, words)
    blocks = [Block(words("This evening"), heading=True)] if evening else []
    blocks += [*map(Block, evening), *(Block(table=section.table) for section in sections)]
    if not blocks:
        return b""
    page = standings_html(table.league or words("Standings"), sections, words, evening)
    return to_page("summary", blocks=blocks, html=page)
