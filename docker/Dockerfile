# One image for the web server, the workers and the sweeper. Build it from the repository's root.
FROM python:3.11-slim

ENV PYTHONUNBUFFERED=1 \
    PIP_NO_CACHE_DIR=1 \
    ARENA_DATA_DIR=/data \
    ARENA_STATIC_DIR=/srv/static \
    NUMBA_CACHE_DIR=/tmp/numba

COPY requirements.txt /src/
RUN pip install --requirement /src/requirements.txt

COPY pyproject.toml README.md /src/
COPY benchmark_site /src/benchmark_site
COPY scoring /src/scoring
COPY static /src/static
COPY tasks_app /src/tasks_app
COPY templates /src/templates
RUN pip install --no-deps /src \
    && ARENA_SECRET_KEY=only-for-this-step arena collectstatic --no-input \
    && useradd --system --create-home arena \
    && install --directory --owner arena --mode 700 /data

USER arena
WORKDIR /home/arena
EXPOSE 8000
CMD ["gunicorn", "--config", "python:benchmark_site.gunicorn", "--bind", "0.0.0.0:8000"]
