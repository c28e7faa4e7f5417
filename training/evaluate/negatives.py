"""What is read into hands that make no seal."""

from collections import Counter

from rich.progress import track

from jutsud import paths
from jutsud.capture.pictures import read_picture
from jutsud.capture.video import read_video
from jutsud.sequence.events import Cast, Sign
from jutsud.signs import GESTURES, SEALS
from jutsud.table.loading import load_table
from jutsud.vision.observation import Observation
from jutsud.vision.pipeline import Vision
from training import corpus
from training.decoder import judge
from training.images.sprites import TEST_SEEDS
from training.render import NEGATIVES, render_scene
from training.watching import watch


def measure(rendered: int) -> dict[str, str]:
    table = load_table(paths.STARTER_TABLE)

    def seal_share(seen: list[Observation]) -> str:
        sure = table.settings.confidence
        seals = sum(any(one.scores.get(seal, 0) >= sure for seal in SEALS) for one in seen)
        return f"{seals} of {len(seen)} frames read as a seal ({seals / len(seen):.1%})"

    photos = corpus.photos()
    letters = [photo for photo in photos if not corpus.trainable(photo)]
    frames: dict[str, list[Observation]] = {"clips": [], "other gestures": [], "unseen letters": []}
    counts = {name: Counter[str]() for name in judge.RECOGNIZERS}
    for fold in track(corpus.FOLDS, "Clips and photos"):
        vision = Vision(corpus.fold_models(fold))
        # Each fold's clips in one run, so that a cast may span them.
        clips = [clip for clip in corpus.clips() if clip.fold == fold]
        runs = {"clips": watch(vision, (f.image for c in clips for f in read_video(c.path)))}
        others = [p for p in photos if p.fold == fold and p.label == corpus.NOT_A_SEAL]
        runs["other gestures"] = watch(vision, (read_picture(photo.path) for photo in others))
        runs["unseen letters"] = watch(vision, (read_picture(photo.path) for photo in letters))
        for name, seen in runs.items():
            frames[name] += seen
            for recognizer in judge.RECOGNIZERS:
                events = judge.events(table, seen, fold, recognizer)
                signs = [event.sign for event in events if isinstance(event, Sign)]
                counts[recognizer]["casts"] += sum(isinstance(event, Cast) for event in events)
                if name == "clips":
                    counts[recognizer]["seals in clips"] += sum(s in SEALS for s in signs)
                    counts[recognizer]["gestures in clips"] += sum(s in GESTURES for s in signs)
    figures = {name: seal_share(seen) for name, seen in frames.items()}
    for name, count in counts.items():
        figures[f"all those, {name}"] = ", ".join(f"{n} {kind}" for kind, n in count.items())
    vision = Vision()
    for kind in track(NEGATIVES, "Rendered negatives"):
        seeds = range(TEST_SEEDS, TEST_SEEDS + (rendered if kind == "apart" else rendered // 10))
        seen = [vision.observe_picture(render_scene(kind, seed).image) for seed in seeds]
        figures[f"rendered, {kind}"] = seal_share(seen)
    return figures
