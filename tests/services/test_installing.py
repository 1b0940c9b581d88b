"""ReviewBench installed as its users install it, and run away from the checkout."""

import re
import stat
import sys
import sysconfig
import venv
import zipfile

import pytest

from tests.needs import missing
from tests.services.installation import CHECKOUT
from tests.services.people import Remote, signed_in


def pip(site, *arguments):
    done = site.execute(sys.executable, "-m", "pip", *arguments, status=None)
    if "No matching distribution found for hatchling" in done.stderr:
        missing("give pip an index from which to take the build backend")
    assert done.returncode == 0, done.stderr


def install(site, source):
    """Into a new environment that borrows this one's dependencies."""
    root = site.folder / "environment"
    venv.create(root, symlinks=True)
    site.programs = root / "bin"
    pip(site, "--python", site.programs / "python", "install", "--no-deps", "--no-compile", source)
    # Python reads no .pth files in a folder that is added like this, so the checkout stays out of sight.
    [packages] = root.glob("lib/python*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    path = site.execute(site.programs / "python", "-c", "import sys; print(*sys.path, sep='\\n')").stdout
    assert str(CHECKOUT) not in path.splitlines()


def demo_passwords(server):
    return dict(re.findall(r"^  (demo-\S+) +(\S+)$", server.output, re.MULTILINE))


def assert_the_demo_works(site, browser):
    assert len(Remote(site, "demo", site.run("token", "demo-lead").stdout.strip()).leaderboard()["runs"]) > 2
    for path in ("/p/demo/leaderboard/", "/p/demo/work/spot-check/"):
        page = browser.get(path)
        assert page.status_code == 200
        assets = set(re.findall(r'"(/static/[^"]+)"', page.text))
        assert "/static/css/theme.css" in assets
        assert {asset: browser.get(asset).status_code for asset in assets} == dict.fromkeys(assets, 200)
    assert "排行榜" in browser.get("/p/demo/leaderboard/", headers={"Accept-Language": "zh-CN"}).text


def test_the_wheel_serves_the_demo_as_a_production_site(site):
    pip(site, "wheel", "--no-deps", CHECKOUT)
    [wheel] = site.folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        top = {name.split("/")[0] for name in archive.namelist() if ".dist-info/" not in name}
    assert top == {"reviewbench", "annotation", "evaluation"}
    install(site, wheel)

    first = demo_passwords(site.serve("--demo"))
    browser = signed_in(site, "demo-lead", first["demo-lead"])
    assert_the_demo_works(site, browser)
    lost = browser.get("/no-such-page/")
    assert (lost.status_code, lost.headers["Server"]) == (404, "gunicorn")
    assert "DEBUG" not in lost.text
    key = (site.home / "secret_key").read_text()
    assert len(key) >= 50
    for private in (site.home, site.home / "secret_key", site.home / "reviewbench.sqlite3"):
        assert not private.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO), private

    site.server.kill()
    second = demo_passwords(site.serve("--demo"))
    assert (site.home / "secret_key").read_text() == key
    assert len({*first.values(), *second.values()}) == 2 * len(first)
    assert not signed_in(site, "demo-lead", first["demo-lead"])
    browser = signed_in(site, "demo-lead", second["demo-lead"])
    script = Remote(site, "demo", site.run("token", "demo-lead").stdout.strip())
    assert browser.get("/p/demo/").status_code == script.call("get", "batches/").status_code == 200

    site.server.kill()
    assert not demo_passwords(site.serve())
    assert browser.get("/p/demo/").is_redirect
    assert script.call("get", "batches/").status_code == 401
    site.team()  # without any account, the sign-in page leads to the first-run page
    assert not signed_in(site, "demo-lead", second["demo-lead"])
    assert not site.errors_logged()


def test_a_git_url_installs_the_same_site(site):
    if not (CHECKOUT / ".git").exists():
        pytest.skip("this copy of the source is not a git clone")
    install(site, f"git+{CHECKOUT.as_uri()}")
    site.run("--version")

    # The wheel's test shows that these files make a site.
    [packages] = site.programs.parent.glob("lib/python*/site-packages")
    places = ["reviewbench", "annotation", "evaluation", "templates", "static"]
    committed = site.execute("git", "-C", CHECKOUT, "ls-tree", "-r", "--name-only", "HEAD", *places).stdout
    for name in committed.splitlines():
        folder = packages / "reviewbench" if name.startswith(("templates/", "static/")) else packages
        assert (folder / name).is_file(), name
