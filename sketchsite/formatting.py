"""Formatted text that users write: Markdown, made safe for a page."""

import re
from xml.etree.ElementTree import Element

import nh3
from django.utils.safestring import SafeString, mark_safe
from markdown import Markdown
from markdown.inlinepatterns import InlineProcessor
from markdown.util import AtomicString

BARE_ADDRESS = r"\bhttps?://[^\s<>\x02\x03]*[^\s<>\x02\x03.,;:!?)\]'\"*_]"
BEFORE_A_LIST = re.compile(r"^(?![ \t]|[-*+] |\d+\. )(.*\S.*\n)(?=[-*+] |1\. )", re.MULTILINE)
"""Markdown wants an empty line there, which few people type."""
BEFORE_EMPHASIS = 75
"""Among Markdown's priorities: after written links, and before an address's underscores are taken for emphasis."""


class _BareAddress(InlineProcessor):
    ANCESTOR_EXCLUDES = ("a",)

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element, int, int]:  # type: ignore[override]
        link = Element("a", href=m[0])
        link.text = AtomicString(m[0])
        return link, m.start(), m.end()


def formatted(text: str) -> SafeString:
    """HTML for Markdown. Line breaks are kept, HTML stays text, and links open in a new tab.

    A page has its own heading, so the text's headings start at the second level.

    >>> formatted("# Aim\\n**Draw** <b>")
    '<h2>Aim</h2>\\n<p><strong>Draw</strong> &lt;b&gt;</p>'
    """
    reader = Markdown(
        extensions=["nl2br", "sane_lists", "tables", "toc"], extension_configs={"toc": {"baselevel": 2, "marker": ""}}
    )
    reader.preprocessors.deregister("html_block")
    reader.inlinePatterns.deregister("html")
    reader.inlinePatterns.register(_BareAddress(BARE_ADDRESS), "bare_address", BEFORE_EMPHASIS)
    safe = nh3.clean(
        reader.convert(BEFORE_A_LIST.sub(r"\1\n", text)),
        tags=nh3.ALLOWED_TAGS - {"img"},
        url_schemes={"http", "https", "mailto", "tel"},
        set_tag_attribute_values={"a": {"target": "_blank"}},
    )
    return mark_safe(safe)
