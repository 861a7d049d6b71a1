"""What a laptop remembers of a table that has moved."""

import shutil
from pathlib import Path

from kortnet.client import terms
from kortnet.failover.standby import Memory
from kortnet.store.files import data_folder

TABLE = bytes(32)
SAMPLE = Path(__file__).parents[1] / "samples" / "terms-1.json"


def test_the_sample_opens_and_another_player_on_the_account_cannot_set_it_back():
    (folder := data_folder() / "terms").mkdir(parents=True)
    shutil.copy(SAMPLE, folder / f"{TABLE.hex()}.json")
    assert terms.recall(TABLE) == Memory(term=4, host="Bo", voted=6)
    terms.memorise(TABLE, Memory(term=2, host="Cy", voted=8))
    assert terms.recall(TABLE) == Memory(term=4, host="Bo", voted=8)


def test_only_the_latest_tables_are_remembered():
    for number in range(terms.MAX_TABLES + 3):
        terms.memorise(number.to_bytes(32), Memory(term=2))
    assert len([*(data_folder() / "terms").iterdir()]) == terms.MAX_TABLES
