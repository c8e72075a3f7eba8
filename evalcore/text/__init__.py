"""Words in the reader's language, and numbers as the book prints them."""
