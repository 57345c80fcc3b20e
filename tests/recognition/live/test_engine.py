import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from recognition.handwriting.reader import Reader
from recognition.live import boards
from recognition.live.engine import Engine, LostError
from recognition.live.turns import Turns
from recognition.sketch.events import RefusedEventError, Reverse
from tests.client import WAIT_SECONDS


@pytest.fixture(scope="module")
def engine():
    engine = Engine()
    engine.start(time.tzset)
    return engine


def test_a_started_engine_works_in_another_process(engine):
    assert Engine().call(os.getpid) == os.getpid() != engine.call(os.getpid)


def test_a_refusal_comes_back_as_itself(engine):
    engine.call(boards.restore, 1, Reader(), [], [])
    with pytest.raises(RefusedEventError):
        engine.call(boards.apply, 1, Reverse("event", "no such edge"))


def test_a_child_that_dies_is_replaced_and_its_boards_are_missed(engine):
    engine.call(boards.restore, 2, Reader(), [], [])
    with pytest.raises(LostError):
        engine.call(os._exit, 1)
    second = engine.call(os.getpid)
    with pytest.raises(LostError):
        engine.call(boards.set_reader, 2, Reader())
    assert engine.call(os.getpid) == second


def test_renewing_ends_the_old_child(engine):
    worn = engine.call(os.getpid)
    engine.renew()
    assert engine.call(os.getpid) != worn
    with pytest.raises(ProcessLookupError):
        os.kill(worn, 0)


def test_quick_turns_never_overlap():
    turns, inside = Turns(patience=WAIT_SECONDS), []

    def company(number):
        with turns.take():
            inside.append(number)
            time.sleep(0.001)
            return inside.pop(), len(inside)

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(company, range(40))) == [(number, 0) for number in range(40)]


def test_a_slow_turn_does_not_hold_up_the_next():
    turns, served = Turns(patience=0.01), threading.Event()

    def next_in_line():
        with turns.take():
            served.set()

    with turns.take():
        threading.Thread(target=next_in_line).start()
        assert served.wait(WAIT_SECONDS)
