"""How allauth's mail is addressed and sent."""

import logging
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.http.request import validate_host
from django.utils.translation import gettext as _

from admission.gate import aside
from siteconfig.current import site

logger = logging.getLogger(__name__)


class MailAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Raises ValidationError on a failure, so that the form can show it."""
        if not site().sends_mail:
            raise ValidationError(_("This site sends no mail."))
        try:
            with aside():
                super().send_mail(template_prefix, email, context | {"site_name": site().name})
        except (OSError, ValueError) as error:  # smtplib's errors; an address it cannot encode
            logger.warning("Could not send mail: %r", error)
            message = _("We could not send the mail. Check the address, or try again later.")
            raise ValidationError(message) from error

    def format_email_subject(self, subject: str) -> str:
        # Translators: The subject line of an email.
        return _("%(site)s: %(subject)s") % {"site": site().name, "subject": subject}

    def get_reset_password_from_key_url(self, key: str) -> str:
        return on_our_site(self.request, super().get_reset_password_from_key_url(key))

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return on_our_site(request, super().get_email_confirmation_url(request, emailconfirmation))


def on_our_site(request: HttpRequest, url: str) -> str:
    """Anyone can ask for mail to be sent, so a link takes nothing from the Host header."""
    address, port = request.META["SERVER_NAME"], request.META["SERVER_PORT"]
    return origin_of(address, port, is_secure=request.is_secure()) + urlsplit(url).path


def origin_of(address: str, port: str, *, is_secure: bool = False) -> str:
    """The public address. Without one, the operator's first host name or else the address that we
    listen on, with its port."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL
    names = [name.lstrip(".") for name in settings.HOST_NAMES if name != "*"]
    names.append(f"[{address}]" if ":" in address else address)
    host = names[0] if validate_host(names[0].lower(), settings.ALLOWED_HOSTS) else "localhost"
    if is_secure:  # through a proxy, whose port we do not know
        return f"https://{host}"
    return f"http://{host}" if port == "80" else f"http://{host}:{port}"
