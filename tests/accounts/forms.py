"""Fills in the account forms."""

import re
from copy import deepcopy

from django.core import mail
from django.test import Client

from tests.client import PASSWORD, Api

NEW_PASSWORD = "a new phrase"
NEW = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}


def signed_up(name, confirms=True, **fields):
    """With an `email`, they open the link that it is sent, unless told not to."""
    client = Client()
    client.post("/accounts/signup/", {"username": name, "password1": PASSWORD, **fields})
    if confirms and "email" in fields:
        client.post(link_in(mail.outbox.pop()), follow=True)
    return client


def can_log_in(login, password=PASSWORD, **headers):
    fields = {"login": login, "password": password}
    return Api().client.post("/accounts/login/", fields, headers=headers).status_code == 302


def ask_for_reset(address, **options):
    return Client().post("/accounts/password/reset/", {"email": address}, follow=True, **options)


def link_in(message):
    return re.search(r"https?://\S+", message.body)[0]


def reset_by(message):
    return reset_at(link_in(message))


def reset_at(link):
    client = Client()
    return client.post(client.get(link).url, NEW, follow=True)


def hidden_fields(client, path, button=""):
    """Those of the page's first form that holds this text."""
    forms = re.findall(r'<form[^>]*method="post".*?</form>', client.get(path).text, re.DOTALL)
    form = next(form for form in forms if button in form)
    return dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form))


def strict_browser(client=None):
    """It needs CSRF tokens, and starts with a copy of the client's cookies."""
    browser = Client(enforce_csrf_checks=True)
    if client:
        browser.cookies = deepcopy(client.cookies)
    return browser


def is_logged_in(client):
    return client.get("/accounts/").status_code == 200
