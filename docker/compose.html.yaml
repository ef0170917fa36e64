# Adds html sources to any of the others: docker compose -f docker/compose.yaml -f docker/compose.html.yaml up
services:
  lamina:
    image: lamina:html
    build:
      args:
        WITH_HTML: "yes"
    # Docker's own profile leaves Chromium no way to make its sandbox.
    security_opt: ["seccomp=seccomp.json"]
    # Reaps what a killed Chromium leaves.
    init: true
