from tests.access.rules import ANYONE, url

URLS = {"status": url(get=ANYONE)}
