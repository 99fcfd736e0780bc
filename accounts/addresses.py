"""Email addresses. allauth lets an unconfirmed one receive resets and shut out its real owner.

Here `Player.email` is the active address: it logs in, and receives resets. Any other of the
player's rows in allauth's table is pending, and has no effect until it is confirmed.

An address that an operator typed, or that an earlier release stored, may be active though
unconfirmed, since it can be the only way to recover an account. It passes to whoever confirms it.
"""

from typing import Any

from allauth.account.models import EmailAddress
from allauth.account.signals import email_confirmed
from allauth.core import ratelimit
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import Player


def holders_of(address: str) -> list[Player]:
    """Players with this active address. Older data may have several; a confirmed one is first."""
    confirmed = Exists(EmailAddress.objects.filter(user=OuterRef("pk"), verified=True))
    found = Player.objects.filter(email__iexact=address).order_by(confirmed.desc(), "pk")
    # A database may fold more than case, and take a look-alike letter for a match.
    return [player for player in found if player.email.lower() == address.lower()]


def confirmed_by(address: str) -> Player | None:
    row = EmailAddress.objects.filter(email=address.lower(), verified=True).first()
    return row.user if row else None


def pending_for(player: Player) -> QuerySet[EmailAddress]:
    rows: QuerySet[EmailAddress] = EmailAddress.objects.filter(user=player)
    return rows.exclude(email=player.email.lower())


def limit_confirmations(request: HttpRequest, address: str) -> None:
    """Raises ValidationError if the address has been sent too many."""
    if not ratelimit.consume(request, action="confirm_email", key=address):
        raise ValidationError(_("That address has been sent several links. Try later."))


def ask_to_confirm(request: HttpRequest, player: Player, address: str) -> None:
    """Mails a confirmation link. allauth changes the address when it is opened.

    If it cannot be sent, this raises ValidationError and nothing changes."""
    limit_confirmations(request, address)
    row, is_new = EmailAddress.objects.get_or_create(user=player, email=address)
    try:
        row.send_confirmation(request)
    except ValidationError:
        if is_new:
            row.delete()
        raise
    pending_for(player).exclude(pk=row.pk).delete()


@transaction.atomic
def add_confirmed(player: Player, address: str) -> None:
    """For a new account, whose address has been proved in some other way."""
    row = EmailAddress.objects.create(user=player, email=address.lower(), verified=True)
    row.set_as_primary()
    _take_from_others(row)


@receiver(email_confirmed)
def _take_from_others(email_address: EmailAddress, **_: Any) -> None:
    for holder in holders_of(email_address.email):
        if holder != email_address.user:
            remove(holder, email_address.email)


@transaction.atomic
def remove(player: Player, address: str) -> None:
    """Removes the active address, or cancels the change to a pending one."""
    EmailAddress.objects.filter(user=player, email=address.lower()).delete()
    Player.objects.filter(pk=player.pk, email__iexact=address).update(email="")
