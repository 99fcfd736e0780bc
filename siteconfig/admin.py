"""The settings' own admin needs the worker, and so is in games/moderation/admin/site.py."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.urls import reverse

from siteconfig.models import Page


@admin.register(Page)
class PageAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["kind", "language"]

    def formfield_for_dbfield(self, db_field: Any, request: Any, **kwargs: Any) -> Any:
        if db_field.name == "language":  # not in the model, or a new language needs a migration
            kwargs["widget"] = forms.Select(choices=settings.LANGUAGES)
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def view_on_site(self, page: Page) -> str:
        return reverse("own_page", args=[page.kind])
