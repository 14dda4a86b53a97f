"""JupyterLab on a working copy of the notebooks that no build touches."""

import contextlib
import json
import os
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

from publish import BUILD
from publish.files import write_whole

SETTINGS = {
    "@jupyterlab/translation-extension/plugin": {"locale": "ko_KR"},
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}


def fill(folder: Path) -> Path:
    """Add whatever the working copy lacks. A file that exists is the student's."""
    outdated = []
    with ZipFile(BUILD / "class.zip") as pack:
        for name in pack.namelist():
            target = folder / name
            if name.endswith("/"):
                continue
            if not target.exists():
                write_whole(target, pack.read(name))  # Half a file would pass for an edit.
            elif target.read_bytes() != pack.read(name):
                outdated.append(name)
    if outdated:
        print(f"새로 만든 것과 다르지만 그대로 둔 파일: {', '.join(outdated)}")
        print(f"새 사본이 필요하면 {folder.name} 폴더의 이름을 바꾸고 다시 실행한다.")
    return folder


def serve(folder: Path) -> None:
    home = folder / ".jupyter"
    for plugin, values in SETTINGS.items():
        path = home / "lab" / "user-settings" / f"{plugin}.jupyterlab-settings"
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(values), encoding="utf-8")
    # Its own configuration folder: the user's might turn the token off or open the port.
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("JUPYTER")}
    environment = inherited | {"JUPYTER_CONFIG_DIR": str(home)}
    options = ["--ip=127.0.0.1", "--allow-root"]
    server = subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", *options], cwd=folder, env=environment
    )
    while server.poll() is None:
        with contextlib.suppress(KeyboardInterrupt):  # JupyterLab asks before it stops.
            server.wait()
    if server.returncode:
        raise subprocess.CalledProcessError(server.returncode, "jupyterlab")
