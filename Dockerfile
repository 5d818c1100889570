FROM python:3.11-slim

ENV PYTHONUNBUFFERED=1 TENDAY_DATA_DIR=/data

COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt /src \
    && rm -r /src \
    && useradd --system --uid 10001 tenday \
    && install -d -o tenday -m 700 /data

USER tenday
WORKDIR /data
VOLUME /data
EXPOSE 8000

HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz', timeout=5)"]
CMD ["tenday", "serve", "--host", "0.0.0.0", "--port", "8000"]
