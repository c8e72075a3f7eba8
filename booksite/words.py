"""What the pages' own buttons and messages say."""

from evalcore.files.records import too_large
from evalcore.text.words import _


def page_words(megabytes: int) -> dict[str, str]:
    """`megabytes` is the size of the page's Python, uncompressed."""
    return {
        "moved": _("This page has moved."),
        "skip": _("Skip to the text"),
        "contents": _("Contents"),
        "search": _("Search"),
        "found": _("Results: {n}", n="{n}"),
        "notFound": _("Nothing was found."),
        "more": _("More results"),
        "noSearch": _("Search could not be loaded. It needs the network, or “make serve”."),
        "theme": _("Light or dark"),
        "download": _("Download with my edits"),
        "downloadWhy": _(
            "gives this page as a notebook, to hand in or to go on with in Jupyter or Colab."
        ),
        "guessedRight": _("You guessed “{guess}”, and you were right.", guess="{guess}"),
        "guessedWrong": _("You guessed “{guess}”. Here is what really happens.", guess="{guess}"),
        "answered": _("Questions answered: {n} of {all}.", n="{n}", all="{all}"),
        "rightFirst": _("Right first time: {n}.", n="{n}"),
        "clearAnswers": _("Clear my answers"),
        "clearSure": _("Clear your guesses and answers in the whole book? Your code stays."),
        "stale": _("Out of date: this is not from the code as it now stands."),
        "update": _("Update the page"),
        "updating": _("Updating the other cells…"),
        "booksText": _("The text keeps the book's own numbers. It does not follow your edits."),
        "booksLab": _("This lab shows the book's own values. It does not follow your edits."),
        "booksOutput": _("This output is the book's own. It does not follow your edits."),
        "differs": _(
            "The same code gave other numbers when the book was built. Unseeded random numbers "
            "and timings do that. The page's numpy can also break ties differently, or overflow."
        ),
        "bookChanged": _(
            "The book's code for this cell has changed since you edited it. Reset shows it, and "
            "Undo reset brings yours back."
        ),
        "kept": _(
            "Your edit is kept in this browser, which may clear it. Only a download is safe."
        ),
        "undo": _("Undo reset"),
        "earlier": _("Earlier edit"),
        "save": _("Download"),
        "codeOnly": _("The site is out of reach, so this download has the code and results only."),
        "runToDraw": _("Run the cell to draw it."),
        "keys": _("Shift+Enter runs. Esc leaves the editor."),
        "editor": _("Python code. Shift+Enter runs it, Escape leaves."),
        "notSaved": _("This browser could not save the edit. Download it before you leave."),
        "fromDisk": _("Running Python needs a web server: open the book with “make serve”."),
        "noEditor": _("The editor could not be downloaded. Reload the page to try again."),
        "loading": _("Loading Python (at most {n} MB, once)…", n=megabytes),
        "running": _("Running…"),
        "waiting": _("Waiting for another cell…"),
        "done": _("Done."),
        "stopped": _("Stopped."),
        "failed": _("This cell failed."),
        "failedToo": _("This cell failed, and so did another."),
        "doneBut": _("This cell ran, but another failed."),
        "elsewhere": _("{reason} Another cell was running.", reason="{reason}"),
        "goThere": _("Go to it"),
        "crashed": _("Python crashed. Try again to start it afresh."),
        "notDownloaded": _(
            "Python could not be downloaded. The network may be down, or blocking it. Try again."
        ),
        "wrongType": _(
            "This server sends scripts as plain text, so Python cannot start. Serve the book with "
            "“make serve”."
        ),
        "strayTitle": _("Your edits to an earlier version"),
        "strayWhy": _(
            "The book has changed, and these have no place in it now. Copy what you need. The "
            "download includes them."
        ),
        "strayNotice": _(
            "Some of your edits were made in an earlier version of the book. They are kept at the "
            "end of this page."
        ),
        "reading": _("Reading the file…"),
        "evaluating": _("Evaluating…"),
        "unreadable": _("The file has changed or cannot be read. Pick it again."),
        "tooLarge": too_large(),
        "question": _("A question, before the report."),
        "chooseOne": _("Choose an answer first."),
        "typeNumber": _("Type a number."),
        "typePrice": _("Type a number above 0."),
        "copied": _("Copied"),
        "notCopied": _("This browser would not copy it."),
        "leaveSure": _("The other language will open without your file. Go on?"),
        "forget": _("Delete"),
        "forgetSure": _("Delete this edit for good?"),
    }
