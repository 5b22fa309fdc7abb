"""A real browser. Any script error, console error or breach of the content security policy fails the test."""

import os

import pytest

TIMEOUT_MS = 20_000
# An emulated GPU, and a process for it, only cost CPU: no page uses WebGL.
NO_GPU = ["--disable-gpu", "--disable-gpu-compositing", "--disable-software-rasterizer", "--in-process-gpu"]
# Some breaches never reach the console by themselves.
REPORT_VIOLATIONS = """
document.addEventListener("securitypolicyviolation", (event) =>
  console.error(`CSP violation: ${event.violatedDirective} blocked ${event.blockedURI}`));
"""


def sign_in(page, user):
    """On the sign-in page, which a page that needs it leads to."""
    page.fill("[name=login]", user.username)
    page.fill("[name=password]", "a long password")
    page.get_by_role("button", name="Sign In").click()


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    from tests.support import chromium

    # Playwright keeps an event loop in this thread, which Django would mistake for asynchronous code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        path = chromium.on_path() or chromium.downloaded_by(playwright)
        if not path:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(chromium.MISSING)
        expect.set_options(timeout=TIMEOUT_MS)
        with playwright.chromium.launch(executable_path=path, args=["--disable-quic", *NO_GPU]) as launched:
            yield launched


@pytest.fixture
def browser_errors():
    """What the page has complained of. A test that provokes an error on purpose checks it, then clears it."""
    errors = []
    yield errors
    assert not errors, "the browser reported errors"


@pytest.fixture
def page(browser, browser_errors):
    def note(message):
        if message.type == "error":
            browser_errors.append(f"{message.text} ({message.location['url']})")

    with browser.new_context() as context:
        context.set_default_timeout(TIMEOUT_MS)
        context.add_init_script(REPORT_VIOLATIONS)
        context.on("console", note)
        context.on("weberror", lambda failure: browser_errors.append(str(failure.error)))
        yield context.new_page()
