FROM python:3.13-slim AS build
COPY . /src
RUN python -c "import sys; sys.exit(sys.maxsize < 2**32 and 'The bot needs a 64-bit system.' or 0)" \
    && python -m venv /opt/euchre \
    && /opt/euchre/bin/pip install --no-cache-dir --only-binary :all: -c /src/constraints.txt "/src[ngrok]"

FROM python:3.13-slim
COPY --from=build /opt/euchre /opt/euchre
# The fonts let pictures spell names in most scripts. Add fonts-noto-cjk for the rest.
RUN apt-get update \
    && apt-get install -y --no-install-recommends fonts-noto-core libfribidi0 \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --home-dir /data --no-create-home euchre \
    && install -d -o euchre -g euchre -m 700 /data
ENV PATH=/opt/euchre/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    EUCHRE_DATABASE=/data/euchre.db \
    EUCHRE_HEALTH_PORT=8080
USER euchre
WORKDIR /data
VOLUME /data
HEALTHCHECK --start-period=60s CMD ["python", "-m", "bot.cli.is_healthy"]
ENTRYPOINT ["euchre-bot"]
CMD ["run"]
