.PHONY: run test test-packages build openapi pictures clean

# Puts the demo channel on air.
run: build
	@scripts/install-packages run
	@scripts/demo-media data/media/demo
	@scripts/run-demo

build:
	@scripts/install-packages build
	cargo build --release --locked

# Every check that CI runs.
test: target/tools/bin/threefive
	cargo fmt --check
	shellcheck scripts/* .ci/run
	cargo clippy --locked --workspace --all-targets -- -D warnings
	cargo test --locked --workspace

target/tools/bin/threefive: | test-packages
	python3 -m venv target/tools
	target/tools/bin/pip install --quiet threefive==3.1.5

test-packages:
	@scripts/install-packages test

openapi:
	cargo run --quiet -- openapi > openapi.yaml.new
	mv openapi.yaml.new openapi.yaml

# Renders the mixer guide's pictures.
pictures: build
	@scripts/install-packages run
	scripts/mixer-pictures docs/mixer

clean:
	cargo clean
