"""Puts the real parts round the engine, and takes them down in the right order."""

import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path

import cv2

from jutsud import native
from jutsud.actions.desktop import open_desktop
from jutsud.actions.performer import Performer
from jutsud.capture.devices import list_cameras
from jutsud.capture.sources import names_a_file, open_feed
from jutsud.capture.video import read_video
from jutsud.daemon.engine import Dependencies, Engine, Options
from jutsud.daemon.instance import Instance
from jutsud.daemon.launch import has_desktop, python_command, running_ui
from jutsud.daemon.logout import call_at_logout
from jutsud.daemon.priority import lower_thread_priority
from jutsud.daemon.server import serving
from jutsud.daemon.setup import Setup
from jutsud.daemon.signals import obeying_signals
from jutsud.daemon.trace import TraceWriter
from jutsud.errors import JutsudError
from jutsud.learn.personal import load_vision
from jutsud.learn.store import taught_signs
from jutsud.table.loading import read_source
from jutsud.table.watching import TableWatcher

log = logging.getLogger(__name__)


def run_daemon(
    instance: Instance, table: Path, options: Options, trace: Path | None, ui: bool
) -> None:
    """Call on the main thread."""
    # A file that cannot be read is told first, before anything is started.
    source = read_source(table)
    if options.source and names_a_file(options.source):
        with closing(read_video(Path(options.source))) as frames:
            next(frames)
    with ExitStack() as stack:
        setup = Setup(table, load_vision)
        if options.patient:
            setup.reload()  # at login there is no terminal: the tray has to tell of a bad table
        else:
            setup.load()
        cv2.setNumThreads(1)  # OpenCV would look at the environment only when it first needs to
        native.forget_thread_limits()
        desktop = open_desktop(options.dry_run)
        writer = TraceWriter(trace, taught_signs(), setup.calibrated) if trace else None
        if writer:
            stack.callback(writer.close)
        dependencies = Dependencies(
            open_feed=open_feed,
            names_a_file=names_a_file,
            list_cameras=lambda: [device.name for device in list_cameras()],
            make_performer=lambda table, hooks: Performer(desktop, table, hooks),
            vision_executor=stack.enter_context(
                ThreadPoolExecutor(1, "vision", lower_thread_priority)
            ),
            record=writer.write if writer else None,
        )
        engine = Engine(setup, dependencies, options)
        stack.enter_context(TableWatcher(table, engine.reload))
        if read_source(table) != source:  # saved while the models loaded
            engine.reload()
        stack.enter_context(obeying_signals(engine))
        stack.enter_context(serving(engine, instance))
        if ui and has_desktop():
            stack.enter_context(running_ui(python_command("jutsud.ui"), engine.started))
        if not options.dry_run:
            call_at_logout(engine.stop)
        stack.enter_context(engine.performer)
        try:
            engine.run()
        except JutsudError:
            raise
        except Exception as error:
            log.exception("Stopped by a fault")
            raise JutsudError(f"Stopped by a fault: {error!r}. See `jutsud log`.") from error
    log.info("Stopped")
