"""Someone who reads the exported page on a small phone."""

from pathlib import Path


class Player:
    def __init__(self, gm, browser):
        self.gm, self.browser, self.page, self.problems = gm, browser, None, []

    def open(self, options="--public", at="", scripts=True, dark=False):
        self.close()
        whole = "" if "--public" in options or "--as " in options else "--gm"
        self.gm(f"export page.html {options} {whole}")
        self.page = self.browser.new_page(
            viewport={"width": 360, "height": 740},
            java_script_enabled=scripts,
            color_scheme="dark" if dark else "light",
        )
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))
        self.page.on("console", lambda it: it.type == "error" and self.problems.append(it.text))
        self.page.goto(Path("page.html").absolute().as_uri() + at)

    def close(self):
        if self.page:
            self.page.close()

    def all(self, selector):
        return self.page.locator(selector).all()

    def texts(self, selector):
        return self.page.locator(selector).all_inner_texts()

    def follow(self, text, heading=None):
        self.page.get_by_role("link", name=text, exact=True).first.click()
        if heading:
            self.wait_for(heading)

    def wait_for(self, heading):
        self.page.locator("#focus").get_by_text(heading, exact=True).wait_for()

    def back(self):
        self.page.evaluate("new Promise((done) => { onpopstate = () => done(); history.back(); })")

    def search(self, text):
        self.page.fill("#search", text)
        return self.listed()

    def listed(self):
        return [int(it[1:]) for it in self.page.locator("#entries .id").all_text_contents()]
