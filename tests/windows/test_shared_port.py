"""Wine keeps the tables apart by itself, so this only shows that the probing does no harm."""

import pytest

from rig.processes import Headless

ONE, ALL = ("--bind", "127.0.0.1"), ()


@pytest.mark.parametrize(("first", "second"), [(ONE, ALL), (ALL, ONE)])
def test_a_second_table_takes_another_port(world, laptops, first, second):
    tables = [world.keep(Headless(laptops["windows"], *flags)) for flags in (first, second)]
    ports = [table.address.partition(":")[2] for table in tables]  # none, if it is the usual one
    assert ports[0] != ports[1]
