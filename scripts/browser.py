"""Playing the practice table in Chromium, as a person would."""

import re
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Self

from playwright.async_api import Browser, Locator, Page, async_playwright, expect

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
POLL = 700  # milliseconds in which the page fetches what changed; it ignores a click made before it has


@asynccontextmanager
async def chromium() -> AsyncIterator[Browser]:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)
        try:
            yield browser
        finally:
            await browser.close()


class Tab:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.channel = page.locator("#channel-message-list")

    @classmethod
    async def open(
        cls, browser: Browser, url: str, viewer: str, width: int = 1000, height: int = 900, scale: int = 1
    ) -> Self:
        page = await browser.new_page(viewport={"width": width, "height": height}, device_scale_factor=scale)
        await page.goto(url)
        tab = cls(page)
        await expect(tab.channel).to_contain_text("tensegments", timeout=30_000)
        await tab.view_as(viewer)
        return tab

    async def settle(self) -> None:
        await self.page.wait_for_timeout(POLL)
        await expect(self.page.locator("#preview-app")).to_have_attribute("aria-busy", "false", timeout=30_000)
        await self.page.wait_for_timeout(POLL)

    async def view_as(self, viewer: str) -> None:
        await self.page.locator("#viewer-picker").select_option(label=viewer)
        await self.settle()

    async def type(self, command: str, **options: str) -> None:
        page = self.page
        await page.locator("#channel-composer-input").press_sequentially(command)
        await page.locator("#command-picker-listbox").get_by_text(command, exact=True).first.click()
        for name, value in options.items():
            field = page.get_by_label(re.compile(rf"^{name}(, required)?$"))
            if not await field.count():
                if not await page.locator(f'.command-suggestion[data-value="{name}"]').count():
                    await page.locator(".command-ghost").click()
                await page.locator(f'.command-suggestion[data-value="{name}"]').click()
            await field.fill(value)
            await self.settle()
        await page.locator("#send-message").click()
        await self.settle()

    def button(self, label: str) -> Locator:
        return self.channel.get_by_role("button", name=re.compile(f"^{re.escape(label)}")).last

    async def click(self, label: str) -> None:
        await self.button(label).click()
        await self.settle()

    async def choose(self, prompt: str, label: str) -> None:
        """From a menu of one choice."""
        await self.channel.locator(".select-trigger", has_text=prompt).last.click()
        await self.page.get_by_role("option", name=re.compile(f"^{re.escape(label)}")).last.click()
        await self.settle()
