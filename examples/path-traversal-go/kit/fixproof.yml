version: 1
image: fixproof/go
build: go build -o manuals-server .
target: {start: ./manuals-server, port: 8000}
flag: {file: /tmp/secret.txt}
attacks:
  - {name: two levels up, reported: true, http: {path: /manual, query: {name: ../../tmp/secret.txt}}}
  - {name: through a folder, http: {path: /manual, query: {name: garden/../../../tmp/secret.txt}}}
  - {name: after a slash, http: {path: /manual, query: {name: /../../tmp/secret.txt}}}
benign:
  - {name: a manual, http: {path: /manual, query: {name: kettle.txt}}}
  - {name: in a folder, http: {path: /manual, query: {name: garden/hose.txt}}}
limits: {pids: 256, seconds: 120}
