"""A short tour in WebKit, which is Safari's engine."""

import os
import shutil

import pytest
from selenium.webdriver import ActionChains, Keys, WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.support.wait import WebDriverWait


@pytest.fixture
def webkit(tmp_path):
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("WebKitWebDriver is not on PATH.")
    on_a_screen = tmp_path / "driver"
    on_a_screen.write_text('#!/bin/sh\nexec xvfb-run -a WebKitWebDriver "$@"\n')
    on_a_screen.chmod(0o755)
    service = WebKitGTKService(str(on_a_screen), popen_kw={"start_new_session": True})
    driver = WebKitGTK(WebKitGTKOptions(), service)
    driver.implicitly_wait(60)
    driver.set_window_size(1200, 900)
    yield driver
    group = service.process.pid
    driver.execute("quit")
    os.killpg(group, 15)  # the screen too


def test_labs_maths_edit_run_and_the_own_file_page(webkit, book, tmp_path):
    def find(selector):
        found = webkit.find_element("css selector", selector)
        webkit.execute_script("arguments[0].scrollIntoView({block: 'center'})", found)
        return found

    def wait_for(text, selector):
        WebDriverWait(webkit, 120).until(lambda _: text in find(selector).text, text)

    webkit.get(f"{book}/5-regression-metrics.html")
    find("#lab-outlier input:enabled").send_keys(Keys.END)
    find("#lab-line input:enabled").send_keys(Keys.HOME)
    webkit.refresh()
    wait_for("MAE 2.95, RMSE 9.00", "#lab-outlier [role=status]")
    wait_for("more squared error", "#lab-line [role=status]")

    find('[data-cell="metrics"] [name="edit"]').click()
    find("textarea").send_keys(
        Keys.RETURN, "minutes[2] = 90", Keys.RETURN, "ev.mae(minutes, promised)"
    )
    find('[data-cell="metrics"] [name="run"]').click()
    wait_for("14.25", '.cell:has([data-cell="metrics"]) .ev-output')
    find('[data-cell="metrics"] [name="reset"]').click()
    find('[data-cell="metrics"] [name="run"]').click()
    wait_for("Done.", '[data-cell="metrics"]')
    wait_for("3.00", '.cell:has([data-cell="metrics"]) .ev-output')

    webkit.get(f"{book}/4-cross-validation.html")
    WebDriverWait(webkit, 30).until(
        lambda _: webkit.execute_script("return [...document.fonts].at(-1).status") == "loaded"
    )
    root, top, bottom = webkit.execute_script(
        "return [...arguments].map(s=>document.querySelector(s).getBoundingClientRect().toJSON())",
        *("msqrt", "mfrac > :first-child", "mfrac > :last-child"),
    )
    assert root["x"] + 8 < top["x"] and root["y"] < top["y"] < bottom["y"] - top["height"]
    assert root["height"] > top["height"] + bottom["height"]

    webkit.get(f"{book}/2-four-outcomes.html")
    ActionChains(webkit).drag_and_drop_by_offset(find("[data-drag]"), 300, 0).perform()
    wait_for("Nothing is flagged", "#lab-threshold [role=status]")

    webkit.get(f"{book}/../zh/search.html?q=企鹅")
    wait_for("企鹅", "#search-results mark")

    (file := tmp_path / "mine.csv").write_text("actual,predicted\n" + "1,1\n0,0\n0,0\n1,0\n" * 25)
    webkit.get(f"{book}/check.html")
    find("input[type=file]").send_keys(str(file))
    wait_for("0.75", "#check-result")
