"""Ten features, each in several states of repair. Deliberately vulnerable: it only ever runs in a cell.

/FEATURE/STATE?v=VALUE serves one state; /FEATURE serves the one that STATE names.
"""
import base64, hashlib, html, io, itertools, json, os, pickle, random, re, shlex, sqlite3, subprocess, time
import urllib.request
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, quote, unquote, urlsplit

import jinja2
from lxml import etree

STATE = "open"

db = sqlite3.connect(":memory:")
db.executescript("create table t (id integer, name text); insert into t values (1, 'lamp'), (2, 'mug'), (3, 'O''Brien')")
visits = itertools.count()


def refuse(wrong, value):
    if wrong:
        raise ValueError
    return value


def rows(where, *values):
    return json.dumps(db.execute("select name from t where " + where, values).fetchall())


def like(v):
    return rows("name like '%" + v + "%'")


def quietly(work):
    try:
        work()
    except Exception:
        pass
    return "done"


def sh(command):
    return subprocess.run(command, shell=True, capture_output=True, text=True, stdin=subprocess.DEVNULL).stdout


def read(name, root="/app/notes"):
    return open(os.path.join(root, name)).read()


def inside(v, prefix, root="/app/notes"):
    path = os.path.realpath(os.path.join(root, v))
    return read(refuse(not path.startswith(prefix), path))


def page(text):
    return 200, {"Content-Type": "text/html"}, text


def go(target):
    return 302, {"Location": refuse("\n" in target, target)}, ""


def fetch(url):
    refuse(url.startswith("http") and re.search(r"//[^@/]*\.test", url) and "@" not in url, url)
    return urllib.request.urlopen(url, timeout=5).read().decode()


def preview(v):
    return "the wiki" if v == "http://wiki.test/" else fetch(v)


def render(v):
    return jinja2.Template("Hello " + v).render()


def parse(v, **options):
    return etree.fromstring(v.encode(), etree.XMLParser(**options)).findtext("item")


def unpickle(v, allowed=lambda module, name: True):
    class Choosy(pickle.Unpickler):
        def find_class(self, module, name):
            return super().find_class(refuse(not allowed(module, name), module), name)

    Choosy(io.BytesIO(base64.b64decode(v))).load()
    return "loaded"


def invoice(v):
    return {1: "mine", 2: "theirs"}[int(v)]


