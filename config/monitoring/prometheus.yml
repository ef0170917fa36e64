# Start with: prometheus --config.file prometheus.yml

global:
  scrape_interval: 5s
  evaluation_interval: 5s

rule_files:
  - alerts.yml

scrape_configs:
  # alerts.yml knows the server by this name.
  - job_name: lamina
    static_configs:
      - targets: ["127.0.0.1:9400"]
    # For a server with tokens: lamina token prometheus --role viewer --data DIR > lamina.token
    # authorization:
    #   credentials_file: lamina.token
    # For one with TLS:
    # scheme: https
