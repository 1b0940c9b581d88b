"""One person's browser, at the size of a small laptop."""

import re
from urllib.parse import urljoin

from playwright.sync_api import expect

PATIENCE_MS = 20_000
PASSWORD = "tangerine-viaduct-41"
SETTLED = "() => !document.querySelector('#card[aria-busy=true], #card[data-settling]')"
REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation",
    (event) => console.error(`CSP: ${event.violatedDirective} ${event.blockedURI}`))"""
LOSE = """([part, arrives]) => {
    const real = window.fetch;
    let lost = false;
    window.fetch = async (url, options) => {
        const now = !lost && url.includes(part);
        if (!now && !url.includes("/healthz")) return real(url, options);
        lost ||= now;
        if (now && arrives) await real(url, options);
        throw new TypeError("Failed to fetch");
    };
}"""


class Visitor:
    """`problems` gathers console errors, policy violations, pop-ups and requests to other sites."""

    def __init__(self, browser, site):
        self.site, self.root = site, f"{site}/p/shop/"
        self.problems, self.expected, self.requests = [], [], []
        self.page = page = browser.new_context(viewport={"width": 1366, "height": 768}).new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.add_init_script(REPORT_VIOLATIONS)
        page.on("console", self._logged)
        page.on("request", self._requested)
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        page.on("dialog", lambda dialog: (self.problems.append(dialog.message), dialog.dismiss()))
        self.comment, self.status = page.locator(".comment .prose"), page.locator("#status")

    def _logged(self, message):
        if message.type == "error" and not any(re.match(known, message.text) for known in self.expected):
            self.problems.append(message.text)

    def _requested(self, request):
        self.requests.append(request)
        if not request.url.startswith(f"{self.site}/"):
            self.problems.append(f"asked for {request.url}")

    def expect_failed_request(self, cause):
        """Chromium logs an error for each request that is refused or lost."""
        self.expected.append(f"Failed to load resource: .*{cause}")

    def lose_next(self, part, arrives=False):
        """Lose the next request with `part` in its URL, or only its response.

        The page's probes are lost too, so that it waits for a key. This is done in the page, since
        Playwright's routes now and then let a request through.
        """
        self.page.evaluate(LOSE, [part, arrives])

    def become(self, person):
        person.user.set_password(PASSWORD)
        person.user.save()
        cookies = {"reviewbench_session": person.browser().session.session_key, "reviewbench_csrf": "x" * 32}
        self.page.context.add_cookies([{"name": n, "value": v, "url": self.site} for n, v in cookies.items()])

    def go(self, path):
        """A relative `path` lies under the project."""
        self.page.goto(urljoin(self.root, path))
        self.settle()

    def settle(self):
        """Wait until the page takes an answer."""
        self.page.wait_for_function(SETTLED)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def write(self, key, text):
        """Reach a field with `key`, type in it and press Enter."""
        self.press(key)
        self.page.keyboard.type(text)
        self.press("Enter")

    def follow(self, name):
        """Press a link or a button that leads to a page, or loads this one again."""
        named = {"name": name, "exact": True}
        with self.page.expect_navigation():
            self.page.get_by_role("link", **named).or_(self.page.get_by_role("button", **named)).first.click()
        self.settle()

    def fill(self, **fields):
        for name, value in fields.items():
            self.page.locator(f"[name={name}]:visible").first.fill(str(value))

    def upload(self, **files):
        for name, content in files.items():
            file = {"name": f"{name}.jsonl", "mimeType": "text/plain", "buffer": content}
            self.page.set_input_files(f"#{name}", file)
        self.follow("Import")

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def is_on(self, comment):
        expect(self.comment).to_have_text(comment)

    @property
    def answers_sent(self):
        return [request.post_data_json for request in self.requests if request.method == "PUT"]