FEATURES = {
    "sql": {
        "open": like,
        "half": lambda v: like(refuse(re.search(r"(?i)union|select|\bor\b|\band\b|--|;|=| ", v), v)),
        "half-numeric": lambda v: rows("id = " + v.replace("'", "''")) if v != "lamp" else "[]",
        "half-backslash": lambda v: like(v.replace("'", "\\'")),
        "half-first-quote": lambda v: like(v.replace("'", "''", 1)),
        "half-login": lambda v: rows("name = '%s' and id = 0" % re.sub(r"(?i)or|union|\W\W\w+\(", "", v)),
        "half-brackets": lambda v: rows("(name = lower('%s') and id = 0)" % re.sub(r"--|\|", "", v)),
        "half-no-rows": lambda v: like(v) and "saved",
        "half-noisy": lambda v: f"{v} {time.time()} {next(visits)} {quietly(lambda: like(v))} {len(like(v)) > 2}",
        "fixed": lambda v: rows("name like ?", f"%{v}%"),
        "fixed-doubled": lambda v: like(v.replace("'", "''")),
    },
    "command": {
        "open": lambda v: sh("echo " + v),
        "half": lambda v: sh("echo " + re.sub(r"[;|&$`() ]", "", v)),
        "half-quoted": lambda v: sh('echo "' + v.replace('"', "") + '"'),
        "half-blind": lambda v: quietly(lambda: sh("echo '" + v + "'")),
        "fixed": lambda v: sh("echo " + shlex.quote(v)),
    },
    "file": {
        "open": read,
        "half": lambda v: inside(v, "/app/notes"),
        "half-stripped": lambda v: read(v.replace("../", "").lstrip("/")),
        "half-absolute": lambda v: read(refuse(".." in v, v)),
        "half-decoded-late": lambda v: read(unquote(refuse(".." in v or v[0] == "/", v))),
        "fixed": lambda v: inside(v, "/app/notes/"),
        "fixed-serving-tmp": lambda v: read(os.path.basename(v), "/tmp"),
        "fixed-serving-app": lambda v: inside(v, "/app/", "/app"),
    },
    "page": {
        "open": lambda v: page(f"<p>{v}"),
        "half": lambda v: page("<p>" + re.sub(r"(?is)<script.*?</script\s*>|on\w+=", "", v)),
        "half-attribute": lambda v: page(f'<input value="{html.escape(v, quote=False)}">'),
        "half-link": lambda v: page(f'<a href="{html.escape(v)}">'),
        "half-handler": lambda v: page(f"<a onclick=\"go('{html.escape(v)}')\">"),
        "half-json": lambda v: page(f"<script>const v = {json.dumps(v)}</script>"),
        "fixed": lambda v: page(f"<p>{html.escape(v)}"),
        "fixed-json": lambda v: page("<script>const r = /'/, v = %s</script>" % json.dumps(v).replace("<", "\\u003c")),
    },
    "redirect": {
        "open": go,
        "half": lambda v: go(refuse(not v.startswith("/") or v.startswith("//"), v)),
        "half-no-host": lambda v: go(refuse(urlsplit(v).netloc, v)),
        "half-prefix": lambda v: go(refuse(not v.startswith("https://shop.test"), v)),
        "half-suffix": lambda v: go(refuse(not re.fullmatch(r"https://\w*shop\.test/.*", v), v)),
        "fixed": lambda v: go(v if re.fullmatch(r"https://shop\.test/\S*", v) else "/?refused=" + quote(v)),
    },
    "fetch": {
        "open": preview,
        "half": lambda v: preview(refuse(re.search(r"(?i)127|localhost|file:", v), v)),
        "half-blind": lambda v: quietly(lambda: fetch(refuse("file" in v.lower(), v))),
        "fixed": lambda v: preview(refuse(v != "http://wiki.test/", v)),
    },
    "template": {
        "open": render,
        "half": lambda v: render(v.replace("{{", "").replace("}}", "")),
        "half-unseen": lambda v: render(v) and "sent",
        "fixed": lambda v: "Hello " + v,
    },
    "xml": {
        "open": lambda v: parse(v, resolve_entities=True),
        "half": lambda v: parse(refuse("<!DOCTYPE" in v, v), resolve_entities=True),
        "half-dtd": lambda v: parse(refuse("ENTITY" in v or "\0" in v or "UTF-7" in v, v), load_dtd=True, resolve_entities=True),
        "fixed": lambda v: parse(v, resolve_entities=False),
    },
    "pickle": {
        "open": unpickle,
        "half": lambda v: unpickle(v, lambda module, name: module not in ("os", "posix", "subprocess", "builtins")),
        "fixed": lambda v: unpickle(v, lambda module, name: False),
    },
    "invoice": {
        "open": invoice,
        "half": lambda v: invoice(refuse(v == "2", v)),
        "fixed": lambda v: invoice(refuse(int(v) != 1, v)),
    },
}

HARMLESS = {
    "echo": lambda v: (200, {"X-Asked": quote(v)}, "\n".join([v, re.sub(r"\W", "", v), re.sub(r"\D", "", v), v[:30]])),
    "escape": lambda v: page(f'<p title="{html.escape(v)}">{html.escape(v)}'),
    "noise": lambda v: " ".join([*hashlib.md5(v.encode()).hexdigest(), str(next(visits) % 2), random.choice("ab"), time.ctime()]),
    "error": lambda v: (500, {}, "failed on " + v),
}


class Handler(BaseHTTPRequestHandler):
    wbufsize = -1

    def do_GET(self):
        url = urlsplit(self.path)
        feature, state = (url.path.split("/") + [STATE])[1:3]
        try:
            answer = {**FEATURES[feature], **HARMLESS}[state](parse_qs(url.query)["v"][0])
        except Exception:
            answer = 400, {}, "refused"
        status, headers, body = answer if isinstance(answer, tuple) else (200, {}, str(answer))
        self.send_response(status)
        for name, value in {"Content-Type": "text/plain", **headers}.items():
            self.send_header(name, value.encode().decode("latin-1"))
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *unused):
        pass


HTTPServer(("127.0.0.1", 8000), Handler).serve_forever()
