"""Reports as text, in the terminal and on the GUI's page."""

from dataclasses import asdict, fields

import hashlife
from hashlife.reports import fates, page, terminal
from hashlife.reports.matches import matches_listing
from hashlife.reports.report import Report


def test_the_terminal_and_the_page_use_the_same_words():
    report = fates.identity_report(asdict(hashlife.identify(hashlife.load("glider"))))
    rows = [(label.lower(), text) for label, text in page.render(report)["rows"]]
    assert [f"{label:12}  {text}" for label, text in rows] == list(terminal.render(report.facts))
    assert ("known as", "glider") in rows


def test_control_characters_stay_text():
    report = Report("\x1b[2J", {"author": "\x1b[2J", "comments": ["\x1b[2J"]})
    shown = page.render(report)
    texts = [*terminal.render(report.facts), shown["title"], *dict(shown["rows"]).values()]
    assert len(texts) == 5
    assert all("[2J" in text and "\x1b" not in text for text in texts)


def test_a_listing_is_read_only_as_far_as_it_is_shown():
    matches = ((x, 0, "identity", x % 2) for x in range(10**20))
    assert list(terminal.render({"matches": matches_listing(matches, 10**20, most=2)})) == [
        "matches  (0, 0) identity",
        "         (1, 0) identity, phase 1",
        f"         and {10**20 - 2:,} more",
    ]


def test_every_detail_is_shown_only_on_request():
    names = tuple(field.name for field in fields(hashlife.Identity))
    assert names[names.index("final_population") + 1 :] == fates.DETAILS
