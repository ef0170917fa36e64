.PHONY: run test build openapi pictures clean

# Puts the demo channel on air.
run: build
	@scripts/install-packages run
	@scripts/demo-media data/media/demo
	@scripts/run-demo

build:
	@scripts/install-packages build
	cargo build --release --locked

# Every check that CI runs.
test:
	@scripts/install-packages test
	cargo fmt --check
	shellcheck scripts/* .ci/run
	cargo clippy --locked --workspace --all-targets -- -D warnings
	cargo test --locked --workspace

openapi:
	cargo run --quiet -- openapi > openapi.yaml.new
	mv openapi.yaml.new openapi.yaml

# Renders the mixer guide's pictures.
pictures: build
	@scripts/install-packages run
	scripts/mixer-pictures docs/mixer

clean:
	cargo clean
