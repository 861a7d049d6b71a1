"""Vändåtta bots, and the hint that shows a person what one would play."""
