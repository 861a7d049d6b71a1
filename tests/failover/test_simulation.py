import pytest

from simulate_failover import simulate


def test_seeded_evenings_of_faults_break_no_promise():
    counts, broken = simulate(500)
    assert broken == {}
    for what in ("elections won", "handovers", "resumes", "takeovers timed"):
        assert counts[what] > 50
    assert counts["openings given up"] > 2


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(2644, id="standbys reconnect as their roster is revoked"),
        pytest.param(61111, id="the host dies in mid-handover, resumes and plays on"),
    ],
)
def test_evenings_that_are_rare(seed):
    assert simulate(1, first_seed=seed)[1] == {}
