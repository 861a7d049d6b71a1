"""Tune the weights of Vändåtta's `hard`, and write them as the module that the bot imports.

The same arguments give the same file. The defaults give the one in the repository.

python scripts/tune_vandatta.py
python scripts/tune_vandatta.py --matches 100 --output trial_weights.py
"""

import argparse
from collections.abc import Mapping
from pathlib import Path
from time import process_time

from kortnet.games.vandatta.bot import hard_weights
from kortnet.games.vandatta.bot.weights import Kind, Weights
from tuning.evidence import Evidence
from tuning.start import START
from tuning.trials import match_trials

SEED, MATCHES = 1, 8100
# The sizes of table, in rotation. Their number shares no factor with NORMAL_EVERY.
SIZES = (4, 2, 4, 6, 4, 2, 4, 5, 4, 2, 4, 3, 8)
NORMAL_EVERY = 5  # one match in so many is against `normal`, so that greedy is not all it knows


def gather(seed: int, matches: int) -> dict[Kind, Evidence]:
    evidence = {kind: Evidence() for kind in START}
    for number in range(matches):
        size, against_normal = SIZES[number % len(SIZES)], number % NORMAL_EVERY == 0
        # No tournament's seed begins with a word, so its deals are never these.
        trials = list(match_trials(size, START, against_normal, f"tuning {seed} {number}"))
        for kind, gathered in evidence.items():
            gathered.add([trial for trial in trials if trial.kind == kind])
    return evidence


def fit(evidence: Mapping[Kind, Evidence]) -> dict[Kind, Weights]:
    crowd = evidence["crowd"].fit(START["crowd"])
    return {
        "duel": evidence["duel"].fit(START["duel"]),
        "crowd": crowd,
        # It has the fewest trials, and so builds on what one deck has shown.
        "two_decks": evidence["two_decks"].fit(crowd),
    }


def as_module(table: Mapping[Kind, Weights], seed: int, matches: int) -> str:
    lines = [
        '"""What each feature of a plan is worth to `hard`. Do not edit: this file is written by',
        "",
        f"python scripts/tune_vandatta.py --seed {seed} --matches {matches}",
        '"""',
        "",
        "from collections.abc import Mapping",
        "",
        "from kortnet.games.vandatta.bot.weights import Kind, Weights",
        "",
        "HARD: Mapping[Kind, Weights] = {",
    ]
    for kind, weights in table.items():
        rows = [f'        "{name}": {pair},' for name, pair in weights.items()]
        lines += [f'    "{kind}": {{', *rows, "    },"]
    return "\n".join([*lines, "}", ""])


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--matches", type=int, default=MATCHES)
    parser.add_argument(
        "--output",
        type=Path,
        default=Path(hard_weights.__file__),
        help="default: the bot's own file",
    )
    arguments = parser.parse_args()
    if arguments.matches < 1:
        parser.error("--matches must be at least 1")
    if arguments.output.is_dir() or not arguments.output.parent.is_dir():
        parser.error(f"--output must be a file in a folder that exists, not {arguments.output}")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    seed, matches = arguments.seed, arguments.matches
    evidence = gather(seed, matches)
    arguments.output.write_text(as_module(fit(evidence), seed, matches), "utf-8", newline="\n")
    counts = ", ".join(f"{gathered.trials} {kind}" for kind, gathered in evidence.items())
    print(f"Wrote {arguments.output} after {process_time():.0f} s. Trials: {counts}.")


if __name__ == "__main__":
    main()
