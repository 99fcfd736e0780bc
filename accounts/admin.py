"""The ways in that an operator can open. Players are in games/admin/, with their moderation."""

from typing import Any

from allauth.core import context
from allauth.socialaccount import admin as allauth_admin  # noqa: F401
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialToken
from django import forms
from django.contrib import admin
from django.urls import reverse

from accounts.mail import on_our_site
from accounts.models import Invitation, Provider
from accounts.openid import ADMITS_ALL

# Through the last two, an operator could act as any player.
admin.site.unregister([SocialApp, SocialAccount, SocialToken])


@admin.register(Invitation)
class InvitationAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["note", "link", "places", "expires_at"]
    fields = ["note", "places", "expires_at", "link"]
    readonly_fields = ["link"]
    ordering = ["-pk"]

    def link(self, invitation: Invitation) -> str:
        if invitation.pk is None:
            return "It appears when you save."
        return on_our_site(context.request, reverse("invitation", args=[invitation.code]))


class ProviderForm(forms.ModelForm):  # type: ignore[type-arg]
    provider_id = forms.SlugField(
        label="Short name", max_length=40, help_text="Part of the redirect URI, such as company."
    )
    issuer = forms.URLField(
        assume_scheme="https", help_text="The address under which /.well-known/ is found."
    )
    admits_all = forms.BooleanField(
        required=False, help_text="Its users may sign up even while sign-up is closed to others."
    )

    class Meta:
        help_texts = {"name": "As players see it.", "client_id": "", "secret": ""}
        labels = {"secret": "Client secret"}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["issuer"] = self.instance.settings.get("server_url")
        self.initial["admits_all"] = self.instance.settings.get(ADMITS_ALL)
        # Players' connections are stored under it.
        self.fields["provider_id"].disabled = self.instance.pk is not None

    def clean_provider_id(self) -> str:
        name: str = self.cleaned_data["provider_id"]
        others = Provider.objects.exclude(pk=self.instance.pk)
        if name == "openid_connect" or others.filter(provider_id=name):
            raise forms.ValidationError("That short name is taken.")
        return name

    def save(self, commit: bool = True) -> Any:
        self.instance.provider = "openid_connect"
        self.instance.settings["server_url"] = self.cleaned_data["issuer"].rstrip("/")
        self.instance.settings[ADMITS_ALL] = self.cleaned_data["admits_all"]
        return super().save(commit)


@admin.register(Provider)
class ProviderAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = ProviderForm
    list_display = ["name", "redirect_uri"]
    fields = ["name", "provider_id", "issuer", "client_id", "secret", "admits_all", "redirect_uri"]
    readonly_fields = ["redirect_uri"]

    def has_view_permission(self, request: Any, obj: Any = None) -> bool:
        """Whoever can change a provider can become any player who uses it."""
        return bool(request.user.is_superuser)

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission

    @admin.display(description="Redirect URI")
    def redirect_uri(self, provider: Provider) -> str:
        path = reverse("openid_connect_callback", args=[provider.provider_id or "SHORT-NAME"])
        return str(context.request.build_absolute_uri(path))

    def delete_model(self, request: Any, provider: Provider) -> None:
        """Or the next provider of that short name would inherit them."""
        SocialAccount.objects.filter(provider=provider.provider_id).delete()
        super().delete_model(request, provider)
