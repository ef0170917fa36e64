# In each test, all is well for five minutes, and then it is not.

rule_files: [alerts.yml]
evaluation_interval: 5s

tests:
  - interval: 5s
    input_series:
      - series: up{job="lamina", instance="a"}
        values: 1x60 0x60
    alert_rule_test:
      - { alertname: LaminaDown, eval_time: 5m }
      - alertname: LaminaDown
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: critical, instance: a, job: lamina }
            exp_annotations:
              summary: Lamina at a does not answer
              description: It has stopped, or it refuses Prometheus's token.

  - interval: 5s
    input_series:
      - series: lamina_device_memory_bytes{instance="a", device="gpu", state="in_use"}
        values: 50x60 95x60
      - series: lamina_device_memory_bytes{instance="a", device="gpu", state="spare"}
        values: 95x121
      - series: lamina_device_memory_limit_bytes{instance="a", device="gpu"}
        values: 100x121
    alert_rule_test:
      - { alertname: LaminaDeviceMemoryHigh, eval_time: 5m }
      - alertname: LaminaDeviceMemoryHigh
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: warning, instance: a, device: gpu }
            exp_annotations:
              summary: gpu is using over 90% of its memory limit
              description: New layers and channels may be refused.

  - interval: 5s
    input_series:
      - series: lamina_state_stored{instance="a"}
        values: 1x60 0x60
      - series: lamina_alarm{instance="a", channel="news", alarm="not_stored"}
        values: 0x60 1x60
    alert_rule_test:
      - { alertname: LaminaNotStored, eval_time: 5m }
      - { alertname: LaminaAlarm, eval_time: 10m }
      - alertname: LaminaNotStored
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: critical, instance: a }
            exp_annotations:
              summary: a cannot store its state
              description: A restart would lose changes and as-run entries. Free some space in its data folder.

  - interval: 5s
    input_series:
      - series: lamina_alarm{instance="a", channel="news", alarm="high_load"}
        values: 0x60 1x60
      - series: lamina_alarm{instance="a", channel="sport", alarm="high_load"}
        values: 0x60 1x60
    alert_rule_test:
      - { alertname: LaminaHighLoad, eval_time: 5m }
      - { alertname: LaminaAlarm, eval_time: 10m }
      - alertname: LaminaHighLoad
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: warning, instance: a }
            exp_annotations:
              summary: a is nearly full
              description: More work may lose frames. lamina_load_ratio says what is running out.

  - interval: 5s
    input_series:
      - series: lamina_alarm{instance="a", channel="news", alarm="schedule_ending"}
        values: 0x60 1x60
    alert_rule_test:
      - { alertname: LaminaScheduleAtRisk, eval_time: 5m }
      - { alertname: LaminaAlarm, eval_time: 10m }
      - alertname: LaminaScheduleAtRisk
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: warning, instance: a, channel: news, alarm: schedule_ending }
            exp_annotations:
              summary: news has a schedule_ending alarm
              description: Nothing is wrong on air yet. The schedule's status names the files, and says when it runs out.

  - interval: 5s
    input_series:
      - series: lamina_channel_up{instance="a", channel="news"}
        values: 1x60 0x60
    alert_rule_test:
      - { alertname: LaminaChannelStopped, eval_time: 5m }
      - alertname: LaminaChannelStopped
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: critical, instance: a, channel: news }
            exp_annotations:
              summary: news has stopped making frames
              description: It cannot be started again. The log says why.

  - interval: 5s
    input_series:
      - series: lamina_alarm{instance="a", channel="news", alarm="black"}
        values: 0x60 1x60
      - series: lamina_alarm{instance="a", channel="news", alarm="silence"}
        values: 0x121
    alert_rule_test:
      - { alertname: LaminaAlarm, eval_time: 5m }
      - alertname: LaminaAlarm
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: critical, instance: a, channel: news, alarm: black }
            exp_annotations:
              summary: news has a black alarm
              description: Check what is on air.

  - interval: 5s
    input_series:
      - series: lamina_late_frames_total{instance="a", channel="news"}
        values: 0+1x60 70+10x60
      - series: lamina_frames_total{instance="a", channel="news"}
        values: 0+250x121
    alert_rule_test:
      - { alertname: LaminaLateFrames, eval_time: 5m }
      - alertname: LaminaLateFrames
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: warning, instance: a, channel: news }
            exp_annotations:
              summary: Over 1% of news's frames are late
              description: The CPU or the device is overloaded; lamina_late_frames_by_cause_total says which.

  - interval: 5s
    input_series:
      - series: lamina_loudness_lufs{instance="a", channel="news", window="short_term"}
        values: -23x60 -12x60
      - series: lamina_loudness_lufs{instance="a", channel="news", window="momentary"}
        values: -12x121
    alert_rule_test:
      - { alertname: LaminaTooLoud, eval_time: 5m }
      - alertname: LaminaTooLoud
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: warning, instance: a, channel: news, window: short_term }
            exp_annotations:
              summary: news is louder than -18 LUFS
              description: Turn the source down, or set the channel's loudness_lufs.

  - interval: 5s
    input_series:
      - series: lamina_layer_state{instance="a", channel="news", layer="10", state="playing"}
        values: 1x60 0x60
      - series: lamina_layer_state{instance="a", channel="news", layer="10", state="lost"}
        values: 0x60 1x60
    alert_rule_test:
      - { alertname: LaminaLayerDown, eval_time: 5m }
      - alertname: LaminaLayerDown
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: warning, instance: a, channel: news, layer: 10 }
            exp_annotations:
              summary: Layer 10 of news is lost or has failed
              description: The layer's status gives the reason.

  - interval: 5s
    input_series:
      - series: lamina_feed_connections_total{instance="a", channel="news", layer="10"}
        values: 1x60 2+1x60
    alert_rule_test:
      - { alertname: LaminaFeedFlapping, eval_time: 5m }
      - alertname: LaminaFeedFlapping
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: warning, instance: a, channel: news, layer: 10 }
            exp_annotations:
              summary: The feed on layer 10 of news keeps reconnecting
              description: Check the sender and the network.

  - interval: 5s
    input_series:
      - series: lamina_repeated_frames_total{instance="a", channel="news", layer="10", cause="decoder"}
        values: 0x60 10+10x60
      - series: lamina_repeated_frames_total{instance="a", channel="news", layer="20", cause="feed"}
        values: 0+10x121
    alert_rule_test:
      - { alertname: LaminaDecoderBehind, eval_time: 5m }
      - alertname: LaminaDecoderBehind
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: warning, instance: a, channel: news, layer: 10, cause: decoder }
            exp_annotations:
              summary: Layer 10 of news is repeating frames
              description: Its decoder or its disk cannot keep up.

  - interval: 5s
    input_series:
      - series: lamina_output_state{instance="a", channel="news", output="tx", state="failed"}
        values: 0x60 1x60
    alert_rule_test:
      - { alertname: LaminaOutputFailed, eval_time: 5m }
      - alertname: LaminaOutputFailed
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: critical, instance: a, channel: news, output: tx, state: failed }
            exp_annotations:
              summary: Output tx of news has failed
              description: The output's status gives the reason.

  - interval: 5s
    input_series:
      - series: lamina_output_state{instance="a", channel="news", output="tx", state="running"}
        values: 1x60 0x60
      - series: lamina_output_state{instance="a", channel="news", output="spare", state="running"}
        values: 0x121
      - series: lamina_output_state{instance="a", channel="news", output="spare", state="disabled"}
        values: 1x121
    alert_rule_test:
      - { alertname: LaminaOutputNotConnected, eval_time: 5m }
      - alertname: LaminaOutputNotConnected
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: warning, instance: a, channel: news, output: tx }
            exp_annotations:
              summary: Output tx of news has not been running for a minute
              description: Check the receiver and the network.

  - interval: 5s
    input_series:
      - series: lamina_output_dropped_frames_total{instance="a", channel="news", output="tx"}
        values: 0x30 5x90
      - series: lamina_output_dropped_packets_total{instance="a", channel="news", output="tx"}
        values: 0x60 1+1x60
    alert_rule_test:
      - { alertname: LaminaOutputDropping, eval_time: 5m }
      - alertname: LaminaOutputDropping
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: warning, instance: a, channel: news, output: tx }
            exp_annotations:
              summary: Output tx of news keeps dropping frames or packets
              description: Frames are dropped when its encoder is too slow, and packets when its receiver or disk is.

  - interval: 5s
    input_series:
      - series: lamina_pair_active{instance="a"}
        values: 1x121
      - series: lamina_pair_in_step{instance="a"}
        values: 1x60 0x60
      - series: lamina_pair_clock_offset_seconds{instance="a"}
        values: 0.001x60 -0.5x60
    alert_rule_test:
      - { alertname: LaminaBackupNotInStep, eval_time: 5m }
      - { alertname: LaminaClocksApart, eval_time: 5m }
      - alertname: LaminaBackupNotInStep
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: warning, instance: a }
            exp_annotations:
              summary: a has no standby that is in step
              description: GET /v1/pair says why.
      - alertname: LaminaClocksApart
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: warning, instance: a }
            exp_annotations:
              summary: The clocks of a and its peer are 0.5 s apart
              description: A switch between them would jump. Synchronize them, and restart the standby.

  - interval: 30s
    input_series:
      - series: lamina_push_failures_total{instance="a", channel="news", output="log"}
        values: 0x10 3x30 4+1x40
    alert_rule_test:
      - { alertname: LaminaPushFailing, eval_time: 20m }
      - alertname: LaminaPushFailing
        eval_time: 40m
        exp_alerts:
          - exp_labels: { severity: warning, instance: a, channel: news, output: log }
            exp_annotations:
              summary: The origin of output log of news keeps failing
              description: The output's status.push gives the reason. Recordings stay on the disk until they are uploaded.
