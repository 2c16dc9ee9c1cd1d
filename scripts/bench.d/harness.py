"""What scripts/bench and scripts/soak share: an API client, archives, and the shop-search example."""
import io, json, secrets, socket, subprocess, tarfile, time, urllib.error, urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SHOP = ROOT / "examples/shop-search"


class Client:
    def __init__(self, url: str, token: str):
        self.url, self.token = url, token
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def call(self, method: str, path: str, body: dict | bytes | None = None, headers: dict | None = None) -> dict:
        sent = {"Authorization": f"Bearer {self.token}", **(headers or {}),
                "Content-Type": "application/json" if isinstance(body, dict) else "application/gzip"}
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        with self.opener.open(urllib.request.Request(f"{self.url}/api/v1{path}", data, sent, method=method), timeout=330) as answer:
            return json.loads(answer.read() or "{}")

    def new_tenant(self) -> "Client":
        return Client(self.url, self.call("POST", "/tenants", {"name": secrets.token_hex(6)})["token"])

    def finding(self, source: dict[str, bytes], kit: dict[str, bytes]) -> str:
        """Returns its path."""
        path = "/findings/" + self.call("POST", "/projects/bench/findings", {"title": "A finding"})["id"]
        self.call("PUT", f"{path}/source", archive(source))
        self.call("PUT", f"{path}/kit", archive(kit))
        return path

    def is_ready(self) -> bool:
        try:
            return self.opener.open(f"{self.url}/actuator/health/readiness", timeout=5).status == 200
        except OSError:
            return False


def archive(files: dict[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz", compresslevel=1) as tar:
        for name, content in files.items():
            entry = tarfile.TarInfo("./" + name)
            entry.size = len(content)
            tar.addfile(entry, io.BytesIO(content))
    return packed.getvalue()


def read(folder: Path) -> dict[str, bytes]:
    return {str(file.relative_to(folder)): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def unseen(source: dict[str, bytes]) -> dict[str, bytes]:
    """The same program, with a digest that no cache has."""
    return {**source, "BUILD_ID": secrets.token_hex().encode()}


def unseen_patch(diff: str) -> str:
    return f"{diff}diff --git a/NOTE b/NOTE\nnew file mode 100644\n--- /dev/null\n+++ b/NOTE\n@@ -0,0 +1 @@\n+{secrets.token_hex()}\n"


def shop_kit() -> dict[str, bytes]:
    """Without its scanner line, since the baseline runs no scanner."""
    lines = (SHOP / "kit/fixproof.yml").read_bytes().splitlines(keepends=True)
    return {"fixproof.yml": b"".join(line for line in lines if not line.startswith(b"scanner:"))}


def shop_patch(name: str = "bound-parameter.diff") -> str:
    return unseen_patch((SHOP / "patches" / name).read_text())


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(what: str, condition, seconds: float, pause: float = 0.2) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise SystemExit(f"Gave up waiting for {what}.")
        time.sleep(pause)


def run(*command, **options) -> str:
    return subprocess.run([str(word) for word in command], check=True, text=True, stdout=subprocess.PIPE, **options).stdout.strip()


def resident_mb(pid: int) -> int:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) // 256
