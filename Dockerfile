FROM python:3.15-slim AS build
WORKDIR /source
COPY requirements/run.txt ./
RUN python -m venv /opt/reviewbench && /opt/reviewbench/bin/pip install --no-cache-dir --requirement run.txt
COPY . ./
RUN pip wheel --no-cache-dir --no-deps --wheel-dir /wheels . \
    && /opt/reviewbench/bin/pip install --no-cache-dir --no-deps /wheels/*.whl

FROM python:3.15-slim
# `import --repo` needs git.
RUN apt-get update && apt-get install --yes --no-install-recommends git && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 1000 reviewbench \
    && install --directory --owner reviewbench --group reviewbench --mode 700 /data
COPY --from=build /opt/reviewbench /opt/reviewbench
ENV PATH=/opt/reviewbench/bin:$PATH REVIEWBENCH_HOME=/data PYTHONUNBUFFERED=1
USER reviewbench
WORKDIR /home/reviewbench
VOLUME /data
EXPOSE 8000
CMD ["reviewbench", "serve", "--host", "0.0.0.0"]
