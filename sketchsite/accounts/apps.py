from django.apps import AppConfig
from django.db.models.signals import post_migrate


class AccountsConfig(AppConfig):
    name = "sketchsite.accounts"

    def ready(self) -> None:
        from sketchsite.accounts.roles import create_groups

        post_migrate.connect(create_groups, sender=self)
