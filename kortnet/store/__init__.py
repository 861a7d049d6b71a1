"""What kortnet keeps on disk: matches, settings and seat keys. Each format has a version."""
