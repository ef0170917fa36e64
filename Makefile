.PHONY: run test lint test-cluster test-s3 test-ndi test-deployment test-tools test-packages build soak damaged-media fuzz api-check openapi docs console console-bench player-bench guest-bench pictures clean

TARGET = $(or $(CARGO_TARGET_DIR),target)

# Puts the demo channel on air.
run: build
	@scripts/install-packages run
	@$(TARGET)/release/lamina demo

build:
	@scripts/install-packages build
	cargo build --release --locked

# Every check that CI runs. The tests' tools are installed while it builds.
test:
	@scripts/install-packages build
	$(MAKE) test-tools & tools=$$!; \
	cargo test --locked --workspace --tests --no-run; failed=$$?; wait $$tools && exit $$failed
	scripts/run-tests

test-tools: target/tools/bin/threefive target/tools/bin/promtool target/ffmpeg/bin/ffmpeg node_modules

lint: target/tools/bin/threefive node_modules
	cargo fmt --check --all
	cargo fmt --check --manifest-path fuzz/Cargo.toml
	shellcheck $(filter-out %.py,$(wildcard scripts/*)) .ci/run docker/health-check docker/install-runtime packaging/postinst packaging/prerm
	target/tools/bin/ruff check --no-cache tests scripts
	target/tools/bin/ty check --quiet --ignore import-not-found scripts
	npm run --silent lint
	scripts/build-console --check
	cargo clippy --locked --workspace --all-targets -- -D warnings
	cargo clippy --locked --manifest-path fuzz/Cargo.toml --no-default-features --target-dir $(TARGET) -- -D warnings

target/tools/bin/threefive: | test-packages
	python3 -m venv target/tools
	target/tools/bin/pip install --quiet threefive==3.1.5 cyomtlib==0.1.2 ruff==0.17.8 ty==1.5.0

# Only unpacked, since installing Prometheus would start it.
target/tools/bin/promtool: | target/tools/bin/threefive
	cd target/tools && apt-get download prometheus && dpkg-deb -x prometheus_*.deb prometheus
	mv target/tools/prometheus/usr/bin/promtool $@
	rm -r target/tools/prometheus*

# Debian's is too old to publish over WHIP.
target/ffmpeg/bin/ffmpeg:
	@command -v micromamba >/dev/null || { echo "install micromamba, which fetches FFmpeg 9 from conda-forge"; exit 1; }
	micromamba create --quiet --yes --prefix $(CURDIR)/target/ffmpeg --override-channels --channel conda-forge 'ffmpeg=9'

node_modules: package-lock.json | test-packages
	npm ci --no-audit --no-fund --loglevel error
	@touch $@

test-packages:
	@scripts/install-packages test

# The long checks, which CI has no time for.
test-cluster: build target/kubernetes/bin/kube-apiserver
	@scripts/install-packages run
	cargo build --release --locked --workspace --examples
	PATH="$(CURDIR)/target/kubernetes/bin:$$PATH" $(TARGET)/release/examples/cluster

test-s3: build target/s3/bin/minio
	LAMINA=$(abspath $(TARGET))/release/lamina PATH="$(CURDIR)/target/s3/bin:$$PATH" \
		cargo test --locked --workspace --tests minio -- --ignored --nocapture

target/s3/bin/minio:
	@command -v micromamba >/dev/null || { echo "install micromamba, which fetches MinIO from conda-forge"; exit 1; }
	micromamba create --quiet --yes --prefix $(CURDIR)/target/s3 --override-channels --channel conda-forge minio-server

# It needs NDI's runtime, and announces a source on this machine's network for a moment.
test-ndi:
	@scripts/install-packages test
	cargo test --locked --workspace --tests ndi::the_real -- --ignored

test-deployment:
	scripts/check-deployment

target/kubernetes/bin/kube-apiserver:
	@command -v micromamba >/dev/null || { echo "install micromamba, which fetches Kubernetes from conda-forge"; exit 1; }
	micromamba create --quiet --yes --prefix $(CURDIR)/target/kubernetes --override-channels --channel conda-forge \
		etcd kubernetes-client=1.34 kubernetes-server=1.34 kubernetes-helm

soak: build
	@scripts/install-packages run
	cargo build --release --locked --workspace --examples
	$(TARGET)/release/examples/soak $(MINUTES)

damaged-media: build
	@scripts/install-packages run
	cargo build --release --locked --workspace --examples
	$(TARGET)/release/examples/damaged_media

fuzz:
	scripts/fuzz

api-check: build
	scripts/check-api

openapi:
	cargo run --quiet -- openapi > openapi.yaml.new
	mv openapi.yaml.new openapi.yaml
	$(TARGET)/debug/lamina crd > docker/chart/crds/channels.yaml

# Writes the manual's tables of fields and settings.
docs:
	LAMINA_WRITE_DOCS=1 cargo test --quiet --workspace --test docs tables

# Its built files are committed, so that Cargo alone makes a whole program.
console: node_modules
	npm run --silent format
	scripts/build-console

console-bench: build node_modules
	LAMINA=$(abspath $(TARGET))/release/lamina LAMINA_BENCH=1 npm test --silent -- scale.bench

player-bench: build node_modules
	LAMINA=$(abspath $(TARGET))/release/lamina LAMINA_BENCH=1 npm test --silent -- players.bench

guest-bench: build node_modules
	LAMINA=$(abspath $(TARGET))/release/lamina LAMINA_BENCH=1 npm test --silent -- guests.bench --workers 1

# Renders the mixer guide's pictures.
pictures: build
	@scripts/install-packages run
	scripts/mixer-pictures docs/mixer

clean:
	cargo clean
