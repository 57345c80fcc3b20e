from django.db import models


class Tally(models.Model):
    """One source's attempts at one thing in one period. See sketchsite.throttle."""

    key = models.CharField(primary_key=True, max_length=64)
    count = models.PositiveIntegerField(default=0)
    expires = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.count} attempts"


class Restoration(models.Model):
    """One run of `restore`. Serving processes watch for new ones."""

    at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Restored at {self.at}"


class Erasure(models.Model):
    """A deletion whose bytes may still lie in the database's files. See sketchsite.scrubbing."""

    def __str__(self) -> str:
        return f"Erasure {self.pk}"
