"""People without accounts, known by the secrets in their browsers."""

from django.conf import settings
from django.db import models, transaction
from django.db.models import F
from django.dispatch import Signal

from recognition.live.announce import grant_ended

keys_replaced = Signal()
"""Sent with `old`, a list of digests, and `new`, for apps that hold digests without a foreign key."""


class Owner(models.Model):
    """One person, known by the keys in their browsers or else by an account. An account's owner has no keys."""

    account = models.OneToOneField(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    options = models.JSONField(default=dict, help_text="Those that the owner has chosen.")
    handwriting_version = models.PositiveIntegerField(default=0)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        db_table = "boards_owner"

    def __str__(self) -> str:
        return str(self.account) if self.account_id else f"Owner {self.pk}"

    def handwriting_changed(self) -> None:
        Owner.objects.filter(id=self.id).update(handwriting_version=F("handwriting_version") + 1)
        keys = Key.objects.filter(owner=self.id).values_list("digest", flat=True)
        for group in [account_group(self.account_id)] if self.account_id else map(key_group, keys):
            grant_ended(group)  # its sockets then read with the new handwriting

    @transaction.atomic
    def absorb(self, other: "Owner") -> None:
        """Takes over all that the other has, browsers included. This owner's options win."""
        if other != self:
            _hand_over(other, self)
            self.options = other.options | self.options
            self.save(update_fields=["options"])
            self.handwriting_changed()
            other.delete()


class Key(models.Model):
    """The hash of one browser's secret. The database alone opens no board."""

    digest = models.CharField(primary_key=True, max_length=64)
    owner = models.ForeignKey(Owner, models.CASCADE, related_name="keys")

    class Meta:
        db_table = "boards_key"

    def __str__(self) -> str:
        return f"Key of {self.owner}"

    @transaction.atomic
    def retire_others(self) -> None:
        """Leaves this as its owner's only key. What the others made stays with the owner."""
        Owner.objects.select_for_update().get(id=self.owner_id)
        if not Key.objects.filter(digest=self.digest).exists():  # another browser was first
            return
        others = list(self.owner.keys.exclude(digest=self.digest))
        keys_replaced.send(Key, old=[key.digest for key in others], new=self.digest)
        for key in others:
            _hand_over(key, self)
            RetiredKey.objects.get_or_create(digest=key.digest)
            grant_ended(key_group(key.digest))
            key.delete()


class RetiredKey(models.Model):
    """The hash of a secret that was reset. A browser that still has it counts as a new one."""

    digest = models.CharField(primary_key=True, max_length=64)

    def __str__(self) -> str:
        return "Retired key"


def key_group(digest: str) -> str:
    """The group of the sockets that were opened with this key."""
    return f"key.{digest}"


def account_group(user_id: int) -> str:
    """The group of the sockets that read with this account's handwriting."""
    return f"account.{user_id}"


def _hand_over(old: models.Model, new: models.Model) -> None:
    """Makes every row that points at `old`, in whichever app, point at `new`."""
    for relation in old._meta.get_fields(include_hidden=True):
        if isinstance(relation, models.ManyToOneRel):
            name = relation.field.name
            relation.field.model._base_manager.filter(**{name: old}).update(**{name: new})
