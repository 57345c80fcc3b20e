from django.apps import AppConfig
from django.db.models.signals import m2m_changed, post_delete, post_migrate, post_save


class AccountsConfig(AppConfig):
    name = "sketchsite.accounts"

    def ready(self) -> None:
        from django.contrib.auth.models import Group, User
        from django.contrib.sessions.models import Session

        from sketchsite.accounts.roles import create_groups
        from sketchsite.accounts.sockets import on_account_changed

        post_migrate.connect(create_groups, sender=self)
        post_save.connect(on_account_changed, sender=User)
        for model in (User, Group, Session):
            post_delete.connect(on_account_changed, sender=model)
        for link in (User.groups, User.user_permissions, Group.permissions):
            m2m_changed.connect(on_account_changed, sender=link.through)
