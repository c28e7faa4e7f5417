"""The daemon's end of the control socket, saying whatever a test has it say."""

import base64
import json
import threading
import time
from contextlib import suppress
from dataclasses import replace
from multiprocessing.connection import Client, Listener

from PySide6.QtCore import QBuffer, QCoreApplication, QEvent
from PySide6.QtGui import QColor, QImage

from jutsud.daemon.address import address, control_file
from jutsud.daemon.protocol import Jutsus, Preview, Refusal, Status, encode


def until(condition, timeout_s=60):
    """Lets Qt work until the condition holds, and returns its value."""
    deadline = time.monotonic() + timeout_s
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        QCoreApplication.processEvents()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        time.sleep(0.005)
    return value


def frame(t=0.0, box=(0.5, 0.5, 0.3, 0.4), scores=None, brightness=0.5, landmarks=()):
    """Red on the camera's left, blue on its right."""
    image = QImage(64, 48, QImage.Format.Format_RGB32)
    for x in range(64):
        for y in range(48):
            image.setPixelColor(x, y, QColor("red" if x < 32 else "blue"))
    jpeg = QBuffer()
    image.save(jpeg, "JPEG")
    text = base64.b64encode(jpeg.data().data()).decode()
    return Preview(t, text, box and list(box), list(landmarks), scores or {}, brightness)


class FakeDaemon:
    def __init__(self, table):
        self.status = Status("watching", table=str(table), camera="0")
        self.jutsus = Jutsus({"clone": ["ram", "snake", "tiger"]})
        self.requests = []
        self.refusal = None
        self.subscribers = {}  # connection -> whether it wants pictures
        self.practising = {}  # connection -> its drill's profile and name
        self._lock = threading.RLock()
        self._closing = False
        control_file().parent.mkdir(parents=True, exist_ok=True)
        with address() as name:
            self._listener = Listener(name, backlog=16)
        self._acceptor = threading.Thread(target=self._accept, daemon=True)
        self._acceptor.start()

    def publish(self, *events):
        with self._lock:
            for event in events:
                for connection, wants_pictures in self.subscribers.items():
                    if wants_pictures or not isinstance(event, Preview):
                        with suppress(OSError):
                            connection.send_bytes(encode(event))

    def change(self, **fields):
        self.status = replace(self.status, **fields)
        self.publish(self.status)

    def close(self):
        if not self._closing:
            self._closing = True
            with suppress(OSError), address() as name:
                Client(name).close()
            self._acceptor.join()
            with suppress(FileNotFoundError):
                self._listener.close()

    def _accept(self):
        while not self._closing:
            connection = self._listener.accept()
            threading.Thread(target=self._serve, args=[connection], daemon=True).start()

    def _serve(self, connection):
        with suppress(OSError, EOFError):
            while not self._closing:
                if connection.poll(0.02):
                    self._answer(connection, json.loads(connection.recv_bytes()))
        with self._lock:
            self.subscribers.pop(connection, None)
            self.practising.pop(connection, None)
            connection.close()

    def _answer(self, connection, request):
        with self._lock:
            self.requests.append(request)
            connection.send_bytes(encode(Refusal(self.refusal) if self.refusal else self.status))
            if request["command"] == "practise":
                self.practising[connection] = (request["profile"], request["drill"])
            elif request["command"] == "subscribe":
                connection.send_bytes(encode(self.status))
                connection.send_bytes(encode(self.jutsus))
                self.subscribers[connection] = request["preview"]
