# One image a service: docker build --file deploy/Dockerfile --build-arg SERVICE=memory .
FROM python:3.12.11-slim-bookworm AS base

FROM base AS build
ENV PATH=/opt/heartkeep/bin:$PATH PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source
COPY constraints.txt pyproject.toml ./
RUN python -m venv /opt/heartkeep && pip install --constraint constraints.txt --upgrade pip
ARG SERVICE
RUN pip install --constraint constraints.txt --group "${SERVICE:?name a service with --build-arg SERVICE=}"
# With --build-arg TRACING=1, the image can export OpenTelemetry traces.
ARG TRACING
RUN [ -z "${TRACING:-}" ] || pip install --constraint constraints.txt --group tracing
COPY . .
RUN pip install --no-deps .

FROM base
# A new volume takes the owner of the folder that it is mounted on.
RUN useradd --uid 10001 --home-dir /tmp --no-create-home heartkeep \
    && install -d -o heartkeep -m 700 /var/lib/heartkeep /var/lib/heartkeep-secret /var/lib/heartkeep-password /var/cache/heartkeep
COPY --from=build /opt/heartkeep /opt/heartkeep
COPY deploy/entrypoint.sh /opt/heartkeep/entrypoint.sh
ARG SERVICE
ENV PATH=/opt/heartkeep/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    HF_HOME=/var/cache/heartkeep \
    HEARTKEEP_HOST=0.0.0.0 \
    HEARTKEEP_DATA_DIR=/var/lib/heartkeep \
    SERVICE=$SERVICE
USER 10001
WORKDIR /var/lib/heartkeep
EXPOSE 8080
ENTRYPOINT ["sh", "/opt/heartkeep/entrypoint.sh"]
CMD ["sh", "-c", "exec python -m heartkeep_$SERVICE"]
