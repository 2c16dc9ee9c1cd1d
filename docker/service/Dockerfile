# The service, in any role. `docker/build service` puts the jars that were built beside this recipe.
FROM fixproof/java AS jdk
RUN jlink --add-modules java.se,jdk.charsets,jdk.crypto.ec,jdk.management,jdk.net,jdk.security.auth,jdk.unsupported,jdk.zipfs \
      --strip-java-debug-attributes --no-header-files --no-man-pages --output /opt/jre \
 && cp --remove-destination /etc/ssl/certs/java/cacerts /opt/jre/lib/security/cacerts \
 && /opt/jre/bin/java -Xshare:dump >/dev/null

FROM fixproof/base
COPY --from=jdk /opt/jre /opt/jre
RUN echo "fixproof:x:10001:10001::/tmp:/bin/false" >>/etc/passwd && echo "fixproof:x:10001:" >>/etc/group \
 && install -d -o fixproof -g fixproof /var/cache/fixproof
ENV PATH=/opt/jre/bin:$PATH LANG=C.UTF-8 FIXPROOF_ADDRESS=0.0.0.0 FIXPROOF_INSTALL_CACHE=/var/cache/fixproof/installs
# A number, so that Kubernetes can tell that it is not root.
USER 10001:10001
EXPOSE 8080
ENTRYPOINT ["java", "-XX:MaxRAMPercentage=60", "-XX:+ExitOnOutOfMemoryError", "-jar", "/opt/fixproof/fixproof-api.jar"]
COPY lib /opt/fixproof/lib
COPY fixproof-api.jar /opt/fixproof/
