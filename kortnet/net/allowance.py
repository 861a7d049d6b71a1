"""A rate limit that allows bursts."""


class Allowance:
    def __init__(self, per_second: float, burst: float) -> None:
        self._interval = 1 / per_second
        self._credit = burst * self._interval
        self._paid_until = float("-inf")

    def spend(self, now: float, cost: float = 1) -> float:
        """Go into debt if need be, and return how many seconds it takes to work that off."""
        self._paid_until = max(self._paid_until, now) + cost * self._interval
        return max(0, self._paid_until - now - self._credit)

    def permits(self, now: float) -> bool:
        """Spend one, unless that would mean debt."""
        if self.spend(now) < 1e-9:
            return True
        self.refund()
        return False

    def refund(self) -> None:
        self._paid_until -= self._interval


class Allowances:
    """An allowance for each address, of which only the latest are remembered."""

    REMEMBERED = 1024

    def __init__(self, per_second: float, burst: float) -> None:
        self._terms = per_second, burst
        self._by_address: dict[str, Allowance] = {}

    def of(self, address: str) -> Allowance:
        allowance = self._by_address.pop(address, None) or Allowance(*self._terms)
        self._by_address[address] = allowance
        if len(self._by_address) > self.REMEMBERED:
            del self._by_address[next(iter(self._by_address))]
        return allowance
