"""One sketch's recogniser in the engine, as the sockets' process sees it."""

from collections.abc import Callable
from functools import partial
from itertools import count
from time import monotonic
from typing import Any, ClassVar
from weakref import finalize

from django.conf import settings

from recognition.live import store
from recognition.live.access import Access
from recognition.live.engine import held
from recognition.live.engine.held import Change, LostError, UntaughtError
from recognition.live.engine.parent import engine
from recognition.live.workers import Query, Result
from recognition.sketch.events import Event, RefusedEventError, Stroke
from recognition.sketch.packing import pack
from recognition.sketch.recogniser import Foresight

RETRIES = 2
"""Another sketch's stroke may have brought the engine down, so this one's is not blamed at once."""
QUIET_SECONDS = 0.15

_numbers = count()


class Remote:
    """The engine keeps the sketch while this lives, and is given it again after a fault. One call at a time."""

    _latest: ClassVar[tuple[int, float, float]] = (-1, 0.0, 0.0)
    """Which sketch had the latest ink, when, and when any other had."""

    def __init__(self, query: Query) -> None:
        self.foresight: Foresight | None = None
        """None while the engine's copy is missing, or may differ from what is stored."""
        self.number = next(_numbers)
        self._query = query
        self._stored: store.Changes | None = None
        self._close: finalize[Any, Remote] | None = None

    def start_from(self, stored: store.Changes) -> None:
        """Drops the engine's copy. The next call starts from the whole sketch as given."""
        self.foresight, self._stored = None, stored

    def has_time_to_spare(self) -> bool:
        """Whether the engine is idle and nobody else is drawing, so that more work may be done for a quicker answer."""
        return monotonic() - self._others_drew() > QUIET_SECONDS and engine.is_idle()

    def note_ink(self) -> bool:
        """Gives whether somebody is drawing on another sketch too."""
        now, others = monotonic(), self._others_drew()
        Remote._latest = id(self), now, others
        return now - others <= QUIET_SECONDS

    def _others_drew(self) -> float:
        whose, latest, others = Remote._latest
        return others if whose == id(self) else latest

    async def apply(self, access: Access, event: Event, body: bytes) -> Change:
        """`body` is the event's JSON."""
        self.note_ink()
        return Change(*await self.ask(access, held.apply, pack(event) if isinstance(event, Stroke) else body))

    async def ask(self, access: Access, function: Callable[..., Result], *args: Any) -> Result:
        """Calls one of the functions of `held` on this sketch."""
        retries = RETRIES
        while True:
            try:
                await self.restore(access)
                return await self._call(access, function, *args)
            except RefusedEventError:
                raise
            except BaseException as error:
                self.foresight, retries = None, retries - 1
                if retries < 0 or not isinstance(error, LostError):
                    raise

    async def restore(self, access: Access) -> None:
        if self.foresight is None:
            stored, self._stored = self._stored or await self._query(store.changes_since, access.sketch_id, 0), None
            if self._close:
                self._close()
            self.number = next(_numbers)  # a cancelled call may still be at work under the last one
            self._close = finalize(self, engine.call_soon, partial(held.close, self.number))
            self._close.atexit = False
            kind = settings.RECOGNISERS[access.recogniser], access.gestures
            events, items = list(map(bytes, stored.events)), list(map(bytes, stored.put))
            self.foresight = await self._call(access, held.restore, *kind, events, stored.failed, items)

    async def _call(self, access: Access, function: Callable[..., Result], *args: Any) -> Result:
        while True:
            try:
                return await engine.call(function, self.number, access.version, *args)
            except UntaughtError:
                await engine.call(held.teach, access.version, await self._query(access.knowledge))
