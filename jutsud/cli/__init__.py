"""Thin commands.

A command is a plain function with a line below. Every module here is imported for `--help`, so
heavy imports belong inside the functions. To fail, raise `JutsudError`.
"""

from jutsud.cli.application import app, main
from jutsud.cli.control import log, pause, profile, resume, status
from jutsud.cli.demo import demo
from jutsud.cli.doctor import doctor
from jutsud.cli.events import events
from jutsud.cli.learn import calibrate, record, teach
from jutsud.cli.media import classify, replay
from jutsud.cli.run import run, service, start, stop
from jutsud.cli.signs import signs
from jutsud.cli.simulate import simulate
from jutsud.cli.table import check, edit
from jutsud.cli.window import dojo, open_app

__all__ = ["app", "main"]

# `--help` lists the commands in this order.
app.command("app")(open_app)
app.command()(demo)
app.command()(signs)
app.command()(run)
app.command()(start)
app.command()(stop)
app.command()(status)
app.command()(pause)
app.command()(resume)
app.command()(profile)
app.command()(log)
app.command()(events)
app.command()(doctor)
app.command()(replay)
app.command()(classify)
app.command()(check)
app.command()(simulate)
app.command()(edit)
app.command()(calibrate)
app.command()(teach)
app.command()(record)
app.command()(dojo)
app.add_typer(service)
