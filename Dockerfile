FROM python:3.13-slim AS build
WORKDIR /source
COPY pyproject.toml README.md LICENSE NOTICE.md ./
COPY bot bot
COPY rules rules
RUN python -m venv /opt/tensegments && /opt/tensegments/bin/pip install --no-cache-dir .

FROM python:3.13-slim
RUN useradd --system --uid 10001 tensegments && install -d -o tensegments -m 0700 /data
COPY --from=build /opt/tensegments /opt/tensegments
ENV PATH=/opt/tensegments/bin:$PATH TENSEGMENTS_DATABASE=/data/tensegments.db
USER 10001
WORKDIR /data
VOLUME /data
ENTRYPOINT ["tensegments"]
CMD ["run"]
