"""An event as a sentence for the player, or as a record for other programs."""

from jutsud.sequence.events import Event, Miss, Sign


def explain(miss: Miss) -> str:
    """One sentence for the player. It holds names as the table gave them, unescaped."""
    match miss.reason:
        case "wrong_sign" if miss.read:
            why = f"wanted {miss.wanted}, read {miss.read}"
        case "wrong_sign":
            why = f"wanted {miss.wanted}, which was too faint or too brief"
        case "too_slow":
            why = f"too slow, wanted {miss.wanted} next"
        case "cooldown":
            why = f"cooling down, {_duration(miss.cooldown_left_s or 0)} left"
        case "ambiguous":
            why = f"too like {miss.rival} to tell which was meant"
        case "profile":
            why = f"its profile {miss.profile} is not in force"
            why += f"; {miss.focused_app} has the focus" if miss.focused_app else ""
    return f"{miss.jutsu.name}: {why}"


def _duration(seconds: float) -> str:
    if seconds < 10:
        return f"{max(seconds, 0.1):.1f} s"
    return f"{seconds:.0f} s" if seconds < 120 else f"{seconds / 60:.0f} min"


def as_record(event: Event) -> dict[str, object]:
    """The event as a line of JSON has it. A miss has only the fields that its reason uses."""
    record: dict[str, object] = {"event": type(event).__name__.lower(), "t": event.t}
    if isinstance(event, Sign):
        return record | {"sign": event.sign}
    record["jutsu"] = event.jutsu.name
    if isinstance(event, Miss):
        details = ("reason", "wanted", "read", "cooldown_left_s", "rival", "profile", "focused_app")
        record |= {name: value for name in details if (value := getattr(event, name)) is not None}
    return record
