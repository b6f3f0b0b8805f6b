"""The container's health check. With no health endpoint, a running bot counts as healthy."""

from urllib.request import ProxyHandler, build_opener

from bot.settings import load_settings, local_address

if __name__ == "__main__":
    settings = load_settings()
    if settings.health_port:
        address = local_address(settings.health_host, settings.health_port)
        build_opener(ProxyHandler({})).open(f"http://{address}/health", timeout=5)
