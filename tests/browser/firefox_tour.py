# /// script
# dependencies = ["marionette-driver==3.4.0", "setuptools<80"]
# ///
"""Labs, maths, Edit and Run in Firefox. Its driver's pins clash with ours, so uv runs it apart."""

import sys

from marionette_driver import By, Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette


def tour(book, firefox):
    def find(selector):
        return firefox.find_element(By.CSS_SELECTOR, selector)

    firefox.navigate(f"{book}/5-regression-metrics.html")
    for lab, sentence in [("outlier", "MAE 2.95, RMSE 9.00"), ("line", "less squared error")]:
        before = find(f"#lab-{lab} svg").get_property("innerHTML")
        find(f"#lab-{lab} input:enabled").send_keys(Keys.END)
        assert sentence in find(f"#lab-{lab} [role=status]").text
        assert find(f"#lab-{lab} svg").get_property("innerHTML") != before
    top, bottom = (find(f"mfrac > :nth-child({place})").rect for place in (1, 2))
    assert top["y"] + top["height"] <= bottom["y"] and find("msqrt").rect["width"] > 30

    find('[data-cell="metrics"] [name="edit"]').click()
    find("textarea").send_keys(Keys.CONTROL, Keys.END)
    find("textarea").send_keys("\nprint(6 * 7)")
    find('[data-cell="metrics"] [name="run"]').click()
    output = find('.cell:has([data-cell="metrics"]) .ev-output')
    Wait(firefox, timeout=90).until(lambda _: "42" in output.text)
    assert "MAE   3.00" in output.text


driver = Marionette(bin=sys.argv[1], port=0, headless=True, gecko_log="firefox.log")
try:
    driver.start_session()
    driver.timeout.implicit = 60
    tour(sys.argv[2], driver)
finally:
    driver.cleanup()
