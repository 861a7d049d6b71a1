import msgspec

from kortnet.room.saved import read_match
from kortnet.store import archive
from kortnet.store.access import Access
from kortnet.store.document import updated
from kortnet.store.recorder import Recorder
from support.tabletop import Tabletop


def test_a_journal_that_is_taken_over_keeps_the_tables_new_port(tmp_path):
    first = Recorder(tmp_path, Access("identity", None, None, 4000, solo=False))
    top, _ = Tabletop.playing("games", 4, recorder=first)
    first.close()
    [path] = archive.saved_matches(tmp_path)
    saved = read_match(path)
    again = Recorder(tmp_path, msgspec.structs.replace(saved.access, port=4001))
    again.take_over(path, saved.length, saved.document)
    again.record(updated({}, saved.room, {"1": msgspec.to_builtins(top.state)}), {"1": []}, None)
    again.close()
    assert read_match(path).access.port == 4001
