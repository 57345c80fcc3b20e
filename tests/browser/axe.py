"""Accessibility, as axe judges it with all of its default rules."""

from axe_playwright_python.sync_playwright import Axe


def violations(page):
    """One line for each rule that the page breaks, with the first elements that break it."""
    found = Axe().run(page).response["violations"]
    return [f"{rule['id']}: {[node['target'] for node in rule['nodes'][:3]]}" for rule in found]
