"""kill -9 at random moments while several people draw, and then a check of every stroke in the database."""

import argparse
import random
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from tests.daphne import Daphne
from tests.outbox import LOST, Outbox
from tests.services import Cluster

STROKES_A_BOARD = 100


def draw_until(done, server, outboxes):
    """Strokes follow each other without a pause, so a kill nearly always meets one. Gives how many it met."""
    interrupted = 0
    while not done.is_set():
        outbox = outboxes[-1]
        with suppress(*LOST), outbox.connect() as socket:
            if outbox.open(socket):
                try:
                    while len(outbox.drawn) < STROKES_A_BOARD and not done.is_set():
                        outbox.draw()
                        outbox.send(socket)
                    outbox.send(socket)
                except LOST:
                    interrupted += 1
        with suppress(*LOST):
            if len(outbox.acknowledged) >= STROKES_A_BOARD:
                outboxes.append(Outbox(server))
        time.sleep(0.05)
    return interrupted


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--people", type=int, default=4)
    parser.add_argument("--cluster", action="store_true", help="on PostgreSQL and Redis")
    options = parser.parse_args()
    chance, done = random.Random(0), threading.Event()
    with tempfile.TemporaryDirectory() as folder, (Cluster if options.cluster else Daphne)(folder) as site:
        server = site[0] if options.cluster else site
        people = [[Outbox(server)] for _ in range(options.people)]

        def saved():
            return sum(len(outbox.acknowledged) for outboxes in people for outbox in outboxes)

        with ThreadPoolExecutor(options.people) as pool:
            drawing = [pool.submit(draw_until, done, server, outboxes) for outboxes in people]
            try:
                for _ in range(options.rounds):
                    before = saved()
                    while saved() == before and not any(person.done() for person in drawing):
                        time.sleep(0.01)
                    time.sleep(chance.uniform(0, 0.3))
                    server.restart()
            finally:
                done.set()
            interrupted = sum(person.result() for person in drawing)
        for outboxes in people:
            for outbox in outboxes:
                outbox.flush()
                outbox.check(server)
    print(f"{options.rounds} kills met {interrupted} strokes on their way.")
    print(f"All {saved():,} strokes are stored once, unchanged and with their reading.")


if __name__ == "__main__":
    main()
