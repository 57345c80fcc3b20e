"""The ASGI application: Django's pages, and the sockets."""

import os
import warnings

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.core.asgi import get_asgi_application
from django.urls import re_path
from threadpoolctl import threadpool_limits

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sketchsite.settings")
# WhiteNoise reads files with a plain iterator, which Django consumes in a thread and then warns about.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")
pages = get_asgi_application()

from recognition.live.origin import SameOrigin, refuse  # noqa: E402
from sketchsite.accounts.sockets import Grants  # noqa: E402
from sketchsite.boards import sockets as boards  # noqa: E402
from sketchsite.classroom import sockets as classroom  # noqa: E402
from sketchsite.courses import sockets as courses  # noqa: E402
from sketchsite.crowd import CrowdLimit  # noqa: E402
from sketchsite.review.diagrams import sockets as review  # noqa: E402
from sketchsite.studies.taking import sockets as studies  # noqa: E402
from sketchsite.symbols import sockets as symbols  # noqa: E402

# Recognisers multiply small matrices, where BLAS threads only fight other sockets for the cores.
# The call limits the libraries that are loaded, and the variable those that load later.
threadpool_limits(1)
os.environ["OPENBLAS_NUM_THREADS"] = "1"

apps = (boards, classroom, courses, review, studies, symbols)
patterns = [pattern for app in apps for pattern in app.socket_patterns]
sockets = URLRouter([*patterns, re_path("", refuse)])  # type: ignore[arg-type]
guarded = CrowdLimit(SameOrigin(CookieMiddleware(Grants(sockets))))
application = ProtocolTypeRouter({"http": pages, "websocket": guarded})
