"""What a serving process does every few seconds, in a thread of its own."""

import logging
import threading
from time import sleep

from django import db
from django.contrib.contenttypes.models import ContentType

from recognition.live.sketch import forget_open_sketches
from sketchsite import scrubbing, throttle
from sketchsite.models import Restoration
from sketchsite.serving.server import Server

logger = logging.getLogger(__name__)

ROUND_SECONDS = 2


class Chores(threading.Thread):
    def __init__(self, server: Server) -> None:
        super().__init__(name="chores", daemon=True)
        self.server = server
        self.restorations = Restoration.objects.count()

    def run(self) -> None:
        while True:
            sleep(ROUND_SECONDS)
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
