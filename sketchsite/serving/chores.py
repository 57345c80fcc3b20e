"""What a serving process does every few seconds, in a thread of its own."""

import logging
import threading
from time import sleep

from django import db
from django.contrib.contenttypes.models import ContentType

from recognition.live.engine import engine
from recognition.live.sketch import forget_open_sketches
from sketchsite import scrubbing, throttle
from sketchsite.models import Restoration
from sketchsite.serving.server import Server
from sketchsite.serving.tuning import give_back_memory

logger = logging.getLogger(__name__)

ROUND_SECONDS = 2
MANY_SOCKETS = 8


class Chores(threading.Thread):
    def __init__(self, server: Server) -> None:
        super().__init__(name="chores", daemon=True)
        self.server = server
        self.restorations = Restoration.objects.count()
        self.most_sockets = 0

    def run(self) -> None:
        while True:
            sleep(ROUND_SECONDS)
            self.notice_leaving()
            try:
                self.notice_restoration()
                throttle.forget_expired()
                scrubbing.scrub()
            except db.Error as error:
                logger.debug("The chores wait for the database: %s", error)
                db.connection.close()

    def notice_restoration(self) -> None:
        """After `restore`, all that this process and its clients remember may be wrong."""
        before, self.restorations = self.restorations, Restoration.objects.count()
        if self.restorations != before:
            forget_open_sketches()
            ContentType.objects.clear_cache()
            self.server.drop_sockets()

    def notice_leaving(self) -> None:
        """Memory is given back when a crowd has left."""
        sockets = len(self.server.sockets())
        self.most_sockets = max(self.most_sockets, sockets)
        if self.most_sockets >= MANY_SOCKETS and sockets <= self.most_sockets // 4:
            self.most_sockets = sockets
            give_back_memory()
            if sockets < MANY_SOCKETS:  # each board that is still open has to be read again
                engine.renew()
