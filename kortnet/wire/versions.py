"""Whether two programs can talk, and if not, which of them is the old one."""

from kortnet.engine.refusals import Refused
from kortnet.wire.limits import OLDEST_VERSION, VERSION
from kortnet.wire.messages import Hello


def our_hello() -> Hello:
    return Hello(VERSION, OLDEST_VERSION)


def check_versions(*, host: Hello, client: Hello) -> None:
    if client.version < host.oldest:
        raise Refused("upgrade_client")
    if host.version < client.oldest:
        raise Refused("upgrade_host")
