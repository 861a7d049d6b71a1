"""Results that last: keeping them, rating them, and comparing them with another laptop's."""
