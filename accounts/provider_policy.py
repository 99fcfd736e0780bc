"""Whom an OpenID provider lets in, by the settings that the operator gave it."""

from hashlib import sha256
from typing import Any, NamedTuple
from urllib.parse import urlsplit

_GOOGLE = "accounts.google.com"
# Issuers at which anyone can make an account. The last is Microsoft's, for personal accounts.
_PUBLIC_ISSUERS = (
    _GOOGLE,
    "access.line.me",
    "api.login.yahoo.com",
    "appleid.apple.com",
    "codeberg.org",
    "discord.com",
    "gitlab.com",
    "id.twitch.tv",
    "login.salesforce.com",
    "orcid.org",
    "slack.com",
    "www.facebook.com",
    "www.linkedin.com",
    "login.live.com",
    "login.microsoftonline.com/consumers",
    "login.microsoftonline.com/9188040d-6c67-4c5b-b112-36a304b66dad",
)


def identity(issuer: str, subject: str) -> str:
    """A subject is unique only within its issuer. Hashed, since the pair may not fit the column."""
    return sha256(f"{issuer.rstrip('/')} {subject}".encode()).hexdigest()


class Policy(NamedTuple):
    server_url: str = ""
    admits_all: bool = False  # its users may sign up when others may not
    domains: str = ""  # with spaces between
    claim: str = ""  # as name=value

    @classmethod
    def of(cls, settings: dict[str, Any]) -> "Policy":
        return cls(**{name: settings[name] for name in cls._fields if name in settings})

    @property
    def issuer(self) -> str:
        return self.server_url.partition("/.well-known/")[0].rstrip("/")

    @property
    def is_selective(self) -> bool:
        """Whether it admits only some people, rather than anyone who makes an account with it."""
        return bool(self.domains or self.claim) or not self._is_at(*_PUBLIC_ISSUERS)

    @property
    def opens_sign_up(self) -> bool:
        return self.admits_all and self.is_selective

    def allows(self, claims: dict[str, Any]) -> bool:
        if self.domains and self._domain(claims) not in self.domains.split():
            return False
        name, _, wanted = self.claim.partition("=")
        return not self.claim or wanted in _as_texts(claims.get(name))

    def _domain(self, claims: dict[str, Any]) -> str:
        # A personal Google account can have any verified address, and keeps it after its owner
        # has left. Only `hd` says that the organisation manages the account.
        if self._is_at(_GOOGLE):
            return str(claims.get("hd", "")).lower()
        is_verified = _as_texts(claims.get("email_verified")) == ["true"]
        return str(claims.get("email", "")).rpartition("@")[2].lower() if is_verified else ""

    def _is_at(self, *issuers: str) -> bool:
        url = urlsplit(self.server_url.lower())
        return f"{url.hostname}{url.path}/".startswith(tuple(f"{each}/" for each in issuers))


def _as_texts(claim: object) -> list[str]:
    values = claim if isinstance(claim, list) else [] if claim is None else [claim]
    return [str(value).lower() if isinstance(value, bool) else str(value) for value in values]
