FROM python:3.13-slim AS build
COPY . /source
RUN python -m venv /opt/site && /opt/site/bin/pip install --no-cache-dir /source

FROM python:3.13-slim
RUN useradd --uid 10001 site && install -d -o site -m 700 /data
COPY --from=build /opt/site /opt/site
ENV PATH=/opt/site/bin:$PATH KLONDIKE_DATA_DIR=/data PYTHONUNBUFFERED=1
USER site
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["klondike-site"]
CMD ["serve", "--host", "0.0.0.0"]
