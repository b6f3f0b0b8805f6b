"""WebKit and Firefox as a distribution ships them, which Playwright cannot drive."""

import asyncio
import json
import os
import shutil
from contextlib import asynccontextmanager

from selenium import webdriver
from selenium.common import ElementNotInteractableException, StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

_REDRAWN = StaleElementReferenceException, ElementNotInteractableException


def _program(name):
    """Without a path, Selenium would download one."""
    path = shutil.which(name)
    assert path, f"{name} is not on the PATH"
    return path


def _webkit(folder, still):
    (gtk := folder / "gtk-3.0").mkdir()
    (gtk / "settings.ini").write_text(f"[Settings]\ngtk-enable-animations={int(not still)}\n")
    # Or its toolbar would keep the window wider than a phone.
    (gtk / "gtk.css").write_text("* { min-width: 0; padding: 0; margin: 0; font-size: 4px }")
    env = os.environ | {"XDG_CONFIG_HOME": str(folder)}
    service = webdriver.WebKitGTKService(_program("WebKitWebDriver"), env=env)
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


def _firefox(_folder, still):
    options = webdriver.FirefoxOptions()
    options.set_preference("ui.prefersReducedMotion", int(still))
    options.enable_bidi = True
    return webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver")))


ENGINES = {"webkit": _webkit, "firefox": _firefox}


class Window:
    """Selenium blocks, and the bot runs on this loop, so each step has a thread."""

    def __init__(self, driver):
        self._driver = driver

    async def _until(self, step, wanted):
        patience = WebDriverWait(self._driver, 30, 0.1, _REDRAWN)
        return await asyncio.to_thread(patience.until, step, wanted)

    async def open(self, url):
        await asyncio.to_thread(self._driver.get, url)

    async def run(self, script, *arguments):
        return await asyncio.to_thread(self._driver.execute_script, script, *arguments)

    async def wait_for(self, test):
        return await self._until(lambda driver: driver.execute_script(f"return {test}"), test)

    async def sees(self, words):
        await self.wait_for(f"document.body?.innerText.includes({json.dumps(words)})")

    async def _use(self, by, wanted, act):
        def step(driver):
            shown = [one for one in driver.find_elements(by, wanted) if one.is_displayed()]
            return shown and (act(shown[-1]) or True)

        await self._until(step, wanted)

    async def tap(self, selector):
        await self._use(By.CSS_SELECTOR, selector, lambda found: found.click())

    async def press(self, *labels):
        for label in labels:
            path = f'(//button|//a|//option)[normalize-space()="{label}"]'
            await self._use(By.XPATH, path, lambda found: found.click())

    async def type(self, selector, words):
        await self._use(By.CSS_SELECTOR, selector, lambda one: one.clear() or one.send_keys(words))

    async def resize(self, width, height):
        """Of the page, and not of the window round it."""
        driver = self._driver
        if driver.name == "firefox":  # Its window cannot be as narrow as a phone.
            tab = await asyncio.to_thread(lambda: driver.current_window_handle)
            size = {"width": width, "height": height}
            await asyncio.to_thread(
                lambda: driver.browsing_context.set_viewport(context=tab, viewport=size)
            )
        else:
            across, down = await self.run("return [outerWidth-innerWidth, outerHeight-innerHeight]")
            await asyncio.to_thread(driver.set_window_size, width + across, height + down)
        await self.wait_for(f"innerWidth == {width} && innerHeight == {height}")

    async def screenshot(self, path):
        await asyncio.to_thread(self._driver.save_screenshot, path)


@asynccontextmanager
async def window_of(engine, folder, *, still):
    """`still` asks for reduced motion."""
    driver = await asyncio.to_thread(ENGINES[engine], folder, still)
    try:
        driver.set_script_timeout(200)
        yield Window(driver)
    finally:
        await asyncio.to_thread(driver.quit)
