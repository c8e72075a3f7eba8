"""Settings for nbval, which collects from chapters/."""

collect_ignore = ["tests/browser/firefox_tour.py"]  # a script, with no doctests


def pytest_collectstart(collector):
    # Each lab and table also gives plain text, which is compared. Their HTML has random ids.
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)
