import re
import sys
from http.cookies import SimpleCookie

from tests.cast import comment_rows, jsonl
from tests.services.installation import CHECKOUT
from tests.services.people import PASSWORD, Remote

PUBLIC = "https://reviews.example.com"
FROM_THE_PROXY = {"Host": "reviews.example.com", "Origin": PUBLIC}


def upload_and_answer(site, cookies):
    """With a session, as the pages do."""
    headers = FROM_THE_PROXY | {
        "Cookie": "; ".join(f"{name}={cookie.value}" for name, cookie in cookies.items()),
        "X-CSRFToken": cookies["reviewbench_csrf"].value,
    }
    person = Remote(site, "shop", token=None)
    person.client = site.client(headers=headers)
    person.ok("post", "/api/projects/", {"slug": "shop", "name": "Shop"})
    [member] = person.ok("get", "members/")["results"]
    person.ok("patch", f"members/{member['id']}/", {"roles": ["lead", "annotator"]})
    person.ok("post", "members/", {"username": "checker", "roles": ["lead"]})
    person.result(person.upload(comments=jsonl(comment_rows(1))))
    person.ok("post", "batches/", {})
    assert len(person.work()) == 1


def test_behind_an_https_proxy_the_public_url_is_the_only_setting_needed(site):
    site.environment |= {"REVIEWBENCH_URL": PUBLIC, "REVIEWBENCH_LOG": "debug"}
    checked = site.execute(
        sys.executable, CHECKOUT / "manage.py", "check", "--deploy", "--fail-level=WARNING"
    )
    assert "no issues (2 silenced)" in checked.stdout

    [key] = re.findall(rf"{PUBLIC}/setup/\?key=(\w+)", site.serve().output)
    proxy = site.client(headers=FROM_THE_PROXY)
    csrf = SimpleCookie(proxy.get("/setup/").headers["Set-Cookie"])["reviewbench_csrf"]
    assert csrf["secure"]

    def sign_up(key):
        form = {"username": "newcomer", "password1": PASSWORD, "password2": PASSWORD, "key": key}
        # The client would not send a secure cookie over this plain connection.
        headers = {"Cookie": f"{csrf.key}={csrf.value}", "X-CSRFToken": csrf.value}
        return proxy.post("/setup/", data=form, headers=headers)

    assert "This is not the key" in sign_up("a guess").text
    cookies = SimpleCookie("; ".join(sign_up(key).headers.get_list("Set-Cookie")))
    assert cookies["reviewbench_session"]["secure"]
    upload_and_answer(site, cookies)
    wrong = proxy.get("/login/", headers={"Host": "other.example.com"})
    assert (wrong.status_code, "REVIEWBENCH_URL" in wrong.text) == (400, True)

    plain = proxy.get("/login/", headers={"X-Forwarded-Proto": "http"})
    assert (plain.status_code, plain.headers["Location"]) == (301, f"{PUBLIC}/login/")
    secure = proxy.get("/login/", headers={"X-Forwarded-Proto": "https"})
    assert re.fullmatch(r"max-age=\d+", secure.headers["Strict-Transport-Security"])  # for this host alone
    assert site.client().get("/healthz").status_code == 200  # a container asks without the proxy

    proxy.get(f"/invitation/a-secret/?key={key}")
    log = site.server.output.partition(key)[2]
    assert "GET /invitation/***/ 404" in log
    assert not [secret for secret in (key, PASSWORD, "a-secret") if secret in log]
