"""Invitations and OpenID providers. The admin for players is in games/moderation/admin/."""

import re
from typing import Any
from urllib.parse import urlsplit

from allauth.core import context
from allauth.socialaccount import admin as allauth_admin  # noqa: F401
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialToken
from django import forms
from django.contrib import admin, messages
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.core.validators import validate_domain_name
from django.http import HttpResponse
from django.urls import reverse
from django.utils import timezone

from accounts import access
from accounts.mail import on_our_site
from accounts.models import Invitation, Player, Provider, working_connections
from accounts.provider_policy import Policy

_SCOPES = ["openid", "profile", "email"]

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
        assume_scheme="https",
        help_text="The address under which /.well-known/ is found. "
        "The users of another issuer are other people, with other accounts here.",
    )
    domains = forms.CharField(
        label="Required domains",
        required=False,
        max_length=1000,
        help_text="Only someone with a verified address at one of these may log in through it.",
    )
    claim = forms.CharField(
        label="Required claim",
        required=False,
        max_length=300,
        help_text="As groups=players. Only someone whose claim is or lists that value may log in.",
    )
    scopes = forms.CharField(
        label="More scopes",
        required=False,
        max_length=300,
        help_text="Any that the provider needs before it sends that claim, such as groups.",
    )
    admits_all = forms.BooleanField(
        required=False,
        help_text="Its users may sign up even while sign-up is closed to others.",
    )

    class Meta:
        help_texts = {"name": "As players see it.", "client_id": "", "secret": ""}
        labels = {"secret": "Client secret"}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        policy = self.instance.policy
        self.initial |= policy._asdict() | {"issuer": policy.server_url}
        self.initial["scopes"] = " ".join(self.instance.settings.get("scope", [])[len(_SCOPES) :])
        # Players' connections are stored under it.
        self.fields["provider_id"].disabled = self.instance.pk is not None

    def clean_provider_id(self) -> str:
        name: str = self.cleaned_data["provider_id"]
        others = Provider.objects.exclude(pk=self.instance.pk)
        if name == "openid_connect" or others.filter(provider_id=name):
            raise forms.ValidationError("That short name is taken.")
        return name

    def clean_issuer(self) -> str:
        issuer: str = self.cleaned_data["issuer"].rstrip("/")
        if urlsplit(issuer.lower()).path.split("/")[1:2] in (["common"], ["organizations"]):
            raise forms.ValidationError(
                "Entra’s /common and /organizations are not issuers: they stand for every tenant, "
                "and each token names its own. Put your tenant’s id in that part of the address."
            )
        return issuer

    def clean_domains(self) -> str:
        domains = [word.lstrip("@").lower() for word in _words(self.cleaned_data["domains"])]
        for domain in domains:
            validate_domain_name(domain)
        return " ".join(domains)

    def clean_claim(self) -> str:
        name, equals, value = (part.strip() for part in self.cleaned_data["claim"].partition("="))
        if (name or equals) and not (name and value):
            raise forms.ValidationError("Give a name and a value, as groups=players.")
        return f"{name}{equals}{value}"

    def clean(self) -> None:
        super().clean()
        if not self.errors and self._policy().admits_all and not self._policy().is_selective:
            self.add_error(
                "admits_all",
                "Anyone can make an account with this provider. Require a domain or a claim too.",
            )

    def save(self, commit: bool = True) -> Any:
        self.instance.provider = "openid_connect"
        self.instance.settings |= self._policy()._asdict()
        self.instance.settings["scope"] = [*_SCOPES, *_words(self.cleaned_data["scopes"])]
        return super().save(commit)

    def _policy(self) -> Policy:
        return Policy.of(self.cleaned_data | {"server_url": self.cleaned_data["issuer"]})


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", text)


@admin.register(Provider)
class ProviderAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = ProviderForm
    actions = None  # deleting several at once would give no warning
    list_display = ["name", "redirect_uri"]
    fieldsets = [
        (
            None,
            {"fields": ["name", "provider_id", "issuer", "client_id", "secret", "redirect_uri"]},
        ),
        ("Who may use it", {"fields": ["domains", "claim", "scopes", "admits_all"]}),
    ]
    readonly_fields = ["redirect_uri"]

    def has_view_permission(self, request: Any, obj: Any = None) -> bool:
        """Whoever can change a provider can become any player who uses it."""
        return bool(request.user.is_superuser)

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission

    @admin.display(description="Redirect URI")
    def redirect_uri(self, provider: Provider) -> str:
        path = reverse("openid_connect_callback", args=[provider.provider_id or "SHORT-NAME"])
        return str(context.request.build_absolute_uri(path))

    def save_model(self, request: Any, provider: Provider, form: Any, change: bool) -> None:
        super().save_model(request, provider, form, change)
        if provider.policy.is_selective and {"issuer", "domains", "claim"} & {*form.changed_data}:
            # Accounts made while it admitted anyone must now lapse like the rest.
            unvouched = provider.players.filter(vouched_at=None)
            unvouched.update(vouched_by=provider, vouched_at=timezone.now())
        if "issuer" in form.changed_data and (count := provider.players.count()):
            warning = (
                f"Accounts that are connected to it: {count}. Those from another issuer cannot "
                f"log in through it, unless you go back to {form.initial['issuer']}."
            )
            self.message_user(request, warning, messages.WARNING)

    def render_delete_form(self, request: Any, context: dict[str, Any]) -> HttpResponse:
        provider = context["object"]
        elsewhere = working_connections().exclude(provider=provider.provider_id)
        stranded = provider.players.filter(password__startswith=UNUSABLE_PASSWORD_PREFIX)
        stranded = stranded.exclude(pk__in=elsewhere.values("user")).order_by("username")
        context |= {"connected": provider.players.count(), "stranded_count": stranded.count()}
        context["lapsed_count"] = access.lapsed().filter(vouched_by=provider).count()
        return super().render_delete_form(request, context | {"stranded": stranded[:100]})

    def delete_model(self, request: Any, provider: Provider) -> None:
        others = Provider.objects.exclude(pk=provider.pk)
        if not any(other.policy.opens_sign_up for other in others):  # none could renew them
            vouched = Player.objects.filter(vouched_by=provider)
            access.stop_lapsing(vouched.exclude(pk__in=access.lapsed()))
        # Its connections refer to it only by its short name.
        SocialAccount.objects.filter(provider=provider.provider_id).delete()
        super().delete_model(request, provider)
