"""One server for the whole run. Each visit is a device of its own, with its own storage."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from serving import Server

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
PATIENCE_MS = 30_000

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def browser():
    """It does not outlast its module, as Playwright holds the event loop that other tests need."""
    found = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=QUIET)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as running:
        yield running


@pytest.fixture
def visit(browser):
    """Opens an address on a laptop or a phone. An error in any script of the page fails the test."""
    devices, errors = [], []

    def opened(url, phone=False, **options):
        device = browser.new_context(**(PHONE if phone else LAPTOP) | options)
        device.set_default_timeout(PATIENCE_MS)
        device.on("weberror", lambda found: errors.append(found.error))
        devices.append(device)
        page = device.new_page()
        page.goto(url)
        return page

    yield opened
    for device in devices:
        device.close()
    assert not errors
