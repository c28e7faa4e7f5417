"""A seeded CPU renderer of posed hands: the people and the negatives that the corpus lacks."""

from training.render.catalogue import LABELS, NEGATIVES
from training.render.sprite import Sprite, render_hands

__all__ = ["LABELS", "NEGATIVES", "Sprite", "render_hands"]
