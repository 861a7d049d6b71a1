from simulate_failover import simulate


def test_seeded_evenings_of_faults_break_no_promise():
    counts, broken = simulate(300)
    assert broken == {}
    for what in ("elections won", "handovers", "resumes", "takeovers timed"):
        assert counts[what] > 50
    assert counts["openings given up"] > 5
