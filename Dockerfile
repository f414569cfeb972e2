# An image for CI jobs. `--build-arg BROWSER=yes` adds Chromium, for --render.
ARG BASE=python:3.13-slim

FROM ${BASE} AS wheel
WORKDIR /source
COPY pyproject.toml README.md LICENSE ./
COPY src src
RUN python -m pip wheel --no-deps --wheel-dir /wheel .

FROM ${BASE}
ARG BROWSER=no
RUN case "$BROWSER" in \
        no) ;; \
        yes) apt-get update \
            && apt-get install --yes --no-install-recommends chromium fonts-liberation libatomic1 \
            && rm -rf /var/lib/apt/lists/* ;; \
        *) echo "BROWSER is yes or no" >&2; exit 2 ;; \
    esac
COPY --from=wheel /wheel /wheel
RUN extras="pdf,warc$([ "$BROWSER" = no ] || echo ,render)" \
    && python -m pip install --no-cache-dir "$(ls /wheel/*.whl)[$extras]"

# With `docker run --user`, there is no home folder for the caches of matplotlib and Chromium.
ENV XDG_CACHE_HOME=/tmp/cache XDG_CONFIG_HOME=/tmp/config
WORKDIR /work
# It has no ENTRYPOINT, since CI systems start a shell in the image.
CMD ["sitewalk", "--help"]
