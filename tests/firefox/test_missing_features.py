"""Firefox 115 has neither :has() nor properties such as `ariaLabel`."""

import pytest

from tests.firefox.driver import running_firefox

pytestmark = pytest.mark.full


def test_cards_have_names_and_choices_and_the_cursor_show(server, tmp_path):
    with running_firefox(tmp_path) as firefox:
        firefox.visit(server.url)
        firefox.click("#help-dialog .primary")
        firefox.box(".card[role=img][aria-label]")
        firefox.evaluate("document.querySelector('[data-slot=\"1\"]').focus({focusVisible: true})")
        firefox.wait_for(
            "[...document.querySelectorAll('.card.cursor')]"
            ".some(card => getComputedStyle(card).outlineStyle === 'solid')"
        )
        firefox.click("#new")
        assert firefox.wait_for(
            """["checked", "not(:checked)"].map(state => {
              const input = document.querySelector(`#new-dialog [name=draw]:${state}`);
              const {opacity, boxShadow} = getComputedStyle(input);
              return [opacity, boxShadow, getComputedStyle(input.parentElement).color].join();
            }).reduce((chosen, other) => chosen !== other)"""
        )
