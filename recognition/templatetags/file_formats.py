"""Names the formats that can be opened, for any page that takes a file."""

from django import template

from recognition.graphs.imports.files import IMPORTERS
from recognition.ink.formats.registry import TITLES

register = template.Library()


@register.simple_tag
def ink_formats() -> str:
    return TITLES


@register.simple_tag
def graph_formats() -> str:
    return ", ".join(each.title for each in IMPORTERS.values() if each.title)
