"""How each sign is made, in a line and in a picture."""

from pathlib import Path

from jutsud import paths

PICTURES = paths.DATA / "signs"

DESCRIPTIONS = {
    "rat": "Raise two fingers and grip them from above in your other fist.",
    "ox": "Cross a level hand through an upright one; fold its middle and ring fingers over.",
    "tiger": "Hands level, both index and middle fingers up together, the rest interlaced.",
    "hare": "Point one index sideways; on top, a fist points its little finger the other way.",
    "dragon": "Interlace your fingers, thumbs on top, little fingers meeting in a V below.",
    "snake": "Clasp your hands upright, with every finger interlaced and folded down.",
    "horse": "Elbows out, index fingertips meeting in a peak, the other knuckles together.",
    "ram": "Two fingers of each hand up and pressed together, one hand clearly higher.",
    "monkey": "Lay flat hands palm to palm, level, each pointing at the other's wrist.",
    "bird": "Wrists apart, index and little fingertips touching, the others hooked inside.",
    "dog": "Lay one flat hand on top of your other fist.",
    "boar": "Press two fists together, knuckles down, thumbs in front.",
    "call": "Thumb and little finger out, like a phone.",
    "dislike": "Thumb down.",
    "fist": "A raised fist, fingers towards the camera.",
    "four": "Four fingers up, thumb folded across the palm.",
    "like": "Thumb up.",
    "ok": "Thumb and index in a ring, the other fingers up.",
    "one": "Index finger up.",
    "palm": "An open hand, palm towards the camera.",
    "peace": "Index and middle fingers up in a V.",
    "rock": "Index and little fingers up.",
    "three": "Index, middle and ring fingers up.",
    "swipe_left": "Sweep an open hand quickly to your left.",
    "swipe_right": "Sweep an open hand quickly to your right.",
    "swipe_up": "Sweep an open hand quickly upwards.",
    "swipe_down": "Sweep an open hand quickly downwards.",
    "clap": "Flat palms together, fingers up.",
}


def describe_sign(sign: str) -> str:
    return DESCRIPTIONS.get(sign, "A sign that you taught.")


def picture(sign: str) -> Path | None:
    """A square PNG with a clear background; None for a sign that has none, as a taught one."""
    return PICTURES / f"{sign}.png" if sign in DESCRIPTIONS else None
