PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
SUDO = $(if $(filter 0,$(shell id -u)),,sudo)

.PHONY: run test lint browser compiled phones bench kills reference

run: .venv/installed
	$(BIN)/scramline $(ARGS)

test: lint browser compiled
	$(BIN)/pytest --numprocesses auto --dist loadfile --quiet

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# As an installed copy is. Where Python may not write bytecode itself, every new process would compile the source.
compiled: .venv/installed-dev
	$(BIN)/python -m compileall -q src

# The system's Chromium if there is one or apt can bring it, and otherwise Playwright's own.
browser: .venv/installed-dev
	@if [ -n "$$CHROMIUM" ] || command -v chromium >/dev/null; then :; \
	elif [ "$$(id -u)" = 0 ] && apt-get update -qq && apt-get install -y -qq chromium; then :; \
	else $(BIN)/playwright install chromium; fi

# One turn on a phone in WebKit, which is Safari's engine, and in Firefox. It needs Debian, and leaves screenshots in
# build/phones. Debian has no geckodriver, so unless one is on the PATH it comes from conda-forge, by micromamba.
PHONE_PACKAGES := webkit2gtk-driver firefox-esr xvfb xauth
phones: export PATH := $(PATH):$(CURDIR)/.venv/geckodriver/bin
phones: .venv/installed-dev
	$(INSTALL) --editable ".[phones]"
	dpkg --status $(PHONE_PACKAGES) >/dev/null 2>&1 || \
		{ $(SUDO) apt-get update -qq && $(SUDO) apt-get install -y -qq --no-install-recommends $(PHONE_PACKAGES); }
	command -v geckodriver || micromamba create --quiet --yes --prefix .venv/geckodriver --channel conda-forge geckodriver
	xvfb-run --auto-servernum --server-args "-screen 0 1920x1080x24" $(BIN)/pytest --quiet tests/phones

BENCHMARKS := run interfaces map map_page tactics
bench: browser compiled
	$(INSTALL) --editable ".[bench]"
	missed=0; for script in $(BENCHMARKS); do $(BIN)/python benchmarks/$$script.py || missed=1; done; exit $$missed

kills: .venv/installed-dev
	SCRAMLINE_KILLS=200 $(BIN)/pytest --quiet -k killing tests/web/test_http_nothing_lost.py

reference: .venv/installed-dev
	$(BIN)/python scripts/gear_index.py
	$(BIN)/python scripts/reference.py

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | .venv/pyvenv.cfg
	$(INSTALL) --editable .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | .venv/pyvenv.cfg
	$(INSTALL) --editable ".[dev]"
	@touch $@ .venv/installed
