"""WebKit, which is Safari's engine, and Firefox. `make phones` installs them and runs these tests."""

import shutil

import pytest
from proxying import another_app
from selenium import webdriver
from serving import LAN_ADDRESS

NARROW_TOOLBAR = "button, entry { padding: 0; min-width: 0; }"  # or WebKit's window is wider than a phone
QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disablePrefetch": True,
    "network.trr.mode": 5,
    "toolkit.telemetry.enabled": False,
}


def webkit(proxy):
    options = webdriver.WebKitGTKOptions()
    options.proxy = proxy
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


def firefox(proxy):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.proxy, options.enable_bidi = proxy, True
    options.add_argument("--headless")
    for name, value in QUIET_FIREFOX.items():
        options.set_preference(name, value)
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


@pytest.fixture(params=[webkit, firefox])
def driver(request, tmp_path, monkeypatch):
    """Whatever the browser sends to any host but the table's ends at a proxy on loopback.

    Its settings and downloads are kept under `tmp_path`.
    """
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    for folder in ("HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(folder, str(tmp_path))
    (tmp_path / "gtk-3.0").mkdir()
    (tmp_path / "gtk-3.0" / "gtk.css").write_text(NARROW_TOOLBAR)
    with another_app() as dead_end:
        address = dead_end.url.removeprefix("http://")
        proxy = webdriver.Proxy({"httpProxy": address, "sslProxy": address, "noProxy": ["127.0.0.1", LAN_ADDRESS]})
        with request.param(proxy) as driver:
            yield driver
