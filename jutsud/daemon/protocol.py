"""What the daemon and its clients say to each other: one JSON object a message.

A client sends `{"command": NAME, ...}` and gets a `Status` or a `Refusal`. After `subscribe` it
gets events until it hangs up. Light on purpose: the UI and `jutsud status` import this.
"""

import json
from dataclasses import asdict, dataclass, field
from typing import Any, Literal, get_args

State = Literal[
    "starting",  # waiting for the first frame
    "watching",
    "paused",  # by the user: the camera is off
    "paused_by_jutsu",  # still watching, but only for a jutsu that resumes
    "lent",  # calibrate, teach or record has the camera
    "locked",  # the desktop is locked, or another user has it: the camera is off
    "covered",  # the camera is on, and sees nothing
    "trouble",  # see Status.trouble; the daemon keeps trying
]


@dataclass(frozen=True, slots=True)
class Status:
    state: State
    paused: bool = False  # by the user or by a jutsu, also while the camera is lent or in trouble
    trouble: str | None = None  # the cause and what to do, while the state is "trouble"
    practice: bool = False  # a window of jutsud's is in use: signs are read, nothing is pressed
    dry_run: bool = False
    profile: str | None = None  # the one in force
    profile_by_hand: bool = False  # false: it follows the focused window
    profiles: list[str] = field(default_factory=list)
    focused_app: str | None = None  # the program that has the focus, where the system tells
    latched: list[str] = field(default_factory=list)  # the jutsus whose `toggle` is down
    camera: str = ""  # its name, else what the table calls it; or the video file
    cameras: list[str] = field(default_factory=list)  # by name, as of the last `find_cameras`
    table: str = ""  # its path
    table_error: str | None = None  # why the last save was refused; the old table still holds
    missing_signs: list[str] = field(default_factory=list)  # taught, but lost: their jutsus are off
    overlay: bool = True
    sounds: bool = False
    recognizer: str = "lstm"  # the one really in use
    pid: int = 0


@dataclass(frozen=True, slots=True)
class Refusal:
    reason: str


@dataclass(frozen=True, slots=True)
class Jutsus:
    """The jutsus in force, each with its signs."""

    signs: dict[str, list[str]]


@dataclass(frozen=True, slots=True)
class SignSeen:
    t: float
    sign: str


@dataclass(frozen=True, slots=True)
class JutsuCast:
    t: float
    jutsu: str
    performed: bool = True  # false in practice and in a dry run
    sound: str | None = None  # paths
    picture: str | None = None


@dataclass(frozen=True, slots=True)
class JutsuMissed:
    """The player was plainly into a jutsu, and it did not fire."""

    t: float
    jutsu: str
    reason: str  # wrong_sign, too_slow, cooldown, ambiguous or profile
    text: str  # the sentence for a player
    wanted: str | None = None  # the sign at fault, to practise or calibrate
    read: str | None = None  # the sign that was read in its place
    cooldown_left_s: float | None = None
    rival: str | None = None  # the jutsu that fitted as well
    profile: str | None = None  # the one that has the jutsu, and is not in force
    focused_app: str | None = None


@dataclass(frozen=True, slots=True)
class Recent:
    """The last casts and misses, oldest first; sent once, to a new subscriber."""

    # Each has its event's `kind` and fields, and `at` in seconds since 1970.
    events: list[dict[str, Any]] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Progress:
    """The cast under way; sent whenever it changes, at most once a frame."""

    signs: list[str] = field(default_factory=list)  # so far; none when no cast is under way
    next_signs: dict[str, str] = field(default_factory=dict)  # of each jutsu still possible
    time_left_s: float = 0.0
    time_allowed_s: float = 0.0
    counting_down: bool = False  # the time stands still while the last sign is held


@dataclass(frozen=True, slots=True)
class Notice:
    """Something to tell the user, such as a table's errors. Plain text."""

    title: str
    text: str
    level: Literal["info", "warning", "error"] = "info"


@dataclass(frozen=True, slots=True)
class Preview:
    """One frame and what was read in it, as the camera gave it: not mirrored."""

    t: float
    jpeg_base64: str
    box: list[float] | None  # cx, cy, w, h as fractions of the frame
    landmarks: list[list[list[float]]]  # per hand, 21 x (x, y) as fractions of the frame
    scores: dict[str, float]  # the top few, best first
    brightness: float  # 0 to 1
    hints: list[str] = field(default_factory=list)  # on light, distance and a turned camera


Event = Status | Jutsus | Recent | SignSeen | JutsuCast | JutsuMissed | Progress | Notice | Preview
Message = Event | Refusal

_KINDS: dict[str, type[Message]] = {kind.__name__: kind for kind in get_args(Message)}


def as_dict(message: Message) -> dict[str, Any]:
    return {"kind": type(message).__name__, **asdict(message)}


def encode(message: Message) -> bytes:
    return json.dumps(as_dict(message)).encode()


def decode(data: bytes) -> Message:
    record: dict[str, Any] = json.loads(data)
    kind = _KINDS[record["kind"]]
    # After an upgrade the daemon that still runs may send fields that are gone.
    return kind(**{name: record[name] for name in kind.__slots__ if name in record})
