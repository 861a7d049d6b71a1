"""The rules, as a table plays them."""

from kortnet.engine.house_rules import Choices
from kortnet.engine.screen import Block
from kortnet.engine.spec import SomeSpec
from kortnet.text.words import Words


def rules_page(game: SomeSpec, chosen: Choices, words: Words, *, keys: bool = True) -> list[Block]:
    """The title, the aim with examples, what is special at this table, and then the rest.

    With `keys`, each house rule has the name that it is typed by.
    """
    rules = game.with_defaults(chosen)
    values = {key: rule.value(rules[key], words) for key, rule in game.rule_words.items()}
    aim, *rest = (
        Block(" ".join(filter(None, sentences)).format_map(values))
        for sentences in game.phrases.rulebook(rules, words)
    )
    special, usual = list[Block](), list[Block]()
    for key, rule in game.rule_words.items():
        label = f"{words(rule.label)} ({key})" if keys else words(rule.label)
        is_special = rule.matters(rules) and rules[key] != game.house_rules[key].default
        group = special if is_special else usual
        group.append(Block(f"{label}: {values[key]}. {words(rule.meaning)}"))
    page = [Block(game.title, heading=True), aim]
    page += [Block(words(text), cards=[*cards]) for text, cards in game.phrases.examples]
    sections = {
        words("At this table"): special,
        words("The whole rules"): rest,
        words("House rules"): usual,
    }
    for heading, blocks in sections.items():
        if blocks:
            page += [Block(heading, heading=True), *blocks]
    return page


def rules_text(game: SomeSpec, chosen: Choices, words: Words, *, keys: bool = True) -> list[str]:
    page = rules_page(game, chosen, words, keys=keys)
    return [f"{block.text} {words.cards(block.cards)}".strip() for block in page]
