"""이 폴더의 노트북을 한국어 메뉴의 JupyterLab으로 연다: python start.py"""

import json
import os
import sys
from pathlib import Path

SETTINGS = {
    "@jupyterlab/translation-extension/plugin": {"locale": "ko_KR"},
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}
FIRST = "00-start.ipynb"
# 따로 설치할 것이 있어 오류로 끝나는 내보내기 방식이다.
UNAVAILABLE = ["PDF", "Latex", "WebPDF", "QtPDF", "QtPNG"]


def main() -> None:
    home = Path(".jupyter").resolve()
    for plugin, values in SETTINGS.items():
        path = home / "lab" / "user-settings" / f"{plugin}.jupyterlab-settings"
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(values), encoding="utf-8")
    # 사용자의 다른 설정이 접속 암호를 끄거나 서버를 바깥에 열지 못하게 한다.
    for name in [name for name in os.environ if name.startswith("JUPYTER")]:
        del os.environ[name]
    os.environ["JUPYTER_CONFIG_DIR"] = str(home)

    from jupyterlab.labapp import LabApp

    options = ["--ip=127.0.0.1", "--allow-root", f"--LabApp.default_url=/lab/tree/{FIRST}"]
    LabApp.launch_instance([*options, *(f"--{name}Exporter.enabled=False" for name in UNAVAILABLE)])


if __name__ == "__main__":
    os.chdir(sys.argv[1] if len(sys.argv) > 1 else Path(__file__).resolve().parent)
    main()
