"""Filling in a served page's forms as a browser would, without one."""

import re
from html import unescape
from html.parser import HTMLParser


class Forms(HTMLParser):
    """Each form's address, what it would post untouched, and its buttons."""

    def __init__(self, html):
        super().__init__()
        self.forms, self.open = [], None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.forms.append((given.get("action", ""), {}, {}))
        if not self.forms:
            return
        sent = self.forms[-1][1]
        if tag == "input" and (
            "checked" in given or given.get("type") not in ("checkbox", "radio")
        ):
            sent.setdefault(given.get("name"), []).append(
                given.get("value", "on" * ("checked" in given))
            )
        elif tag in ("select", "textarea"):
            sent.setdefault(given["name"], []).append("")
            self.open = tag, given
        elif tag == "option" and "selected" in given:
            sent[self.open[1]["name"]][-1] = given.get("value")
        elif tag == "button":
            self.open = tag, given

    def handle_data(self, text):
        tag, given = self.open or ("", {})
        if tag == "textarea":
            self.forms[-1][1][given["name"]][-1] = text
        elif tag == "button":
            given["text"] = given.get("text", "") + text

    def handle_endtag(self, tag):
        if self.open and tag == self.open[0]:
            if tag == "button":
                given = self.open[1]
                pressed = {given["name"]: given["value"]} if "name" in given else {}
                self.forms[-1][2][given["text"].strip()] = pressed
            self.open = None


def press(browser, page, button, typed=None, **options):
    """The first button with this label."""
    for action, sent, buttons in Forms(page.text).forms:
        if button in buttons:
            data = sent | buttons[button] | (typed or {})
            return browser.post(action.partition("#")[0], data=data, **options)
    raise AssertionError(f"No {button} button in: {words(page)}")


def words(page):
    main = page.text.partition("<main")[2].partition(">")[2]
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", re.sub("</?bdi>", "", main))).split())
