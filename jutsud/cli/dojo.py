"""`dojo`."""

from jutsud.cli.output import ConfigOption
from jutsud.cli.run import SourceOption


def dojo(source: SourceOption = None, config: ConfigOption = None) -> None:
    """Practise, calibrate and teach in a window. Presses nothing."""
    from jutsud.ui.dojo.alone import run_dojo

    given = {"--source": source, "--config": config}
    run_dojo([f"{option}={value}" for option, value in given.items() if value is not None])
