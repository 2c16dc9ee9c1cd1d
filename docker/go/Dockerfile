FROM fixproof/base
RUN install-packages golang-go
# Go ships no compiled standard library, and compiling it anew would be most of every build. A cell's cache starts
# as links into this one: see go-cached.
ENV CGO_ENABLED=0 GOTOOLCHAIN=local GOFLAGS=-buildvcs=false
RUN GOCACHE=/opt/go-cache go build net/http encoding/json testing && chmod -R a+rX /opt/go-cache
COPY go-cached /usr/local/bin/go
