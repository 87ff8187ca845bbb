FROM python:3.13-slim

WORKDIR /source
COPY requirements/image.txt requirements/
RUN pip install --no-cache-dir --require-hashes -r requirements/image.txt
COPY . .
RUN pip install --no-cache-dir --no-deps --no-build-isolation . \
    && useradd --system --no-create-home flipsum \
    && install -d -o flipsum -m 700 /data

USER flipsum
WORKDIR /data
ENV FLIPSUM_DATA_DIR=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["flipsum"]
CMD ["serve", "--host", "0.0.0.0"]
