from datetime import datetime

from django import template
from django.utils.dateformat import format as format_date
from django.utils.html import format_html
from django.utils.safestring import SafeString

from sketchsite.courses.models.work import written_points

register = template.Library()

register.filter("points", written_points)


@register.filter(expects_localtime=True)
def when(time: datetime) -> SafeString:
    return format_html('<time datetime="{}">{}</time>', time.isoformat(), format_date(time, "D j M Y, H:i e"))
