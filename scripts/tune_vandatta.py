"""Tune the weights of Vändåtta's `hard` and `normal`, and write the modules that they import.

The same arguments give the same files. The defaults give those in the repository.

python scripts/tune_vandatta.py
python scripts/tune_vandatta.py --matches 100 --output trial_folder
"""

import argparse
from collections.abc import Mapping
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from kortnet.games.vandatta import bot
from kortnet.games.vandatta.bot.weights import Kind, Weights
from tuning.generations import GROWTH, UNTUNED, generations, improved
from tuning.imitation import imitation

SEED, MATCHES = 1, 35_280
MATCHES_FOR_ONE_IMITATED = 50  # an opinion has no luck in it, so few of them are enough


def tuned(seed: int, matches: int) -> dict[str, Mapping[Kind, Weights]]:
    hard = UNTUNED
    with ProcessPoolExecutor() as workers:
        for numbers in generations(matches):
            hard = improved(hard, seed, numbers, workers)
            print(f"{numbers.stop} of {matches} matches", flush=True)
        # A last generation for the duel alone, whose matches are cheap.
        heads_up = improved(hard, seed, range(matches, round(matches * GROWTH)), workers, [2])
    hard = {**hard, "duel": heads_up["duel"]}
    return {"hard": hard, "normal": imitation(hard, seed, matches // MATCHES_FOR_ONE_IMITATED)}


def as_module(level: str, table: Mapping[Kind, Weights], seed: int, matches: int) -> str:
    lines = [
        f'"""What each feature of a plan is worth to `{level}`. Do not edit: it is written by',
        "",
        f"python scripts/tune_vandatta.py --seed {seed} --matches {matches}",
        '"""',
        "",
        "from collections.abc import Mapping",
        "",
        "from kortnet.games.vandatta.bot.weights import Kind, Weights",
        "",
        f"{level.upper()}: Mapping[Kind, Weights] = {{",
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
        "--output", type=Path, default=Path(bot.__file__).parent, help="default: the bots' own"
    )
    arguments = parser.parse_args()
    if arguments.matches < 1:
        parser.error("--matches must be at least 1")
    if not arguments.output.is_dir():
        parser.error(f"--output must be a folder that exists, not {arguments.output}")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    for level, table in tuned(arguments.seed, arguments.matches).items():
        path = arguments.output / f"{level}_weights.py"
        text = as_module(level, table, arguments.seed, arguments.matches)
        path.write_text(text, "utf-8", newline="\n")
        print(f"Wrote {path}")


if __name__ == "__main__":
    main()
