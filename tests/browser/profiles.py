"""Browser profiles, which are wiped and used again: a new one spends half a page's time on fetching its modules."""

from urllib.parse import urlsplit

from playwright.sync_api import BrowserContext
from playwright.sync_api._generated import Clock

from tests.browser.tablet import PATIENCE_MS

TABLET = {"viewport": {"width": 1180, "height": 820}, "has_touch": True}
WIPED = "local_storage,indexeddb"
LASTING = {
    BrowserContext: ("add_init_script", "close", "grant_permissions", "route", "route_web_socket"),
    Clock: ("install", "set_fixed_time", "set_system_time"),
}
"""What no wiping undoes."""


class Profiles:
    """`faults` collects the script errors and the breaches of the security policy in all of them."""

    def __init__(self, browser):
        self.browser, self.faults = browser, []
        self._spare, self._lent, self._changed = [], [], False

    def new_page(self, url, script, settings):
        """A blank page in a profile that has no cookies, and no storage for the address."""
        self._changed |= bool(settings)
        context = self._spare.pop() if self._spare and not settings else self._new(settings)
        self._lent.append(context)
        if script:
            context.add_init_script(script)
        page, origin = context.new_page(), "{}://{}".format(*urlsplit(url))
        context.new_cdp_session(page).send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": WIPED})
        return page

    def watch(self, monkeypatch):
        """Notices a test that changes a profile for good."""

        def noticing(method):
            def call(*arguments, **options):
                self._changed = True
                return method(*arguments, **options)

            return call

        for owner, names in LASTING.items():
            for name in names:
                monkeypatch.setattr(owner, name, noticing(getattr(owner, name)))

    def take_back(self):
        for context in self._lent:
            if self._changed:
                context.close()
                continue
            for page in context.pages:
                page.close()
            context.clear_cookies()
            context.set_offline(False)
            self._spare.append(context)
        self._lent, self._changed = [], False

    def _new(self, settings):
        context = self.browser.new_context(**TABLET | settings)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: self.faults.append(error.error.stack or error.error.message))
        context.on("console", lambda note: "Content Security Policy" in note.text and self.faults.append(note.text))
        return context
