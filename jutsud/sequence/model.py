"""The decoder's model: what a jutsu may cost, weighed against hands that mean nothing.

There is one unit. A sign read for certain costs 0, and one read at just `confidence` costs 1.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

# The least that a sign is believed when its look-alike is read for certain. Confusions counted on
# a few people miss some, so these are set from what is known of strangers, and not fitted.
LOOK_ALIKES = {
    "ram": ("tiger", 0.85), "tiger": ("ram", 0.85),
    "dog": ("monkey", 0.55), "monkey": ("dog", 0.55),
}  # fmt: skip
TIE_COST = 1.6  # a near tie, which the commonest sign may still be
_LOOK_ALIKE_COST = 2.4  # and a sign with a look-alike may always be read as that
_WORTHLESS_PER_HOUR = 500  # a sign made this often by chance would prove nothing


@dataclass(frozen=True)
class CostModel:
    """`python -m training.decoder fit` fits every field."""

    rarity_weight: float  # a sign's worth for each factor of e that it is rarer by chance
    threshold: float  # what a cast must be worth beyond its cost
    weakest_sign: float  # the most that one sign may cost, over its worth
    stray_cost_per_s: float  # of other signs shown between a cast's own
    least_turn: float  # how far the scores must swing from one sign to the next, 0 to 2
    per_hour: Mapping[str, float]  # how often idle and talking hands make each sign

    def chances_per_hour(self, sign: str) -> float:
        """Nothing is known of a taught sign, so it counts as a common one."""
        return self.per_hour.get(sign) or max(self.per_hour.values()) / 2

    def worth(self, sign: str) -> float:
        return self.rarity_weight * math.log(_WORTHLESS_PER_HOUR / self.chances_per_hour(sign))

    def most_cost(self, sign: str) -> float:
        """Beyond this, a sign has no evidence of its own."""
        least = _LOOK_ALIKE_COST if sign in LOOK_ALIKES else TIE_COST
        return max(self.weakest_sign * self.worth(sign), least)

    def allowance(self, signs: Sequence[str]) -> float:
        """The most that a cast may cost. Signs made cleanly at `confidence` always suffice."""
        proved = sum(map(self.worth, signs)) - self.threshold if len(signs) > 1 else 0
        return max(proved, len(signs))
