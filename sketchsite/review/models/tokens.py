"""Leave to call one recogniser over HTTP."""

import hashlib

from django.conf import settings
from django.db import models
from django.utils import timezone

from recognition.trained.models import Recogniser


class Token(models.Model):
    """It may stand in a public page, so it opens nothing else. Only its hash is kept."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    title = models.CharField("what it is for", max_length=80)
    name = models.SlugField("recogniser", max_length=100, db_index=False)
    trained = models.ForeignKey(
        Recogniser, models.CASCADE, null=True, related_name="+", help_text="Empty for a built-in recogniser."
    )
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(default=timezone.now)
    used = models.DateField("last used", null=True)
    revoked = models.BooleanField(default=False)

    class Meta:
        verbose_name = "API token"
        default_permissions = ["add"]

    def __str__(self) -> str:
        return self.title

    @staticmethod
    def digest_of(secret: str) -> str:
        return hashlib.sha256(secret.encode()).hexdigest()
