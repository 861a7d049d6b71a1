from simulate_failover import simulate


def test_seeded_evenings_of_faults_break_no_promise():
    counts, broken = simulate(500)
    assert broken == {}
    for what in ("elections won", "handovers", "resumes", "takeovers timed"):
        assert counts[what] > 50
    assert counts["openings given up"] > 2


def test_standbys_who_reconnect_as_their_roster_is_revoked_are_dismissed_all_the_same():
    counts, broken = simulate(1, first_seed=2644)
    assert (broken, counts["rooms split or gathered"] > 0) == ({}, True)
