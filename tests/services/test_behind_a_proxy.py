import re
from http.cookies import SimpleCookie

from tests.services.people import PASSWORD

PUBLIC = "https://reviews.example.com"
FROM_THE_PROXY = {"Host": "reviews.example.com", "X-Forwarded-Proto": "https", "Origin": PUBLIC}


def test_behind_an_https_proxy_the_first_account_takes_the_printed_key(site):
    site.environment["REVIEWBENCH_URL"] = PUBLIC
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
    cookies = sign_up(key).headers.get_list("Set-Cookie")
    assert any(cookie.startswith("reviewbench_session=") and "Secure" in cookie for cookie in cookies)
    assert proxy.get("/login/", headers={"Host": "other.example.com"}).status_code == 400
