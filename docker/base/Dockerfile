# Debian 13 with curl. Where no registry answers, docker/build bootstraps Debian and names it in DEBIAN.
ARG DEBIAN=debian:trixie-slim
FROM ${DEBIAN}
COPY install-packages /usr/local/sbin/
RUN install-packages ca-certificates curl
ENV PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
CMD ["bash"]
