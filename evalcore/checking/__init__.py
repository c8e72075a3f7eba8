"""What the page "Check your predictions" does with a reader's file."""
