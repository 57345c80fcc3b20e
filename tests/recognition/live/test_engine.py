import asyncio
import os
import time

import pytest

from recognition.live.engine import held
from recognition.live.engine.held import LostError
from recognition.live.engine.parent import Engine
from recognition.sketch.events import RefusedEventError
from tests.client import WAIT_SECONDS

PLAIN = None, "recognition.sketch.symbols.PlainInk", False, [], (), []
"""What `restore` needs for a blank sketch."""


@pytest.fixture(scope="module")
def run():
    with asyncio.Runner() as runner:
        yield lambda work: runner.run(asyncio.wait_for(work, WAIT_SECONDS))


@pytest.fixture(scope="module")
def engine(run):
    engine = Engine()
    engine.start(time.tzset)
    engine.wait_until_ready()
    return engine


def test_a_started_engine_works_in_another_process(run, engine):
    assert run(Engine().call(os.getpid)) == os.getpid() != run(engine.call(os.getpid))


def test_a_refusal_comes_back_as_itself(run, engine):
    run(engine.call(held.restore, 1, *PLAIN))
    with pytest.raises(RefusedEventError):
        run(engine.call(held.apply, 1, None, b'{"type": "reverse", "id": "event", "item": "no such edge"}'))


def test_a_large_call_and_its_answer_arrive_whole(run, engine):
    data = os.urandom(3_000_000)
    assert run(engine.call(bytes, data)) == data


@pytest.mark.parametrize("many", [1, 50])
def test_quick_calls_pass_those_that_go_on_until_they_are_let_go(run, engine, tmp_path, many):
    work = f"import sys\nopen({str(tmp_path / 'begun')!r}, 'w').close()\nwhile not hasattr(sys, 'let_go_{many}'): pass"

    async def pass_many():
        waiting = asyncio.gather(*(engine.call(exec, work) for _ in range(many)))
        while not (tmp_path / "begun").exists():
            await asyncio.sleep(0.01)
        assert [await engine.call(abs, -n) for n in range(10)] == list(range(10))
        assert not waiting.done()
        await engine.call(exec, f"import sys; sys.let_go_{many} = True")
        await waiting

    run(pass_many())


def test_a_call_is_not_set_aside_in_the_middle_of_an_import(run, engine, tmp_path):
    (tmp_path / "slow_module.py").write_text("import time\ntime.sleep(0.05)\nWHOLE = True")

    async def import_twice():
        await engine.call(exec, f"import sys; sys.path.append({str(tmp_path)!r})")
        return await asyncio.gather(*(engine.call(eval, "__import__('slow_module').WHOLE") for _ in range(2)))

    assert run(import_twice()) == [True, True]


def test_old_garbage_is_collected_in_a_pause_and_not_during_work(run, engine, tmp_path):
    work = f"""if True:
        import os, weakref
        ring = lambda: None
        ring.itself = ring
        weakref.finalize(ring, os.mkdir, {str(tmp_path / "freed")!r})
        kept = [[] for _ in range(50_000)]
        del ring
        kept = [[] for _ in range(500_000)]
        assert not os.listdir({str(tmp_path)!r})
    """

    async def until_freed():
        await engine.call(exec, work, {})
        while not (tmp_path / "freed").exists():
            await asyncio.sleep(0.01)

    run(until_freed())


def test_a_child_that_dies_is_replaced_and_its_sketches_are_missed(run, engine):
    run(engine.call(held.restore, 2, *PLAIN))
    with pytest.raises(LostError):
        run(engine.call(os._exit, 1))
    second = run(engine.call(os.getpid))
    with pytest.raises(LostError):
        run(engine.call(held.read_entry, 2, None, []))
    assert run(engine.call(os.getpid)) == second
