"""`demo`."""

from jutsud import paths
from jutsud.cli.output import JsonOption, print_events

CLIP = paths.DATA / "demo.mp4"


def demo(as_json: JsonOption = False) -> None:
    """Run the whole pipeline on a bundled clip. Needs no camera, and presses nothing."""
    from jutsud.capture.sources import in_real_time
    from jutsud.capture.video import read_video
    from jutsud.cli.demo_view import DemoView
    from jutsud.rules import Rules
    from jutsud.table.loading import load_table
    from jutsud.vision.pipeline import Vision

    # The clip's hands are not the user's, so neither their table nor their calibration applies.
    table, vision, frames = load_table(paths.STARTER_TABLE), Vision(), read_video(CLIP)
    if as_json:
        print_events(Rules(table).play(map(vision.observe, frames)), as_json)
        return
    with DemoView() as view:
        shown = in_real_time(frames) if view.animated else frames
        for event in Rules(table).play(view.show(f, vision.observe(f)) for f in shown):
            view.tell(event)
    print("\nNothing was pressed. `jutsud signs` shows the signs, `jutsud run` casts for real.")
