"""How sure a measured share is."""

from math import sqrt

Z_95 = 1.96


def wilson_interval(hits: int, total: int) -> tuple[float, float]:
    centre = hits + Z_95**2 / 2
    reach = Z_95 * sqrt(hits * (total - hits) / total + Z_95**2 / 4)
    return max(0, centre - reach) / (total + Z_95**2), (centre + reach) / (total + Z_95**2)
