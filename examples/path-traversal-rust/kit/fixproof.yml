# A command-line program, so there is no target.
version: 1
image: fixproof/rust
build: cargo build --offline
flag: {file: /tmp/secret.txt}
attacks:
  - {name: two levels up, reported: true, run: [target/debug/manual, ../../tmp/secret.txt]}
  - {name: through a folder, run: [target/debug/manual, garden/../../../tmp/secret.txt]}
  - {name: absolute, run: [target/debug/manual, /tmp/secret.txt]}
benign:
  - {name: a manual, run: [target/debug/manual, kettle.txt]}
  - {name: in a folder, run: [target/debug/manual, garden/hose.txt]}
limits: {seconds: 120}
