"""A seeded CPU renderer of posed hands: the people and the negatives that the corpus lacks."""

from training.render.catalogue import LABELS, NEGATIVES
from training.render.clip import render_clip
from training.render.play import render_play
from training.render.scene import Scene, render_scene
from training.render.sprite import Sprite, render_hands

__all__ = [
    "LABELS",
    "NEGATIVES",
    "Scene",
    "Sprite",
    "render_clip",
    "render_hands",
    "render_play",
    "render_scene",
]
