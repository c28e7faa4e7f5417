"""The signs that jutsud knows by name."""

SEALS = (
    "rat", "ox", "tiger", "hare", "dragon", "snake",
    "horse", "ram", "monkey", "bird", "dog", "boar",
)  # fmt: skip
GESTURES = (
    "call", "dislike", "fist", "four", "like", "ok", "one", "palm", "peace", "rock", "three",
)  # fmt: skip
SWIPES = ("swipe_left", "swipe_right", "swipe_up", "swipe_down")

HELD_SIGNS = SEALS + GESTURES
BUILT_IN = HELD_SIGNS + SWIPES
TWINS = ("ram", "tiger")  # one person's ram is another's tiger
NO_SIGN = "none"
# The order of the shipped models' outputs.
CLASSES = (*HELD_SIGNS, NO_SIGN)

ALIASES = {
    "rabbit": "hare", "serpent": "snake", "sheep": "ram", "goat": "ram", "rooster": "bird",
    "pig": "boar", "mouse": "rat", "ne": "rat", "ushi": "ox", "tora": "tiger", "u": "hare",
    "tatsu": "dragon", "mi": "snake", "uma": "horse", "hitsuji": "ram", "saru": "monkey",
    "tori": "bird", "inu": "dog", "i": "boar",
}  # fmt: skip

# Pairs that the models mistake for each other on a stranger's hands.
CONFUSABLE = frozenset(
    frozenset(pair)
    for pair in [("tiger", "ram"), ("tiger", "snake"), ("dog", "monkey"), ("four", "palm")]
)


def canonical(name: str) -> str:
    """A sign's own name, from any spelling or alias of it."""
    word = name.strip().casefold()
    return ALIASES.get(word, word)
