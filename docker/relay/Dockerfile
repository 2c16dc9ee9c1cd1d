# A Java runtime and nothing of Fixproof: the runner sends the relay's classes, so the two always match.
FROM fixproof/java AS jdk
RUN jlink --add-modules java.base --strip-java-debug-attributes --no-header-files --no-man-pages --output /opt/jre
# Class-data sharing for the socket classes too, which the default archive leaves out.
RUN { cat /opt/jre/lib/classlist; \
      jimage list /opt/jre/lib/modules | sed -En 's#^ *((sun/nio/(ch|fs)|java/nio/channels|sun/net/ext|java/net)/.*)\.class$#\1#p'; \
    } >/tmp/classes \
 && /opt/jre/bin/java -Xshare:dump -XX:SharedClassListFile=/tmp/classes >/dev/null

FROM fixproof/base
COPY --from=jdk /opt/jre /opt/jre
ENV PATH=/opt/jre/bin:$PATH
