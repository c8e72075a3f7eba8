"""Settings for nbval, which collects from chapters/."""


def pytest_collectstart(collector):
    # A picture's coordinates depend on the machine's fonts. Every text and table is compared.
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("image/svg+xml",)
