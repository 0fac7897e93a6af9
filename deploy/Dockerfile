# Built by deploy/build-image.
# The jars are the same for x86-64 and Arm.
ARG BASE=adoptopenjdk:11.0.11_9-jre-hotspot-focal
FROM $BASE

COPY bin/freshet /opt/freshet/bin/
COPY cli/target/lib/ /opt/freshet/cli/target/lib/
ENV PATH=/opt/freshet/bin:$PATH

# The first run writes the class-data archive, which a pod with a read-only root could not.
RUN freshet --version && chmod -R a+rX /opt/freshet

USER 65532:65532
ENTRYPOINT ["freshet"]
