from hashlib import sha256
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from PIL import Image, UnidentifiedImageError

from siteconfig import current, logos
from siteconfig.models import Page, Settings
from siteconfig.uploads import MOST_MEGABYTES, permit_upload

_MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
_ENOUGH = "512 by 512 pixels is enough."
_TOO_MANY_BYTES = f"That file is over {MOST_MEGABYTES} MB. {_ENOUGH}"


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
        if upload is None:
            return None
        if upload.size > _MOST_BYTES:
            raise forms.ValidationError(_TOO_MANY_BYTES)
        try:
            return logos.squared(upload)
        except Image.DecompressionBombError:
            fault = f"That picture is too large: it has too many pixels. {_ENOUGH}"
        except UnidentifiedImageError:
            fault = "The site cannot read that kind of file. Save it as a PNG, JPEG or WebP."
        except (OSError, SyntaxError, ValueError) as error:  # as Pillow's decoders raise them
            fault = f"That picture is damaged, or cannot be used: {error}."
        raise forms.ValidationError(fault)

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
    readonly_fields = ["logo_in_use"]
    fieldsets = [
        (None, {"fields": ["name", "logo_in_use", "new_logo", "remove_logo", "announcement"]}),
        ("Accounts", {"fields": ["sign_up", "is_private", "verifies_email", "reserved_names"]}),
    ]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        row, _ = Settings.objects.get_or_create(pk=1)
        return redirect("admin:siteconfig_settings_change", row.pk)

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


@admin.register(Page)
class PageAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["kind", "language"]

    def formfield_for_dbfield(self, db_field: Any, request: Any, **kwargs: Any) -> Any:
        if db_field.name == "language":  # not in the model, or a new language needs a migration
            kwargs["widget"] = forms.Select(choices=settings.LANGUAGES)
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def view_on_site(self, page: Page) -> str:
        return reverse("own_page", args=[page.kind])
