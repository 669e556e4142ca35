"""Runs where Chromium is installed, as it is in CI."""

import re
import shutil
import subprocess
import sys

import pytest
from playwright import sync_api as playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def test_the_page_shows_buttons_and_pictures(monkeypatch):
    monkeypatch.delenv("TMPDIR")  # too long a path for Chromium's socket
    chromium = shutil.which("chromium") or pytest.skip("needs Chromium")
    command = [sys.executable, "-m", "bot", "chat", "--demo", "--browser"]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as chat,
        playwright.sync_playwright() as driver,
    ):
        try:
            page = driver.chromium.launch(executable_path=chromium, args=QUIET).new_page()
            page.goto(re.search(r"http://127\.0\.0\.1\S+", chat.stdout.readline())[0])
            page.get_by_text("Viewport updated").first.wait_for()  # until then the page ignores Enter
            box = page.get_by_placeholder("Message #club")
            box.fill("!result Ann Bob 21-15")
            box.press("Enter")
            page.get_by_role("button", name="Undo", exact=True).click()
            playwright.expect(page.get_by_role("button", name="Restore", exact=True)).to_be_visible()
            box.fill("!player Ann")
            box.press("Enter")
            playwright.expect(page.get_by_alt_text(re.compile("line chart")).first).to_be_visible(
                timeout=20_000
            )
        finally:
            chat.terminate()
