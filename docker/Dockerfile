# One image for the web server, the workers and the sweeper. Build it from the repository's root.
FROM python:3.11-slim-trixie

# For `arena backup` and `arena restore`. Its version must be that of the server in compose.yaml.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends postgresql-client-17 \
    && rm -rf /var/lib/apt/lists/*

ENV PYTHONUNBUFFERED=1 \
    PIP_NO_CACHE_DIR=1 \
    ARENA_DATA_DIR=/data \
    ARENA_STATIC_DIR=/srv/static \
    NUMBA_CACHE_DIR=/srv/compiled \
    MALLOC_ARENA_MAX=2 \
    OPENBLAS_NUM_THREADS=1

COPY requirements.txt /src/
RUN pip install --requirement /src/requirements.txt

COPY pyproject.toml README.md /src/
COPY benchmark_site /src/benchmark_site
COPY scoring /src/scoring
COPY spatial_arena /src/spatial_arena
COPY static /src/static
COPY tasks_app /src/tasks_app
COPY templates /src/templates
RUN pip install --no-deps /src \
    && ARENA_SECRET_KEY=only-for-this-step arena collectstatic --no-input \
    && useradd --uid 10001 --create-home arena \
    && install --directory --owner arena --mode 700 /data /srv/compiled

USER 10001
WORKDIR /home/arena
# Compile the physics engine and the rasteriser once, and not in each new container.
RUN python -c "import scoring, scoring.spatialworld.view as view; scoring.warm_up(); view.warm_up()"

ENV ARENA_PRODUCTION=1
EXPOSE 8000
CMD ["gunicorn", "--config", "python:benchmark_site.gunicorn", "--bind", "0.0.0.0:8000"]
