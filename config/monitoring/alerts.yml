# After a change, run: promtool test rules alerts.test.yml

groups:
  - name: lamina-server
    rules:
      - alert: LaminaDown
        expr: up{job="lamina"} == 0
        for: 15s
        labels: { severity: critical }
        annotations:
          summary: "Lamina at {{ $labels.instance }} does not answer"
          description: It has stopped, or it refuses Prometheus's token.

      # One for the server, in place of the alarm on each of its channels.
      - alert: LaminaNotStored
        expr: lamina_state_stored == 0
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} cannot store its state"
          description: A restart would lose changes and as-run entries. Free some space in its data folder.

      - alert: LaminaDeviceMemoryHigh
        expr: lamina_device_memory_bytes{state="in_use"} / ignoring (state) (lamina_device_memory_limit_bytes > 0) > 0.9
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.device }} is using over 90% of its memory limit"
          description: New layers and channels may be refused.

      # One for the server, like LaminaNotStored.
      - alert: LaminaHighLoad
        expr: max without (channel, alarm) (lamina_alarm{alarm="high_load"}) == 1
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} is nearly full"
          description: More work may lose frames. lamina_load_ratio says what is running out.

      - alert: LaminaBackupNotInStep
        expr: lamina_pair_in_step == 0 and lamina_pair_active == 1
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} has no standby that is in step"
          description: GET /v1/pair says why.

      - alert: LaminaClocksApart
        expr: abs(lamina_pair_clock_offset_seconds) > 0.02
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: "The clocks of {{ $labels.instance }} and its peer are {{ $value }} s apart"
          description: A switch between them would jump. Synchronize them, and restart the standby.

  - name: lamina-channels
    rules:
      - alert: LaminaChannelStopped
        expr: lamina_channel_up == 0
        for: 10s
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.channel }} has stopped making frames"
          description: It cannot be started again. The log says why.

      # The server has already waited before raising it.
      - alert: LaminaAlarm
        expr: lamina_alarm{alarm!~"not_stored|high_load|missing_media|schedule_ending"} == 1
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.channel }} has a {{ $labels.alarm }} alarm"
          description: Check what is on air.

      - alert: LaminaScheduleAtRisk
        expr: lamina_alarm{alarm=~"missing_media|schedule_ending"} == 1
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.channel }} has a {{ $labels.alarm }} alarm"
          description: Nothing is wrong on air yet. The schedule's status names the files, and says when it runs out.

      - alert: LaminaLateFrames
        expr: rate(lamina_late_frames_total[1m]) / rate(lamina_frames_total[1m]) > 0.01
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: "Over 1% of {{ $labels.channel }}'s frames are late"
          description: The CPU or the device is overloaded; lamina_late_frames_by_cause_total says which.

      # 5 LU over the −23 LUFS of EBU R 128. Raise it for a channel with a louder target.
      - alert: LaminaTooLoud
        expr: lamina_loudness_lufs{window="short_term"} > -18
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.channel }} is louder than -18 LUFS"
          description: Turn the source down, or set the channel's loudness_lufs.

  - name: lamina-layers
    rules:
      - alert: LaminaLayerDown
        expr: sum without (state) (lamina_layer_state{state=~"lost|failed"}) > 0
        for: 15s
        labels: { severity: warning }
        annotations:
          summary: "Layer {{ $labels.layer }} of {{ $labels.channel }} is lost or has failed"
          description: The layer's status gives the reason.

      - alert: LaminaFeedFlapping
        expr: increase(lamina_feed_connections_total[5m]) > 3
        labels: { severity: warning }
        annotations:
          summary: "The feed on layer {{ $labels.layer }} of {{ $labels.channel }} keeps reconnecting"
          description: Check the sender and the network.

      - alert: LaminaDecoderBehind
        expr: rate(lamina_repeated_frames_total{cause="decoder"}[1m]) > 0.5
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: "Layer {{ $labels.layer }} of {{ $labels.channel }} is repeating frames"
          description: Its decoder or its disk cannot keep up.

  - name: lamina-outputs
    rules:
      - alert: LaminaOutputFailed
        expr: lamina_output_state{state="failed"} == 1
        for: 10s
        labels: { severity: critical }
        annotations:
          summary: "Output {{ $labels.output }} of {{ $labels.channel }} has failed"
          description: The output's status gives the reason.

      # Only a warning, since an output that listens may be waiting for its caller.
      - alert: LaminaOutputNotConnected
        expr: sum without (state) (lamina_output_state{state=~"running|standby|disabled"}) == 0
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: "Output {{ $labels.output }} of {{ $labels.channel }} has not been running for a minute"
          description: Check the receiver and the network.

      - alert: LaminaOutputDropping
        expr: rate(lamina_output_dropped_frames_total[1m]) > 0 or rate(lamina_output_dropped_packets_total[1m]) > 0
        for: 90s
        labels: { severity: warning }
        annotations:
          summary: "Output {{ $labels.output }} of {{ $labels.channel }} keeps dropping frames or packets"
          description: Frames are dropped when its encoder is too slow, and packets when its receiver or disk is.

      # A recording runs on while its uploads fail, and so does HLS whose origin only refuses to delete.
      - alert: LaminaPushFailing
        expr: increase(lamina_push_failures_total[10m]) > 4
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "The origin of output {{ $labels.output }} of {{ $labels.channel }} keeps failing"
          description: The output's status.push gives the reason. Recordings stay on the disk until they are uploaded.
