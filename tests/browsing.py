"""A page's server in its own process, and a headless Chromium to look at it."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
_QUIET = ("background-networking", "component-update", "sync", "quic", "gpu")


@contextmanager
def served(*arguments):
    """Runs `sgspen rules studio` or `sgspen review`, and yields the address that it prints."""
    command = [sys.executable, "-m", "sgspen", *map(str, arguments), "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().split()[-1]
        finally:
            server.terminate()


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=CHROMIUM,
            chromium_sandbox=not is_root,
            args=[f"--disable-{feature}" for feature in _QUIET],
        )
        yield browser
        browser.close()


def new_page(browser):
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    page.on("dialog", lambda dialog: dialog.accept())
    return page


def append_to_rules(page, text):
    page.locator("#rules").focus()
    page.keyboard.press("Control+End")
    page.keyboard.insert_text(text)


HOSTILE = '<img src=x onerror="window.hacked=1"> {{ 7*7 }} `${window.hacked=1}`'
