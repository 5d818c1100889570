"""Start an installed `tenday` on an empty data folder, then fetch its sign-in page and all that it uses."""

import os
import re
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

command, data_dir = sys.argv[1:]
env = os.environ | {"TENDAY_DATA_DIR": data_dir, "DATABASE_URL": ""}
fetch = build_opener(ProxyHandler({})).open

with subprocess.Popen(
    [command, "serve", "--port", "0"], env=env, stdout=subprocess.PIPE, text=True
) as server:
    try:
        url = next(found[0] for line in server.stdout if (found := re.search(r"http://[\d.:]+", line)))
        page = fetch(f"{url}/accounts/login/", timeout=60).read().decode()
        files = re.findall(r'"(/static/[^"#]+)', page)
        assert 'name="password"' in page
        assert {".css", ".js"} <= {name[name.rindex(".") :] for name in files}, files
        for name in files:
            assert "immutable" in fetch(url + name, timeout=60).headers["Cache-Control"], name
    finally:
        server.terminate()
print(f"{data_dir}: the installed command serves its sign-in page and {len(files)} static files.")
