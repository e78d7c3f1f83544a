FROM python:3.11-slim AS build
ENV PIP_NO_CACHE_DIR=1 PATH=/opt/taxipot/bin:$PATH
RUN python -m venv /opt/taxipot
# PyPI's torch brings gigabytes of CUDA.
RUN pip install --no-deps --index-url https://download.pytorch.org/whl/cpu torch==2.13.0
COPY . /source
RUN pip install /source

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home taxipot && install --directory --owner taxipot --mode 700 /data
COPY --from=build /opt/taxipot /opt/taxipot
ENV PATH=/opt/taxipot/bin:$PATH TAXIPOT_DATA_DIR=/data
USER 10001
WORKDIR /home/taxipot
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=90s CMD ["taxipot", "health"]
ENTRYPOINT ["taxipot"]
CMD ["run"]
