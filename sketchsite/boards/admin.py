"""Boards in the admin panel. Each links to its sketch, where it can be seen and deleted."""

from datetime import datetime

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from recognition.admin import ReadOnlyAdmin
from sketchsite.boards.models import Board


@admin.register(Board)
class BoardAdmin(ReadOnlyAdmin):
    list_display = ("title", "owner", "events", "shared", "updated")
    list_select_related = ("owner__account", "sketch")
    ordering = ("-sketch__updated",)
    search_fields = ("title",)
    fields = readonly_fields = ("title", "owner", "sketch", "events", "shared", "updated")
    actions = ("stop_sharing",)
    view_on_site = False

    @admin.display(ordering="sketch__seq")
    def events(self, board: Board) -> int:
        return board.sketch.seq

    @admin.display(ordering="sketch__updated")
    def updated(self, board: Board) -> datetime:
        return board.sketch.updated

    @admin.display(boolean=True)
    def shared(self, board: Board) -> bool:
        return board.share_token is not None

    def has_unshare_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("boards.change_board")

    @admin.action(description="Revoke the view-only links of the selected boards", permissions=["unshare"])
    def stop_sharing(self, request: HttpRequest, boards: QuerySet[Board]) -> None:
        for board in boards:
            board.share(False)
