"""What standbys hold and see, for tests of failover without a table."""

from random import Random

from kortnet.failover.host import Host, HostState
from kortnet.failover.log import Replica
from kortnet.failover.standby import Sighting
from kortnet.wire.messages import RosterAck, Volunteer

SETTLED = Sighting(0, "Ada", False, False, False, True, has_standbys=True, went_on=False)


def replicas_of(names):
    host = Host(HostState(), Random(1), copy_format=1)
    replicas = {name: Replica() for name in names}
    for name in names:
        host.hear(name, name, Volunteer(1))
    for _ in names:
        host.review(names, in_play=True)
        for name, roster in host.drain(bytes):
            replicas[name].take_roster(roster)
            host.hear(name, name, RosterAck(roster.epoch))
    record = host.seal(None, lambda: b"the table")
    for replica in replicas.values():
        replica.take_record(record)
    return [*replicas.values()]
