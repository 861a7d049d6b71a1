"""Where a failure of kortnet's own leaves its traceback."""

import sys
import time
import traceback
from pathlib import Path

from kortnet import __version__
from kortnet.engine.refusals import Refused
from kortnet.store.files import change_file, data_folder

MAX_LOG = 256 * 1024  # past this, the oldest part goes


def crash_log_path() -> Path:
    return data_folder() / "crash.log"


def log_crash(error: BaseException) -> bool:
    """Says whether the log could be written. It holds no values, so no hand and no key."""
    heading = f"{time.strftime('%Y-%m-%d %H:%M:%S')}, kortnet {__version__}, Python {sys.version}"
    entry = f"{heading}\n{''.join(traceback.format_exception(error))}\n".encode(errors="replace")
    path = crash_log_path()

    def lengthened() -> bytes:
        earlier = path.read_bytes() if path.exists() else b""
        return (earlier + entry)[-MAX_LOG:]

    try:
        change_file(path, lengthened)
    except OSError:
        return False
    return True


def crashed(error: BaseException) -> Refused:
    """Log a crash, and say where. Without a log, the traceback goes to standard error."""
    if log_crash(error):
        return Refused("crashed", path=str(crash_log_path()))
    traceback.print_exception(error)
    return Refused("crashed_unlogged")
