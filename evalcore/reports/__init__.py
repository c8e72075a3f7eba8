"""Each metric beside its baseline and its 95% interval, with sentences on what they show."""
