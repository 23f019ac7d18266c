"""A loopback stand-in for the Hub's dataset API: enough for the real clients, with faults."""

import base64
import hashlib
import json
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, urlsplit


@dataclass
class Repo:
    private: bool = False
    commits: dict = field(default_factory=dict)
    refs: dict = field(default_factory=dict)

    def commit(self, files, ref="main"):
        sha = hashlib.sha1(f"{id(self)} {len(self.commits)}".encode()).hexdigest()
        self.commits[sha], self.refs[ref] = files, sha
        return sha

    @property
    def files(self):
        return self.commits[self.refs["main"]]


class Hub(ThreadingHTTPServer):
    """A token is its user's name. `faults` maps an action to a function that runs before it."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.repos, self.blobs, self.faults, self.requests = {}, {}, {}, []
        self.card_error = None
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def reply(self, content, status=200, **headers):
        body = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for name, value in (headers | {"Content_Length": len(body)}).items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def missing(self, code):
        self.reply({"error": code}, 404, X_Error_Code=code)

    def route(self):
        url = urlsplit(self.path)
        self.query, self.hub = parse_qs(url.query), self.server
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.user = self.headers.get("Authorization", "").removeprefix("Bearer ")
        self.hub.requests.append(url.path)
        if url.path == "/api/validate-yaml":
            errors = [{"message": self.hub.card_error}] if self.hub.card_error else []
            return self.reply({"errors": errors, "warnings": []}, 400 if errors else 200)
        if url.path == "/api/repos/create":
            return self.create(json.loads(self.body))
        if url.path.startswith("/blobs/"):
            if "upload" in self.hub.faults:
                return self.hub.faults["upload"](self)
            self.hub.blobs[url.path[7:]] = self.body
            return self.reply({})
        pattern = (
            r"(?:/api)?/datasets/([^/]+/[^/]+?)(?:\.git)?(?:/([\w-]+)(?:/([^/]+)(?:/(.*))?)?)?"
        )
        match = re.fullmatch(pattern, url.path)
        if not match or match[1] not in self.hub.repos:
            return self.missing("RepoNotFound")
        self.name, self.repo = match[1], self.hub.repos[match[1]]
        action, revision = match[2] or "revision", unquote(match[3] or "main")
        if action == "info":
            return self.lfs_batch()
        if action in self.hub.faults:
            self.hub.faults.pop(action)(self)
        if (sha := self.repo.refs.get(revision, revision)) not in self.repo.commits:
            return self.missing("RevisionNotFound")
        serve = getattr(self, f"on_{action.replace('-', '_')}")
        return serve(sha, self.repo.commits[sha], unquote(match[4] or ""))

    do_GET = do_HEAD = do_POST = do_PUT = route

    def create(self, request):
        name = f"{request['organization']}/{request['name']}"
        if request["organization"] != self.user:
            return self.reply({"error": "not your namespace"}, 403)
        private = request.get("private") or request.get("visibility") == "private"
        if name not in self.hub.repos:
            self.hub.repos[name] = Repo(private)
            self.hub.repos[name].commit({".gitattributes": b"*.parquet filter=lfs\n"})
        return self.reply({"url": f"{self.hub.url}/datasets/{name}"})

    def lfs_batch(self):
        objects = [
            each | {"actions": {"upload": {"href": f"{self.hub.url}/blobs/{each['oid']}"}}}
            for each in json.loads(self.body)["objects"]
        ]
        self.reply({"transfer": "basic", "objects": objects})

    def on_revision(self, sha, files, _):
        siblings = [{"rfilename": name} for name in files]
        self.reply(
            {"id": self.name, "sha": sha, "private": self.repo.private, "siblings": siblings}
        )

    def on_tree(self, sha, files, folder):
        prefix = f"{folder}/" if folder else ""
        entries = [e for e in _entries(files) if e["path"].startswith(prefix)]
        if self.query.get("recursive", [""])[0].lower() != "true":
            entries = [e for e in entries if "/" not in e["path"][len(prefix) :]]
        return self.reply(entries) if entries else self.missing("EntryNotFound")

    def on_paths_info(self, sha, files, _):
        wanted = parse_qs(self.body.decode()).get("paths") or json.loads(self.body)["paths"]
        self.reply([entry for entry in _entries(files) if entry["path"] in wanted])

    def on_resolve(self, sha, files, path):
        if path not in files:
            return self.missing("EntryNotFound")
        content = files[path]
        headers = {"ETag": f'"{hashlib.sha256(content).hexdigest()}"', "X_Repo_Commit": sha}
        if span := re.fullmatch(r"bytes=(\d+)-(\d*)", self.headers.get("Range", "")):
            return self.reply(
                content[int(span[1]) : int(span[2] or len(content)) + 1], 206, **headers
            )
        return self.reply(content, **headers)

    def on_preupload(self, *_):
        modes = [
            {
                "path": path,
                "uploadMode": "lfs" if path.endswith(".parquet") else "regular",
                "shouldIgnore": False,
            }
            for path in (each["path"] for each in json.loads(self.body)["files"])
        ]
        self.reply({"files": modes})

    def on_commit(self, sha, files, _):
        header, *operations = map(json.loads, self.body.splitlines())
        is_request = "create_pr" in self.query
        if not is_request and not self.name.startswith(f"{self.user}/"):
            return self.reply({"error": "pass create_pr=1"}, 403)
        parent = header["value"].get("parentCommit", sha)
        if parent != sha and not is_request:
            return self.reply({"error": "A commit has happened since."}, 412)
        files = dict(self.repo.commits[parent])
        for operation in operations:
            kind, value = operation["key"], operation["value"]
            if kind == "deletedFile":
                del files[value["path"]]
            elif kind == "lfsFile":
                files[value["path"]] = self.hub.blobs[value["oid"]]
            else:
                files[value["path"]] = base64.b64decode(value["content"])
        number, base = len(self.repo.refs), f"{self.hub.url}/datasets/{self.name}"
        new = self.repo.commit(files, f"refs/pr/{number}" if is_request else "main")
        request = {"pullRequestUrl": f"{base}/discussions/{number}"} if is_request else {}
        return self.reply({"commitUrl": f"{base}/commit/{new}", "commitOid": new} | request)


def _entries(files):
    folders = {name.rpartition("/")[0] for name in files} - {""}
    return [{"type": "directory", "path": name, "oid": "0" * 40} for name in sorted(folders)] + [
        {
            "type": "file",
            "path": name,
            "size": len(content),
            "oid": hashlib.sha1(content).hexdigest(),
        }
        for name, content in files.items()
    ]
