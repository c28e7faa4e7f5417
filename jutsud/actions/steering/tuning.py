"""The values that give steering its feel. `benchmarks/steering.py` measures their effect.

Lengths are in hand sizes, of about 12 cm, and speeds in hand sizes a second, so that the
distance from the camera does not matter.
"""

# The 1 euro filter.
REST_CUTOFF_HZ = 2.0
HZ_PER_SPEED = 25.0
VELOCITY_CUTOFF_HZ = 25.0
FASTEST = 25.0  # no hand moves faster: the tracker has jumped to something else

# A raised hand sways by a few millimetres. The aim hangs on it with this much slack, of which
# half is left at TAUT_SPEED, and next to none at twice that.
SLACK = 0.06
TAUT_SPEED = 0.3

# As with a mouse, a slow hand aims finely and a fast one goes far.
SLOW_SPEED, FAST_SPEED = 0.3, 2.5
SLOW_GAIN, FAST_GAIN = 0.16, 0.75  # screen widths for each hand size
MOUSE_SCREEN_PX = 1920  # the width that those are of, for a game's camera

HELD_SHARE = 0.5  # of the sign's usual score; below it, the hand is opening
OPENING_S = 0.15  # the hand stirs for about this long before its sign's score falls
OPENING_SHIFT = 0.2  # and by less than this: one that has gone further is on its way

# Sticks and the wheel go by how far the hand is from where it began.
DEAD_ZONE = 0.08
FULL_TILT = 0.6
FULL_NOTCHES_PER_S = 20.0
UNSEEN_S = 0.25  # with the sign unseen for so long, they return to the centre
