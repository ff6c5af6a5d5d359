"""A studio in its own process, and a headless Chromium to look at it."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
_QUIET = ("background-networking", "component-update", "sync", "quic", "gpu")


@contextmanager
def studio(rules, text, *options):
    """Yields the address that the command prints."""
    command = [sys.executable, "-m", "sgspen", "rules", "studio", rules, text, "--no-browser"]
    # NiceGUI behaves differently when it believes that pytest is running it.
    environment = {k: v for k, v in os.environ.items() if not k.startswith("PYTEST")}
    with subprocess.Popen([*command, *options], stdout=subprocess.PIPE, env=environment) as server:
        try:
            yield server.stdout.readline().decode().split()[-1]
        finally:
            server.terminate()


@contextmanager
def browser_page():
    from playwright.sync_api import sync_playwright

    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=CHROMIUM,
            chromium_sandbox=not is_root,
            args=[f"--disable-{feature}" for feature in _QUIET],
        )
        yield browser.new_page(viewport={"width": 1400, "height": 860})
        browser.close()


def append_to_rules(page, text):
    page.locator(".cm-content").click()
    page.keyboard.press("Control+End")
    page.keyboard.insert_text(text)
