FROM python:3.13-slim AS build
# Pass --build-arg EXTRAS=[ocr] to read photos of typed pages.
ARG EXTRAS=""
WORKDIR /source
COPY . .
RUN python -m venv /opt/homeroom && /opt/homeroom/bin/pip install --no-cache-dir -c constraints.txt ".${EXTRAS}"

FROM python:3.13-slim
RUN useradd --uid 10001 --no-log-init --create-home homeroom && install -d -o homeroom -m 700 /data
COPY --from=build /opt/homeroom /opt/homeroom
ENV PATH=/opt/homeroom/bin:$PATH HOMEROOM_DATA_DIR=/data
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=1m --timeout=30s --start-period=1m CMD ["homeroom", "status"]
ENTRYPOINT ["homeroom"]
CMD ["run"]
