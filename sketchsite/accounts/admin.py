"""Accounts in the admin panel. One form makes a teacher, a researcher or a reviewer."""

from typing import Any

from django import forms
from django.apps import apps
from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin, UserAdmin
from django.contrib.auth.models import Group, User
from django.db.models import ManyToManyField, QuerySet
from django.http import HttpRequest

GROUPS_HELP = (
    "Teachers start classes. Researchers and Reviewers work in the admin panel, so they need staff status too."
)

apps.get_app_config("auth").verbose_name = "Accounts"
admin.site.unregister([User, Group])
admin.site.register(Group, GroupAdmin, filter_horizontal=())


@admin.register(User)
class AccountAdmin(UserAdmin):
    add_fieldsets = (*UserAdmin.add_fieldsets, ("Role", {"fields": ("groups", "is_staff")}))
    filter_horizontal = ()  # that widget fails axe's checks
    list_display = ("username", "group_names", "is_staff", "is_superuser")
    readonly_fields = ("last_login", "date_joined")

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).prefetch_related("groups")

    def formfield_for_manytomany(self, db_field: ManyToManyField, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "groups":
            kwargs |= {"widget": forms.CheckboxSelectMultiple, "help_text": GROUPS_HELP}
        return super().formfield_for_manytomany(db_field, request, **kwargs)

    @admin.display(description="groups")
    def group_names(self, user: User) -> str:
        return ", ".join(group.name for group in user.groups.all())
