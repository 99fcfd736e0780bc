"""The site's settings. A new logo is decoded in the worker, before the admin's transaction."""

from hashlib import sha256
from io import BytesIO
from typing import Any

from django import forms
from django.contrib import admin
from django.core.files.uploadedfile import SimpleUploadedFile, TemporaryUploadedFile, UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from games.common.workers.general import in_worker
from games.events.services.house_events import house_series
from games.models import Event
from siteconfig import current, logos
from siteconfig.models import Settings
from siteconfig.uploads import MOST_MEGABYTES, permit_upload

_MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
_TOO_MANY_BYTES = f"That file is over {MOST_MEGABYTES} MB. {logos.ENOUGH}"


class _Refused(SimpleUploadedFile):
    """Stands for an upload that cannot be a logo. Its content says why."""


def _as_logo(upload: "UploadedFile[Any]") -> SimpleUploadedFile:
    if (upload.size or 0) > _MOST_BYTES:
        return _Refused("fault", _TOO_MANY_BYTES.encode())
    source = (
        upload.temporary_file_path()
        if isinstance(upload, TemporaryUploadedFile)
        else BytesIO(upload.read())
    )
    try:
        return SimpleUploadedFile("logo.png", in_worker(logos.from_upload, source))
    except ValueError as fault:
        return _Refused("fault", str(fault).encode())
    finally:
        upload.close()


class SettingsForm(forms.ModelForm):  # type: ignore[type-arg]
    new_logo = forms.FileField(
        required=False,
        help_text=f"PNG, JPEG or WebP, up to {MOST_MEGABYTES} MB. A square one looks best.",
        widget=forms.FileInput(
            {
                "accept": "image/png,image/jpeg,image/webp",  # so that an iPhone converts its HEIC
                "data-most-bytes": _MOST_BYTES,
                "data-too-large": _TOO_MANY_BYTES,
            }
        ),
    )
    remove_logo = forms.BooleanField(required=False)

    class Meta:
        widgets = {"announcement": forms.Textarea({"rows": 2, "cols": 80})}

    class Media:
        js = [forms.Script("bundles/js/forms/upload-limit.js", type="module")]

    def clean_new_logo(self) -> bytes | None:
        upload = self.cleaned_data["new_logo"]
        if isinstance(upload, _Refused):
            raise forms.ValidationError(upload.read().decode())
        return upload.read() if upload else None

    def clean_verifies_email(self) -> bool:
        is_wanted: bool = self.cleaned_data["verifies_email"]
        if is_wanted and not current.site().sends_mail:
            raise forms.ValidationError("Set KLONDIKE_SMTP_URL first, or nobody could sign up.")
        return is_wanted

    def save(self, commit: bool = True) -> Any:
        if png := self.cleaned_data["new_logo"]:
            self.instance.logo, self.instance.logo_digest = png, sha256(png).hexdigest()[:12]
        elif self.cleaned_data["remove_logo"]:
            self.instance.logo, self.instance.logo_digest = b"", ""
        return super().save(commit)


@admin.register(Settings)
class SettingsAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = SettingsForm
    readonly_fields = ["logo_in_use", "public_tournaments"]
    fieldsets = [
        (None, {"fields": ["name", "logo_in_use", "new_logo", "remove_logo", "announcement"]}),
        ("Accounts", {"fields": ["sign_up", "is_private", "verifies_email", "reserved_names"]}),
        ("Events", {"fields": ["public_tournaments"]}),
    ]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        row, _ = Settings.objects.get_or_create(pk=1)
        return redirect("admin:siteconfig_settings_change", row.pk)

    def changeform_view(self, request: Any, *args: Any, **kwargs: Any) -> Any:
        """The form gets the finished logo in place of the upload."""
        if (upload := request.FILES.get("new_logo")) and self.has_change_permission(request):
            request.FILES["new_logo"] = _as_logo(upload)
        return super().changeform_view(request, *args, **kwargs)

    def render_change_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        response = super().render_change_form(request, *args, **kwargs)
        if self.has_change_permission(request):
            permit_upload(response, request.path)
        return response

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def logo_in_use(self, row: Settings) -> str:
        address = current.Site(logo_digest=row.logo_digest).icon
        return format_html('<img src="{}" width="64" height="64" alt="The logo">', address)

    @admin.display(description="Public events that repeat")
    def public_tournaments(self, row: Settings) -> str:
        coming = house_series().filter(status=Event.Status.SCHEDULED).order_by("starts_at")
        if not coming:
            add = reverse("admin:games_event_add")
            return format_html('None is scheduled. <a href="{}">Add one</a>', add)
        line = (
            '<div>{}, next on {}. <a href="{}">Change it</a>, or stop it for good: '
            '<a href="{}?q={}">select it here</a> and cancel it.</div>'
        )
        rows = (
            (
                event.name,
                f"{event.planned_start:%d %B at %H:%M} ({event.time_zone})",
                reverse("admin:games_event_change", args=[event.pk]),
                reverse("admin:games_event_changelist"),
                event.code,
            )
            for event in coming
        )
        return format_html_join("", line, rows)
