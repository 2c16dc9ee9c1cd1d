# As awkward as an image may be: BusyBox alone, with its own entry point, health check and volume, and /app on its PATH.
FROM fixproof/base AS debian
RUN install-packages busybox-static \
 && mkdir -p /image/bin && cp /usr/bin/busybox /image/bin/ \
 && for applet in $(busybox --list); do [ "$applet" = busybox ] || ln -s busybox "/image/bin/$applet"; done

FROM scratch
COPY --from=debian /image /
ENV PATH=/app/bin:/bin FROM_IMAGE=yes
VOLUME /data/
HEALTHCHECK --interval=1s CMD ["touch", "/tmp/checked"]
ENTRYPOINT ["touch", "/tmp/entered"]
CMD ["/tmp/commanded"]
