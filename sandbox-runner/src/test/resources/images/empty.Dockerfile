FROM scratch
COPY empty.Dockerfile /
