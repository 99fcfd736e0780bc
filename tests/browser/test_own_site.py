"""An operator's site, in the browser."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.accounts.provider import running_provider
from tests.backends import wait_until
from tests.browser.table import phone
from tests.decks import OPENING
from tests.server import PASSWORD

pytestmark = pytest.mark.slow


def save_in_admin(page, path, **fields):
    page.goto(f"/admin/{path}/")
    for name, value in fields.items():
        field = page.locator(f"[name={name}]")
        field.select_option(value) if name == "kind" else field.fill(value)
    page.click("[name=_save]")
    expect(page.locator(".success")).to_be_visible()


def serious_faults(page):
    found = Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
    return [(page.url, each["id"]) for each in found if each["impact"] in ("serious", "critical")]


def test_a_guest_joins_a_site_through_its_provider(cold_server, new_table):
    cold_server.shell(f"Player.objects.create_superuser('admin', password={PASSWORD!r})")
    admin = new_table(at=cold_server).page
    admin.goto("/admin/")
    admin.fill("[name=login]", "admin")
    admin.fill("[name=password]", PASSWORD)
    admin.click("main .primary")
    save_in_admin(admin, "siteconfig/settings", name="Card Room", announcement="[Terms](/terms/)")
    save_in_admin(admin, "siteconfig/page/add", kind="terms", text="Be kind.")
    with running_provider() as issuer:
        client = {"client_id": "cards", "secret": "hush", "issuer": issuer}
        save_in_admin(admin, "accounts/provider/add", name="Acme", provider_id="acme", **client)

        table = new_table(phone(), at=cold_server).start(OPENING, "AH>F")
        page, game = table.page, table.server_game()
        expect(page).to_have_title("Play solitaire · Card Room")
        faults = serious_faults(page)
        table.button("Close the announcement").click()
        page.tap("#more summary")
        page.get_by_role("link", name="Log in").click()
        expect(table.button("Continue with Acme")).to_be_visible()
        expect(page.locator("#announcement")).to_have_count(0)
        table.button("Continue with Acme").click()
        table.button("Yes").click()
    expect(page.get_by_label("Name", exact=True)).to_have_value("José")
    faults += serious_faults(page)
    table.button("Sign up").click()
    table.wait_for_deal()
    expect(page.locator(".own-name")).to_have_text("José")
    assert table.server_game()["id"] == game["id"]

    for path in ("/terms/", "/language/", "/accounts/name/", "/accounts/oidc/", "/players/admin/"):
        page.goto(path)
        faults += serious_faults(page)
    assert faults == []


def test_a_member_of_a_private_site_joins_plays_and_renews(cold_server, new_table):
    with running_provider() as issuer:
        cold_server.shell(
            "Provider.objects.create(provider='openid_connect', provider_id='acme', name='Acme',"
            " client_id='cards', secret='hush',"
            f" settings={{'server_url': {issuer!r}, 'admits_all': True}});"
            "Settings(sign_up='closed', is_private=True).save()"
        )
        wait_until(lambda: cold_server.get("/").is_redirect)
        table = new_table(phone(), at=cold_server)
        page = table.page
        page.goto("/deals/7/")
        expect(page.get_by_text("This site is private")).to_be_visible()
        faults = serious_faults(page)
        for button in ("Continue with Acme", "Yes", "Sign up"):
            table.button(button).click()
        table.wait_for_deal()
        game = table.server_game()

        page.goto("/rules/")
        cold_server.shell("Player.objects.update(vouched_at='2026-01-01 00:00Z')")
        page.goto("/deals/7/")
        expect(page.get_by_role("heading", name="Renew your access")).to_be_visible()
        faults += serious_faults(page)
        for button in ("Continue with Acme", "Yes"):
            table.button(button).click()
        table.wait_for_deal()
    assert (table.server_game()["id"], faults) == (game["id"], [])
