"""What the decoder's model says of a table: which jutsus come by chance, and which are alike."""

from collections.abc import Iterator, Sequence

from jutsud.recognizers.parameters import load_model
from jutsud.sequence.model import LOOK_ALIKES, CostModel
from jutsud.signs import SWIPES
from jutsud.table.model import Jutsu, Settings
from jutsud.table.spelling import quoted

_TOO_OFTEN_PER_HOUR = 0.3
_USUAL_HOLD_S, _DELIBERATE_HOLD_S = 0.2, 1.0
_HOLD_EXPONENT = -1.5  # holds of twice the length come by chance about a third as often
_REPEAT_CHANCE = 0.2  # that a sign just made by chance is made again


def remarks(jutsus: Sequence[Jutsu], settings: Settings) -> Iterator[tuple[Jutsu, str]]:
    """On jutsus that are in force together. Each text follows its jutsu's name."""
    model = load_model(settings.recognizer)
    by_outline: dict[tuple[str, ...], Jutsu] = {}
    for jutsu in jutsus:
        min_hold_s = settings.min_hold_s if jutsu.min_hold_s is None else jutsu.min_hold_s
        rate = _chance_casts(jutsu.signs, min_hold_s, jutsu.max_gap_s or settings.max_gap_s, model)
        if rate >= _TOO_OFTEN_PER_HOUR and min_hold_s < _DELIBERATE_HOLD_S:
            often = f"{rate:.0f} times an hour" if rate >= 2 else "once in an hour or so"
            advice = "add a seal, or give it min_hold: 1s"
            yield jutsu, f"may fire by accident: busy hands make it about {often}; {advice}"
        other = by_outline.setdefault(_outline(jutsu), jutsu)
        if other.signs != jutsu.signs:
            differing = (pair for pair in zip(jutsu.signs, other.signs, strict=True))
            pairs = ", ".join(sorted({"/".join(sorted(p)) for p in differing if p[0] != p[1]}))
            yield jutsu, f"differs from {quoted(other.name)} only in easily confused signs: {pairs}"
    for jutsu in jutsus:
        outline = _outline(jutsu)
        for length in range(3, len(outline)):
            shorter = by_outline.get(outline[:length])
            if shorter and shorter.signs != jutsu.signs[:length]:
                yield jutsu, f"begins like {quoted(shorter.name)}, which may wait for it"


def _outline(jutsu: Jutsu) -> tuple[str, ...]:
    """Its signs, with one name for each pair of look-alikes."""
    return tuple(min(s, LOOK_ALIKES[s][0]) if s in LOOK_ALIKES else s for s in jutsu.signs)


def _chance_casts(signs: Sequence[str], min_hold_s: float, gap_s: float, model: CostModel) -> float:
    """In an hour of talking with the hands."""
    lasting = float(max(min_hold_s / _USUAL_HOLD_S, 0.5) ** _HOLD_EXPONENT)
    casts = 1.0
    for place, sign in enumerate(signs):
        per_hour = model.chances_per_hour(sign)
        if sign in LOOK_ALIKES and len(signs) > 1:
            other, share = LOOK_ALIKES[sign]
            per_hour += share * model.chances_per_hour(other)
        if place:
            chance = _REPEAT_CHANCE if sign == signs[place - 1] else per_hour * gap_s / 3600
            casts *= min(chance, 1)
        else:
            casts *= per_hour
        casts *= 1 if sign in SWIPES else lasting
    return casts
