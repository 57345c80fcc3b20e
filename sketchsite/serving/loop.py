"""Puts Twisted on libuv's event loop. Import it before Daphne, which would put it on asyncio's slower one."""

import uvloop
from twisted.internet import asyncioreactor

loop = uvloop.new_event_loop()
asyncioreactor.install(loop)
# Twisted would set up a context for its log, which Daphne throws away, around every read and write.
asyncioreactor.callWithLogger = lambda logger, function, *arguments: function(*arguments)
