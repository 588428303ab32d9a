"""Hiding a voided entry in a browser."""

import re


def test_a_void_says_what_stays_and_the_entrys_page_hides_it(gm, site):
    gm("note Viper")
    kit, sam = site.browser("Kit", gm=True), site.browser("Sam")
    assert "Players can still read" in kit.get("/correct?entry=7&how=void").text
    gm("void 7 --yes")
    assert "Viper" in sam.get("/log").text
    assert "how=hide" in kit.get("/entry?number=7").text
    form = kit.get("/correct?entry=7&how=hide").text
    sent = dict(re.findall(r'type="hidden" name="([\w-]+)" value="([^"]*)"', form))
    kit.post("/correct?entry=7&how=hide", data=sent | {"step": "commit"})
    assert "Viper" not in sam.get("/log").text
