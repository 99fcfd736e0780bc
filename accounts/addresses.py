"""Email addresses. `Player.email` is the one in force, whether or not it was ever confirmed. Any
other of the player's rows in allauth's table is a change that waits to be confirmed."""

from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import Player


def holders_of(address: str) -> list[Player]:
    """Those with this address in force. Older data may hold several; who confirmed it is first."""
    confirmed = Exists(EmailAddress.objects.filter(user=OuterRef("pk"), verified=True))
    found = Player.objects.filter(email__iexact=address).order_by(confirmed.desc(), "pk")
    # A database may fold more than case, and take a look-alike letter for a match.
    return [player for player in found if player.email.lower() == address.lower()]


def pending_for(player: Player) -> QuerySet[EmailAddress]:
    rows: QuerySet[EmailAddress] = EmailAddress.objects.filter(user=player)
    return rows.exclude(email=player.email.lower())


def count_link(request: HttpRequest, address: str) -> None:
    """Raises ValidationError if the address has been sent too many."""
    if not ratelimit.consume(request, action="confirm_email", key=address):
        raise ValidationError(_("That address has been sent several links. Try later."))


def ask_to_confirm(request: HttpRequest, player: Player, address: str) -> None:
    """Mails a link, with which allauth makes the change. If the mail fails, nothing changes."""
    row, is_new = EmailAddress.objects.get_or_create(user=player, email=address)
    try:
        row.send_confirmation(request)
    except ValidationError:
        if is_new:
            row.delete()
        raise
    pending_for(player).exclude(pk=row.pk).delete()


@transaction.atomic
def remove(player: Player, address: str) -> None:
    """Removes the address in force, or cancels the change to a pending one."""
    EmailAddress.objects.filter(user=player, email=address.lower()).delete()
    Player.objects.filter(pk=player.pk, email__iexact=address).update(email="")
