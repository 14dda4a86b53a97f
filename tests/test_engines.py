"""Maths, figures, search and answer boxes in Firefox and in WebKit, the engine of Safari."""

import json
import os
import shutil
import signal
import subprocess
from pathlib import Path
from queue import Queue

import pytest

from tests import optional

browser = optional.browser()
MINI_BROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), "MiniBrowser")
COMMANDS = {
    "firefox": ["firefox-esr", "--headless", "--no-remote", "--profile", "."],
    "webkit": ["xvfb-run", "--auto-servernum", str(MINI_BROWSER)],
}
# Firefox's own calls home go to the test's server, which has nothing for them.
PREFERENCES = {"type": 1, "http": "127.0.0.1", "ssl": "127.0.0.1", "failover_direct": False}


@pytest.mark.parametrize("engine", COMMANDS)
def test_a_short_walk(built, tmp_path, engine):
    command = COMMANDS[engine]
    if not all(shutil.which(part) for part in command if not part.startswith(("-", "."))):
        advice = "apt install firefox-esr webkit2gtk-driver xvfb xauth"
        (pytest.fail if os.environ.get("EVERY_BROWSER") else pytest.skip)(f"no {engine}: {advice}")
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "html").symlink_to(built.build / "html")
    shutil.copy(Path(__file__).with_name("engines.html"), tmp_path / "site")
    reports = Queue()

    class Handler(browser.QuietHandler):
        def do_POST(self):
            if self.path.endswith("/seen"):
                reports.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_error(404)

    with browser.serve(tmp_path / "site", Handler) as address:
        port = int(address.split(":")[2].partition("/")[0])
        preferences = PREFERENCES | {"http_port": port, "ssl_port": port}
        lines = (
            f'user_pref("network.proxy.{k}", {json.dumps(v)});' for k, v in preferences.items()
        )
        (tmp_path / "user.js").write_text("\n".join(lines), encoding="utf-8")
        with subprocess.Popen(
            [*command, f"{address}engines.html"],
            cwd=tmp_path,
            env=os.environ | {"HOME": str(tmp_path), "no_proxy": "127.0.0.1"},
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        ) as process:
            try:
                seen = reports.get(timeout=120)
            finally:
                os.killpg(process.pid, signal.SIGKILL)
    assert "error" not in seen and all(seen.values()), seen
    assert "FPR 24.9%" in seen["figure"] and "재범 위험" in seen["note"]
    assert "1 − PPV" in seen["verdicts"][0] and seen["verdicts"][1] == "맞았다."
    assert seen["landed"].startswith("굿하트")
