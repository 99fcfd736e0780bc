"""Our side of the OpenID Connect protocol, where it differs from allauth's.

allauth identifies a person by subject alone, and a provider by its client id. Neither is unique.
"""

from functools import cached_property, partial
from typing import Any
from urllib.parse import quote

from allauth.socialaccount.providers.base import ProviderException
from allauth.socialaccount.providers.oauth2.client import OAuth2Error
from allauth.socialaccount.providers.openid_connect import provider, views
from django.http import HttpRequest

from accounts.provider_policy import Policy, identity

_ENDPOINTS = ("issuer", "authorization_endpoint", "token_endpoint", "userinfo_endpoint", "jwks_uri")


class DiscoveryError(Exception):
    pass


class Client(views.OpenIDConnectOAuth2Adapter):  # type: ignore[misc]
    @cached_property
    def openid_config(self) -> Any:
        try:
            config = super().openid_config
        except (OSError, AttributeError) as error:  # no answer, no JSON, or no JSON object
            raise DiscoveryError(repr(error)) from error
        if missing := [name for name in _ENDPOINTS if not isinstance(config.get(name), str)]:
            raise DiscoveryError(f"It has no {', '.join(missing)}")
        # Or it could log its own users in as another issuer's (OpenID Connect Discovery, 4.3).
        if config["issuer"].rstrip("/") != Policy.of(self.get_provider().app.settings).issuer:
            raise DiscoveryError(f"It says that its issuer is {config['issuer']!r:.200}")
        return config

    def get_access_token_data(
        self, request: HttpRequest, app: Any, client: Any, pkce_code_verifier: Any = None
    ) -> Any:
        """Discovery lists the ways in which a provider takes a secret, but not the one that this
        client was registered with. A provider that refuses the first has not used up the code."""
        exchange = partial(super().get_access_token_data, request, app, client, pkce_code_verifier)
        if not client.basic_auth:
            try:
                return exchange()
            except OAuth2Error:
                offered = self.openid_config.get("token_endpoint_auth_methods_supported")
                if offered and "client_secret_basic" not in offered:
                    raise
        client.basic_auth = True
        # RFC 6749, section 2.3.1
        client.consumer_key, client.consumer_secret = (
            quote(app.client_id, ""),
            quote(app.secret, ""),
        )
        return exchange()


class Provider(provider.OpenIDConnectProvider):  # type: ignore[misc]
    oauth2_adapter_class = Client

    def extract_uid(self, data: dict[str, Any]) -> str:
        token, details = data.get("id_token"), data["userinfo"]
        if not (token and token.get("sub") and isinstance(details, dict)):
            raise ProviderException("It sent no ID token with a subject, or no user info.")
        if str(details.get("sub")) != str(token["sub"]):
            raise ProviderException("The ID token and the user info name different people.")
        return identity(token["iss"], str(token["sub"]))

    def serialize(self) -> dict[str, Any]:
        """By its short name. allauth's own uses the client id, which two providers may share."""
        return {"id": self.app.provider_id}
