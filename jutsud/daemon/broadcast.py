"""Hands events to subscribers, and never waits for one."""

import time
from collections import deque
from queue import SimpleQueue
from typing import Any

from jutsud.daemon.protocol import Event, Preview, Recent, Refusal, as_dict, encode

MOST_WAITING = 1000
MOST_RECENT = 50
_MOST_WAITING_FOR_PREVIEW = 4
_TOO_SLOW = f"Fell {MOST_WAITING} events behind, so jutsud sends no more. Read them faster."


class Subscriber:
    def __init__(self, preview: bool) -> None:
        self.preview = preview
        self.outbox: SimpleQueue[bytes | None] = SimpleQueue()  # None: hang up

    @property
    def wants_preview(self) -> bool:
        return self.preview and self.outbox.qsize() < _MOST_WAITING_FOR_PREVIEW


class Broadcast:
    """For the engine's thread alone; each outbox is emptied by its client's thread."""

    def __init__(self) -> None:
        self._subscribers: set[Subscriber] = set()
        self._recent: deque[dict[str, Any]] = deque(maxlen=MOST_RECENT)

    @property
    def wants_preview(self) -> bool:
        return any(subscriber.wants_preview for subscriber in self._subscribers)

    def add(self, subscriber: Subscriber, *first: Event) -> None:
        for event in (*first, Recent(list(self._recent))):
            subscriber.outbox.put(encode(event))
        self._subscribers.add(subscriber)

    def remove(self, subscriber: Subscriber) -> None:
        self._subscribers.discard(subscriber)

    def publish(self, event: Event, remember: bool = False) -> None:
        """What is remembered is also told to those who subscribe later."""
        if remember:
            self._recent.append(as_dict(event) | {"at": time.time()})
        if not self._subscribers:
            return
        data = encode(event)
        for subscriber in list(self._subscribers):
            if subscriber.outbox.qsize() >= MOST_WAITING:
                subscriber.outbox.put(encode(Refusal(_TOO_SLOW)))
                subscriber.outbox.put(None)
                self.remove(subscriber)
            elif subscriber.wants_preview or not isinstance(event, Preview):
                subscriber.outbox.put(data)
