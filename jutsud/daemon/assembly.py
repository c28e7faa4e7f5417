"""Puts the real parts round the engine, and takes them down in the right order."""

import logging
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path

import cv2

from jutsud import native
from jutsud.actions.desktop import open_desktop
from jutsud.actions.performer import Performer
from jutsud.capture.devices import list_cameras
from jutsud.capture.feed import Feed
from jutsud.capture.sources import names_a_file, open_source
from jutsud.capture.video import read_video
from jutsud.daemon.engine import Engine, Options, Outside
from jutsud.daemon.launch import has_desktop, python_command, running_ui
from jutsud.daemon.logout import call_at_logout
from jutsud.daemon.mailbox import Mailbox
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


def run_daemon(table: Path, options: Options, trace: Path | None, ui: bool) -> None:
    """Call on the main thread, holding the instance lock."""
    # A file that cannot be read is told first, before anything is started.
    read_source(table)
    if options.source and names_a_file(options.source):
        with closing(read_video(Path(options.source))) as frames:
            next(frames)
    with ExitStack() as stack:
        mailbox = Mailbox()
        # A save during the start waits in the mailbox until there is an engine.
        stack.enter_context(TableWatcher(table, lambda: mailbox.post(lambda: engine.reload())))
        setup = Setup(table, load_vision)
        if options.patient:
            setup.reload()  # at login there is no terminal: the tray has to tell of a bad table
        else:
            setup.load()
        cv2.setNumThreads(1)  # OpenCV would look at the environment only when it first needs to
        native.forget_thread_limits()
        desktop = open_desktop(options.dry_run)
        writer = stack.enter_context(closing(TraceWriter(trace, taught_signs()))) if trace else None
        outside = Outside(
            open_feed=_open_feed,
            names_a_file=names_a_file,
            list_cameras=lambda: [device.name for device in list_cameras()],
            make_performer=lambda table, hooks: Performer(desktop, table, hooks),
            record=writer.write if writer else None,
        )
        engine = Engine(setup, outside, options, mailbox)
        stack.enter_context(obeying_signals(engine))
        stack.enter_context(serving(engine))
        if ui and has_desktop():
            stack.enter_context(running_ui(python_command("jutsud.ui"), engine.started))
        if not options.dry_run:
            call_at_logout(engine.stop)
        stack.enter_context(engine.performer)
        lower_thread_priority()  # last, as the threads started so far must not inherit it
        try:
            engine.run()
        except JutsudError:
            raise
        except Exception as error:
            log.exception("Stopped by a fault")
            raise JutsudError(f"Stopped by a fault: {error!r}. See `jutsud log`.") from error
    log.info("Stopped")


def _open_feed(source: str, wake: Callable[[], None]) -> Feed:
    return Feed(lambda: open_source(source), wake)
