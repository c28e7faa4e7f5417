"""Frame to observation: the detector finds boxes, the tracker follows them, the reader scores."""

import hashlib
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from jutsud import paths
from jutsud.capture.frame import Frame, Image
from jutsud.signs import HELD_SIGNS
from jutsud.vision import tuning
from jutsud.vision.adapter import Adapter
from jutsud.vision.boxes import shift
from jutsud.vision.change import Thumbnail
from jutsud.vision.detector import Detection, Detector
from jutsud.vision.imaging import HandCrop, cut
from jutsud.vision.leader import choose_leader
from jutsud.vision.looks import CLOSER, Look, SearchWindow, shrink
from jutsud.vision.observation import Floats, Observation, Palm
from jutsud.vision.palm import PalmFollower
from jutsud.vision.player import Player
from jutsud.vision.reader import CropReading, Reader
from jutsud.vision.schedule import FrugalSchedule, Schedule
from jutsud.vision.sighting import Sighting, may_be_far, scored, surer
from jutsud.vision.tracker import LastRead, Track, Tracker

_BOXES_READ = 2  # of a picture, or of a track


class Vision:
    def __init__(
        self, models: Path = paths.MODELS, adapter: Adapter | None = None, frugal: bool = True
    ) -> None:
        """Unless `frugal`, every network runs on every frame."""
        self._detector = Detector(models)
        self._reader = Reader(models)
        self._frugal = frugal
        self._tracker = Tracker()
        self.adapter = adapter
        self.steering = False  # whether observations come with a palm
        self.reset()

    @property
    def signs(self) -> tuple[str, ...]:
        return HELD_SIGNS + (self.adapter.signs if self.adapter else ())

    @cached_property
    def model_id(self) -> str:
        """Changes when the meaning of `CropReading.features` does."""
        return hashlib.sha256(self._reader.crop_network.network.content).hexdigest()[:16]

    def reset(self) -> None:
        self._tracker.tracks.clear()
        self._player = Player()
        self._schedule = (FrugalSchedule if self._frugal else Schedule)(
            self._tracker, self._has_taught_signs
        )
        self._leader: Track | None = None
        self._palm: tuple[Track, PalmFollower] | None = None
        self._thumbnail: Thumbnail | None = None
        self._last = Observation(0)

    def observe(self, frame: Frame) -> Observation:
        """The next frame of a video."""
        t = frame.t
        if t < self._last.t:
            self.reset()
        thumbnail = Thumbnail(frame.image)
        if self._thumbnail and thumbnail.is_cut_from(self._thumbnail):
            self.reset()
        if not self.steering and self._schedule.sleeps(t, thumbnail):
            return replace(self._last, t=t)
        looks = self._schedule.looks(t, thumbnail, self._leader)
        if looks:
            self._look(frame, thumbnail, looks)
            self._thumbnail = thumbnail
        else:
            self._tracker.keep(t)
        # The hand that steers is not replaced while it holds its sign.
        if not (self.steering and self._leader and self._leader.confidence > tuning.LIKELY_SIGN):
            self._leader = choose_leader(t, self._tracker.tracks, self._leader)
        leader = self._leader if self._leader and self._leader.is_hands else None
        if leader and leader.confidence > tuning.SURE_SIGN:
            self._player.signed(t, leader.box)
        seen = _observation(frame, thumbnail, leader.sighting if leader else None)
        if leader:
            seen = replace(seen, track=leader.id, palm=self._follow_palm(frame.image, leader))
        self._last = seen
        return seen

    def observe_picture(self, image: Image) -> Observation:
        """A picture on its own."""
        return _observation(Frame(0, image), Thumbnail(image), self._sight(image, True))

    def cut_and_read(self, image: Image) -> tuple[HandCrop, CropReading] | None:
        """The crop with the likeliest sign, if it is surely of hands, and a glance at it."""
        sighting = self._sight(image, landmarks=False)
        if sighting is None or sighting.found.score <= tuning.SURE_HANDS_SCORE:
            return None
        assert sighting.crop and sighting.reading
        return sighting.crop, sighting.reading

    def cut_hands(self, image: Image) -> HandCrop | None:
        found = self.cut_and_read(image)
        return found[0] if found else None

    def glance_crop(self, crop: Image) -> CropReading:
        """By the crop network alone, whatever the adapter."""
        return self._reader.glance(crop)

    def describe_crop(self, crop: Image) -> Floats:
        return self._reader.glance(crop).features

    def _has_taught_signs(self) -> bool:
        return bool(self.adapter and self.adapter.signs)

    def _detect(self, image: Image, look: Look) -> list[Detection]:
        if not isinstance(look, SearchWindow):
            return self._detector.find(shrink(image, look), tuning.KEEP_TRACK_SCORE)
        found = self._detector.find(look.cut(image), tuning.KEEP_TRACK_SCORE)
        return [replace(one, box=look.to_frame(one.box)) for one in found]

    def _look(self, frame: Frame, thumbnail: Thumbnail, looks: list[Look]) -> None:
        t, before = frame.t, self._thumbnail
        for look in looks:
            found = self._player.own(t, self._detect(frame.image, look))
            if _will_do(found, look):
                break
        in_view = self._tracker.update(
            t, found, look.area if isinstance(look, SearchWindow) else None
        )
        for track in in_view:
            first = track.candidates[0]
            is_plain = track.proven_t is None and first.score > tuning.PLAIN_HANDS_SCORE
            if is_plain and (before is None or thumbnail.has_changed(before, first.box)):
                track.prove(t)
        # The leader first, since a seal in its hands leaves no other to read.
        for track in sorted(in_view, key=lambda track: track is not self._leader):
            sighting = self._read_track(frame, thumbnail, track)
            steers = self.steering and track is self._leader
            track.shows(t, track.through_blur(sighting) if steers else sighting)
        self._schedule.note(t, thumbnail, look)

    def _read_track(self, frame: Frame, thumbnail: Thumbnail, track: Track) -> Sighting:
        t, last, schedule = frame.t, track.last_read, self._schedule
        if last and not schedule.has_changed(t, thumbnail, track):
            return last.sighting
        best = Sighting(track.candidates[0])
        for found in track.candidates[:_BOXES_READ]:
            if best.confidence > tuning.SURE_SIGN or not schedule.reads(t, track, found):
                continue
            crop = cut(frame.image, found.box)
            reading = self._reader.glance(crop.image)
            in_place = last and shift(found.box, last.sighting.found.box) < tuning.IN_PLACE_SIZES
            before = last.sighting.reading if last and in_place else None
            if before and before.pose and before.top == reading.top and self._frugal:
                reading = self._reader.with_pose(reading, before.pose)
            elif schedule.finds_landmarks(reading, before):
                reading = self._reader.with_landmarks(reading, crop.image)
            sighting = scored(found, crop, reading, self.adapter)
            best = sighting if found is best.found else surer(best, sighting)
            track.last_read = LastRead(t, thumbnail, track.candidates[0].box, best)
        return best

    def _follow_palm(self, image: Image, leader: Track) -> Palm | None:
        if not self.steering:
            self._palm = None
            return None
        if self._palm is None or self._palm[0] is not leader:
            self._palm = leader, PalmFollower(image, leader.sighting)
        return self._palm[1].follow(image, leader.sighting)

    def _sight(self, image: Image, landmarks: bool) -> Sighting | None:
        """The likeliest sign in a picture; failing that, the surest hands."""
        read = self._reader.read if landmarks else self._reader.glance
        best = None
        for zoom in (1, CLOSER):
            found = Player().own(
                0, self._detector.find(shrink(image, zoom), tuning.START_TRACK_SCORE)
            )
            for one in sorted(found, key=lambda one: -one.rank)[:_BOXES_READ]:
                crop = cut(image, one.box)
                sighting = scored(one, crop, read(crop.image), self.adapter)
                best = surer(best, sighting) if best else sighting
                if best.confidence > tuning.SURE_SIGN:
                    break
            if not may_be_far(best):
                break
        return best


def _will_do(found: list[Detection], look: Look) -> bool:
    if isinstance(look, SearchWindow):
        return look.has_found(found)
    return any(one.score > tuning.SURE_HANDS_SCORE for one in found)


def _observation(frame: Frame, thumbnail: Thumbnail, sighting: Sighting | None) -> Observation:
    height, width = frame.image.shape[:2]
    if sighting is None:
        return Observation(frame.t, brightness=thumbnail.brightness, aspect=width / height)
    box, hands = sighting.found.box, sighting.hands
    return Observation(frame.t, box, hands, sighting.scores, thumbnail.brightness, width / height)
