openapi: 3.1.0
info:
  title: Lamina
  version: 0.1.0
  description: |-
    A playout and compositing server. Bodies are JSON, and every field has a default unless it is marked required.

    `PUT` makes (201) or replaces (200), `PATCH` is a JSON merge patch, and `DELETE` gives 204. A resource is returned as its settings plus a read-only `status`, and may be sent back as it came. An unknown field is refused, and a refused request changes nothing. A change that is on air but could not be written to the disk succeeds, with the header `Lamina-Not-Stored`. Clients must accept new fields and new enum values in replies.
  license:
    name: Apache-2.0
    identifier: Apache-2.0
paths:
  /v1/channels:
    get:
      summary: List channels
      description: |-
        Every channel, by name, with its layers and outputs.

        ```sh
        curl localhost:9400/v1/channels
        ```
      operationId: list_channels
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/ChannelReport'
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters: []
      tags:
      - channels
  /v1/channels/{channel}:
    get:
      summary: Read a channel
      description: |-
        Its settings with the defaults filled in, its layers and outputs, and its status.

        ```sh
        curl localhost:9400/v1/channels/demo
        ```
      operationId: get_channel
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ChannelReport'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      tags:
      - channels
    put:
      summary: Make or replace a channel
      description: |-
        `layers`, `outputs` and `schedule` are left alone if omitted. The document lands whole or not at all. A change of format, transfer, audio channels, clock or epoch restarts streams, and is refused while recording. After a change of `device`, its sources go on there from where they were.

        ```sh
        curl -X PUT localhost:9400/v1/channels/demo -d '{"format":"1080p25"}'
        ```
      operationId: put_channel
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ChannelDocument'
            example:
              format: 1080p25
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ChannelReport'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ChannelReport'
          description: Made.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - channels
    delete:
      summary: Remove a channel
      description: |-
        Its as-run log stays. Answers once its recordings are complete.

        ```sh
        curl -X DELETE localhost:9400/v1/channels/demo
        ```
      operationId: delete_channel
      responses:
        '204':
          description: Done.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - channels
    patch:
      summary: Change a channel
      description: |-
        A JSON merge patch over the channel with its layers and outputs, which lands on one frame. A `tween` in it applies to the master volume and to every layer.

        ```sh
        curl -X PATCH localhost:9400/v1/channels/demo -d '{"blend_space":"linear"}'
        ```
      operationId: patch_channel
      requestBody:
        content:
          application/json:
            schema:
              type: object
            example:
              blend_space: linear
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ChannelReport'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - channels
  /v1/channels/{channel}/step:
    post:
      summary: Make frames on the manual clock
      description: |-
        As fast as possible, waiting for files and outputs and dropping nothing. Answers when done, and stops if the client goes away.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/step -d '{"frames":25}'
        ```
      operationId: step
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Step'
            example:
              frames: 25
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ChannelStatus'
          description: Done.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      tags:
      - channels
  /v1/channels/{channel}/layers:
    get:
      summary: List layers
      description: |-
        The farthest first.

        ```sh
        curl localhost:9400/v1/channels/demo/layers
        ```
      operationId: list_layers
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/LayerReport'
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      tags:
      - layers
  /v1/channels/{channel}/layers/{layer}:
    get:
      summary: Read a layer
      description: |-
        Its settings with the defaults filled in, and its status.

        ```sh
        curl localhost:9400/v1/channels/demo/layers/10
        ```
      operationId: get_layer
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LayerReport'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: layer
        in: path
        required: true
        description: From 0. A higher number is nearer the viewer.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 10
      tags:
      - layers
    put:
      summary: Put a source on air
      description: |-
        Makes or replaces the layer, and starts its source from the beginning. A file is opened and prerolled before the reply, and `status.applied_frame` is the first frame that shows it.

        ```sh
        curl -X PUT localhost:9400/v1/channels/demo/layers/10 -d '{"source":{"type":"file","path":"news/open.mp4","loop":true},"transition":{"type":"mix","frames":25}}'
        ```
      operationId: put_layer
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LayerPut'
            example:
              source:
                type: file
                path: news/open.mp4
                loop: true
              transition:
                type: mix
                frames: 25
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LayerReport'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LayerReport'
          description: Made.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: layer
        in: path
        required: true
        description: From 0. A higher number is nearer the viewer.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 10
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - layers
    delete:
      summary: Remove a layer
      description: |-
        With whatever is cued on it. It is gone from the API at once, even if a `transition` is still taking it off air.

        ```sh
        curl -X DELETE localhost:9400/v1/channels/demo/layers/10 -d '{"transition":{"type":"mix","frames":12}}'
        ```
      operationId: delete_layer
      requestBody:
        content:
          application/json:
            schema:
              oneOf:
              - $ref: '#/components/schemas/LayerRemoval'
              - type: 'null'
            example:
              transition:
                type: mix
                frames: 12
      responses:
        '204':
          description: Done.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: layer
        in: path
        required: true
        description: From 0. A higher number is nearer the viewer.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 10
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - layers
    patch:
      summary: Change a layer
      description: |-
        A JSON merge patch: null restores a default, and a source whose `type` changes is replaced whole. A file plays on from where it is, unless its `path` changes.

        ```sh
        curl -X PATCH localhost:9400/v1/channels/demo/layers/10 -d '{"opacity":0.5,"rect":{"x":0.1},"tween":{"frames":25,"easing":"ease_in_out"}}'
        ```
      operationId: patch_layer
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LayerPatch'
            example:
              opacity: 0.5
              rect:
                x: 0.1
              tween:
                frames: 25
                easing: ease_in_out
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LayerReport'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: layer
        in: path
        required: true
        description: From 0. A higher number is nearer the viewer.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 10
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - layers
  /v1/channels/{channel}/layers/{layer}/next:
    get:
      summary: Read the cue
      description: |-
        What the next take will put on air.

        ```sh
        curl localhost:9400/v1/channels/demo/layers/10/next
        ```
      operationId: get_cue
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CueReport'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: layer
        in: path
        required: true
        description: From 0. A higher number is nearer the viewer.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 10
      tags:
      - layers
    put:
      summary: Cue a source
      description: |-
        Opens and prerolls it without touching what is on air. A layer that does not exist is made, empty.

        ```sh
        curl -X PUT localhost:9400/v1/channels/demo/layers/10/next -d '{"source":{"type":"file","path":"news/story.mp4"},"volume_db":-3}'
        ```
      operationId: put_cue
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Cue'
            example:
              source:
                type: file
                path: news/story.mp4
              volume_db: -3
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CueReport'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CueReport'
          description: Made.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: layer
        in: path
        required: true
        description: From 0. A higher number is nearer the viewer.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 10
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - layers
    delete:
      summary: Drop the cue
      description: |-
        What is on air plays on.

        ```sh
        curl -X DELETE localhost:9400/v1/channels/demo/layers/10/next
        ```
      operationId: delete_cue
      responses:
        '204':
          description: Done.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: layer
        in: path
        required: true
        description: From 0. A higher number is nearer the viewer.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 10
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - layers
  /v1/channels/{channel}/layers/{layer}/take:
    post:
      summary: Take the cue
      description: |-
        Puts it on air from the next frame, by its transition. Settings that the cue does not name are kept.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/layers/10/take
        ```
      operationId: take
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LayerReport'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: layer
        in: path
        required: true
        description: From 0. A higher number is nearer the viewer.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 10
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - layers
  /v1/channels/{channel}/layers/{layer}/pause:
    post:
      summary: Pause
      description: |-
        Holds the frame that is on air, in silence.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/layers/10/pause
        ```
      operationId: pause
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LayerReport'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: layer
        in: path
        required: true
        description: From 0. A higher number is nearer the viewer.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 10
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - layers
  /v1/channels/{channel}/layers/{layer}/resume:
    post:
      summary: Resume
      description: |-
        Goes on from where the pause began, or from where a seek has put it.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/layers/10/resume
        ```
      operationId: resume
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LayerReport'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: layer
        in: path
        required: true
        description: From 0. A higher number is nearer the viewer.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 10
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - layers
  /v1/channels/{channel}/layers/{layer}/seek:
    post:
      summary: Seek
      description: |-
        Goes to the file's nearest frame. A paused layer stays paused and shows that frame.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/layers/10/seek -d '{"position_s":1.2}'
        ```
      operationId: seek
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Seek'
            example:
              position_s: 1.2
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LayerReport'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: layer
        in: path
        required: true
        description: From 0. A higher number is nearer the viewer.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 10
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - layers
  /v1/channels/{channel}/layers/{layer}/jog:
    post:
      summary: Step a replay
      description: |-
        Pauses it, and moves it by so many of the camera's pictures. `resume` plays on from there.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/layers/10/jog -d '{"frames":-1}'
        ```
      operationId: jog
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Jog'
            example:
              frames: -1
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LayerReport'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: layer
        in: path
        required: true
        description: From 0. A higher number is nearer the viewer.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 10
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - layers
  /v1/channels/{channel}/layers/{layer}/items:
    get:
      summary: List a playlist's items
      description: |-
        Of a watched folder, the files that are there now.

        ```sh
        curl localhost:9400/v1/channels/demo/layers/10/items
        ```
      operationId: list_items
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/Item'
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: layer
        in: path
        required: true
        description: From 0. A higher number is nearer the viewer.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 10
      tags:
      - layers
    post:
      summary: Insert an item
      description: |-
        What is on air plays on. The reply is the new item, with its id.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/layers/10/items -d '{"type":"file","path":"promo.mp4","before":"news"}'
        ```
      operationId: insert_item
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewItem'
            example:
              type: file
              path: promo.mp4
              before: news
        required: true
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Item'
          description: Made.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: layer
        in: path
        required: true
        description: From 0. A higher number is nearer the viewer.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 10
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - layers
  /v1/channels/{channel}/layers/{layer}/items/{item}:
    delete:
      summary: Remove an item
      description: |-
        If it is on air, it plays to its end.

        ```sh
        curl -X DELETE localhost:9400/v1/channels/demo/layers/10/items/promo
        ```
      operationId: delete_item
      responses:
        '204':
          description: Done.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: layer
        in: path
        required: true
        description: From 0. A higher number is nearer the viewer.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 10
      - name: item
        in: path
        required: true
        description: Its `id`.
        schema:
          type: string
        example: promo
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - layers
  /v1/channels/{channel}/layers/{layer}/items/{item}/move:
    post:
      summary: Move an item
      description: |-
        What is on air plays on.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/layers/10/items/promo/move -d '{"before":"news"}'
        ```
      operationId: move_item
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Placement'
            example:
              before: news
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LayerReport'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: layer
        in: path
        required: true
        description: From 0. A higher number is nearer the viewer.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 10
      - name: item
        in: path
        required: true
        description: Its `id`.
        schema:
          type: string
        example: promo
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - layers
  /v1/channels/{channel}/layers/{layer}/items/{item}/jump:
    post:
      summary: Jump to an item
      description: |-
        It is opened and prerolled first. The playlist goes on from there.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/layers/10/items/promo/jump
        ```
      operationId: jump_to_item
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LayerReport'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: layer
        in: path
        required: true
        description: From 0. A higher number is nearer the viewer.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 10
      - name: item
        in: path
        required: true
        description: Its `id`.
        schema:
          type: string
        example: promo
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - layers
  /v1/channels/{channel}/layers/{layer}/import:
    post:
      summary: Import a playlist
      description: |-
        The body is a CSV, M3U or ffplayout file without start times. Its entries become the items of the layer's playlist, whose other settings are kept. A layer that does not exist is made. The header `Lamina-Ignored-Columns` names the columns that were ignored.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/layers/10/import --data-binary @monday.csv
        ```
      operationId: import_items
      parameters:
      - name: dry_run
        in: query
        description: Answers with the layer as it would be, without its `status`, and changes nothing.
        required: false
        schema:
          type: boolean
      - name: time_zone
        in: query
        description: Of times without an offset, like Europe/Berlin
        required: false
        schema:
          type: string
      - name: date
        in: query
        description: Of times without a date, like 2027-03-04
        required: false
        schema:
          type: string
          format: date
      - name: start_time
        in: query
        description: When the first event starts if the file does not say, like 06:00
        required: false
        schema:
          type: string
      - name: date_order
        in: query
        description: 'How to read 03/04/2027: day_first or month_first'
        required: false
        schema:
          type: string
      - name: rate
        in: query
        description: Frames a second for timecode, like 25 or 30000/1001; by default the channel's
        required: false
        schema:
          type: string
      - name: first_timecode
        in: query
        description: That of the media files' first frames, like 10:00:00:00, for in and out points in timecode
        required: false
        schema:
          type: string
      - name: strip_prefix
        in: query
        description: Taken off the front of paths
        required: false
        schema:
          type: string
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: layer
        in: path
        required: true
        description: From 0. A higher number is nearer the viewer.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 10
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      requestBody:
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LayerReport'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LayerReport'
          description: Made.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      tags:
      - layers
  /v1/channels/{channel}/scenes:
    get:
      summary: List scenes
      description: |-
        In order of their names.

        ```sh
        curl localhost:9400/v1/channels/demo/scenes
        ```
      operationId: list_scenes
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/SceneReport'
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      tags:
      - gallery
  /v1/channels/{channel}/scenes/{scene}:
    get:
      summary: Read a scene
      description: |-
        Its layers, with the defaults filled in.

        ```sh
        curl localhost:9400/v1/channels/demo/scenes/two-box
        ```
      operationId: get_scene
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SceneReport'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: scene
        in: path
        required: true
        description: 'Its name: 1 to 64 letters, digits, `-` and `_`.'
        schema:
          type: string
        example: two-box
      tags:
      - gallery
    put:
      summary: Make or replace a scene
      description: |-
        What is on air stays as it is. Its sources are opened only if it is in preview.

        ```sh
        curl -X PUT localhost:9400/v1/channels/demo/scenes/two-box -d '{"layers":{"10":{"source":{"type":"route","channel":"cam1"}},"20":{"source":{"type":"route","channel":"cam2"},"rect":{"x":0.7,"y":0.7,"width":0.25,"height":0.25}}}}'
        ```
      operationId: put_scene
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Scene'
            example:
              layers:
                '10':
                  source:
                    type: route
                    channel: cam1
                '20':
                  source:
                    type: route
                    channel: cam2
                  rect:
                    x: 0.7
                    "y": 0.7
                    width: 0.25
                    height: 0.25
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SceneReport'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SceneReport'
          description: Made.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: scene
        in: path
        required: true
        description: 'Its name: 1 to 64 letters, digits, `-` and `_`.'
        schema:
          type: string
        example: two-box
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - gallery
    delete:
      summary: Remove a scene
      description: |-
        If it is on air, its layers stay until the next take.

        ```sh
        curl -X DELETE localhost:9400/v1/channels/demo/scenes/two-box
        ```
      operationId: delete_scene
      responses:
        '204':
          description: Done.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: scene
        in: path
        required: true
        description: 'Its name: 1 to 64 letters, digits, `-` and `_`.'
        schema:
          type: string
        example: two-box
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - gallery
    patch:
      summary: Change a scene
      description: |-
        A JSON merge patch, in which null removes a layer. A scene in preview shows the change at once.

        ```sh
        curl -X PATCH localhost:9400/v1/channels/demo/scenes/two-box -d '{"layers":{"20":{"rect":{"x":0.05}}}}'
        ```
      operationId: patch_scene
      requestBody:
        content:
          application/json:
            schema:
              type: object
            example:
              layers:
                '20':
                  rect:
                    x: 0.05
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SceneReport'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: scene
        in: path
        required: true
        description: 'Its name: 1 to 64 letters, digits, `-` and `_`.'
        schema:
          type: string
        example: two-box
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - gallery
  /v1/channels/{channel}/scenes/{scene}/save:
    post:
      summary: Save what is on air as a scene
      description: |-
        It makes the scene, or replaces its layers.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/scenes/two-box/save -d '{"layers":[10,20]}'
        ```
      operationId: save_scene
      requestBody:
        content:
          application/json:
            schema:
              oneOf:
              - $ref: '#/components/schemas/SceneSave'
              - type: 'null'
            example:
              layers:
              - 10
              - 20
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SceneReport'
          description: Done.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SceneReport'
          description: Made.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: scene
        in: path
        required: true
        description: 'Its name: 1 to 64 letters, digits, `-` and `_`.'
        schema:
          type: string
        example: two-box
      tags:
      - gallery
  /v1/channels/{channel}/scenes/{scene}/take:
    post:
      summary: Take a scene
      description: |-
        Puts all of it on air on one frame, or none of it. It clears the layers that the scene before put there and this one lacks, and leaves all others. A source that is already playing plays on, even on another layer.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/scenes/two-box/take -d '{"transition":{"type":"move","frames":25}}'
        ```
      operationId: take_scene
      requestBody:
        content:
          application/json:
            schema:
              oneOf:
              - $ref: '#/components/schemas/SceneTake'
              - type: 'null'
            example:
              transition:
                type: move
                frames: 25
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SwitcherStatus'
          description: Done.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: scene
        in: path
        required: true
        description: 'Its name: 1 to 64 letters, digits, `-` and `_`.'
        schema:
          type: string
        example: two-box
      tags:
      - gallery
  /v1/channels/{channel}/scenes/{scene}/preview.jpg:
    get:
      summary: Preview a scene
      description: |-
        The channel as a take of it would leave it. Unless it is in preview, its sources are opened for each picture.

        ```sh
        curl localhost:9400/v1/channels/demo/scenes/two-box/preview.jpg
        ```
      operationId: preview_scene
      parameters:
      - name: height
        in: query
        description: 90, 180, 360 or 540. The picture fits in a 16:9 area of this height, and is never enlarged.
        required: false
        schema:
          type: integer
          format: int32
          default: 180
          minimum: 0
        example: 360
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: scene
        in: path
        required: true
        description: 'Its name: 1 to 64 letters, digits, `-` and `_`.'
        schema:
          type: string
        example: two-box
      responses:
        '200':
          content:
            image/jpeg:
              schema:
                type: string
                format: binary
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      tags:
      - gallery
  /v1/channels/{channel}/switcher:
    get:
      summary: Read the switcher
      description: |-
        Which scenes are on program and in preview.

        ```sh
        curl localhost:9400/v1/channels/demo/switcher
        ```
      operationId: get_switcher
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SwitcherStatus'
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      tags:
      - gallery
    put:
      summary: Put a scene in preview
      description: |-
        Opens its sources, so that a take is immediate. If one cannot be opened, the request is refused.

        ```sh
        curl -X PUT localhost:9400/v1/channels/demo/switcher -d '{"preview":"two-box"}'
        ```
      operationId: put_switcher
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PreviewChoice'
            example:
              preview: two-box
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SwitcherStatus'
          description: Done.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      tags:
      - gallery
  /v1/channels/{channel}/switcher/take:
    post:
      summary: Take the scene in preview
      description: |-
        The scene that was on program goes to preview in its place.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/switcher/take -d '{"transition":{"type":"mix","frames":12}}'
        ```
      operationId: take_preview
      requestBody:
        content:
          application/json:
            schema:
              oneOf:
              - $ref: '#/components/schemas/SceneTake'
              - type: 'null'
            example:
              transition:
                type: mix
                frames: 12
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SwitcherStatus'
          description: Done.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      tags:
      - gallery
  /v1/channels/{channel}/switcher/preview.jpg:
    get:
      summary: Watch the scene in preview
      description: |-
        The channel as a take would leave it, with its feeds and routes live.

        ```sh
        curl localhost:9400/v1/channels/demo/switcher/preview.jpg
        ```
      operationId: preview_switcher
      parameters:
      - name: height
        in: query
        description: 90, 180, 360 or 540. The picture fits in a 16:9 area of this height, and is never enlarged.
        required: false
        schema:
          type: integer
          format: int32
          default: 180
          minimum: 0
        example: 360
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      responses:
        '200':
          content:
            image/jpeg:
              schema:
                type: string
                format: binary
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      tags:
      - gallery
  /v1/channels/{channel}/tally:
    get:
      summary: Read the tally
      description: |-
        The feeds and the routed channels that are on program or in preview. Any other is off.

        ```sh
        curl localhost:9400/v1/channels/demo/tally
        ```
      operationId: get_tally
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/SourceTally'
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      tags:
      - gallery
  /v1/channels/{channel}/macros:
    get:
      summary: List macros
      description: |-
        In order of their names.

        ```sh
        curl localhost:9400/v1/channels/demo/macros
        ```
      operationId: list_macros
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/MacroReport'
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      tags:
      - gallery
  /v1/channels/{channel}/macros/{macro}:
    get:
      summary: Read a macro
      description: |-
        Its steps, with their secrets masked.

        ```sh
        curl localhost:9400/v1/channels/demo/macros/goal
        ```
      operationId: get_macro
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MacroReport'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: macro
        in: path
        required: true
        description: 'Its name: 1 to 64 letters, digits, `-` and `_`.'
        schema:
          type: string
        example: goal
      tags:
      - gallery
    put:
      summary: Make or replace a macro
      description: |-
        Its requests are read now, and their files are opened when it is run.

        ```sh
        curl -X PUT localhost:9400/v1/channels/demo/macros/goal -d '{"steps":[{"method":"POST","path":"scenes/replay/take"},{"wait_frames":200},{"method":"POST","path":"scenes/wide/take"}]}'
        ```
      operationId: put_macro
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Macro'
            example:
              steps:
              - method: POST
                path: scenes/replay/take
              - wait_frames: 200
              - method: POST
                path: scenes/wide/take
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MacroReport'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MacroReport'
          description: Made.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: macro
        in: path
        required: true
        description: 'Its name: 1 to 64 letters, digits, `-` and `_`.'
        schema:
          type: string
        example: goal
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - gallery
    delete:
      summary: Remove a macro
      description: |-
        A run that has begun goes on.

        ```sh
        curl -X DELETE localhost:9400/v1/channels/demo/macros/goal
        ```
      operationId: delete_macro
      responses:
        '204':
          description: Done.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: macro
        in: path
        required: true
        description: 'Its name: 1 to 64 letters, digits, `-` and `_`.'
        schema:
          type: string
        example: goal
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - gallery
  /v1/channels/{channel}/macros/{macro}/run:
    post:
      summary: Run a macro
      description: |-
        Opens all that it needs, and makes a batch for each frame that it changes something on. If any step is refused, none lands.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/macros/goal/run
        ```
      operationId: run_macro
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MacroRun'
          description: Done.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: macro
        in: path
        required: true
        description: 'Its name: 1 to 64 letters, digits, `-` and `_`.'
        schema:
          type: string
        example: goal
      tags:
      - gallery
  /v1/channels/{channel}/highlights:
    get:
      summary: List highlights
      description: |-
        Those that are named by numbers come first, in that order.

        ```sh
        curl localhost:9400/v1/channels/demo/highlights
        ```
      operationId: list_highlights
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/HighlightReport'
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      tags:
      - gallery
    post:
      summary: Mark in
      description: |-
        Makes a highlight that begins now, or `back_s` earlier. It is named by the next number.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/highlights -d '{"channel":"cam1","back_s":8,"out":true,"title":"First goal"}'
        ```
      operationId: mark_in
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MarkIn'
            example:
              channel: cam1
              back_s: 8
              out: true
              title: First goal
        required: true
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HighlightReport'
          description: Made.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      tags:
      - gallery
  /v1/channels/{channel}/highlights/{highlight}:
    get:
      summary: Read a highlight
      description: |-
        Its `source` can be put on a layer as it is.

        ```sh
        curl localhost:9400/v1/channels/demo/highlights/1
        ```
      operationId: get_highlight
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HighlightReport'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: highlight
        in: path
        required: true
        description: 'Its name: 1 to 64 letters, digits, `-` and `_`.'
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 1
      tags:
      - gallery
    put:
      summary: Make or replace a highlight
      description: |-
        Its marks are checked against the buffer when it is played.

        ```sh
        curl -X PUT localhost:9400/v1/channels/demo/highlights/1 -d '{"title":"First goal","source":{"type":"replay","channel":"cam1","from":"2027-03-04T19:12:30Z","until":"2027-03-04T19:12:38Z"}}'
        ```
      operationId: put_highlight
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Highlight'
            example:
              title: First goal
              source:
                type: replay
                channel: cam1
                from: "2027-03-04T19:12:30Z"
                until: "2027-03-04T19:12:38Z"
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HighlightReport'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HighlightReport'
          description: Made.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: highlight
        in: path
        required: true
        description: 'Its name: 1 to 64 letters, digits, `-` and `_`.'
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 1
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - gallery
    delete:
      summary: Remove a highlight
      description: |-
        The replay buffer stays as it is.

        ```sh
        curl -X DELETE localhost:9400/v1/channels/demo/highlights/1
        ```
      operationId: delete_highlight
      responses:
        '204':
          description: Done.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: highlight
        in: path
        required: true
        description: 'Its name: 1 to 64 letters, digits, `-` and `_`.'
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 1
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - gallery
    patch:
      summary: Change a highlight
      description: |-
        A JSON merge patch, as for moving a mark or choosing another camera.

        ```sh
        curl -X PATCH localhost:9400/v1/channels/demo/highlights/1 -d '{"source":{"channel":"cam2","speed":0.5}}'
        ```
      operationId: patch_highlight
      requestBody:
        content:
          application/json:
            schema:
              type: object
            example:
              source:
                channel: cam2
                speed: 0.5
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HighlightReport'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: highlight
        in: path
        required: true
        description: 'Its name: 1 to 64 letters, digits, `-` and `_`.'
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 1
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - gallery
  /v1/channels/{channel}/highlights/{highlight}/out:
    post:
      summary: Mark out
      description: |-
        Ends the highlight now, or `back_s` earlier.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/highlights/1/out -d '{"back_s":1}'
        ```
      operationId: mark_out
      requestBody:
        content:
          application/json:
            schema:
              oneOf:
              - $ref: '#/components/schemas/MarkOut'
              - type: 'null'
            example:
              back_s: 1
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HighlightReport'
          description: Done.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: highlight
        in: path
        required: true
        description: 'Its name: 1 to 64 letters, digits, `-` and `_`.'
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 1
      tags:
      - gallery
  /v1/channels/{channel}/outputs/{output}/export:
    post:
      summary: Export a clip
      description: |-
        Saves a stretch of a replay buffer among the recordings, at its own speed and with no loss of picture quality. The reply comes once the file is complete.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/outputs/main/export -d '{"path":"goals/first.mp4","from":"2027-03-04T19:12:30Z","until":"2027-03-04T19:12:38Z"}'
        ```
      operationId: export_replay
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReplayExport'
            example:
              path: goals/first.mp4
              from: "2027-03-04T19:12:30Z"
              until: "2027-03-04T19:12:38Z"
        required: true
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RecordingReport'
          description: Made.
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: output
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: main
      tags:
      - outputs
  /v1/templates:
    get:
      summary: List templates
      description: |-
        The media folder's pages and OGraf manifests, with their data schemas. If there are more, the `Link` header names the next page.

        ```sh
        curl localhost:9400/v1/templates
        ```
      operationId: list_templates
      parameters:
      - name: search
        in: query
        description: Words that must all be in the path, in any letter case.
        required: false
        schema:
          type: string
      - name: after
        in: query
        description: The last path of the page before.
        required: false
        schema:
          type: string
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          default: 100
          maximum: 1000
          minimum: 1
      responses:
        '200':
          headers:
            Link:
              schema:
                type: string
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/TemplateReport'
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      tags:
      - graphics
  /v1/templates/{path}:
    get:
      summary: Describe a template
      description: |-
        Its data schema, and an OGraf graphic's custom actions.

        ```sh
        curl localhost:9400/v1/templates/news/open.mp4
        ```
      operationId: get_template
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TemplateReport'
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: path
        in: path
        required: true
        description: Below its folder. It may hold slashes.
        schema:
          type: string
        example: news/open.mp4
      tags:
      - graphics
  /v1/channels/{channel}/layers/{layer}/graphic/play:
    post:
      summary: Play a template
      description: |-
        Calls `play()`, or an OGraf graphic's `playAction`. Like each of these calls, it shows from `status.applied_frame` on.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/layers/10/graphic/play
        ```
      operationId: play_graphic
      requestBody:
        content:
          application/json:
            schema:
              oneOf:
              - $ref: '#/components/schemas/Play'
              - type: 'null'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LayerReport'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: layer
        in: path
        required: true
        description: From 0. A higher number is nearer the viewer.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 10
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - graphics
  /v1/channels/{channel}/layers/{layer}/graphic/stop:
    post:
      summary: Stop a template
      description: |-
        Calls `stop()`, or `stopAction`, so that it animates out. It stays loaded.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/layers/10/graphic/stop
        ```
      operationId: stop_graphic
      requestBody:
        content:
          application/json:
            schema:
              oneOf:
              - $ref: '#/components/schemas/Action'
              - type: 'null'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LayerReport'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: layer
        in: path
        required: true
        description: From 0. A higher number is nearer the viewer.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 10
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - graphics
  /v1/channels/{channel}/layers/{layer}/graphic/next:
    post:
      summary: Step a template on
      description: |-
        Calls `next()`, or `playAction` for the next step.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/layers/10/graphic/next
        ```
      operationId: next_graphic
      requestBody:
        content:
          application/json:
            schema:
              oneOf:
              - $ref: '#/components/schemas/Action'
              - type: 'null'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LayerReport'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: layer
        in: path
        required: true
        description: From 0. A higher number is nearer the viewer.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 10
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - graphics
  /v1/channels/{channel}/layers/{layer}/graphic/update:
    post:
      summary: Update a template
      description: |-
        Calls `update()`, or `updateAction`. Data that breaks the template's schema is refused.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/layers/10/graphic/update -d '{"data":{"name":"Ada Lovelace"}}'
        ```
      operationId: update_graphic
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Update'
            example:
              data:
                name: Ada Lovelace
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LayerReport'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: layer
        in: path
        required: true
        description: From 0. A higher number is nearer the viewer.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 10
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - graphics
  /v1/channels/{channel}/layers/{layer}/graphic/invoke:
    post:
      summary: Invoke a template's function
      description: |-
        Or an OGraf graphic's custom action. If it throws, that shows in `status.page.console_errors`.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/layers/10/graphic/invoke -d '{"name":"goal","args":[{"team":"home"}]}'
        ```
      operationId: invoke_graphic
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Invoke'
            example:
              name: goal
              args:
              - team: home
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LayerReport'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: layer
        in: path
        required: true
        description: From 0. A higher number is nearer the viewer.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 10
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - graphics
  /v1/channels/{channel}/layers/{layer}/graphic/remove:
    post:
      summary: Remove a template
      description: |-
        Takes it off at once, and calls `remove()` or `dispose`. The layer keeps its other settings, and an item or an event its time.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/layers/10/graphic/remove
        ```
      operationId: remove_graphic
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LayerReport'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: layer
        in: path
        required: true
        description: From 0. A higher number is nearer the viewer.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 10
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - graphics
  /v1/channels/{channel}/layers/{layer}/next/graphic/play:
    post:
      summary: Play a cued template
      description: |-
        It will play as it is taken, and an OGraf graphic from this step.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/layers/10/next/graphic/play
        ```
      operationId: play_cued_graphic
      requestBody:
        content:
          application/json:
            schema:
              oneOf:
              - $ref: '#/components/schemas/Play'
              - type: 'null'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CueReport'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: layer
        in: path
        required: true
        description: From 0. A higher number is nearer the viewer.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 10
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - graphics
  /v1/channels/{channel}/layers/{layer}/next/graphic/stop:
    post:
      summary: Stop a cued template
      description: |-
        Once it is taken, it will wait for `play`.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/layers/10/next/graphic/stop
        ```
      operationId: stop_cued_graphic
      requestBody:
        content:
          application/json:
            schema:
              oneOf:
              - $ref: '#/components/schemas/Action'
              - type: 'null'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CueReport'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: layer
        in: path
        required: true
        description: From 0. A higher number is nearer the viewer.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 10
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - graphics
  /v1/channels/{channel}/layers/{layer}/next/graphic/next:
    post:
      summary: Step a cued template on
      description: |-
        It will be one step further as it is taken.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/layers/10/next/graphic/next
        ```
      operationId: next_cued_graphic
      requestBody:
        content:
          application/json:
            schema:
              oneOf:
              - $ref: '#/components/schemas/Action'
              - type: 'null'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CueReport'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: layer
        in: path
        required: true
        description: From 0. A higher number is nearer the viewer.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 10
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - graphics
  /v1/channels/{channel}/layers/{layer}/next/graphic/update:
    post:
      summary: Update a cued template
      description: |-
        It will have this data from its first frame. Data that breaks the template's schema is refused.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/layers/10/next/graphic/update -d '{"data":{"name":"Ada Lovelace"}}'
        ```
      operationId: update_cued_graphic
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Update'
            example:
              data:
                name: Ada Lovelace
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CueReport'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: layer
        in: path
        required: true
        description: From 0. A higher number is nearer the viewer.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 10
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - graphics
  /v1/channels/{channel}/layers/{layer}/next/graphic/invoke:
    post:
      summary: Invoke a cued template's function
      description: |-
        The call is kept in the cue's `calls`, and is made on its first frame.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/layers/10/next/graphic/invoke -d '{"name":"goal","args":[{"team":"home"}]}'
        ```
      operationId: invoke_cued_graphic
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Invoke'
            example:
              name: goal
              args:
              - team: home
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CueReport'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: layer
        in: path
        required: true
        description: From 0. A higher number is nearer the viewer.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 10
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - graphics
  /v1/channels/{channel}/layers/{layer}/next/graphic/remove:
    post:
      summary: Remove a cued template
      description: |-
        Drops the cue, if it is a template.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/layers/10/next/graphic/remove
        ```
      operationId: remove_cued_graphic
      responses:
        '204':
          description: Done.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: layer
        in: path
        required: true
        description: From 0. A higher number is nearer the viewer.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 10
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - graphics
  /v1/channels/{channel}/schedule:
    get:
      summary: Read the schedule
      description: |-
        With every event's id, and what is on air.

        ```sh
        curl localhost:9400/v1/channels/demo/schedule
        ```
      operationId: get_schedule
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScheduleReport'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      tags:
      - schedule
    put:
      summary: Load a schedule
      description: |-
        A running event that is unchanged plays on, and one that should have started is joined in progress. A schedule with any error is refused whole, with all of them in `errors`. Its files need not be there yet.

        ```sh
        curl -X PUT localhost:9400/v1/channels/demo/schedule -d '{"filler":{"type":"file","path":"ident.mp4"},"events":[{"start":"2027-03-28T18:00:00+02:00","title":"News","source":{"type":"file","path":"news.mxf"}}]}'
        ```
      operationId: put_schedule
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Schedule'
            example:
              filler:
                type: file
                path: ident.mp4
              events:
              - start: "2027-03-28T18:00:00+02:00"
                title: News
                source:
                  type: file
                  path: news.mxf
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScheduleReport'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScheduleReport'
          description: Made.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - schedule
    delete:
      summary: Remove the schedule
      description: |-
        Its layer goes off air. The as-run log stays.

        ```sh
        curl -X DELETE localhost:9400/v1/channels/demo/schedule
        ```
      operationId: delete_schedule
      responses:
        '204':
          description: Done.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - schedule
    patch:
      summary: Change the schedule
      description: |-
        A JSON merge patch, as for its `filler` or `time_zone`.

        ```sh
        curl -X PATCH localhost:9400/v1/channels/demo/schedule -d '{"filler":{"type":"playlist","watch":"idents"}}'
        ```
      operationId: patch_schedule
      requestBody:
        content:
          application/json:
            schema:
              type: object
            example:
              filler:
                type: playlist
                watch: idents
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScheduleReport'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - schedule
  /v1/channels/{channel}/schedule/check:
    get:
      summary: Check the schedule
      description: |-
        Gaps, overlaps, trims beyond a file's end, and whatever would be refused at air time, in order of time. By default it covers every one-off event, and repeats for the next eight days.

        ```sh
        curl localhost:9400/v1/channels/demo/schedule/check
        ```
      operationId: check_schedule
      parameters:
      - name: from
        in: query
        required: false
        schema:
          type: string
          format: date-time
      - name: until
        in: query
        description: Exclusive.
        required: false
        schema:
          type: string
          format: date-time
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/Finding'
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      tags:
      - schedule
    post:
      summary: Check a schedule before loading it
      description: |-
        The body is a schedule as JSON, or a file, which is checked as an import would merge it. Nothing changes.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/schedule/check --data-binary @monday.csv
        ```
      operationId: check_candidate
      parameters:
      - name: mode
        in: query
        description: |-
          `merge`, the default, replaces the one-off events between the file's starts, on the days that it names. `replace`
          drops all other events.
        required: false
        schema:
          type: string
          enum:
          - merge
          - replace
      - name: name
        in: query
        description: The import replaces the earlier one of this name, unless that is for other days.
        required: false
        schema:
          type: string
      - name: layer
        in: query
        description: For a schedule that the import makes. By default 10, unless that is in use.
        required: false
        schema:
          type: integer
          format: int32
          minimum: 0
      - name: dry_run
        in: query
        description: Says what would change, and changes nothing.
        required: false
        schema:
          type: boolean
      - name: time_zone
        in: query
        description: Of times without an offset, like Europe/Berlin
        required: false
        schema:
          type: string
      - name: date
        in: query
        description: Of times without a date, like 2027-03-04
        required: false
        schema:
          type: string
          format: date
      - name: start_time
        in: query
        description: When the first event starts if the file does not say, like 06:00
        required: false
        schema:
          type: string
      - name: date_order
        in: query
        description: 'How to read 03/04/2027: day_first or month_first'
        required: false
        schema:
          type: string
      - name: rate
        in: query
        description: Frames a second for timecode, like 25 or 30000/1001; by default the channel's
        required: false
        schema:
          type: string
      - name: first_timecode
        in: query
        description: That of the media files' first frames, like 10:00:00:00, for in and out points in timecode
        required: false
        schema:
          type: string
      - name: strip_prefix
        in: query
        description: Taken off the front of paths
        required: false
        schema:
          type: string
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      requestBody:
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/Finding'
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      tags:
      - schedule
  /v1/channels/{channel}/schedule/hold:
    post:
      summary: Hold
      description: |-
        What is on air plays on, then filler. No further event starts until a take or a rejoin.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/schedule/hold
        ```
      operationId: hold
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScheduleStatus'
          description: Done.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      tags:
      - schedule
  /v1/channels/{channel}/schedule/take:
    post:
      summary: Take the next event now
      description: |-
        From its start, even if it is a hard start. Its follow-ons move up with it.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/schedule/take
        ```
      operationId: take_event
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScheduleStatus'
          description: Done.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      tags:
      - schedule
  /v1/channels/{channel}/schedule/skip:
    post:
      summary: Skip an event
      description: |-
        Ends the event on air: its follow-on starts, or else filler plays until the next hard start.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/schedule/skip -d '{"next":true}'
        ```
      operationId: skip
      requestBody:
        content:
          application/json:
            schema:
              oneOf:
              - $ref: '#/components/schemas/Skip'
              - type: 'null'
            example:
              next: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScheduleStatus'
          description: Done.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      tags:
      - schedule
  /v1/channels/{channel}/schedule/override:
    post:
      summary: Override the schedule
      description: |-
        Puts any source on air in its place, until that ends or the schedule is rejoined. Hard starts do not cut it.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/schedule/override -d '{"title":"Newsflash","source":{"type":"stream","url":"srt://studio.example:9000"}}'
        ```
      operationId: override_schedule
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Override'
            example:
              title: Newsflash
              source:
                type: stream
                url: srt://studio.example:9000
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScheduleStatus'
          description: Done.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      tags:
      - schedule
  /v1/channels/{channel}/schedule/break:
    post:
      summary: Break now
      description: |-
        Plays its `items`, and then the schedule's `spots`, between SCTE-35 cues. What is on air pauses meanwhile, and a feed stays connected.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/schedule/break -d '{"duration_s":30}'
        ```
      operationId: start_break
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BreakNow'
            example:
              duration_s: 30
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScheduleStatus'
          description: Done.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      tags:
      - schedule
  /v1/channels/{channel}/schedule/return:
    post:
      summary: Return from a break
      description: |-
        Ends the break that is on air before its time, or calls off one that is about to start.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/schedule/return
        ```
      operationId: end_break
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScheduleStatus'
          description: Done.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      tags:
      - schedule
  /v1/channels/{channel}/schedule/rejoin:
    post:
      summary: Rejoin the schedule
      description: |-
        Ends a hold or an override, and goes to where the schedule would be by now.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/schedule/rejoin
        ```
      operationId: rejoin
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScheduleStatus'
          description: Done.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      tags:
      - schedule
  /v1/channels/{channel}/schedule/events:
    get:
      summary: List the schedule's events
      description: |-
        In the order of the list, which is what follow-ons go by.

        ```sh
        curl localhost:9400/v1/channels/demo/schedule/events
        ```
      operationId: list_schedule_events
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/ScheduleEvent'
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      tags:
      - schedule
    post:
      summary: Add an event
      description: |-
        The reply has its id. 409 if the id that it gives is taken.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/schedule/events -d '{"source":{"type":"file","path":"promo.mp4"},"before":"news"}'
        ```
      operationId: add_event
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewEvent'
            example:
              source:
                type: file
                path: promo.mp4
              before: news
        required: true
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScheduleEvent'
          description: Made.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      tags:
      - schedule
  /v1/channels/{channel}/schedule/events/{event}:
    get:
      summary: Read an event
      description: |-
        Its settings, with the defaults filled in.

        ```sh
        curl localhost:9400/v1/channels/demo/schedule/events/news
        ```
      operationId: get_event
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScheduleEvent'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: event
        in: path
        required: true
        description: Its `id`.
        schema:
          type: string
        example: news
      tags:
      - schedule
    put:
      summary: Make or replace an event
      description: |-
        It keeps its place in the list. A new one goes last.

        ```sh
        curl -X PUT localhost:9400/v1/channels/demo/schedule/events/news -d '{"repeat":{"time":"18:00"},"source":{"type":"file","path":"news.mxf"}}'
        ```
      operationId: put_event
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ScheduleEvent'
            example:
              repeat:
                time: "18:00"
              source:
                type: file
                path: news.mxf
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScheduleEvent'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScheduleEvent'
          description: Made.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: event
        in: path
        required: true
        description: Its `id`.
        schema:
          type: string
        example: news
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - schedule
    delete:
      summary: Remove an event
      description: |-
        If it is a hard start, its first follow-on takes over its time.

        ```sh
        curl -X DELETE localhost:9400/v1/channels/demo/schedule/events/news
        ```
      operationId: delete_event
      responses:
        '204':
          description: Done.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: event
        in: path
        required: true
        description: Its `id`.
        schema:
          type: string
        example: news
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - schedule
    patch:
      summary: Change an event
      description: |-
        A JSON merge patch. An event on air plays on, unless its source or its start changes.

        ```sh
        curl -X PATCH localhost:9400/v1/channels/demo/schedule/events/news -d '{"duration_s":1800}'
        ```
      operationId: patch_event
      requestBody:
        content:
          application/json:
            schema:
              type: object
            example:
              duration_s: 1800
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScheduleEvent'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: event
        in: path
        required: true
        description: Its `id`.
        schema:
          type: string
        example: news
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - schedule
  /v1/channels/{channel}/schedule/import:
    post:
      summary: Import a schedule
      description: |-
        The body is a CSV, M3U or ffplayout file. The schedule keeps its layer and filler, and is made if there is none. The reply says what was added, replaced and removed. A file with any error changes nothing, and each error names its row.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/schedule/import --data-binary @monday.csv
        ```
      operationId: import_schedule
      parameters:
      - name: mode
        in: query
        description: |-
          `merge`, the default, replaces the one-off events between the file's starts, on the days that it names. `replace`
          drops all other events.
        required: false
        schema:
          type: string
          enum:
          - merge
          - replace
      - name: name
        in: query
        description: The import replaces the earlier one of this name, unless that is for other days.
        required: false
        schema:
          type: string
      - name: layer
        in: query
        description: For a schedule that the import makes. By default 10, unless that is in use.
        required: false
        schema:
          type: integer
          format: int32
          minimum: 0
      - name: dry_run
        in: query
        description: Says what would change, and changes nothing.
        required: false
        schema:
          type: boolean
      - name: time_zone
        in: query
        description: Of times without an offset, like Europe/Berlin
        required: false
        schema:
          type: string
      - name: date
        in: query
        description: Of times without a date, like 2027-03-04
        required: false
        schema:
          type: string
          format: date
      - name: start_time
        in: query
        description: When the first event starts if the file does not say, like 06:00
        required: false
        schema:
          type: string
      - name: date_order
        in: query
        description: 'How to read 03/04/2027: day_first or month_first'
        required: false
        schema:
          type: string
      - name: rate
        in: query
        description: Frames a second for timecode, like 25 or 30000/1001; by default the channel's
        required: false
        schema:
          type: string
      - name: first_timecode
        in: query
        description: That of the media files' first frames, like 10:00:00:00, for in and out points in timecode
        required: false
        schema:
          type: string
      - name: strip_prefix
        in: query
        description: Taken off the front of paths
        required: false
        schema:
          type: string
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      requestBody:
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ImportReport'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ImportReport'
          description: Made.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      tags:
      - schedule
  /v1/channels/{channel}/schedule/now:
    get:
      summary: Now and next
      description: |-
        As things stand after any hold, take, skip or override.

        ```sh
        curl localhost:9400/v1/channels/demo/schedule/now
        ```
      operationId: now_and_next
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NowAndNext'
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      tags:
      - schedule
  /v1/channels/{channel}/schedule/programs:
    get:
      summary: List programs
      description: |-
        The guide as JSON: each airing of each event or episode, with its planned start and end. A channel without a schedule lists its lowest playlist, from the item on air.

        ```sh
        curl localhost:9400/v1/channels/demo/schedule/programs
        ```
      operationId: list_programs
      parameters:
      - name: from
        in: query
        required: false
        schema:
          type: string
          format: date-time
      - name: until
        in: query
        description: Exclusive.
        required: false
        schema:
          type: string
          format: date-time
      - name: adverts
        in: query
        description: Lists events and items that are adverts too, rather than giving their time to the program before.
        required: false
        schema:
          type: boolean
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/Program'
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      tags:
      - schedule
  /v1/channels/{channel}/xmltv:
    get:
      summary: The XMLTV guide
      description: |-
        By the plan, in the schedule's time zone. By default it runs from a day ago through the last one-off event, and has repeats for the next eight days.

        ```sh
        curl localhost:9400/v1/channels/demo/xmltv
        ```
      operationId: xmltv
      parameters:
      - name: from
        in: query
        required: false
        schema:
          type: string
          format: date-time
      - name: until
        in: query
        description: Exclusive.
        required: false
        schema:
          type: string
          format: date-time
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      responses:
        '200':
          content:
            application/xml:
              schema:
                type: string
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      tags:
      - schedule
  /v1/channels/{channel}/as-run:
    get:
      summary: Read the as-run log
      description: |-
        What really aired, oldest first, filler and gaps too. If there is more, the `Link` header names the next page. With `Accept: text/csv` it answers as `as-run.csv` does.

        ```sh
        curl localhost:9400/v1/channels/demo/as-run
        ```
      operationId: list_as_run
      parameters:
      - name: from
        in: query
        description: Entries that start at or after this, and the one that was on air then.
        required: false
        schema:
          type: string
          format: date-time
      - name: until
        in: query
        description: Entries that start before this.
        required: false
        schema:
          type: string
          format: date-time
      - name: after
        in: query
        description: From the `Link` header of the page before.
        required: false
        schema:
          type: integer
          format: int64
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          format: int32
          default: 10000
          maximum: 10000
          minimum: 1
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      responses:
        '200':
          headers:
            Link:
              schema:
                type: string
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/AsRun'
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      tags:
      - as-run
    delete:
      summary: Prune the as-run log
      description: |-
        Nothing else removes entries, not even removing the channel.

        ```sh
        curl -X DELETE localhost:9400/v1/channels/demo/as-run?until=2027-01-01T00:00:00Z
        ```
      operationId: prune_as_run
      parameters:
      - name: until
        in: query
        description: Entries that are over by this go. It may be left out once the channel has been removed, and then all do.
        required: false
        schema:
          type: string
          format: date-time
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      responses:
        '204':
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      tags:
      - as-run
  /v1/channels/{channel}/as-run.csv:
    get:
      summary: The as-run log as CSV
      description: |-
        The whole range, in UTF-8 with a byte-order mark. Text that a spreadsheet would take for a formula begins with an apostrophe.

        ```sh
        curl localhost:9400/v1/channels/demo/as-run.csv
        ```
      operationId: as_run_csv
      parameters:
      - name: from
        in: query
        required: false
        schema:
          type: string
          format: date-time
      - name: until
        in: query
        description: Exclusive.
        required: false
        schema:
          type: string
          format: date-time
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      responses:
        '200':
          content:
            text/csv:
              schema:
                type: string
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      tags:
      - as-run
  /v1/as-run:
    get:
      summary: List the as-run logs
      description: |-
        By their channels' names, with those of channels that have been removed.

        ```sh
        curl localhost:9400/v1/as-run
        ```
      operationId: list_as_run_logs
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/AsRunSummary'
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters: []
      tags:
      - as-run
  /v1/channels/{channel}/outputs:
    get:
      summary: List outputs
      description: |-
        By name.

        ```sh
        curl localhost:9400/v1/channels/demo/outputs
        ```
      operationId: list_outputs
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/OutputReport'
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      tags:
      - outputs
  /v1/channels/{channel}/outputs/{output}:
    get:
      summary: Read an output
      description: |-
        Its settings, and what it has sent and dropped.

        ```sh
        curl localhost:9400/v1/channels/demo/outputs/main
        ```
      operationId: get_output
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OutputReport'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: output
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: main
      tags:
      - outputs
    put:
      summary: Start a stream or a recording
      description: |-
        Makes or replaces the output from the next frame on. One with the same settings runs on undisturbed. A stream is accepted at once, and keeps trying. A file that exists is never overwritten.

        ```sh
        curl -X PUT localhost:9400/v1/channels/demo/outputs/main -d '{"type":"stream","url":"udp://127.0.0.1:5000","video":{"bitrate":8000000}}'
        ```
      operationId: put_output
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Output'
            example:
              type: stream
              url: udp://127.0.0.1:5000
              video:
                bitrate: 8000000
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OutputReport'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OutputReport'
          description: Made.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: output
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: main
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - outputs
    delete:
      summary: Stop an output
      description: |-
        A recording is complete when this answers.

        ```sh
        curl -X DELETE localhost:9400/v1/channels/demo/outputs/main
        ```
      operationId: delete_output
      responses:
        '204':
          description: Done.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: output
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: main
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - outputs
    patch:
      summary: Change an output
      description: |-
        A JSON merge patch. The output restarts, and a recording goes on under the next free name. `{"enabled": false}` switches it off, and keeps its settings.

        ```sh
        curl -X PATCH localhost:9400/v1/channels/demo/outputs/main -d '{"video":{"bitrate":4000000}}'
        ```
      operationId: patch_output
      requestBody:
        content:
          application/json:
            schema:
              type: object
            example:
              video:
                bitrate: 4000000
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OutputReport'
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: output
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: main
      - name: If-Match
        in: header
        description: The `ETag` that it was read with. If its settings have changed since, the request gets 412.
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - outputs
  /v1/recordings:
    get:
      summary: List recordings
      description: |-
        The recordings folder's files, in order of their paths. If there are more, the `Link` header names the next page. To play one, give a `file` source `"folder": "recordings"`.

        ```sh
        curl localhost:9400/v1/recordings
        ```
      operationId: list_recordings
      parameters:
      - name: search
        in: query
        description: Words that must all be in the path, in any letter case.
        required: false
        schema:
          type: string
      - name: after
        in: query
        description: The last path of the page before.
        required: false
        schema:
          type: string
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          default: 100
          maximum: 1000
          minimum: 1
      responses:
        '200':
          headers:
            Link:
              schema:
                type: string
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/RecordingReport'
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      tags:
      - recordings
  /v1/recordings/{path}:
    get:
      summary: Download a recording
      description: |-
        As far as it has been written. `Range` is honored.

        ```sh
        curl localhost:9400/v1/recordings/news/open.mp4
        ```
      operationId: download_recording
      responses:
        '200':
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: path
        in: path
        required: true
        description: Below its folder. It may hold slashes.
        schema:
          type: string
        example: news/open.mp4
      tags:
      - recordings
    delete:
      summary: Delete a recording
      description: |-
        Refused while it is being written or played, and without `force` while it is still to air or to be uploaded.

        ```sh
        curl -X DELETE localhost:9400/v1/recordings/news/open.mp4
        ```
      operationId: delete_recording
      parameters:
      - name: force
        in: query
        description: Deletes it even if it is still to air.
        required: false
        schema:
          type: boolean
      - name: path
        in: path
        required: true
        description: Below its folder. It may hold slashes.
        schema:
          type: string
        example: news/open.mp4
      responses:
        '204':
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      tags:
      - recordings
  /v1/channels/{channel}/outputs/{output}/{file}:
    get:
      summary: Play HLS or DASH
      description: |-
        Give a player `index.m3u8`, or with `fmp4` segments `index.mpd`, which name all the other files. They answer 503 until the first segment is written. With `low_latency`, a media playlist waits for what `_HLS_msn` and `_HLS_part` name. For a web page, sign its URL.

        ```sh
        curl localhost:9400/v1/channels/demo/outputs/main/index.m3u8
        ```
      operationId: get_hls_file
      responses:
        '200':
          content:
            application/vnd.apple.mpegurl:
              schema:
                type: string
                format: binary
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: output
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: main
      - name: file
        in: path
        required: true
        description: '`index.m3u8`, or a name from a playlist.'
        schema:
          type: string
        example: index.m3u8
      tags:
      - outputs
  /v1/channels/{channel}/splices:
    get:
      summary: List pending splices
      description: |-
        Those whose frames are still to come, in that order.

        ```sh
        curl localhost:9400/v1/channels/demo/splices
        ```
      operationId: list_splices
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/SpliceReport'
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      tags:
      - splices
    post:
      summary: Send an SCTE-35 cue
      description: |-
        It goes out ahead of its frame, in every transport stream that has `scte35`. On that frame every encoder makes an IDR frame, and HLS starts a segment. 409 if the frame has passed.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/splices -d '{"type":"splice_out","duration_s":30}'
        ```
      operationId: post_splice
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Splice'
            example:
              type: splice_out
              duration_s: 30
        required: true
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SpliceReport'
          description: Made.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      tags:
      - splices
  /v1/channels/{channel}/splices/{splice}:
    delete:
      summary: Delete a splice
      description: |-
        409 once it has been sent.

        ```sh
        curl -X DELETE localhost:9400/v1/channels/demo/splices/1
        ```
      operationId: delete_splice
      responses:
        '204':
          description: Done.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: splice
        in: path
        required: true
        description: Its `id`.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 1
      tags:
      - splices
  /v1/channels/{channel}/batches:
    get:
      summary: List a channel's pending batches
      description: |-
        In the order that they were accepted, with those that it shares with other channels.

        ```sh
        curl localhost:9400/v1/channels/demo/batches
        ```
      operationId: list_channel_batches
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/BatchReport'
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      tags:
      - batches
    post:
      summary: Change several things on one frame
      description: |-
        All of the requests land on one frame, or none does. The reply comes once all are ready: 201 if the batch is now pending, and 200 if it has been applied. One whose time has passed gets 409, unless it has `apply_late`.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/batches -d '{"at_frame":500,"requests":[{"method":"POST","path":"layers/10/take"},{"method":"PATCH","path":"layers/20","body":{"opacity":0}}]}'
        ```
      operationId: post_channel_batch
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Batch'
            example:
              at_frame: 500
              requests:
              - method: POST
                path: layers/10/take
              - method: PATCH
                path: layers/20
                body:
                  opacity: 0
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BatchReport'
          description: Done.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BatchReport'
          description: Made.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      tags:
      - batches
  /v1/channels/{channel}/batches/{batch}:
    get:
      summary: Read a channel's batch
      description: |-
        A pending one, or one of the last 100 that are over.

        ```sh
        curl localhost:9400/v1/channels/demo/batches/1
        ```
      operationId: get_channel_batch
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BatchReport'
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: batch
        in: path
        required: true
        description: Its `id`.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 1
      tags:
      - batches
    delete:
      summary: Cancel a channel's batch
      description: |-
        On every channel that it touches. 409 if it is no longer pending.

        ```sh
        curl -X DELETE localhost:9400/v1/channels/demo/batches/1
        ```
      operationId: cancel_channel_batch
      responses:
        '204':
          description: Done.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: batch
        in: path
        required: true
        description: Its `id`.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 1
      tags:
      - batches
  /v1/batches:
    get:
      summary: List pending batches
      description: |-
        In the order that they were accepted.

        ```sh
        curl localhost:9400/v1/batches
        ```
      operationId: list_batches
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/BatchReport'
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters: []
      tags:
      - batches
    post:
      summary: Change several channels at once
      description: |-
        As a channel's own batch, with full paths. Channels of one rate change on the same tick.

        ```sh
        curl -X POST localhost:9400/v1/batches -d '{"requests":[{"method":"POST","path":"/v1/channels/north/layers/10/take"},{"method":"POST","path":"/v1/channels/south/layers/10/take"}]}'
        ```
      operationId: post_batch
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Batch'
            example:
              requests:
              - method: POST
                path: /v1/channels/north/layers/10/take
              - method: POST
                path: /v1/channels/south/layers/10/take
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BatchReport'
          description: Done.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BatchReport'
          description: Made.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters: []
      tags:
      - batches
  /v1/batches/{batch}:
    get:
      summary: Read a batch
      description: |-
        A pending one, or one of the last 100 that are over.

        ```sh
        curl localhost:9400/v1/batches/1
        ```
      operationId: get_batch
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BatchReport'
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: batch
        in: path
        required: true
        description: Its `id`.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 1
      tags:
      - batches
    delete:
      summary: Cancel a batch
      description: |-
        409 if it is no longer pending.

        ```sh
        curl -X DELETE localhost:9400/v1/batches/1
        ```
      operationId: cancel_batch
      responses:
        '204':
          description: Done.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: batch
        in: path
        required: true
        description: Its `id`.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 1
      tags:
      - batches
  /v1/events:
    get:
      summary: Follow events
      description: |-
        Server-sent events: the whole state, then each change with the frame that it took effect on. Each is named by its `type`. A client that falls behind is sent the whole state again, and never a gap.

        ```sh
        curl localhost:9400/v1/events
        ```
      operationId: events
      parameters:
      - name: meters
        in: query
        description: Also sends each channel's meters, ten times a second.
        required: false
        schema:
          type: boolean
      responses:
        '200':
          content:
            text/event-stream:
              schema:
                $ref: '#/components/schemas/Event'
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      tags:
      - events
  /v1/channels/{channel}/meters:
    get:
      summary: Read a channel's meters
      description: |-
        Peak and RMS for each bus and each layer, and loudness by EBU R 128.

        ```sh
        curl localhost:9400/v1/channels/demo/meters
        ```
      operationId: get_meters
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Meters'
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      tags:
      - channels
  /v1/channels/{channel}/meters/reset:
    post:
      summary: Reset a channel's meters
      description: |-
        Starts integrated loudness and true peak afresh, as at the start of a program.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/meters/reset
        ```
      operationId: reset_meters
      responses:
        '204':
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      tags:
      - channels
  /v1/channels/{channel}/stream.ts:
    get:
      summary: Watch a channel
      description: |-
        Live MPEG-TS with H.264 and AAC, from the next key frame on; open it in VLC or ffplay. Clients share one encoder, and one that stops reading delays nobody.

        ```sh
        curl localhost:9400/v1/channels/demo/stream.ts
        ```
      operationId: stream
      responses:
        '200':
          content:
            video/mp2t:
              schema:
                type: string
                format: binary
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      tags:
      - channels
  /v1/channels/{channel}/snapshot.png:
    get:
      summary: The last frame as PNG
      description: |-
        8 bits with straight alpha. HDR is tone-mapped.

        ```sh
        curl localhost:9400/v1/channels/demo/snapshot.png
        ```
      operationId: snapshot_png
      responses:
        '200':
          content:
            image/png:
              schema:
                type: string
                format: binary
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      tags:
      - channels
  /v1/channels/{channel}/snapshot.jpg:
    get:
      summary: The last frame as JPEG
      description: |-
        Over black. HDR is tone-mapped.

        ```sh
        curl localhost:9400/v1/channels/demo/snapshot.jpg
        ```
      operationId: snapshot_jpg
      responses:
        '200':
          content:
            image/jpeg:
              schema:
                type: string
                format: binary
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      tags:
      - channels
  /v1/channels/{channel}/snapshot.f32:
    get:
      summary: The last frame as raw floats
      description: |-
        The mix itself: little-endian float32 RGBA with no header, top row first, premultiplied, in the blend space, with white at 1.0.

        ```sh
        curl localhost:9400/v1/channels/demo/snapshot.f32
        ```
      operationId: snapshot_f32
      responses:
        '200':
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      tags:
      - channels
  /v1/channels/{channel}/snapshot.exr:
    get:
      summary: The last frame as OpenEXR
      description: |-
        The same floats as `snapshot.f32`, losslessly. They are linear light only if the channel blends in it.

        ```sh
        curl localhost:9400/v1/channels/demo/snapshot.exr
        ```
      operationId: snapshot_exr
      responses:
        '200':
          content:
            image/x-exr:
              schema:
                type: string
                format: binary
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      tags:
      - channels
  /v1/whip/{feed}:
    post:
      summary: Publish over WebRTC
      description: |-
        WHIP, as in RFC 9725, with H.264 or VP8 and Opus. A `whip` source of that name must be waiting, and takes one publisher at a time. `Location` names the session.

        ```sh
        curl -X POST localhost:9400/v1/whip/cam1 -H 'Content-Type: application/sdp' --data-binary @offer.sdp
        ```
      operationId: publish
      requestBody:
        content:
          application/sdp:
            schema:
              type: string
        required: true
      responses:
        '201':
          content:
            application/sdp:
              schema:
                type: string
          description: Made.
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: feed
        in: path
        required: true
        description: The `name` of a `whip` source.
        schema:
          type: string
        example: cam1
      tags:
      - cameras
  /v1/whip/{feed}/{session}:
    delete:
      summary: Stop publishing
      description: |-
        Ends the session at once.

        ```sh
        curl -X DELETE localhost:9400/v1/whip/cam1/5f0c
        ```
      operationId: stop_publishing
      responses:
        '200':
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: feed
        in: path
        required: true
        description: The `name` of a `whip` source.
        schema:
          type: string
        example: cam1
      - name: session
        in: path
        required: true
        description: As `Location` has given it.
        schema:
          type: string
        example: 5f0c
      tags:
      - cameras
  /v1/channels/{channel}/whep:
    post:
      summary: Watch over WebRTC
      description: |-
        WHEP, with H.264 and Opus. Viewers with the same query share one encoder. `Location` names the session.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/whep -H 'Content-Type: application/sdp' --data-binary @offer.sdp
        ```
      operationId: watch
      parameters:
      - name: bus
        in: query
        description: The bus to hear. By default it is `main`.
        required: false
        schema:
          type: string
      - name: height
        in: query
        description: The most rows that the picture is to have.
        required: false
        schema:
          type: integer
          format: int32
          default: 720
          maximum: 2160
          minimum: 90
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      requestBody:
        content:
          application/sdp:
            schema:
              type: string
        required: true
      responses:
        '201':
          content:
            application/sdp:
              schema:
                type: string
          description: Made.
        default:
          $ref: '#/components/responses/Problem'
      tags:
      - cameras
  /v1/channels/{channel}/whep/{session}:
    delete:
      summary: Stop watching
      description: |-
        Ends the session at once.

        ```sh
        curl -X DELETE localhost:9400/v1/channels/demo/whep/5f0c
        ```
      operationId: stop_watching
      responses:
        '200':
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: session
        in: path
        required: true
        description: As `Location` has given it.
        schema:
          type: string
        example: 5f0c
      tags:
      - cameras
  /v1/channels/{channel}/guests:
    get:
      summary: List guests
      description: |-
        In order of their names.

        ```sh
        curl localhost:9400/v1/channels/demo/guests
        ```
      operationId: list_guests
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/GuestReport'
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      tags:
      - cameras
  /v1/channels/{channel}/guests/{guest}:
    put:
      summary: Invite a guest
      description: |-
        Makes their link, and a bus of their name that leaves out their voice. A `whip` source of that name shows them. Any earlier link of theirs stops working.

        ```sh
        curl -X PUT localhost:9400/v1/channels/demo/guests/anna -d '{"valid_for_s":7200}'
        ```
      operationId: invite_guest
      requestBody:
        content:
          application/json:
            schema:
              oneOf:
              - $ref: '#/components/schemas/Invitation'
              - type: 'null'
            example:
              valid_for_s: 7200
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GuestReport'
          description: Done.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GuestReport'
          description: Made.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: guest
        in: path
        required: true
        description: 'Their name: 1 to 64 letters, digits, `-` and `_`.'
        schema:
          type: string
        example: anna
      tags:
      - cameras
    delete:
      summary: Remove a guest
      description: |-
        Their link stops working, and they are cut off. Their bus goes too, unless you have changed it or something else takes it.

        ```sh
        curl -X DELETE localhost:9400/v1/channels/demo/guests/anna
        ```
      operationId: dismiss_guest
      responses:
        '204':
          description: Done.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: guest
        in: path
        required: true
        description: 'Their name: 1 to 64 letters, digits, `-` and `_`.'
        schema:
          type: string
        example: anna
      tags:
      - cameras
  /v1/channels/{channel}/guests/{guest}/links/{link}:
    get:
      summary: Read a guest's on-air light
      description: |-
        For their page.

        ```sh
        curl localhost:9400/v1/channels/demo/guests/anna/links/7
        ```
      operationId: get_light
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GuestLight'
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: guest
        in: path
        required: true
        description: 'Their name: 1 to 64 letters, digits, `-` and `_`.'
        schema:
          type: string
        example: anna
      - name: link
        in: path
        required: true
        description: The guest's `link`.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 7
      tags:
      - cameras
    post:
      summary: Join as a guest
      description: |-
        For their page. One WebRTC session takes their camera, and returns the program with their bus as its sound.

        ```sh
        curl -X POST localhost:9400/v1/channels/demo/guests/anna/links/7 -H 'Content-Type: application/sdp' --data-binary @offer.sdp
        ```
      operationId: join
      requestBody:
        content:
          application/sdp:
            schema:
              type: string
        required: true
      responses:
        '201':
          content:
            application/sdp:
              schema:
                type: string
          description: Made.
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: guest
        in: path
        required: true
        description: 'Their name: 1 to 64 letters, digits, `-` and `_`.'
        schema:
          type: string
        example: anna
      - name: link
        in: path
        required: true
        description: The guest's `link`.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 7
      tags:
      - cameras
  /v1/channels/{channel}/guests/{guest}/links/{link}/{session}:
    delete:
      summary: Leave as a guest
      description: |-
        Ends the session at once.

        ```sh
        curl -X DELETE localhost:9400/v1/channels/demo/guests/anna/links/7/5f0c
        ```
      operationId: leave
      responses:
        '200':
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: guest
        in: path
        required: true
        description: 'Their name: 1 to 64 letters, digits, `-` and `_`.'
        schema:
          type: string
        example: anna
      - name: link
        in: path
        required: true
        description: The guest's `link`.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 7
      - name: session
        in: path
        required: true
        description: As `Location` has given it.
        schema:
          type: string
        example: 5f0c
      tags:
      - cameras
  /v1/network-sources:
    get:
      summary: List senders on the network
      description: |-
        The OMT sources that have been discovered, and the NDI ones if its runtime is installed. The first request starts the search, and waits a moment for it.

        ```sh
        curl localhost:9400/v1/network-sources
        ```
      operationId: list_network_sources
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/NetworkSource'
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters: []
      tags:
      - cameras
  /v1/channels/{channel}/preview.jpg:
    get:
      summary: Preview a channel
      description: |-
        The last frame, mixed small and over black. Ask again and again for a moving picture: all clients share each one, and none is made while nobody asks.

        ```sh
        curl localhost:9400/v1/channels/demo/preview.jpg
        ```
      operationId: preview_channel
      parameters:
      - name: height
        in: query
        description: 90, 180, 360 or 540. The picture fits in a 16:9 area of this height, and is never enlarged.
        required: false
        schema:
          type: integer
          format: int32
          default: 180
          minimum: 0
        example: 360
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      responses:
        '200':
          content:
            image/jpeg:
              schema:
                type: string
                format: binary
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      tags:
      - channels
  /v1/channels/{channel}/layers/{layer}/preview.jpg:
    get:
      summary: Preview a layer
      description: |-
        Its source alone, as it would fill the channel.

        ```sh
        curl localhost:9400/v1/channels/demo/layers/10/preview.jpg
        ```
      operationId: preview_layer
      parameters:
      - name: height
        in: query
        description: 90, 180, 360 or 540. The picture fits in a 16:9 area of this height, and is never enlarged.
        required: false
        schema:
          type: integer
          format: int32
          default: 180
          minimum: 0
        example: 360
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: layer
        in: path
        required: true
        description: From 0. A higher number is nearer the viewer.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 10
      responses:
        '200':
          content:
            image/jpeg:
              schema:
                type: string
                format: binary
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
      tags:
      - layers
  /v1/channels/{channel}/layers/{layer}/next/preview.jpg:
    get:
      summary: Preview a cue
      description: |-
        A file's first frame, a feed as it is now, or a template once it is in. It has the place on the channel that a take will give it.

        ```sh
        curl localhost:9400/v1/channels/demo/layers/10/next/preview.jpg
        ```
      operationId: preview_cue
      parameters:
      - name: height
        in: query
        description: 90, 180, 360 or 540. The picture fits in a 16:9 area of this height, and is never enlarged.
        required: false
        schema:
          type: integer
          format: int32
          default: 180
          minimum: 0
        example: 360
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: layer
        in: path
        required: true
        description: From 0. A higher number is nearer the viewer.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 10
      responses:
        '200':
          content:
            image/jpeg:
              schema:
                type: string
                format: binary
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
      tags:
      - layers
  /v1/channels/{channel}/sound.wav:
    get:
      summary: Listen to a channel
      description: |-
        One of its buses as it is made: a WAV file with no end, in 16-bit stereo at 48 kHz, after a header of 44 bytes. Surround is mixed down. A client that falls behind misses some.

        ```sh
        curl localhost:9400/v1/channels/demo/sound.wav
        ```
      operationId: listen
      parameters:
      - name: bus
        in: query
        description: By default it is `main`.
        required: false
        schema:
          type: string
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      responses:
        '200':
          content:
            audio/wav:
              schema:
                type: string
                format: binary
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      tags:
      - channels
  /v1/channels/{channel}/layers/{layer}/sound.wav:
    get:
      summary: Listen to a layer
      description: |-
        That layer alone, in the form of the channel's `sound.wav`.

        ```sh
        curl localhost:9400/v1/channels/demo/layers/10/sound.wav
        ```
      operationId: listen_to_layer
      parameters:
      - name: pre_fader
        in: query
        description: Before its volume, mute, pan and ducking.
        required: false
        schema:
          type: boolean
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      - name: layer
        in: path
        required: true
        description: From 0. A higher number is nearer the viewer.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        example: 10
      responses:
        '200':
          content:
            audio/wav:
              schema:
                type: string
                format: binary
          description: Done.
          headers:
            ETag:
              description: Of the settings, not the status.
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
      tags:
      - layers
  /v1/media:
    get:
      summary: List media
      description: |-
        The media folder's files, in order of their paths, without hidden ones. If there are more, the `Link` header names the next page. A file that cannot be played has an `error`.

        ```sh
        curl localhost:9400/v1/media
        ```
      operationId: list_media
      parameters:
      - name: search
        in: query
        description: Words that must all be in the path, in any letter case.
        required: false
        schema:
          type: string
      - name: after
        in: query
        description: The last path of the page before.
        required: false
        schema:
          type: string
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          default: 100
          maximum: 1000
          minimum: 1
      responses:
        '200':
          headers:
            Link:
              schema:
                type: string
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/MediaReport'
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      tags:
      - media
  /v1/media/{path}:
    get:
      summary: Describe a file
      description: |-
        Its duration, picture and sound tracks, and the facts that have been stored. The path may also be a remote file's URL, percent-encoded, which needs the role operator.

        ```sh
        curl localhost:9400/v1/media/news/open.mp4
        ```
      operationId: get_media
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MediaReport'
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: path
        in: path
        required: true
        description: Below its folder. It may hold slashes.
        schema:
          type: string
        example: news/open.mp4
      tags:
      - media
    put:
      summary: Upload a file
      description: |-
        The body is the file. It appears whole or not at all, with the folders that it needs. A file that is in use is not replaced. One that the disk has no room for gets 413.

        ```sh
        curl -X PUT localhost:9400/v1/media/news/open.mp4 -T open.mp4
        ```
      operationId: put_media
      requestBody:
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MediaReport'
          description: Done.
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MediaReport'
          description: Made.
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: path
        in: path
        required: true
        description: Below its folder. It may hold slashes.
        schema:
          type: string
        example: news/open.mp4
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - media
    delete:
      summary: Delete a file
      description: |-
        Refused, with the channel and the use, while it is on air or still to air. Its stored facts go with it.

        ```sh
        curl -X DELETE localhost:9400/v1/media/news/open.mp4
        ```
      operationId: delete_media
      parameters:
      - name: force
        in: query
        description: Deletes it even if it is still to air.
        required: false
        schema:
          type: boolean
      - name: path
        in: path
        required: true
        description: Below its folder. It may hold slashes.
        schema:
          type: string
        example: news/open.mp4
      responses:
        '204':
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      tags:
      - media
    patch:
      summary: Store facts about a file
      description: |-
        A JSON merge patch of its title, trims, break points and so on. An event or an item that has none of its own takes them. The path may also be a remote file's URL, percent-encoded.

        ```sh
        curl -X PATCH localhost:9400/v1/media/news/open.mp4 -d '{"title":"The Crossing","breaks":[{"at_s":600,"duration_s":120}]}'
        ```
      operationId: patch_media
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/FileFacts'
            example:
              title: The Crossing
              breaks:
              - at_s: 600
                duration_s: 120
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MediaReport'
          description: Done.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: path
        in: path
        required: true
        description: Below its folder. It may hold slashes.
        schema:
          type: string
        example: news/open.mp4
      tags:
      - media
  /v1/buckets/{folder}:
    get:
      summary: List a bucket
      description: |-
        The objects in an S3 bucket, or in a folder of one, with their stored facts. It needs the role operator.

        ```sh
        curl localhost:9400/v1/buckets/library/series
        ```
      operationId: list_bucket
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/BucketFile'
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: folder
        in: path
        required: true
        description: A bucket's name, and perhaps a folder in it.
        schema:
          type: string
        example: library/series
      tags:
      - media
  /v1/media-thumbnails/{path}:
    get:
      summary: A file's thumbnail
      description: |-
        A 320 × 180 JPEG, from a little way into the file.

        ```sh
        curl localhost:9400/v1/media-thumbnails/news/open.mp4
        ```
      operationId: get_thumbnail
      responses:
        '200':
          content:
            image/jpeg:
              schema:
                type: string
                format: binary
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: path
        in: path
        required: true
        description: Below its folder. It may hold slashes.
        schema:
          type: string
        example: news/open.mp4
      tags:
      - media
  /v1/state:
    get:
      summary: Export the state
      description: |-
        Every channel with its layers, cues, outputs and schedule, the pending batches, the facts about files, and the webhooks. It has no positions, so it changes only when a setting does. Secrets are masked; `lamina export` has them.

        ```sh
        curl localhost:9400/v1/state
        ```
      operationId: export_state
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StateDocument'
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters: []
      tags:
      - system
    put:
      summary: Import the state
      description: |-
        Makes the server as the document says, and **removes the channels that it omits**. What is unchanged plays on. A document with an error changes nothing.

        ```sh
        curl -X PUT localhost:9400/v1/state -d '{"version":1,"channels":{"demo":{"format":"1080p25"}}}'
        ```
      operationId: import_state
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/StateDocument'
            example:
              version: 1
              channels:
                demo:
                  format: 1080p25
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StateDocument'
          description: Done.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters: []
      tags:
      - system
  /v1/declared:
    get:
      summary: List the declared channels
      description: |-
        Those that have been declared, here or in the configuration file, and have not been deleted since.

        ```sh
        curl localhost:9400/v1/declared
        ```
      operationId: list_declared
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Declared'
              example:
                channels:
                - demo
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters: []
      tags:
      - system
  /v1/declared/{channel}:
    put:
      summary: Declare a channel
      description: |-
        Makes the changes since its last declaration, on air, and leaves what has been changed in other ways. The unit is a setting, a layer, an output or the schedule. It is for `lamina operator` and the like, on a server with no configuration file.

        ```sh
        curl -X PUT localhost:9400/v1/declared/demo -d '{"format":"1080p25"}'
        ```
      operationId: declare
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ChannelDocument'
            example:
              format: 1080p25
        required: true
      responses:
        '204':
          description: Done.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      tags:
      - system
    delete:
      summary: Remove a declared channel
      description: |-
        With its declaration and its as-run log.

        ```sh
        curl -X DELETE localhost:9400/v1/declared/demo
        ```
      operationId: undeclare
      responses:
        '204':
          description: Done.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: channel
        in: path
        required: true
        description: 1 to 64 letters, digits, `-` and `_`.
        schema:
          type: string
        example: demo
      tags:
      - system
  /v1/pair:
    get:
      summary: Read the pair
      description: |-
        Whether this server is the active one, whether the two are in step, and how far their clocks are apart.

        ```sh
        curl localhost:9400/v1/pair
        ```
      operationId: get_pair
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PairStatus'
              example:
                role: main
                active: true
                sending: true
                term: 0
                in_step: false
                peer_url: null
                clock_offset_ms: null
                handover_at: null
                error: null
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters: []
      tags:
      - pair
    patch:
      summary: Say whether there is a backup
      description: |-
        For `lamina operator`, to the active server of a pair with a Lease.

        ```sh
        curl -X PATCH localhost:9400/v1/pair -d '{"has_backup":true}'
        ```
      operationId: patch_pair
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PairChange'
            example:
              has_backup: true
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PairStatus'
              example:
                role: main
                active: true
                sending: true
                term: 0
                in_step: false
                peer_url: null
                clock_offset_ms: null
                handover_at: null
                error: null
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters: []
      tags:
      - pair
  /v1/pair/promote:
    post:
      summary: Make this server the active one
      description: |-
        By a handover if the other answers, and otherwise at once. A server that is only cut off sends on until it hears of this, so be sure that it is down. With a Lease, only a handover is possible.

        ```sh
        curl -X POST localhost:9400/v1/pair/promote -d '{}'
        ```
      operationId: promote
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Promotion'
            example: {}
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PairStatus'
              example:
                role: main
                active: true
                sending: true
                term: 0
                in_step: false
                peer_url: null
                clock_offset_ms: null
                handover_at: null
                error: null
          description: Done.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters: []
      tags:
      - pair
  /v1/pair/handover:
    post:
      summary: Hand over to the standby
      description: |-
        Each channel's streams pass to it on one frame, which both make a key frame. It must be in step. Changes are refused for the last second, and the reply comes once the other is active.

        ```sh
        curl -X POST localhost:9400/v1/pair/handover -d '{}'
        ```
      operationId: hand_over
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Handover'
            example: {}
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HandoverReport'
              example:
                at: "2027-03-04T18:00:00Z"
                frames:
                  demo: 90000
          description: Done.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters: []
      tags:
      - pair
  /v1/pair/heartbeat:
    post:
      summary: Exchange heartbeats
      description: |-
        For the other server of the pair, four times a second.

        ```sh
        curl -X POST localhost:9400/v1/pair/heartbeat -d '{}'
        ```
      operationId: heartbeat
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Promise'
            example: {}
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Heartbeat'
              example:
                id: main-5f0c
                role: main
                active: true
                term: 1
                claim: 1
                has_caught_up: false
                error: null
                stamp_ms: 5200
                time: "2027-03-04T18:00:00Z"
                handover_at: null
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters: []
      tags:
      - pair
  /v1/pair/state:
    get:
      summary: Follow the state
      description: |-
        For the standby: every channel's settings, **with their secrets**, where each source is, and the stored tokens. Its form has a `version`, and is only for Lamina to read.

        ```sh
        curl localhost:9400/v1/pair/state
        ```
      operationId: get_pair_state
      parameters:
      - name: after
        in: query
        description: The last reply's `cursor`, which confirms that reply. It then waits up to a second for a change, and leaves out what has not changed.
        required: false
        schema:
          type: string
      - name: fresh
        in: query
        description: Every channel at once, but for unchanged schedules.
        required: false
        schema:
          type: boolean
      responses:
        '200':
          content:
            application/json:
              schema:
                type: object
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      tags:
      - pair
  /v1/tokens:
    get:
      summary: List tokens
      description: |-
        By name, without their secrets. The one from the setting `token` is not among them.

        ```sh
        curl localhost:9400/v1/tokens
        ```
      operationId: list_tokens
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/TokenReport'
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters: []
      tags:
      - tokens
  /v1/tokens/{token}:
    get:
      summary: Read a token
      description: |-
        Without its secret, which is not stored.

        ```sh
        curl localhost:9400/v1/tokens/desk
        ```
      operationId: get_token
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TokenReport'
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: token
        in: path
        required: true
        description: 'Its name: 1 to 64 letters, digits, `-` and `_`.'
        schema:
          type: string
        example: desk
      tags:
      - tokens
    put:
      summary: Make or change a token
      description: |-
        A new one's secret is in this reply alone, and a changed one keeps its own. Once there is a token, every request needs one.

        ```sh
        curl -X PUT localhost:9400/v1/tokens/desk -d '{"role":"operator","channels":["demo"]}'
        ```
      operationId: put_token
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Rights'
            example:
              role: operator
              channels:
              - demo
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TokenReport'
          description: Done.
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TokenReport'
          description: Made.
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: token
        in: path
        required: true
        description: 'Its name: 1 to 64 letters, digits, `-` and `_`.'
        schema:
          type: string
        example: desk
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - tokens
    delete:
      summary: Remove a token
      description: |-
        Its streams end, and the URLs that it signed stop working. The last admin's cannot be removed.

        ```sh
        curl -X DELETE localhost:9400/v1/tokens/desk
        ```
      operationId: delete_token
      responses:
        '204':
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: token
        in: path
        required: true
        description: 'Its name: 1 to 64 letters, digits, `-` and `_`.'
        schema:
          type: string
        example: desk
      tags:
      - tokens
  /v1/me:
    get:
      summary: Who am I?
      description: |-
        What the request's own token may do.

        ```sh
        curl localhost:9400/v1/me
        ```
      operationId: get_me
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Me'
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters: []
      tags:
      - system
  /v1/signed-urls:
    post:
      summary: Sign a URL
      description: |-
        For a player that cannot send a header. Whoever has the URL may read that one path, or begin a WebRTC session there, from any web page, until it expires or the token that signed it is removed.

        ```sh
        curl -X POST localhost:9400/v1/signed-urls -d '{"path":"/v1/channels/demo/stream.ts","valid_for_s":600}'
        ```
      operationId: sign_url
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/UrlToSign'
            example:
              path: /v1/channels/demo/stream.ts
              valid_for_s: 600
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SignedUrl'
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters: []
      tags:
      - tokens
  /v1/webhooks:
    get:
      summary: List webhooks
      description: |-
        In order of their names, with their secrets masked.

        ```sh
        curl localhost:9400/v1/webhooks
        ```
      operationId: list_webhooks
      responses:
        '200':
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/WebhookReport'
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters: []
      tags:
      - events
  /v1/webhooks/{webhook}:
    get:
      summary: Read a webhook
      description: |-
        With how many events it has delivered, and what last went wrong.

        ```sh
        curl localhost:9400/v1/webhooks/pager
        ```
      operationId: get_webhook
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookReport'
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: webhook
        in: path
        required: true
        description: 'Its name: 1 to 64 letters, digits, `-` and `_`.'
        schema:
          type: string
        example: pager
      tags:
      - events
    put:
      summary: Make or replace a webhook
      description: |-
        Each event of the chosen types is posted to it, as the JSON that `/v1/events` sends. A change to its settings gives up the events that are still waiting.

        ```sh
        curl -X PUT localhost:9400/v1/webhooks/pager -d '{"url":"https://pager.example/lamina","events":["alarms_changed"]}'
        ```
      operationId: put_webhook
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Webhook'
            example:
              url: https://pager.example/lamina
              events:
              - alarms_changed
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookReport'
          description: Done.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookReport'
          description: Made.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: webhook
        in: path
        required: true
        description: 'Its name: 1 to 64 letters, digits, `-` and `_`.'
        schema:
          type: string
        example: pager
      - name: If-None-Match
        in: header
        description: With `*`, the request gets 412 if the resource exists.
        schema:
          type: string
      tags:
      - events
    delete:
      summary: Remove a webhook
      description: |-
        The events that are still waiting are given up.

        ```sh
        curl -X DELETE localhost:9400/v1/webhooks/pager
        ```
      operationId: delete_webhook
      responses:
        '204':
          description: Done.
          headers:
            Lamina-Not-Stored:
              $ref: '#/components/headers/NotStored'
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - name: webhook
        in: path
        required: true
        description: 'Its name: 1 to 64 letters, digits, `-` and `_`.'
        schema:
          type: string
        example: pager
      tags:
      - events
  /v1/system:
    get:
      summary: Read the system
      description: |-
        The server's version, the OpenCL devices that it can mix on, how it decodes, how full it is, and whether its state is stored.

        ```sh
        curl localhost:9400/v1/system
        ```
      operationId: get_system
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/System'
              example:
                version: 0.1.0
                device:
                  id: gpu:0
                  name: NVIDIA L4
                  kind: gpu
                devices:
                - id: gpu:0
                  name: NVIDIA L4
                  kind: gpu
                decoding: nvdec
                decoding_limit: null
                load:
                  gpu:0:
                    cores: 0.42
                    device: 0.08
                    decoders: 0.61
                store_error: null
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters: []
      tags:
      - system
  /healthz:
    get:
      summary: Is it alive?
      description: |-
        Answers from the moment that the server listens. 503 if a channel has stopped, and has not come back at once.

        ```sh
        curl localhost:9400/healthz
        ```
      operationId: health
      responses:
        '200':
          content:
            text/plain:
              schema:
                type: string
              example: ok
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters: []
      tags:
      - system
      security: []
  /readyz:
    get:
      summary: Is it ready?
      description: |-
        503 until the kernels are warm and the configured channels are on air; on a standby, until it has caught up.

        ```sh
        curl localhost:9400/readyz
        ```
      operationId: readiness
      responses:
        '200':
          content:
            text/plain:
              schema:
                type: string
              example: ok
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters: []
      tags:
      - system
      security: []
  /openapi.yaml:
    get:
      summary: Read this description
      description: |-
        As the running server has it.

        ```sh
        curl localhost:9400/openapi.yaml
        ```
      operationId: get_openapi
      responses:
        '200':
          content:
            application/yaml:
              schema:
                type: object
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters: []
      tags:
      - system
      security: []
  /openapi.json:
    get:
      summary: This description, as JSON
      description: |-
        The same as `/openapi.yaml`.

        ```sh
        curl localhost:9400/openapi.json
        ```
      operationId: get_openapi_json
      responses:
        '200':
          content:
            application/json:
              schema:
                type: object
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters: []
      tags:
      - system
      security: []
  /metrics:
    get:
      summary: Read the metrics
      description: |-
        In Prometheus's text format.

        ```sh
        curl localhost:9400/metrics
        ```
      operationId: get_metrics
      responses:
        '200':
          content:
            text/plain:
              schema:
                type: string
              example: lamina_late_frames_total{channel="demo"} 0
          description: Done.
        default:
          $ref: '#/components/responses/Problem'
      parameters: []
      tags:
      - system
components:
  schemas:
    Ac3Signaling:
      type: string
      description: 'How the PMT lists AC-3: for `dvb` as private data with an AC-3 descriptor, and for `atsc` as stream type 0x81.'
      enum:
      - dvb
      - atsc
    Action:
      type: object
      properties:
        skip_animation:
          type: boolean
          description: For an OGraf graphic.
          default: false
    Alarm:
      type: string
      description: |-
        The first three judge the mix, so a still picture is a freeze. `not_stored` stands on every channel while the server
        cannot write its state to the disk. `high_load` stands on a device's real-time channels while the cores, the device or
        its decoders are nearly full, and from when a source opens for which the cores have no room. The last three are a
        schedule's: a file that is due within two hours cannot be played, filler is on air in the place of an event, and the
        last event ends within a day.
      enum:
      - black
      - freeze
      - silence
      - not_stored
      - high_load
      - missing_media
      - stand_in
      - schedule_ending
    Align:
      type: string
      description: '`start` and `end` follow the text''s direction.'
      enum:
      - left
      - center
      - right
      - start
      - end
    AlphaForm:
      type: string
      description: Whether the file's color is already multiplied by its alpha, which files cannot say.
      enum:
      - straight
      - premultiplied
    Anchor:
      type: object
      description: The point that the layer turns about, in fractions of `rect`.
      properties:
        x:
          type: number
          format: double
          default: 0.5
        "y":
          type: number
          format: double
          default: 0.5
    AsRun:
      type: object
      description: One unbroken stretch of what really aired. An event or a spot that did not air has an entry with no frames.
      required:
      - id
      - title
      - kind
      - source
      - start
      - start_frame
      - frames
      - duration_s
      - offset_s
      - on_air
      properties:
        id:
          type: string
          description: The event's, or `filler`, `fallback`, `held_picture`, `gap`, `override`, `break` or `playlist`.
        title:
          type: string
        kind:
          $ref: '#/components/schemas/AsRunKind'
        item:
          type:
          - string
          - 'null'
          description: The item's id, in a break or a playlist.
        source:
          type: string
          description: A path, a masked URL, or a source's type.
        start:
          type: string
          format: date-time
          description: Of its first frame. For what did not air, when it was due or was passed over.
        start_frame:
          type: integer
          format: int64
          minimum: 0
        frames:
          type: integer
          format: int64
          minimum: 0
        duration_s:
          type: number
          format: double
        offset_s:
          type: number
          format: double
          description: How far into the event or item it began.
        scheduled_start:
          type:
          - string
          - 'null'
          format: date-time
          description: If it is a hard start.
        reason:
          oneOf:
          - $ref: '#/components/schemas/Departure'
            description: Why it did not air as planned. Of several, the last; `detail` tells of all.
          - type: 'null'
        detail:
          type:
          - string
          - 'null'
        on_air:
          type: boolean
          description: It is still running.
        loudness_lufs:
          type:
          - number
          - 'null'
          format: double
          description: The integrated loudness of the `main` bus during it, by EBU R 128. Silence has none.
        true_peak_db:
          type:
          - number
          - 'null'
          format: double
          description: The highest in that time, in dBTP.
    AsRunKind:
      type: string
      enum:
      - event
      - break
      - filler
      - override
      - gap
    AsRunSummary:
      type: object
      description: An as-run log that has entries.
      required:
      - channel
      - channel_removed
      - first_start
      - last_start
      properties:
        channel:
          type: string
        channel_removed:
          type: boolean
          description: There is no such channel any more.
        first_start:
          type: string
          format: date-time
        last_start:
          type: string
          format: date-time
    Aspect:
      type: string
      enum:
      - "4:3"
      - "16:9"
    Audio:
      type: object
      properties:
        codec:
          oneOf:
          - $ref: '#/components/schemas/AudioCodec'
            description: By default it is `aac`, or `pcm` in MXF.
          - type: 'null'
        bitrate:
          type:
          - integer
          - 'null'
          format: int32
          description: In bit/s, for each track. By default it is 96 kbit/s a channel, or 64 for RTMP.
          maximum: 2000000
          minimum: 16000
        tracks:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/AudioTrackOut'
          description: |-
            Like `[{"bus": "main", "language": "eng"}, {"bus": "french"}]`, or `[]` for no sound. By default one track has
            all of `main`. RTMP and HLS hold one track.
    AudioCodec:
      type: string
      description: '`pcm` has 24 bits; in a transport stream it is SMPTE 302M.'
      enum:
      - aac
      - mp2
      - ac3
      - opus
      - pcm
    AudioFacts:
      type: object
      required:
      - codec
      - channels
      - sample_rate
      properties:
        codec:
          type: string
        channels:
          type: integer
          format: int32
          minimum: 0
        sample_rate:
          type: integer
          format: int32
          minimum: 0
        language:
          type:
          - string
          - 'null'
    AudioTrack:
      oneOf:
      - type: integer
        minimum: 0
      - type: string
      description: A sound track, by its number among the sound tracks (from 0) or by its language tag, like `fra`.
    AudioTrackOut:
      type: object
      description: One sound track of an output.
      properties:
        bus:
          type:
          - string
          - 'null'
          description: By default it is `main`.
        channels:
          type:
          - array
          - 'null'
          items:
            type: integer
            minimum: 0
          description: Of that bus's audio channels, from 0. By default it has them all, but for RTMP and HLS only the 5.1 or the first pair.
        language:
          type:
          - string
          - 'null'
          description: Three letters, from ISO 639-2. By default it is the bus's.
    Band:
      type: object
      description: One band of an equalizer.
      properties:
        hz:
          type:
          - number
          - 'null'
          format: double
          description: The center of a bell, or where a shelf has half its gain. Null is the band's default.
          maximum: 20000
          minimum: 20
        gain_db:
          type: number
          format: double
          description: How far it lifts or cuts.
          default: 0.0
          maximum: 24
          minimum: -24
        q:
          type: number
          format: double
          description: A higher one makes a bell narrower, and a shelf steeper.
          default: 0.7
          maximum: 20
          minimum: 0.1
    Batch:
      type: object
      description: Changes that land on one frame, or not at all. Without a time, they land as soon as all are ready.
      required:
      - requests
      properties:
        at_frame:
          type:
          - integer
          - 'null'
          format: int64
          description: The frame to land on, by each channel's own count.
          minimum: 0
        at:
          type:
          - string
          - 'null'
          format: date-time
          description: Or an instant, for channels with different epochs. It lands on each one's first frame at or after this.
        at_timecode:
          type:
          - string
          - 'null'
          description: |-
            Or a time of day, like `18:00:00:12`, at the rate of the first request's channel. It means the nearest, so one of
            the last twelve hours has passed.
        time_zone:
          type:
          - string
          - 'null'
          description: That of `at_timecode`, like `Europe/Berlin`. By default it is that of the channel's schedule, or else UTC.
        apply_late:
          type: boolean
          description: If its time has passed, it lands at once instead of being refused.
        requests:
          type: array
          items:
            $ref: '#/components/schemas/BatchRequest'
          description: |-
            Up to 256 changes of layers, cues, scenes and outputs, in order. Each may have `if_match`. A `PATCH` with the path `""`
            changes the channel's `volume_db`, `limiter` or `blend_space`.
          maxItems: 256
          minItems: 1
    BatchDocument:
      type: object
      description: A batch, with full paths.
      required:
      - requests
      properties:
        at_frame:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 0
        at:
          type:
          - string
          - 'null'
          format: date-time
        requests:
          type: array
          items:
            $ref: '#/components/schemas/SecondaryRequest'
    BatchReport:
      type: object
      required:
      - id
      - requests
      - status
      properties:
        id:
          type: integer
          format: int64
          minimum: 0
        requests:
          type: array
          items:
            $ref: '#/components/schemas/BatchRequest'
        status:
          $ref: '#/components/schemas/BatchStatus'
    BatchRequest:
      type: object
      description: A request that changes a layer, a cue, an output, or a channel's sound.
      required:
      - method
      - path
      properties:
        method:
          type: string
          description: '`PUT`, `PATCH`, `POST` or `DELETE`.'
        path:
          type: string
          description: In full, like `/v1/channels/news/layers/1`, or in a channel's own batch just `layers/1`.
        body:
          type:
          - object
          - 'null'
          description: Never sent back, since it may hold a stream key.
    BatchState:
      type: string
      description: A pending batch has `failed` if a later change has left it impossible; then none of it lands.
      enum:
      - pending
      - applied
      - canceled
      - failed
    BatchStatus:
      type: object
      required:
      - state
      - applied_frame
      - frames
      properties:
        state:
          $ref: '#/components/schemas/BatchState'
        applied_frame:
          type: integer
          format: int64
          description: The first frame that shows it, or will, on the channel of its first request.
          minimum: 0
        frames:
          type: object
          description: The same for each of its channels.
          additionalProperties:
            type: integer
            format: int64
            minimum: 0
          propertyNames:
            type: string
        error:
          type:
          - string
          - 'null'
          description: 'Why it failed. Of one that is applied: which request had lost its channel, or its source to a follow-on.'
    Blend:
      type: string
      description: How a layer's color meets what is under it. Alpha always adds up as for `normal`, Porter-Duff over.
      enum:
      - normal
      - multiply
      - screen
      - overlay
      - darken
      - lighten
      - color_dodge
      - color_burn
      - hard_light
      - soft_light
      - difference
      - exclusion
      - hue
      - saturation
      - color
      - luminosity
      - add
      - subtract
      - average
      - negation
      - linear_dodge
      - linear_burn
      - linear_light
      - vivid_light
      - pin_light
      - hard_mix
      - reflect
      - glow
      - phoenix
    BlendSpace:
      type: string
      description: '`gamma` mixes signal values, as design tools do. `linear` mixes light.'
      enum:
      - gamma
      - linear
    Border:
      type: object
      description: Drawn just inside the picture's outline, so that the layer keeps its size.
      properties:
        width_px:
          type: number
          format: double
          default: 0.0
          maximum: 10000
          minimum: 0
        color:
          $ref: '#/components/schemas/Rgba'
          default: '#ffffff'
    Break:
      type: object
      description: Stops the program, between SCTE-35 cues, and resumes it on its next frame.
      required:
      - at_s
      properties:
        at_s:
          type: number
          format: double
          description: How much of the program has played by then.
          minimum: 0
        items:
          $ref: '#/components/schemas/Items'
          description: What plays in it first. The schedule's `spots`, and then its `slate` or its filler, take any time that is left.
        duration_s:
          type:
          - number
          - 'null'
          format: double
          description: Its length, which by default is that of its items.
    BreakNow:
      type: object
      description: A break that an operator starts.
      properties:
        items:
          $ref: '#/components/schemas/Items'
          description: What plays in it first.
          default: []
        duration_s:
          type:
          - number
          - 'null'
          format: double
          description: Its length, which by default is that of its items.
        after_s:
          type: number
          format: double
          description: How long from now it starts. Give 4 if an ad server needs its cue ahead.
          default: 0.0
          maximum: 60
          minimum: 0
    BucketFile:
      description: An object in a bucket.
      type: object
      required:
      - url
      - size_bytes
      - modified
      - cached_bytes
      properties:
        title:
          type:
          - string
          - 'null'
          description: Of the film or the episode, for the guide and the as-run log.
        series:
          type:
          - string
          - 'null'
          description: The series that it is an episode of.
        season:
          type:
          - integer
          - 'null'
          format: int32
          description: The season's number, from 1.
          minimum: 1
        episode:
          type:
          - integer
          - 'null'
          format: int32
          description: The episode's number, from 1.
          minimum: 1
        description:
          type:
          - string
          - 'null'
          description: For the guide.
        category:
          type:
          - string
          - 'null'
          description: For the guide.
        rating:
          type:
          - string
          - 'null'
          description: An age rating, like `TV-PG`.
        image:
          type:
          - string
          - 'null'
          description: The web address of a picture for the guide. Lamina passes it on, and never fetches it.
        advert:
          type: boolean
          description: Keeps it out of the guide.
          default: false
        in_s:
          type: number
          format: double
          description: Where it starts.
          default: 0.0
          minimum: 0
        out_s:
          type:
          - number
          - 'null'
          format: double
          description: Where it ends.
        breaks:
          type: array
          items:
            $ref: '#/components/schemas/Break'
          description: Its break points, in order. Here `at_s` counts from the start of the file, whatever its trims.
          default: []
          maxItems: 256
        url:
          type: string
          description: As a `file` source names it.
        size_bytes:
          type: integer
          format: int64
          minimum: 0
        modified:
          type: string
          format: date-time
        cached_bytes:
          type: integer
          format: int64
          description: How much of it is in this server's cache.
          minimum: 0
    Bus:
      type: object
      description: |-
        A further sound mix. It hears every layer as `main` does, after its fader and mute, except as set here and in the
        layers' `sends`.
      properties:
        layout:
          oneOf:
          - $ref: '#/components/schemas/SoundLayout'
            description: By default it is the channel's, or `plain` if `audio_channels` is given.
          - type: 'null'
        audio_channels:
          type:
          - integer
          - 'null'
          description: How many there are. By default it is as many as its `layout` names, or else as the channel has.
          maximum: 16
          minimum: 1
        volume_db:
          type: number
          format: double
          description: The channel's own `volume_db` does not apply to it. At −200 or below, the bus is silent.
          default: 0.0
          maximum: 40
        limiter:
          oneOf:
          - $ref: '#/components/schemas/Limiter'
            description: Keeps the true peak under a ceiling. Null is off, unless the channel has `loudness_lufs`.
          - type: 'null'
        exclude_layers:
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
          description: Layers that it never hears, whatever their `sends` say. This makes a mix-minus.
          default: []
        exclude_sources:
          type: array
          items:
            type: string
          description: The same for a layer while it plays one of these feeds or routes, even in a playlist or the schedule. They are named as in tally.
          default: []
        sends_only:
          type: boolean
          description: It hears only the layers that name it in their `sends`, as for talkback.
          default: false
        language:
          type:
          - string
          - 'null'
          description: |-
            Three letters from ISO 639-2, like `fra`. It takes that track of each source that has one, and otherwise the
            source's main sound.
        audio_description:
          type: boolean
          description: It takes each source's audio description where there is one, in its `language` if it has that too.
          default: false
    BusSend:
      type: object
      description: How a layer feeds one bus.
      properties:
        volume_db:
          type: number
          format: double
          description: At −200 or below, the bus does not hear the layer.
          default: 0.0
          maximum: 40
        pre_fader:
          type: boolean
          description: Takes the sound before the layer's volume, mute, pan and ducking.
          default: false
    ChangedEvent:
      type: object
      description: An event, in brief.
      required:
      - id
      - title
      properties:
        id:
          type: string
        title:
          type: string
        start:
          type:
          - string
          - 'null'
          format: date-time
          description: Null for a follow-on or a repeat.
        was:
          type:
          - string
          - 'null'
          description: The title of the event that it replaced.
    ChannelDocument:
      description: A channel with, optionally, all that is on it. What it omits is left alone.
      type: object
      properties:
        format:
          $ref: '#/components/schemas/Format'
          description: |-
            A name such as `1080p50` or `1080i50`, or any size and rate, such as `640x360p25` or `{"width": 640, "height":
            360, "rate": "30000/1001"}`. A side may be up to 8192, and the rate from 0.1 to 1000.
          default: 1080p50
        aspect:
          oneOf:
          - $ref: '#/components/schemas/Aspect'
            description: The shape of a 576- or 480-line format, by default `4:3`. Other formats have square pixels.
          - type: 'null'
        transfer:
          $ref: '#/components/schemas/Transfer'
          description: '`hlg` and `pq` make the channel 10-bit BT.2020.'
          default: sdr
        clock:
          $ref: '#/components/schemas/Clock'
          description: 'With `manual`, frames are made only on `POST step {"frames": n}`, as fast as possible and with nothing dropped.'
          default: realtime
        blend_space:
          oneOf:
          - $ref: '#/components/schemas/BlendSpace'
            description: |-
              `gamma` mixes as design tools do, and is the default for SDR. `linear` mixes light, taking SDR as a 2.4 power,
              and is the default for HDR. At its default, it follows a `PATCH` of `transfer`.
          - type: 'null'
        audio_channels:
          type: integer
          description: How many the `main` bus has, at 48 kHz.
          default: 2
          maximum: 16
          minimum: 2
        audio_layout:
          oneOf:
          - $ref: '#/components/schemas/SoundLayout'
            description: What the first of them are meant for. Null takes six or more for `5.1`, and fewer for `stereo`.
          - type: 'null'
        volume_db:
          type: number
          format: double
          description: The volume of the `main` bus. At −200 or below, it is silent.
          default: 0.0
          maximum: 40
        limiter:
          oneOf:
          - $ref: '#/components/schemas/Limiter'
            description: Keeps the true peak under a ceiling, after the master volume. Null is off.
          - type: 'null'
        buses:
          type: object
          description: 'Up to 32 further sound mixes, by name, like `{"guest": {"exclude_layers": [20]}}`.'
          additionalProperties:
            $ref: '#/components/schemas/Bus'
          propertyNames:
            type: string
        loudness_lufs:
          type:
          - number
          - 'null'
          format: double
          description: Plays each file and feed at this integrated loudness, like −23. It also turns every bus's `limiter` on.
          maximum: -5
          minimum: -70
        caption_layer:
          type:
          - integer
          - 'null'
          format: int32
          description: The layer whose captions and subtitles go out. Null takes the lowest that has any and is not muted.
          minimum: 0
        alarm_after_s:
          type: number
          format: double
          description: How long the mix may be black, frozen or silent before that is an alarm, in channel time.
          default: 10.0
          maximum: 86400
          minimum: 0.01
        epoch:
          type:
          - string
          - 'null'
          format: date-time
          description: |-
            The wall time of frame 0, which in real time must be in the past. By default it is when the channel was made. A
            `PUT` that omits it keeps it.
        device:
          type:
          - string
          - 'null'
          description: |-
            Where it decodes and mixes: an id like `gpu:1`, or part of a name. By default it is the server's. A `PUT` that
            omits it keeps it.
        scenes:
          type:
          - object
          - 'null'
          description: The scenes, by name. If this is given, other scenes are removed.
          additionalProperties:
            $ref: '#/components/schemas/Scene'
          propertyNames:
            type: string
        macros:
          type:
          - object
          - 'null'
          description: The macros, by name. If this is given, other macros are removed.
          additionalProperties:
            $ref: '#/components/schemas/Macro'
          propertyNames:
            type: string
        highlights:
          type:
          - object
          - 'null'
          description: The highlights, by name. If this is given, other highlights are removed.
          additionalProperties:
            $ref: '#/components/schemas/Highlight'
          propertyNames:
            type: string
        layers:
          type:
          - object
          - 'null'
          description: The layers, by number. If this is given, other layers are removed.
          additionalProperties:
            $ref: '#/components/schemas/Layer'
          propertyNames:
            type: string
            pattern: ^[0-9]+$
        outputs:
          type:
          - object
          - 'null'
          description: The outputs, by name. If this is given, other outputs are removed.
          additionalProperties:
            $ref: '#/components/schemas/Output'
          propertyNames:
            type: string
        schedule:
          oneOf:
          - $ref: '#/components/schemas/Schedule'
            description: If this is given, it replaces the channel's schedule.
          - type: 'null'
    ChannelEvent:
      oneOf:
      - $ref: '#/components/schemas/ChannelEventChannelChanged'
      - $ref: '#/components/schemas/ChannelEventChannelRemoved'
      - $ref: '#/components/schemas/ChannelEventAlarmsChanged'
      - $ref: '#/components/schemas/ChannelEventLayerChanged'
      - $ref: '#/components/schemas/ChannelEventLayerRemoved'
      - $ref: '#/components/schemas/ChannelEventCueChanged'
      - $ref: '#/components/schemas/ChannelEventCueRemoved'
      - $ref: '#/components/schemas/ChannelEventClipStarted'
      - $ref: '#/components/schemas/ChannelEventClipEnded'
      - $ref: '#/components/schemas/ChannelEventClipFailed'
      - $ref: '#/components/schemas/ChannelEventItemStarted'
      - $ref: '#/components/schemas/ChannelEventItemFailed'
      - $ref: '#/components/schemas/ChannelEventScheduleChanged'
      - $ref: '#/components/schemas/ChannelEventScheduleRemoved'
      - $ref: '#/components/schemas/ChannelEventAsRun'
      - $ref: '#/components/schemas/ChannelEventFeedPlaying'
      - $ref: '#/components/schemas/ChannelEventFeedLost'
      - $ref: '#/components/schemas/ChannelEventTransitionDone'
      - $ref: '#/components/schemas/ChannelEventTweenDone'
      - $ref: '#/components/schemas/ChannelEventOutputChanged'
      - $ref: '#/components/schemas/ChannelEventOutputRemoved'
      - $ref: '#/components/schemas/ChannelEventBatchChanged'
      - $ref: '#/components/schemas/ChannelEventSwitcherChanged'
      - $ref: '#/components/schemas/ChannelEventGalleryChanged'
      - $ref: '#/components/schemas/ChannelEventTallyChanged'
      - $ref: '#/components/schemas/ChannelEventSpliceSent'
      - $ref: '#/components/schemas/ChannelEventSpliceReceived'
      - $ref: '#/components/schemas/ChannelEventMeters'
      description: An event that carries a resource carries the whole of it, as a `GET` would give it.
      discriminator:
        propertyName: type
        mapping:
          channel_changed: '#/components/schemas/ChannelEventChannelChanged'
          channel_removed: '#/components/schemas/ChannelEventChannelRemoved'
          alarms_changed: '#/components/schemas/ChannelEventAlarmsChanged'
          layer_changed: '#/components/schemas/ChannelEventLayerChanged'
          layer_removed: '#/components/schemas/ChannelEventLayerRemoved'
          cue_changed: '#/components/schemas/ChannelEventCueChanged'
          cue_removed: '#/components/schemas/ChannelEventCueRemoved'
          clip_started: '#/components/schemas/ChannelEventClipStarted'
          clip_ended: '#/components/schemas/ChannelEventClipEnded'
          clip_failed: '#/components/schemas/ChannelEventClipFailed'
          item_started: '#/components/schemas/ChannelEventItemStarted'
          item_failed: '#/components/schemas/ChannelEventItemFailed'
          schedule_changed: '#/components/schemas/ChannelEventScheduleChanged'
          schedule_removed: '#/components/schemas/ChannelEventScheduleRemoved'
          as_run: '#/components/schemas/ChannelEventAsRun'
          feed_playing: '#/components/schemas/ChannelEventFeedPlaying'
          feed_lost: '#/components/schemas/ChannelEventFeedLost'
          transition_done: '#/components/schemas/ChannelEventTransitionDone'
          tween_done: '#/components/schemas/ChannelEventTweenDone'
          output_changed: '#/components/schemas/ChannelEventOutputChanged'
          output_removed: '#/components/schemas/ChannelEventOutputRemoved'
          batch_changed: '#/components/schemas/ChannelEventBatchChanged'
          switcher_changed: '#/components/schemas/ChannelEventSwitcherChanged'
          gallery_changed: '#/components/schemas/ChannelEventGalleryChanged'
          tally_changed: '#/components/schemas/ChannelEventTallyChanged'
          splice_sent: '#/components/schemas/ChannelEventSpliceSent'
          splice_received: '#/components/schemas/ChannelEventSpliceReceived'
          meters: '#/components/schemas/ChannelEventMeters'
    ChannelEventAlarmsChanged:
      type: object
      description: One has been raised, or has cleared. These are all that stand.
      required:
      - resource
      - type
      - channel
      - frame
      properties:
        resource:
          type: array
          items:
            $ref: '#/components/schemas/Alarm'
        type:
          type: string
          enum:
          - alarms_changed
        channel:
          type: string
        frame:
          type: integer
          format: int64
          description: The first frame that shows it.
          minimum: 0
    ChannelEventAsRun:
      type: object
      description: An entry of the log has begun, or is complete.
      required:
      - resource
      - type
      - channel
      - frame
      properties:
        resource:
          $ref: '#/components/schemas/AsRun'
        type:
          type: string
          enum:
          - as_run
        channel:
          type: string
        frame:
          type: integer
          format: int64
          description: The first frame that shows it.
          minimum: 0
    ChannelEventBatchChanged:
      type: object
      description: |-
        It was accepted for later, applied, canceled, or has failed: see its `status.state`. Each of its
        channels says so.
      required:
      - resource
      - type
      - channel
      - frame
      properties:
        resource:
          $ref: '#/components/schemas/BatchReport'
        type:
          type: string
          enum:
          - batch_changed
        channel:
          type: string
        frame:
          type: integer
          format: int64
          description: The first frame that shows it.
          minimum: 0
    ChannelEventChannelChanged:
      type: object
      description: It was made, or its own settings changed.
      required:
      - resource
      - type
      - channel
      - frame
      properties:
        resource:
          $ref: '#/components/schemas/ChannelReport'
        type:
          type: string
          enum:
          - channel_changed
        channel:
          type: string
        frame:
          type: integer
          format: int64
          description: The first frame that shows it.
          minimum: 0
    ChannelEventChannelRemoved:
      type: object
      required:
      - type
      - channel
      - frame
      properties:
        type:
          type: string
          enum:
          - channel_removed
        channel:
          type: string
        frame:
          type: integer
          format: int64
          description: The first frame that shows it.
          minimum: 0
    ChannelEventClipEnded:
      type: object
      description: '`frame` is the first after its last.'
      required:
      - layer
      - resource
      - type
      - channel
      - frame
      properties:
        layer:
          type: integer
          format: int32
          minimum: 0
        resource:
          $ref: '#/components/schemas/LayerReport'
        type:
          type: string
          enum:
          - clip_ended
        channel:
          type: string
        frame:
          type: integer
          format: int64
          description: The first frame that shows it.
          minimum: 0
    ChannelEventClipFailed:
      type: object
      required:
      - layer
      - resource
      - type
      - channel
      - frame
      properties:
        layer:
          type: integer
          format: int32
          minimum: 0
        resource:
          $ref: '#/components/schemas/LayerReport'
        type:
          type: string
          enum:
          - clip_failed
        channel:
          type: string
        frame:
          type: integer
          format: int64
          description: The first frame that shows it.
          minimum: 0
    ChannelEventClipStarted:
      type: object
      required:
      - layer
      - resource
      - type
      - channel
      - frame
      properties:
        layer:
          type: integer
          format: int32
          minimum: 0
        resource:
          $ref: '#/components/schemas/LayerReport'
        type:
          type: string
          enum:
          - clip_started
        channel:
          type: string
        frame:
          type: integer
          format: int64
          description: The first frame that shows it.
          minimum: 0
    ChannelEventCueChanged:
      type: object
      required:
      - layer
      - resource
      - type
      - channel
      - frame
      properties:
        layer:
          type: integer
          format: int32
          minimum: 0
        resource:
          $ref: '#/components/schemas/CueReport'
        type:
          type: string
          enum:
          - cue_changed
        channel:
          type: string
        frame:
          type: integer
          format: int64
          description: The first frame that shows it.
          minimum: 0
    ChannelEventCueRemoved:
      type: object
      description: It was dropped, or taken.
      required:
      - layer
      - type
      - channel
      - frame
      properties:
        layer:
          type: integer
          format: int32
          minimum: 0
        type:
          type: string
          enum:
          - cue_removed
        channel:
          type: string
        frame:
          type: integer
          format: int64
          description: The first frame that shows it.
          minimum: 0
    ChannelEventFeedLost:
      type: object
      required:
      - layer
      - resource
      - type
      - channel
      - frame
      properties:
        layer:
          type: integer
          format: int32
          minimum: 0
        resource:
          $ref: '#/components/schemas/LayerReport'
        type:
          type: string
          enum:
          - feed_lost
        channel:
          type: string
        frame:
          type: integer
          format: int64
          description: The first frame that shows it.
          minimum: 0
    ChannelEventFeedPlaying:
      type: object
      description: A feed or a route has begun to play, or is back.
      required:
      - layer
      - resource
      - type
      - channel
      - frame
      properties:
        layer:
          type: integer
          format: int32
          minimum: 0
        resource:
          $ref: '#/components/schemas/LayerReport'
        type:
          type: string
          enum:
          - feed_playing
        channel:
          type: string
        frame:
          type: integer
          format: int64
          description: The first frame that shows it.
          minimum: 0
    ChannelEventGalleryChanged:
      type: object
      description: A scene, a macro or a highlight has been put or removed. Read their lists again.
      required:
      - type
      - channel
      - frame
      properties:
        type:
          type: string
          enum:
          - gallery_changed
        channel:
          type: string
        frame:
          type: integer
          format: int64
          description: The first frame that shows it.
          minimum: 0
    ChannelEventItemFailed:
      type: object
      description: 'A playlist has passed over an item: see its `status.error`.'
      required:
      - layer
      - resource
      - type
      - channel
      - frame
      properties:
        layer:
          type: integer
          format: int32
          minimum: 0
        resource:
          $ref: '#/components/schemas/LayerReport'
        type:
          type: string
          enum:
          - item_failed
        channel:
          type: string
        frame:
          type: integer
          format: int64
          description: The first frame that shows it.
          minimum: 0
    ChannelEventItemStarted:
      type: object
      description: A playlist has moved on.
      required:
      - layer
      - resource
      - type
      - channel
      - frame
      properties:
        layer:
          type: integer
          format: int32
          minimum: 0
        resource:
          $ref: '#/components/schemas/LayerReport'
        type:
          type: string
          enum:
          - item_started
        channel:
          type: string
        frame:
          type: integer
          format: int64
          description: The first frame that shows it.
          minimum: 0
    ChannelEventLayerChanged:
      type: object
      description: It was put, patched, taken, paused, resumed or sought.
      required:
      - layer
      - resource
      - type
      - channel
      - frame
      properties:
        layer:
          type: integer
          format: int32
          minimum: 0
        resource:
          $ref: '#/components/schemas/LayerReport'
        type:
          type: string
          enum:
          - layer_changed
        channel:
          type: string
        frame:
          type: integer
          format: int64
          description: The first frame that shows it.
          minimum: 0
    ChannelEventLayerRemoved:
      type: object
      required:
      - layer
      - type
      - channel
      - frame
      properties:
        layer:
          type: integer
          format: int32
          minimum: 0
        type:
          type: string
          enum:
          - layer_removed
        channel:
          type: string
        frame:
          type: integer
          format: int64
          description: The first frame that shows it.
          minimum: 0
    ChannelEventMeters:
      type: object
      required:
      - resource
      - type
      - channel
      - frame
      properties:
        resource:
          $ref: '#/components/schemas/Meters'
        type:
          type: string
          enum:
          - meters
        channel:
          type: string
        frame:
          type: integer
          format: int64
          description: The first frame that shows it.
          minimum: 0
    ChannelEventOutputChanged:
      type: object
      description: It was put, or its state changed.
      required:
      - output
      - resource
      - type
      - channel
      - frame
      properties:
        output:
          type: string
        resource:
          $ref: '#/components/schemas/OutputReport'
        type:
          type: string
          enum:
          - output_changed
        channel:
          type: string
        frame:
          type: integer
          format: int64
          description: The first frame that shows it.
          minimum: 0
    ChannelEventOutputRemoved:
      type: object
      required:
      - output
      - type
      - channel
      - frame
      properties:
        output:
          type: string
        type:
          type: string
          enum:
          - output_removed
        channel:
          type: string
        frame:
          type: integer
          format: int64
          description: The first frame that shows it.
          minimum: 0
    ChannelEventScheduleChanged:
      type: object
      description: Its events, its mode or its `last_error` have changed. It may be huge, so only its status is sent.
      required:
      - resource
      - type
      - channel
      - frame
      properties:
        resource:
          $ref: '#/components/schemas/ScheduleStatus'
        type:
          type: string
          enum:
          - schedule_changed
        channel:
          type: string
        frame:
          type: integer
          format: int64
          description: The first frame that shows it.
          minimum: 0
    ChannelEventScheduleRemoved:
      type: object
      required:
      - type
      - channel
      - frame
      properties:
        type:
          type: string
          enum:
          - schedule_removed
        channel:
          type: string
        frame:
          type: integer
          format: int64
          description: The first frame that shows it.
          minimum: 0
    ChannelEventSpliceReceived:
      type: object
      description: A feed has brought an SCTE-35 cue.
      required:
      - layer
      - resource
      - type
      - channel
      - frame
      properties:
        layer:
          type: integer
          format: int32
          minimum: 0
        resource:
          $ref: '#/components/schemas/SpliceReport'
        type:
          type: string
          enum:
          - splice_received
        channel:
          type: string
        frame:
          type: integer
          format: int64
          description: The first frame that shows it.
          minimum: 0
    ChannelEventSpliceSent:
      type: object
      description: It has gone out to the outputs, ahead of its own frame.
      required:
      - resource
      - type
      - channel
      - frame
      properties:
        resource:
          $ref: '#/components/schemas/SpliceReport'
        type:
          type: string
          enum:
          - splice_sent
        channel:
          type: string
        frame:
          type: integer
          format: int64
          description: The first frame that shows it.
          minimum: 0
    ChannelEventSwitcherChanged:
      type: object
      description: A scene has been taken, or put in preview.
      required:
      - resource
      - type
      - channel
      - frame
      properties:
        resource:
          $ref: '#/components/schemas/SwitcherStatus'
        type:
          type: string
          enum:
          - switcher_changed
        channel:
          type: string
        frame:
          type: integer
          format: int64
          description: The first frame that shows it.
          minimum: 0
    ChannelEventTallyChanged:
      type: object
      description: These are all the live sources that are on program or in preview.
      required:
      - resource
      - type
      - channel
      - frame
      properties:
        resource:
          type: array
          items:
            $ref: '#/components/schemas/SourceTally'
        type:
          type: string
          enum:
          - tally_changed
        channel:
          type: string
        frame:
          type: integer
          format: int64
          description: The first frame that shows it.
          minimum: 0
    ChannelEventTransitionDone:
      type: object
      description: '`frame` is its last. After a removal there is no resource.'
      required:
      - layer
      - type
      - channel
      - frame
      properties:
        layer:
          type: integer
          format: int32
          minimum: 0
        resource:
          oneOf:
          - $ref: '#/components/schemas/LayerReport'
          - type: 'null'
        type:
          type: string
          enum:
          - transition_done
        channel:
          type: string
        frame:
          type: integer
          format: int64
          description: The first frame that shows it.
          minimum: 0
    ChannelEventTweenDone:
      type: object
      description: The layer's last running tween has reached its end, on `frame`.
      required:
      - layer
      - resource
      - type
      - channel
      - frame
      properties:
        layer:
          type: integer
          format: int32
          minimum: 0
        resource:
          $ref: '#/components/schemas/LayerReport'
        type:
          type: string
          enum:
          - tween_done
        channel:
          type: string
        frame:
          type: integer
          format: int64
          description: The first frame that shows it.
          minimum: 0
    ChannelReport:
      type: object
      required:
      - name
      - layers
      - outputs
      - status
      properties:
        format:
          $ref: '#/components/schemas/Format'
          description: |-
            A name such as `1080p50` or `1080i50`, or any size and rate, such as `640x360p25` or `{"width": 640, "height":
            360, "rate": "30000/1001"}`. A side may be up to 8192, and the rate from 0.1 to 1000.
          default: 1080p50
        aspect:
          oneOf:
          - $ref: '#/components/schemas/Aspect'
            description: The shape of a 576- or 480-line format, by default `4:3`. Other formats have square pixels.
          - type: 'null'
        transfer:
          $ref: '#/components/schemas/Transfer'
          description: '`hlg` and `pq` make the channel 10-bit BT.2020.'
          default: sdr
        clock:
          $ref: '#/components/schemas/Clock'
          description: 'With `manual`, frames are made only on `POST step {"frames": n}`, as fast as possible and with nothing dropped.'
          default: realtime
        blend_space:
          oneOf:
          - $ref: '#/components/schemas/BlendSpace'
            description: |-
              `gamma` mixes as design tools do, and is the default for SDR. `linear` mixes light, taking SDR as a 2.4 power,
              and is the default for HDR. At its default, it follows a `PATCH` of `transfer`.
          - type: 'null'
        audio_channels:
          type: integer
          description: How many the `main` bus has, at 48 kHz.
          default: 2
          maximum: 16
          minimum: 2
        audio_layout:
          oneOf:
          - $ref: '#/components/schemas/SoundLayout'
            description: What the first of them are meant for. Null takes six or more for `5.1`, and fewer for `stereo`.
          - type: 'null'
        volume_db:
          type: number
          format: double
          description: The volume of the `main` bus. At −200 or below, it is silent.
          default: 0.0
          maximum: 40
        limiter:
          oneOf:
          - $ref: '#/components/schemas/Limiter'
            description: Keeps the true peak under a ceiling, after the master volume. Null is off.
          - type: 'null'
        buses:
          type: object
          description: 'Up to 32 further sound mixes, by name, like `{"guest": {"exclude_layers": [20]}}`.'
          additionalProperties:
            $ref: '#/components/schemas/Bus'
          propertyNames:
            type: string
        loudness_lufs:
          type:
          - number
          - 'null'
          format: double
          description: Plays each file and feed at this integrated loudness, like −23. It also turns every bus's `limiter` on.
          maximum: -5
          minimum: -70
        caption_layer:
          type:
          - integer
          - 'null'
          format: int32
          description: The layer whose captions and subtitles go out. Null takes the lowest that has any and is not muted.
          minimum: 0
        alarm_after_s:
          type: number
          format: double
          description: How long the mix may be black, frozen or silent before that is an alarm, in channel time.
          default: 10.0
          maximum: 86400
          minimum: 0.01
        epoch:
          type:
          - string
          - 'null'
          format: date-time
          description: |-
            The wall time of frame 0, which in real time must be in the past. By default it is when the channel was made. A
            `PUT` that omits it keeps it.
        device:
          type:
          - string
          - 'null'
          description: |-
            Where it decodes and mixes: an id like `gpu:1`, or part of a name. By default it is the server's. A `PUT` that
            omits it keeps it.
        name:
          type: string
          readOnly: true
        layers:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/LayerReport'
          propertyNames:
            type: string
            pattern: ^[0-9]+$
        outputs:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/OutputReport'
          propertyNames:
            type: string
        status:
          $ref: '#/components/schemas/ChannelStatus'
      description: A channel's own settings.
      examples:
      - name: demo
        format: 1080p50
        aspect: null
        transfer: sdr
        clock: realtime
        blend_space: gamma
        audio_channels: 2
        audio_layout: null
        volume_db: 0.0
        limiter: null
        buses: {}
        loudness_lufs: null
        caption_layer: null
        alarm_after_s: 10.0
        epoch: "2027-01-01T06:00:00Z"
        device: null
        layers: {}
        outputs: {}
        status:
          frame: 1500
          late_frames: 0
          alarms: []
          device: gpu:0
          viewers: 1
          kernel_ms:
            combine_8: 0.02
            download: 0.07
            upload: 0.07
          switcher:
            program: null
            preview: null
            applied_frame: null
          schedule: null
          error: null
    ChannelState:
      description: A channel with all that is on it. What it omits is not there.
      type: object
      properties:
        format:
          $ref: '#/components/schemas/Format'
          description: |-
            A name such as `1080p50` or `1080i50`, or any size and rate, such as `640x360p25` or `{"width": 640, "height":
            360, "rate": "30000/1001"}`. A side may be up to 8192, and the rate from 0.1 to 1000.
          default: 1080p50
        aspect:
          oneOf:
          - $ref: '#/components/schemas/Aspect'
            description: The shape of a 576- or 480-line format, by default `4:3`. Other formats have square pixels.
          - type: 'null'
        transfer:
          $ref: '#/components/schemas/Transfer'
          description: '`hlg` and `pq` make the channel 10-bit BT.2020.'
          default: sdr
        clock:
          $ref: '#/components/schemas/Clock'
          description: 'With `manual`, frames are made only on `POST step {"frames": n}`, as fast as possible and with nothing dropped.'
          default: realtime
        blend_space:
          oneOf:
          - $ref: '#/components/schemas/BlendSpace'
            description: |-
              `gamma` mixes as design tools do, and is the default for SDR. `linear` mixes light, taking SDR as a 2.4 power,
              and is the default for HDR. At its default, it follows a `PATCH` of `transfer`.
          - type: 'null'
        audio_channels:
          type: integer
          description: How many the `main` bus has, at 48 kHz.
          default: 2
          maximum: 16
          minimum: 2
        audio_layout:
          oneOf:
          - $ref: '#/components/schemas/SoundLayout'
            description: What the first of them are meant for. Null takes six or more for `5.1`, and fewer for `stereo`.
          - type: 'null'
        volume_db:
          type: number
          format: double
          description: The volume of the `main` bus. At −200 or below, it is silent.
          default: 0.0
          maximum: 40
        limiter:
          oneOf:
          - $ref: '#/components/schemas/Limiter'
            description: Keeps the true peak under a ceiling, after the master volume. Null is off.
          - type: 'null'
        buses:
          type: object
          description: 'Up to 32 further sound mixes, by name, like `{"guest": {"exclude_layers": [20]}}`.'
          additionalProperties:
            $ref: '#/components/schemas/Bus'
          propertyNames:
            type: string
        loudness_lufs:
          type:
          - number
          - 'null'
          format: double
          description: Plays each file and feed at this integrated loudness, like −23. It also turns every bus's `limiter` on.
          maximum: -5
          minimum: -70
        caption_layer:
          type:
          - integer
          - 'null'
          format: int32
          description: The layer whose captions and subtitles go out. Null takes the lowest that has any and is not muted.
          minimum: 0
        alarm_after_s:
          type: number
          format: double
          description: How long the mix may be black, frozen or silent before that is an alarm, in channel time.
          default: 10.0
          maximum: 86400
          minimum: 0.01
        epoch:
          type:
          - string
          - 'null'
          format: date-time
          description: |-
            The wall time of frame 0, which in real time must be in the past. By default it is when the channel was made. A
            `PUT` that omits it keeps it.
        device:
          type:
          - string
          - 'null'
          description: |-
            Where it decodes and mixes: an id like `gpu:1`, or part of a name. By default it is the server's. A `PUT` that
            omits it keeps it.
        scenes:
          type:
          - object
          - 'null'
          description: The scenes, by name. If this is given, other scenes are removed.
          additionalProperties:
            $ref: '#/components/schemas/Scene'
          propertyNames:
            type: string
        macros:
          type:
          - object
          - 'null'
          description: The macros, by name. If this is given, other macros are removed.
          additionalProperties:
            $ref: '#/components/schemas/Macro'
          propertyNames:
            type: string
        highlights:
          type:
          - object
          - 'null'
          description: The highlights, by name. If this is given, other highlights are removed.
          additionalProperties:
            $ref: '#/components/schemas/Highlight'
          propertyNames:
            type: string
        layers:
          type:
          - object
          - 'null'
          description: The layers, by number. If this is given, other layers are removed.
          additionalProperties:
            $ref: '#/components/schemas/Layer'
          propertyNames:
            type: string
            pattern: ^[0-9]+$
        outputs:
          type:
          - object
          - 'null'
          description: The outputs, by name. If this is given, other outputs are removed.
          additionalProperties:
            $ref: '#/components/schemas/Output'
          propertyNames:
            type: string
        schedule:
          oneOf:
          - $ref: '#/components/schemas/Schedule'
            description: If this is given, it replaces the channel's schedule.
          - type: 'null'
        cues:
          type: object
          description: By layer.
          additionalProperties:
            $ref: '#/components/schemas/Cue'
          propertyNames:
            type: string
            pattern: ^[0-9]+$
    ChannelStatus:
      type: object
      required:
      - frame
      - late_frames
      - alarms
      - device
      - viewers
      - kernel_ms
      - switcher
      properties:
        frame:
          type: integer
          format: int64
          description: The number of the next frame. In real time it follows from the epoch.
          minimum: 0
        late_frames:
          type: integer
          format: int64
          description: Frames that were not mixed in time, for which the picture before was repeated.
          minimum: 0
        alarms:
          type: array
          items:
            $ref: '#/components/schemas/Alarm'
          description: The alarms that stand now.
        device:
          type: string
          description: The device that it mixes on, like `gpu:0`.
        viewers:
          type: integer
          description: How many clients read `stream.ts`.
          minimum: 0
        kernel_ms:
          type: object
          description: Device time for each kernel and transfer in a frame, averaged over the latest frames mixed.
          additionalProperties:
            type: number
            format: double
          propertyNames:
            type: string
        switcher:
          $ref: '#/components/schemas/SwitcherStatus'
          description: Which scenes are on program and in preview.
        schedule:
          oneOf:
          - $ref: '#/components/schemas/ScheduleStatus'
            description: What the schedule is doing, if there is one.
          - type: 'null'
        error:
          type:
          - string
          - 'null'
          description: Why the channel has stopped, or why the device could not mix the latest frame.
      examples:
      - frame: 1500
        late_frames: 0
        alarms: []
        device: gpu:0
        viewers: 1
        kernel_ms:
          combine_8: 0.02
          download: 0.07
          upload: 0.07
        switcher:
          program: null
          preview: null
          applied_frame: null
        schedule: null
        error: null
    Chroma:
      type: string
      enum:
      - "4:2:0"
      - "4:2:2"
      - "4:4:4"
    Clock:
      type: string
      description: '`manual` makes frames only on `POST …/step`: as fast as it can, dropping nothing.'
      enum:
      - realtime
      - manual
    ColorTags:
      type: object
      description: What is known of a picture's color. As a setting, each field overrides the source's own tag.
      properties:
        matrix:
          oneOf:
          - $ref: '#/components/schemas/Matrix'
          - type: 'null'
        range:
          oneOf:
          - $ref: '#/components/schemas/Range'
          - type: 'null'
        transfer:
          oneOf:
          - $ref: '#/components/schemas/Transfer'
          - type: 'null'
        primaries:
          oneOf:
          - $ref: '#/components/schemas/Primaries'
          - type: 'null'
    Compressor:
      type: object
      description: Evens out the loud and the quiet.
      properties:
        threshold_db:
          type: number
          format: double
          description: It acts on peaks above this.
          default: -24.0
          maximum: 0
          minimum: -100
        ratio:
          type: number
          format: double
          description: For so many decibels above the threshold, one comes out.
          default: 3.0
          maximum: 100
          minimum: 1
        knee_db:
          type: number
          format: double
          description: The width of the bend around the threshold.
          default: 6.0
          maximum: 40
          minimum: 0
        attack_ms:
          type: number
          format: double
          description: The time constant with which it turns down.
          default: 10.0
          maximum: 1000
          minimum: 0.1
        release_ms:
          type: number
          format: double
          description: The time constant of its recovery.
          default: 150.0
          maximum: 10000
          minimum: 5
        makeup_db:
          type: number
          format: double
          description: The gain after it.
          default: 0.0
          maximum: 40
          minimum: 0
    CornerPin:
      type: object
      description: |-
        Where the corners of `rect` go, before it is turned. They must make a convex shape, and what lies
        between them is drawn in true perspective.
      properties:
        top_left:
          $ref: '#/components/schemas/Point'
        top_right:
          $ref: '#/components/schemas/Point'
        bottom_right:
          $ref: '#/components/schemas/Point'
        bottom_left:
          $ref: '#/components/schemas/Point'
    Crop:
      type: object
      description: The fraction of the picture to cut off each side. What is left is then fitted to `rect`.
      properties:
        left:
          type: number
          format: double
          default: 0.0
        top:
          type: number
          format: double
          default: 0.0
        right:
          type: number
          format: double
          default: 0.0
        bottom:
          type: number
          format: double
          default: 0.0
    Cue:
      description: |-
        The source to put on air at the next take. Any other field of a layer that it names is replaced along with
        it, and the rest are kept.
      type: object
      properties:
        source:
          oneOf:
          - $ref: '#/components/schemas/Source'
            description: What the layer shows. With null it shows nothing, and keeps its other settings.
          - type: 'null'
        rect:
          $ref: '#/components/schemas/Rect'
          description: Where it goes, in fractions of the channel from the top left. It may reach outside.
        fit:
          $ref: '#/components/schemas/Fit'
          default: contain
        crop:
          $ref: '#/components/schemas/Crop'
        flip:
          $ref: '#/components/schemas/Flip'
        rotation_deg:
          type: number
          format: double
          description: Turns it clockwise about `anchor`. A tween to 720 turns it twice.
          default: 0.0
        anchor:
          $ref: '#/components/schemas/Anchor'
        corner_pin:
          $ref: '#/components/schemas/CornerPin'
          description: |-
            Where the corners of `rect` go, in fractions of it, drawn in perspective. They must make a convex shape, and
            nothing shows while a tween passes through another.
        clip:
          $ref: '#/components/schemas/Rect'
          description: A window fixed on the channel. Nothing of the layer shows outside it.
        corner_radius_px:
          type: number
          format: double
          description: Rounds the corners, by at most half the shorter side.
          default: 0.0
          maximum: 10000
          minimum: 0
        border:
          $ref: '#/components/schemas/Border'
        shadow:
          $ref: '#/components/schemas/Shadow'
        key:
          oneOf:
          - $ref: '#/components/schemas/Key'
            description: Makes part of the picture transparent, by `chroma`, `luma` or `difference`.
          - type: 'null'
        matte:
          oneOf:
          - $ref: '#/components/schemas/Matte'
            description: |-
              Like `{"layer": 2}`: shows this layer only where that one would be seen, `by` its `luma` (the default) or its
              `alpha`. `invert` reverses that. If that layer is empty, nothing shows.
          - type: 'null'
        matte_for_next:
          type: boolean
          description: Makes this layer the luma matte of the next one up that has a source, unless that has its own.
          default: false
        show_matte:
          type: boolean
          description: Shows the layer's alpha as a gray picture, for setting up a key or a matte.
          default: false
        grade:
          $ref: '#/components/schemas/Grade'
          description: Color correction.
        blur_px:
          type: number
          format: double
          description: The standard deviation of a Gaussian blur. A large one costs no more than a small one.
          default: 0.0
          maximum: 200
          minimum: 0
        opacity:
          type: number
          format: double
          description: At 0 the layer is not seen, but it is still heard.
          default: 1.0
          maximum: 1
          minimum: 0
        blend:
          $ref: '#/components/schemas/Blend'
          description: How its color meets what is under it, in the channel's blend space.
          default: normal
        hide_in_breaks:
          type: boolean
          description: Takes it off during every break, picture and sound, as for a logo.
          default: false
        volume_db:
          type: number
          format: double
          description: At −200 or below, the layer is silent.
          default: 0.0
          maximum: 40
        mute:
          type: boolean
          description: Silences the layer, and keeps its volume.
          default: false
        pan:
          type: number
          format: double
          description: 'Balances the first two audio channels: −1 silences the right, and 1 the left.'
          default: 0.0
          maximum: 1
          minimum: -1
        delay_ms:
          type: number
          format: double
          description: How much later than the picture the sound is heard.
          default: 0.0
          maximum: 5000
          minimum: 0
        audio_map:
          type:
          - array
          - 'null'
          items:
            type:
            - integer
            - 'null'
            minimum: 0
          description: |-
            For each of the channel's audio channels, the source's channel to play there, from 0, or null for none. `[2, 3]`
            plays the second pair.
        audio_matrix:
          type:
          - array
          - 'null'
          items:
            type: array
            items:
              type: number
              format: double
          description: |-
            Takes the place of `audio_map` where channels must be mixed. It has a row for each of the channel's audio
            channels, with a gain for each of the source's. `[[0.5, 0.5], [0.5, 0.5]]` makes stereo mono.
        gain_db:
          type: number
          format: double
          description: The input gain, before the filters and the fader.
          default: 0.0
          maximum: 40
        high_pass_hz:
          type:
          - number
          - 'null'
          format: double
          description: Cuts rumble below this, by 12 dB an octave. 80 suits speech. Null is off.
          maximum: 20000
          minimum: 20
        gate:
          oneOf:
          - $ref: '#/components/schemas/Gate'
            description: Turns a microphone down while nobody speaks into it. `{}` takes the defaults, and null is off.
          - type: 'null'
        equalizer:
          oneOf:
          - $ref: '#/components/schemas/Equalizer'
            description: 'Like `{"high_mid": {"hz": 3000, "gain_db": 4}}`. Null is off.'
          - type: 'null'
        compressor:
          oneOf:
          - $ref: '#/components/schemas/Compressor'
            description: Evens out the loud and the quiet. `{}` takes the defaults, and null is off.
          - type: 'null'
        duck:
          oneOf:
          - $ref: '#/components/schemas/Duck'
            description: 'Like `{"by_layers": [30]}`: turns this layer down while any of those is heard. Null is off.'
          - type: 'null'
        sends:
          type: object
          description: How it feeds buses, by their names, `main` among them. A bus that is not named hears it as its fader leaves it.
          additionalProperties:
            $ref: '#/components/schemas/BusSend'
          propertyNames:
            type: string
        transition:
          $ref: '#/components/schemas/Transition'
          description: The transition that the take uses.
        auto:
          type: boolean
          description: Takes it without being asked, so that the transition is over as the clip on air ends.
          default: false
        position_s:
          type:
          - number
          - 'null'
          format: double
          description: Where a file starts, if not at its `in_s`. A loop still goes back to that.
          minimum: 0
        calls:
          type: array
          items:
            $ref: '#/components/schemas/PageCall'
          description: The `invoke` calls that a cued template has been given, and a CasparCG template's `next`. They are made on its first frame.
    CueReport:
      type: object
      required:
      - status
      properties:
        source:
          oneOf:
          - $ref: '#/components/schemas/Source'
            description: What the layer shows. With null it shows nothing, and keeps its other settings.
          - type: 'null'
        rect:
          $ref: '#/components/schemas/Rect'
          description: Where it goes, in fractions of the channel from the top left. It may reach outside.
        fit:
          $ref: '#/components/schemas/Fit'
          default: contain
        crop:
          $ref: '#/components/schemas/Crop'
        flip:
          $ref: '#/components/schemas/Flip'
        rotation_deg:
          type: number
          format: double
          description: Turns it clockwise about `anchor`. A tween to 720 turns it twice.
          default: 0.0
        anchor:
          $ref: '#/components/schemas/Anchor'
        corner_pin:
          $ref: '#/components/schemas/CornerPin'
          description: |-
            Where the corners of `rect` go, in fractions of it, drawn in perspective. They must make a convex shape, and
            nothing shows while a tween passes through another.
        clip:
          $ref: '#/components/schemas/Rect'
          description: A window fixed on the channel. Nothing of the layer shows outside it.
        corner_radius_px:
          type: number
          format: double
          description: Rounds the corners, by at most half the shorter side.
          default: 0.0
          maximum: 10000
          minimum: 0
        border:
          $ref: '#/components/schemas/Border'
        shadow:
          $ref: '#/components/schemas/Shadow'
        key:
          oneOf:
          - $ref: '#/components/schemas/Key'
            description: Makes part of the picture transparent, by `chroma`, `luma` or `difference`.
          - type: 'null'
        matte:
          oneOf:
          - $ref: '#/components/schemas/Matte'
            description: |-
              Like `{"layer": 2}`: shows this layer only where that one would be seen, `by` its `luma` (the default) or its
              `alpha`. `invert` reverses that. If that layer is empty, nothing shows.
          - type: 'null'
        matte_for_next:
          type: boolean
          description: Makes this layer the luma matte of the next one up that has a source, unless that has its own.
          default: false
        show_matte:
          type: boolean
          description: Shows the layer's alpha as a gray picture, for setting up a key or a matte.
          default: false
        grade:
          $ref: '#/components/schemas/Grade'
          description: Color correction.
        blur_px:
          type: number
          format: double
          description: The standard deviation of a Gaussian blur. A large one costs no more than a small one.
          default: 0.0
          maximum: 200
          minimum: 0
        opacity:
          type: number
          format: double
          description: At 0 the layer is not seen, but it is still heard.
          default: 1.0
          maximum: 1
          minimum: 0
        blend:
          $ref: '#/components/schemas/Blend'
          description: How its color meets what is under it, in the channel's blend space.
          default: normal
        hide_in_breaks:
          type: boolean
          description: Takes it off during every break, picture and sound, as for a logo.
          default: false
        volume_db:
          type: number
          format: double
          description: At −200 or below, the layer is silent.
          default: 0.0
          maximum: 40
        mute:
          type: boolean
          description: Silences the layer, and keeps its volume.
          default: false
        pan:
          type: number
          format: double
          description: 'Balances the first two audio channels: −1 silences the right, and 1 the left.'
          default: 0.0
          maximum: 1
          minimum: -1
        delay_ms:
          type: number
          format: double
          description: How much later than the picture the sound is heard.
          default: 0.0
          maximum: 5000
          minimum: 0
        audio_map:
          type:
          - array
          - 'null'
          items:
            type:
            - integer
            - 'null'
            minimum: 0
          description: |-
            For each of the channel's audio channels, the source's channel to play there, from 0, or null for none. `[2, 3]`
            plays the second pair.
        audio_matrix:
          type:
          - array
          - 'null'
          items:
            type: array
            items:
              type: number
              format: double
          description: |-
            Takes the place of `audio_map` where channels must be mixed. It has a row for each of the channel's audio
            channels, with a gain for each of the source's. `[[0.5, 0.5], [0.5, 0.5]]` makes stereo mono.
        gain_db:
          type: number
          format: double
          description: The input gain, before the filters and the fader.
          default: 0.0
          maximum: 40
        high_pass_hz:
          type:
          - number
          - 'null'
          format: double
          description: Cuts rumble below this, by 12 dB an octave. 80 suits speech. Null is off.
          maximum: 20000
          minimum: 20
        gate:
          oneOf:
          - $ref: '#/components/schemas/Gate'
            description: Turns a microphone down while nobody speaks into it. `{}` takes the defaults, and null is off.
          - type: 'null'
        equalizer:
          oneOf:
          - $ref: '#/components/schemas/Equalizer'
            description: 'Like `{"high_mid": {"hz": 3000, "gain_db": 4}}`. Null is off.'
          - type: 'null'
        compressor:
          oneOf:
          - $ref: '#/components/schemas/Compressor'
            description: Evens out the loud and the quiet. `{}` takes the defaults, and null is off.
          - type: 'null'
        duck:
          oneOf:
          - $ref: '#/components/schemas/Duck'
            description: 'Like `{"by_layers": [30]}`: turns this layer down while any of those is heard. Null is off.'
          - type: 'null'
        sends:
          type: object
          description: How it feeds buses, by their names, `main` among them. A bus that is not named hears it as its fader leaves it.
          additionalProperties:
            $ref: '#/components/schemas/BusSend'
          propertyNames:
            type: string
        transition:
          $ref: '#/components/schemas/Transition'
          description: The transition that the take uses.
        auto:
          type: boolean
          description: Takes it without being asked, so that the transition is over as the clip on air ends.
          default: false
        position_s:
          type:
          - number
          - 'null'
          format: double
          description: Where a file starts, if not at its `in_s`. A loop still goes back to that.
          minimum: 0
        calls:
          type: array
          items:
            $ref: '#/components/schemas/PageCall'
          description: The `invoke` calls that a cued template has been given, and a CasparCG template's `next`. They are made on its first frame.
        status:
          $ref: '#/components/schemas/SourceStatus'
      description: |-
        The source to put on air at the next take. Any other field of a layer that it names is replaced along with
        it, and the rest are kept.
      examples:
      - source:
          type: file
          path: news/open.mp4
          folder: media
          subtitles_path: null
          key_path: null
          loop: true
          in_s: 0.0
          out_s: null
          speed: 1.0
          speed_audio: keep_pitch
          retime: repeat
          on_end: hold
          growing: false
          sequence: null
          alpha: straight
          colorimetry:
            matrix: null
            range: null
            transfer: null
            primaries: null
          scan: auto
          audio_track: null
        transition:
          type: cut
        auto: false
        status:
          state: paused
          position_s: 0.0
          duration_s: 30.0
          starved_frames: 0
          decoding: nvdec
    CustomAction:
      type: object
      required:
      - id
      properties:
        id:
          type: string
        name:
          type:
          - string
          - 'null'
        schema:
          type:
          - object
          - 'null'
          description: A JSON Schema of its payload.
    CustomFormat:
      type: object
      description: Progressive BT.709 with square pixels.
      required:
      - width
      - height
      - rate
      properties:
        width:
          type: integer
          format: int32
          maximum: 8192
          minimum: 1
        height:
          type: integer
          format: int32
          maximum: 8192
          minimum: 1
        rate:
          $ref: '#/components/schemas/Rate'
    DataFormat:
      type: string
      enum:
      - json
      - xml
    Day:
      type: string
      enum:
      - mon
      - tue
      - wed
      - thu
      - fri
      - sat
      - sun
    Declared:
      type: object
      required:
      - channels
      properties:
        channels:
          type: array
          items:
            type: string
    DecodePath:
      type: string
      description: With `nvdec`, pictures never leave the GPU.
      enum:
      - nvdec
      - nvdec_via_host
      - vaapi_via_host
      - software
    Departure:
      type: string
      enum:
      - joined_late
      - cut
      - failed
      - feed_lost
      - stand_in
      - held
      - skipped
      - taken
      - overridden
      - rejoined
      - schedule_changed
      - interrupted
    Direction:
      type: string
      description: 'The way that things move: with `right`, the new picture comes in from the left.'
      enum:
      - left
      - right
      - up
      - down
    Duck:
      type: object
      description: Turns a layer down while others are heard. The defaults suit speech.
      properties:
        by_layers:
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
          description: The layers that turn it down.
          default: []
        depth_db:
          type: number
          format: double
          description: How far it is turned down.
          default: 12.0
          maximum: 100
          minimum: 0
        threshold_db:
          type: number
          format: double
          description: One of those is heard while its peaks are above this, after its volume and mute.
          default: -40.0
          maximum: 0
          minimum: -100
        attack_ms:
          type: number
          format: double
          description: How long it takes to go down.
          default: 50.0
          maximum: 5000
          minimum: 1
        hold_ms:
          type: number
          format: double
          description: How long it stays down after they were last heard, which bridges the gaps between words.
          default: 600.0
          maximum: 10000
          minimum: 20
        release_ms:
          type: number
          format: double
          description: How long it takes to come back.
          default: 600.0
          maximum: 10000
          minimum: 5
    Easing:
      oneOf:
      - type: string
      - type: array
        items:
          type: number
          format: double
      description: |-
        `linear`; CSS's `ease`, `ease_in`, `ease_out` and `ease_in_out`; or one of Penner's, named `ease_`, then `in`,
        `out`, `in_out` or `out_in`, then `_quad`, `_cubic`, `_quart`, `_quint`, `_sine`, `_expo`, `_circ`, `_elastic`,
        `_back` or `_bounce`. Or a cubic Bézier's `[x1, y1, x2, y2]`, as in CSS.
    Edge:
      type: string
      enum:
      - start
      - end
    EncoderChoice:
      type: string
      description: |-
        `auto` takes the first of `nvenc`, `qsv`, `vaapi` and `software` that passes a trial, on the channel's own GPU
        if it can. Any other must pass, or the output is refused.
      enum:
      - auto
      - nvenc
      - qsv
      - vaapi
      - software
    EncoderStatus:
      type: object
      required:
      - id
      - name
      - reason
      - width
      - height
      properties:
        id:
          type: integer
          format: int64
          description: Outputs that share an encoder show the same.
          minimum: 0
        name:
          type: string
          description: FFmpeg's, like `libx264` or `h264_nvenc`.
        reason:
          type: string
          description: Why it is this one.
        width:
          type: integer
          format: int32
          minimum: 0
        height:
          type: integer
          format: int32
          minimum: 0
        bitrate:
          type:
          - integer
          - 'null'
          format: int32
          description: What it aims at, in bit/s, if the codec takes one.
          minimum: 0
    Equalizer:
      type: object
      description: Four bands, each with `hz`, `gain_db` and `q`. One with no gain does nothing.
      properties:
        low:
          $ref: '#/components/schemas/Band'
          description: A shelf, by default below 100 Hz.
        low_mid:
          $ref: '#/components/schemas/Band'
          description: A bell, by default around 400 Hz.
        high_mid:
          $ref: '#/components/schemas/Band'
          description: A bell, by default around 2,500 Hz.
        high:
          $ref: '#/components/schemas/Band'
          description: A shelf, by default above 8,000 Hz.
    Event:
      oneOf:
      - $ref: '#/components/schemas/State'
      - $ref: '#/components/schemas/ChannelEvent'
      description: Each event's data is one of these, and its name is the `type`.
    Factors:
      type: object
      description: Up to 10. Above 1 is brighter.
      properties:
        red:
          type: number
          format: double
          default: 1.0
        green:
          type: number
          format: double
          default: 1.0
        blue:
          type: number
          format: double
          default: 1.0
    Fault:
      type: object
      description: One of a document's faults.
      required:
      - field
      - detail
      properties:
        field:
          type: string
        detail:
          type: string
    Fec:
      type: object
      description: SMPTE 2022-1. Column packets go to the port 2 above the stream's, and row packets to the port 4 above.
      properties:
        columns:
          type: integer
          description: 'L: the longest burst of losses that can be mended.'
          default: 10
          maximum: 20
          minimum: 4
        rows:
          type: integer
          description: D. Columns times rows is at most 100.
          default: 10
          maximum: 20
          minimum: 4
    FeedFault:
      type: string
      description: What can be wrong with a feed that keeps coming.
      enum:
      - black
      - freeze
      - silence
    FeedStatus:
      type: object
      description: For a live feed.
      required:
      - bitrate
      - buffer_ms
      - dropped_frames
      - repeated_frames
      - connections
      - layers
      - waiting_for_caller
      - using_backup
      - showing_fallback
      properties:
        bitrate:
          type: integer
          format: int64
          description: Of the tracks that are played, in bit/s, over the last few seconds.
          minimum: 0
        video:
          oneOf:
          - $ref: '#/components/schemas/VideoFacts'
            description: The picture's format, once one has been decoded.
          - type: 'null'
        audio:
          oneOf:
          - $ref: '#/components/schemas/AudioFacts'
            description: The sound's format.
          - type: 'null'
        buffer_ms:
          type: integer
          format: int32
          description: How much has been received and not yet played.
          minimum: 0
        dropped_frames:
          type: integer
          format: int64
          description: Pictures that were passed over, for drift or because the feed's rate is higher than the channel's.
          minimum: 0
        repeated_frames:
          type: integer
          format: int64
          description: Frames that showed the picture before.
          minimum: 0
        fault:
          type:
          - string
          - 'null'
          description: Why it gives no picture or no sound just now, although data comes.
        last_error:
          type:
          - string
          - 'null'
          description: What last went wrong, even if it has recovered.
        connections:
          type: integer
          format: int64
          description: How often it has connected.
          minimum: 0
        layers:
          type: integer
          description: How many layers and cues share this connection and its decoder.
          minimum: 0
        waiting_for_caller:
          type: boolean
          description: It listens, and only lacks a sender.
        using_backup:
          type: boolean
          description: '`backup_url` is playing.'
        showing_fallback:
          type: boolean
          description: The fallback is showing.
    FileFacts:
      type: object
      description: An event or an item that has none of its own takes these.
      properties:
        title:
          type:
          - string
          - 'null'
          description: Of the film or the episode, for the guide and the as-run log.
        series:
          type:
          - string
          - 'null'
          description: The series that it is an episode of.
        season:
          type:
          - integer
          - 'null'
          format: int32
          description: The season's number, from 1.
          minimum: 1
        episode:
          type:
          - integer
          - 'null'
          format: int32
          description: The episode's number, from 1.
          minimum: 1
        description:
          type:
          - string
          - 'null'
          description: For the guide.
        category:
          type:
          - string
          - 'null'
          description: For the guide.
        rating:
          type:
          - string
          - 'null'
          description: An age rating, like `TV-PG`.
        image:
          type:
          - string
          - 'null'
          description: The web address of a picture for the guide. Lamina passes it on, and never fetches it.
        advert:
          type: boolean
          description: Keeps it out of the guide.
          default: false
        in_s:
          type: number
          format: double
          description: Where it starts.
          default: 0.0
          minimum: 0
        out_s:
          type:
          - number
          - 'null'
          format: double
          description: Where it ends.
        breaks:
          type: array
          items:
            $ref: '#/components/schemas/Break'
          description: Its break points, in order. Here `at_s` counts from the start of the file, whatever its trims.
          default: []
          maxItems: 256
    Finding:
      type: object
      description: What a check before air has found.
      required:
      - kind
      - id
      - detail
      properties:
        kind:
          $ref: '#/components/schemas/FindingKind'
        at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it would matter. Null for the filler, and for an event that would never air.
        row:
          type:
          - integer
          - 'null'
          description: |-
            The event's place in the list from 1, or its row in an imported file. Null for the filler, and for an
            event that is not the file's.
          minimum: 0
        id:
          type: string
        detail:
          type: string
    FindingKind:
      type: string
      enum:
      - gap
      - overlap
      - missing
      - unplayable
      - trim
      - late
      - subtitles
    Fit:
      type: string
      description: '`contain` shows the whole picture, centered; `cover` fills `rect` and crops; `stretch` distorts.'
      enum:
      - contain
      - cover
      - stretch
    Flip:
      type: object
      description: Mirrors the picture where it stands.
      properties:
        horizontal:
          type: boolean
          default: false
        vertical:
          type: boolean
          default: false
    Format:
      oneOf:
      - $ref: '#/components/schemas/NamedFormat'
      - $ref: '#/components/schemas/CustomFormat'
      description: |-
        A name such as `1080p50`, `720p59.94` or `1080i50` (the field rate if interlaced), or a custom raster, which may also be
        written like `640x360p25`.
    Gate:
      type: object
      description: Turns a microphone down while nobody speaks into it.
      properties:
        threshold_db:
          type: number
          format: double
          description: It opens for peaks above this.
          default: -45.0
          maximum: 0
          minimum: -100
        depth_db:
          type: number
          format: double
          description: How far the sound is turned down while it is shut.
          default: 40.0
          maximum: 100
          minimum: 0
        attack_ms:
          type: number
          format: double
          description: How long it takes to open.
          default: 2.0
          maximum: 1000
          minimum: 0.1
        hold_ms:
          type: number
          format: double
          description: How long it stays open after the last peak.
          default: 200.0
          maximum: 10000
          minimum: 20
        release_ms:
          type: number
          format: double
          description: How long it takes to shut.
          default: 200.0
          maximum: 10000
          minimum: 5
    Grade:
      type: object
      description: Color correction, on signal values from 0 to 1, in the order of these fields.
      properties:
        levels:
          $ref: '#/components/schemas/Levels'
        brightness:
          type: number
          format: double
          description: A factor.
          default: 1.0
          maximum: 10
          minimum: 0
        contrast:
          type: number
          format: double
          description: A factor, about mid gray.
          default: 1.0
          maximum: 10
          minimum: 0
        saturation:
          type: number
          format: double
          description: A factor; 0 is monochrome.
          default: 1.0
          maximum: 10
          minimum: 0
        hue_deg:
          type: number
          format: double
          description: Turns red towards yellow.
          default: 0.0
        lift:
          $ref: '#/components/schemas/Offsets'
          description: |-
            Raises black, from −1 to 1 for each color. With the next two, a level v becomes ((v + lift × (1 − v)) × gain) ^
            (1 / gamma).
        gain:
          $ref: '#/components/schemas/Factors'
          description: A factor for each color, up to 10.
        gamma:
          $ref: '#/components/schemas/Factors'
          description: Up to 10 for each color. Above 1 is brighter.
        invert:
          type: boolean
          description: Makes a negative.
          default: false
        lut_path:
          type:
          - string
          - 'null'
          description: A `.cube` file below the media folder.
        lut_amount:
          type: number
          format: double
          description: How much of the LUT is mixed in.
          default: 1.0
          maximum: 1
          minimum: 0
    GuestLight:
      type: object
      required:
      - tally
      properties:
        tally:
          $ref: '#/components/schemas/Tally'
    GuestReport:
      type: object
      required:
      - expires
      - link
      - invited_by
      - name
      - connected
      properties:
        expires:
          type: string
          format: date-time
          description: Their link stops working then, even while they are on air.
        link:
          type: integer
          format: int32
          description: Tells their link from earlier ones.
          minimum: 0
        invited_by:
          type: string
          description: The name of the token that invited them. Their link ends with it.
        name:
          type: string
        url:
          type:
          - string
          - 'null'
          description: Their link, as a path to put after the server's address. It is left out for a token that may only look, and once the token that invited them is gone.
        connected:
          type: boolean
          description: Whether their browser is sending.
      description: Their name is that of their `whip` source, and of the bus that they hear.
    Handover:
      type: object
      properties:
        at:
          type:
          - string
          - 'null'
          format: date-time
          description: From 1 to 60 s ahead. By default, in a second.
    HandoverReport:
      type: object
      required:
      - at
      - frames
      properties:
        at:
          type: string
          format: date-time
        frames:
          type: object
          description: 'By channel: the first that the other server has sent.'
          additionalProperties:
            type: integer
            format: int64
            minimum: 0
          propertyNames:
            type: string
    Heartbeat:
      type: object
      description: What a server tells the other of its pair.
      required:
      - id
      - role
      - active
      - term
      - claim
      - has_caught_up
      - stamp_ms
      - time
      properties:
        id:
          type: string
          description: New with each start.
        role:
          $ref: '#/components/schemas/PairRole'
        active:
          type: boolean
        term:
          type: integer
          format: int64
          minimum: 0
        claim:
          type: integer
          format: int32
          description: 1 if it was active when it stopped, and −1 if it has handed over.
        has_caught_up:
          type: boolean
          description: 'On standby: it had all that it was last told of.'
        error:
          type:
          - string
          - 'null'
          description: What keeps the standby from being in step, as far as this server knows.
        stamp_ms:
          type: integer
          format: int64
          description: Since its start.
          minimum: 0
        time:
          type: string
          format: date-time
          description: By the clock that its frames follow.
        handover_at:
          type:
          - string
          - 'null'
          format: date-time
    Highlight:
      type: object
      description: A marked stretch of a replay buffer.
      required:
      - source
      properties:
        title:
          type: string
          description: Up to 200 characters.
          maxLength: 200
        source:
          $ref: '#/components/schemas/Source'
          description: A `replay` with `from`, ready to be put on a layer or in a playlist.
    HighlightReport:
      type: object
      required:
      - source
      - name
      properties:
        title:
          type: string
          description: Up to 200 characters.
          maxLength: 200
        source:
          $ref: '#/components/schemas/Source'
          description: A `replay` with `from`, ready to be put on a layer or in a playlist.
        name:
          type: string
          readOnly: true
      description: A marked stretch of a replay buffer.
    HtmlSource:
      type: object
      description: 'A web page, a CasparCG template or an OGraf graphic: transparent, at the channel''s size, and on channel time.'
      properties:
        path:
          type:
          - string
          - 'null'
          description: |-
            An `.html` file or an `.ograf.json` manifest, below the media folder. A query or a fragment may follow its
            extension, as in `lower.html?name=x`.
        url:
          oneOf:
          - $ref: '#/components/schemas/StreamUrl'
            description: An `http` or `https` page instead.
          - type: 'null'
        data:
          description: An object. A CasparCG template also takes a string, such as its XML.
        data_format:
          $ref: '#/components/schemas/DataFormat'
          description: With `xml`, a CasparCG template is given an object as `<templateData>`.
        playing:
          type: boolean
          description: |-
            With false, it is loaded and waits for `play`. It follows `play` and `stop`, and becomes false once an OGraf
            graphic has ended.
          default: true
        step:
          type: integer
          format: int32
          description: The step that an OGraf graphic is at while it plays, from 0. It follows `play` and `next`.
          default: 0
          minimum: 0
    ImportReport:
      description: The schedule as an import leaves it, and what that changes.
      type: object
      required:
      - added
      - replaced
      - removed
      - unchanged
      - expired
      - ignored_columns
      properties:
        added:
          type: array
          items:
            $ref: '#/components/schemas/ChangedEvent'
          description: The new events, each with its `id`, `title` and `start`.
        replaced:
          type: array
          items:
            $ref: '#/components/schemas/ChangedEvent'
          description: The file's events that took the place of one with the same id or start, whose title is in `was`.
        removed:
          type: array
          items:
            $ref: '#/components/schemas/ChangedEvent'
          description: The events that went.
        unchanged:
          type: integer
          description: How many of the file's events were there already.
          minimum: 0
        expired:
          type: integer
          description: How many others went because they were over a week ago.
          minimum: 0
        layer:
          type: integer
          format: int32
          description: The layer that it plays on. That layer's `source` cannot be set meanwhile, and its other settings still apply.
          default: 10
          minimum: 0
        time_zone:
          type: string
          description: An IANA name like `Europe/Berlin`, for repeats, imports and the guide.
          default: UTC
        filler:
          oneOf:
          - $ref: '#/components/schemas/Source'
            description: |-
              A source that loops in gaps, from its start each time, and stands in for what fails. Without one, the layer is
              empty then.
          - type: 'null'
        spots:
          oneOf:
          - $ref: '#/components/schemas/Source'
            description: 'A playlist of spots, like `{"type": "playlist", "watch": "ads"}`. Breaks are filled to their length from it.'
          - type: 'null'
        slate:
          oneOf:
          - $ref: '#/components/schemas/Source'
            description: What takes the rest of a break, when no more spots fit. By default it is the filler.
          - type: 'null'
        events:
          type: array
          items:
            $ref: '#/components/schemas/ScheduleEvent'
          description: Up to 100,000.
          maxItems: 100000
        ignored_columns:
          type: array
          items:
            type: string
          description: A spreadsheet's columns whose names are not known.
        status:
          oneOf:
          - $ref: '#/components/schemas/ScheduleStatus'
            description: Null after a dry run.
          - type: 'null'
    Invitation:
      type: object
      description: How long a guest's link is to work.
      properties:
        valid_for_s:
          type: integer
          format: int32
          description: From now. It must last until they have left the air.
          default: 86400
          maximum: 2678400
          minimum: 1
    Invoke:
      type: object
      required:
      - name
      properties:
        name:
          type: string
          description: A function of the page's, like `showScore` or `board.flash`; or an OGraf graphic's custom action.
        args:
          type: array
          items: {}
          description: A function's arguments. A custom action takes one, its payload.
        skip_animation:
          type: boolean
          description: For an OGraf graphic.
    Item:
      oneOf:
      - $ref: '#/components/schemas/ItemColor'
      - $ref: '#/components/schemas/ItemBars'
      - $ref: '#/components/schemas/ItemFile'
      - $ref: '#/components/schemas/ItemStream'
      - $ref: '#/components/schemas/ItemRoute'
      - $ref: '#/components/schemas/ItemPlaylist'
      - $ref: '#/components/schemas/ItemText'
      - $ref: '#/components/schemas/ItemGradient'
      - $ref: '#/components/schemas/ItemHtml'
      - $ref: '#/components/schemas/ItemMultiviewer'
      - $ref: '#/components/schemas/ItemReplay'
      - $ref: '#/components/schemas/ItemWhip'
      - $ref: '#/components/schemas/ItemOmt'
      - $ref: '#/components/schemas/ItemNdi'
      description: A source in a playlist or a break, with a few more fields.
      discriminator:
        propertyName: type
        mapping:
          color: '#/components/schemas/ItemColor'
          bars: '#/components/schemas/ItemBars'
          file: '#/components/schemas/ItemFile'
          stream: '#/components/schemas/ItemStream'
          route: '#/components/schemas/ItemRoute'
          playlist: '#/components/schemas/ItemPlaylist'
          text: '#/components/schemas/ItemText'
          gradient: '#/components/schemas/ItemGradient'
          html: '#/components/schemas/ItemHtml'
          multiviewer: '#/components/schemas/ItemMultiviewer'
          replay: '#/components/schemas/ItemReplay'
          whip: '#/components/schemas/ItemWhip'
          omt: '#/components/schemas/ItemOmt'
          ndi: '#/components/schemas/ItemNdi'
    ItemBars:
      type: object
      required:
      - type
      description: 75 % color bars, with a 1 kHz tone at −20 dBFS.
      properties:
        type:
          type: string
          enum:
          - bars
        id:
          type: string
          description: Its name in requests. By default one is made up from its content.
        title:
          type:
          - string
          - 'null'
          description: Its name in the as-run log.
        duration_s:
          type:
          - number
          - 'null'
          format: double
          description: Cuts it, or holds its last picture, to last this long. Without one, a feed or a color plays until a jump.
        transition:
          oneOf:
          - $ref: '#/components/schemas/Transition'
            description: Brings it in, over the end of the item before.
          - type: 'null'
        volume_db:
          type: number
          format: double
          description: Added to the layer's volume while it plays.
          default: 0
          maximum: 40
        fit:
          oneOf:
          - $ref: '#/components/schemas/Fit'
            description: In place of the layer's `fit`.
          - type: 'null'
        advert:
          type: boolean
          description: Keeps it out of the guide.
          default: false
    ItemColor:
      type: object
      required:
      - color
      - type
      properties:
        color:
          $ref: '#/components/schemas/Rgba'
        type:
          type: string
          enum:
          - color
        id:
          type: string
          description: Its name in requests. By default one is made up from its content.
        title:
          type:
          - string
          - 'null'
          description: Its name in the as-run log.
        duration_s:
          type:
          - number
          - 'null'
          format: double
          description: Cuts it, or holds its last picture, to last this long. Without one, a feed or a color plays until a jump.
        transition:
          oneOf:
          - $ref: '#/components/schemas/Transition'
            description: Brings it in, over the end of the item before.
          - type: 'null'
        volume_db:
          type: number
          format: double
          description: Added to the layer's volume while it plays.
          default: 0
          maximum: 40
        fit:
          oneOf:
          - $ref: '#/components/schemas/Fit'
            description: In place of the layer's `fit`.
          - type: 'null'
        advert:
          type: boolean
          description: Keeps it out of the guide.
          default: false
      description: A flat color that fills the layer's `rect`.
    ItemFile:
      type: object
      required:
      - type
      properties:
        path:
          type: string
          description: The file, below `folder`.
        url:
          type:
          - string
          - 'null'
          description: 'In place of `path`, a remote file: `https://…`, `http://…` or `s3://bucket/key`.'
        folder:
          $ref: '#/components/schemas/SourceFolder'
          description: Which of the server's folders it is in.
        subtitles_path:
          type:
          - string
          - 'null'
          description: |-
            A SubRip, WebVTT, EBU STL, TTML, SCC or ASS file. By default those beside the clip with its name, like
            `clip.en.srt` and `clip.fra.stl`.
        key_path:
          type:
          - string
          - 'null'
          description: |-
            A separate key file, whose luma is its alpha. Give it the same length, or use a still. For a shaped fill, set
            `alpha` too.
        loop:
          type: boolean
          description: Plays it again and again, with no frame or sample lost. A pass must last at least 15 ms.
        in_s:
          type: number
          format: double
          description: Where it starts, to the nearest frame.
          minimum: 0
        out_s:
          type:
          - number
          - 'null'
          format: double
          description: Where it ends. The frame at this time is not played.
        speed:
          type: number
          format: double
          description: 1 is its own speed.
          default: 1
          maximum: 8
          minimum: 0.05
        speed_audio:
          $ref: '#/components/schemas/SpeedAudio'
        retime:
          $ref: '#/components/schemas/Retime'
        on_end:
          $ref: '#/components/schemas/OnEnd'
        growing:
          type: boolean
          description: |-
            Says that the file is still being written, so Lamina waits at its end. It must be a format that is read in
            order, such as a transport stream or Matroska.
        sequence:
          oneOf:
          - $ref: '#/components/schemas/Sequence'
            description: 'Like `{"rate": "25"}`: plays numbered pictures from `path`, such as `intro/0001.png`, until a number is missing.'
          - type: 'null'
        alpha:
          $ref: '#/components/schemas/AlphaForm'
        colorimetry:
          $ref: '#/components/schemas/ColorTags'
          description: 'Overrides any of the file''s tags: `matrix`, `range`, `transfer` and `primaries`.'
        scan:
          $ref: '#/components/schemas/Scan'
        audio_track:
          oneOf:
          - $ref: '#/components/schemas/AudioTrack'
            description: |-
              A sound track's number from 0, or its language, like `fra`. Audio description and commentary play only if they
              are chosen by number, or if nothing else suits.
          - type: 'null'
        type:
          type: string
          enum:
          - file
        id:
          type: string
          description: Its name in requests. By default one is made up from its content.
        title:
          type:
          - string
          - 'null'
          description: Its name in the as-run log.
        duration_s:
          type:
          - number
          - 'null'
          format: double
          description: Cuts it, or holds its last picture, to last this long. Without one, a feed or a color plays until a jump.
        transition:
          oneOf:
          - $ref: '#/components/schemas/Transition'
            description: Brings it in, over the end of the item before.
          - type: 'null'
        volume_db:
          type: number
          format: double
          description: Added to the layer's volume while it plays.
          default: 0
          maximum: 40
        fit:
          oneOf:
          - $ref: '#/components/schemas/Fit'
            description: In place of the layer's `fit`.
          - type: 'null'
        advert:
          type: boolean
          description: Keeps it out of the guide.
          default: false
      description: A clip, a still picture, an SVG or a sound file.
    ItemGradient:
      type: object
      required:
      - colors
      - type
      properties:
        colors:
          type: array
          items:
            $ref: '#/components/schemas/Rgba'
          description: The colors, which blend into each other across the `rect`.
          maxItems: 64
          minItems: 2
        stops:
          type:
          - array
          - 'null'
          items:
            type: number
            format: double
          description: Where each color is, rising from 0 to 1. By default they are evenly spaced.
        angle_deg:
          type: number
          format: double
          description: Clockwise. At 0 it runs from left to right, and at 90 downward.
        radial:
          type: boolean
          description: Runs from the center to the corners instead.
        type:
          type: string
          enum:
          - gradient
        id:
          type: string
          description: Its name in requests. By default one is made up from its content.
        title:
          type:
          - string
          - 'null'
          description: Its name in the as-run log.
        duration_s:
          type:
          - number
          - 'null'
          format: double
          description: Cuts it, or holds its last picture, to last this long. Without one, a feed or a color plays until a jump.
        transition:
          oneOf:
          - $ref: '#/components/schemas/Transition'
            description: Brings it in, over the end of the item before.
          - type: 'null'
        volume_db:
          type: number
          format: double
          description: Added to the layer's volume while it plays.
          default: 0
          maximum: 40
        fit:
          oneOf:
          - $ref: '#/components/schemas/Fit'
            description: In place of the layer's `fit`.
          - type: 'null'
        advert:
          type: boolean
          description: Keeps it out of the guide.
          default: false
      description: Colors that blend into each other across the layer's `rect`.
    ItemHtml:
      type: object
      required:
      - type
      properties:
        path:
          type:
          - string
          - 'null'
          description: |-
            An `.html` file or an `.ograf.json` manifest, below the media folder. A query or a fragment may follow its
            extension, as in `lower.html?name=x`.
        url:
          oneOf:
          - $ref: '#/components/schemas/StreamUrl'
            description: An `http` or `https` page instead.
          - type: 'null'
        data:
          description: An object. A CasparCG template also takes a string, such as its XML.
        data_format:
          $ref: '#/components/schemas/DataFormat'
          description: With `xml`, a CasparCG template is given an object as `<templateData>`.
        playing:
          type: boolean
          description: |-
            With false, it is loaded and waits for `play`. It follows `play` and `stop`, and becomes false once an OGraf
            graphic has ended.
          default: true
        step:
          type: integer
          format: int32
          description: The step that an OGraf graphic is at while it plays, from 0. It follows `play` and `next`.
          default: 0
          minimum: 0
        type:
          type: string
          enum:
          - html
        id:
          type: string
          description: Its name in requests. By default one is made up from its content.
        title:
          type:
          - string
          - 'null'
          description: Its name in the as-run log.
        duration_s:
          type:
          - number
          - 'null'
          format: double
          description: Cuts it, or holds its last picture, to last this long. Without one, a feed or a color plays until a jump.
        transition:
          oneOf:
          - $ref: '#/components/schemas/Transition'
            description: Brings it in, over the end of the item before.
          - type: 'null'
        volume_db:
          type: number
          format: double
          description: Added to the layer's volume while it plays.
          default: 0
          maximum: 40
        fit:
          oneOf:
          - $ref: '#/components/schemas/Fit'
            description: In place of the layer's `fit`.
          - type: 'null'
        advert:
          type: boolean
          description: Keeps it out of the guide.
          default: false
      description: 'A web page, a CasparCG template or an OGraf graphic: transparent, at the channel''s size, and on channel time.'
    ItemMultiviewer:
      type: object
      required:
      - tiles
      - type
      properties:
        tiles:
          type: array
          items:
            $ref: '#/components/schemas/MultiviewerTile'
          description: 1 to 64, row by row. Each must come out at 32 pixels or more.
          maxItems: 64
          minItems: 1
        columns:
          type:
          - integer
          - 'null'
          format: int32
          description: By default the grid is as near to square as it can be.
          maximum: 64
          minimum: 1
        meters:
          type: boolean
          description: Shows stereo peak meters, from −60 to 0 dBFS.
          default: true
        type:
          type: string
          enum:
          - multiviewer
        id:
          type: string
          description: Its name in requests. By default one is made up from its content.
        title:
          type:
          - string
          - 'null'
          description: Its name in the as-run log.
        duration_s:
          type:
          - number
          - 'null'
          format: double
          description: Cuts it, or holds its last picture, to last this long. Without one, a feed or a color plays until a jump.
        transition:
          oneOf:
          - $ref: '#/components/schemas/Transition'
            description: Brings it in, over the end of the item before.
          - type: 'null'
        volume_db:
          type: number
          format: double
          description: Added to the layer's volume while it plays.
          default: 0
          maximum: 40
        fit:
          oneOf:
          - $ref: '#/components/schemas/Fit'
            description: In place of the layer's `fit`.
          - type: 'null'
        advert:
          type: boolean
          description: Keeps it out of the guide.
          default: false
      description: A grid of channels, layers and feeds, each with a label, meters, tally and alarms. It has no sound of its own.
    ItemNdi:
      type: object
      required:
      - type
      properties:
        name:
          type:
          - string
          - 'null'
          description: As discovery lists it, like `STUDIO-PC (Camera 1)`. The part in brackets is enough where only one sender has it.
        address:
          type:
          - string
          - 'null'
          description: The sender's host and port, like `10.0.0.7:6400`. With this, nothing is discovered, and `name` is only a label.
        latency_ms:
          type:
          - integer
          - 'null'
          format: int32
          description: How much is buffered against jitter. By default it is 5.
          maximum: 1000
          minimum: 0
        fallback:
          oneOf:
          - $ref: '#/components/schemas/Source'
            description: A source to show while the feed is lost. It cannot be a feed.
          - type: 'null'
        fallback_after_s:
          type: number
          format: double
          description: How long the last picture is held before that.
          default: 5
          maximum: 86400
          minimum: 0
        fallback_on:
          type: array
          items:
            $ref: '#/components/schemas/FeedFault'
          description: What else counts as a loss once it has lasted that long, like `["black", "freeze", "silence"]`.
        colorimetry:
          $ref: '#/components/schemas/ColorTags'
          description: Overrides any of the feed's tags, as for a file.
        scan:
          $ref: '#/components/schemas/Scan'
        type:
          type: string
          enum:
          - ndi
        id:
          type: string
          description: Its name in requests. By default one is made up from its content.
        title:
          type:
          - string
          - 'null'
          description: Its name in the as-run log.
        duration_s:
          type:
          - number
          - 'null'
          format: double
          description: Cuts it, or holds its last picture, to last this long. Without one, a feed or a color plays until a jump.
        transition:
          oneOf:
          - $ref: '#/components/schemas/Transition'
            description: Brings it in, over the end of the item before.
          - type: 'null'
        volume_db:
          type: number
          format: double
          description: Added to the layer's volume while it plays.
          default: 0
          maximum: 40
        fit:
          oneOf:
          - $ref: '#/components/schemas/Fit'
            description: In place of the layer's `fit`.
          - type: 'null'
        advert:
          type: boolean
          description: Keeps it out of the guide.
          default: false
      description: A sender on the local network. It is accepted at once, and reconnects for ever.
    ItemOmt:
      type: object
      required:
      - type
      properties:
        name:
          type:
          - string
          - 'null'
          description: As discovery lists it, like `STUDIO-PC (Camera 1)`. The part in brackets is enough where only one sender has it.
        address:
          type:
          - string
          - 'null'
          description: The sender's host and port, like `10.0.0.7:6400`. With this, nothing is discovered, and `name` is only a label.
        latency_ms:
          type:
          - integer
          - 'null'
          format: int32
          description: How much is buffered against jitter. By default it is 5.
          maximum: 1000
          minimum: 0
        fallback:
          oneOf:
          - $ref: '#/components/schemas/Source'
            description: A source to show while the feed is lost. It cannot be a feed.
          - type: 'null'
        fallback_after_s:
          type: number
          format: double
          description: How long the last picture is held before that.
          default: 5
          maximum: 86400
          minimum: 0
        fallback_on:
          type: array
          items:
            $ref: '#/components/schemas/FeedFault'
          description: What else counts as a loss once it has lasted that long, like `["black", "freeze", "silence"]`.
        colorimetry:
          $ref: '#/components/schemas/ColorTags'
          description: Overrides any of the feed's tags, as for a file.
        scan:
          $ref: '#/components/schemas/Scan'
        type:
          type: string
          enum:
          - omt
        id:
          type: string
          description: Its name in requests. By default one is made up from its content.
        title:
          type:
          - string
          - 'null'
          description: Its name in the as-run log.
        duration_s:
          type:
          - number
          - 'null'
          format: double
          description: Cuts it, or holds its last picture, to last this long. Without one, a feed or a color plays until a jump.
        transition:
          oneOf:
          - $ref: '#/components/schemas/Transition'
            description: Brings it in, over the end of the item before.
          - type: 'null'
        volume_db:
          type: number
          format: double
          description: Added to the layer's volume while it plays.
          default: 0
          maximum: 40
        fit:
          oneOf:
          - $ref: '#/components/schemas/Fit'
            description: In place of the layer's `fit`.
          - type: 'null'
        advert:
          type: boolean
          description: Keeps it out of the guide.
          default: false
      description: A sender on the local network. It is accepted at once, and reconnects for ever.
    ItemPlaylist:
      type: object
      required:
      - type
      properties:
        items:
          $ref: '#/components/schemas/Items'
          description: Up to 10,000. Send a list of over 2 MB in the channel's document.
          default: []
        watch:
          type:
          - string
          - 'null'
          description: |-
            In place of `items`, a folder whose files play by name: one below the media folder, `.` for that itself, or one
            like `s3://bucket/series`.
        loop:
          type: boolean
          description: Starts again at the end. Otherwise the last picture is held.
          default: false
        shuffle:
          type: boolean
          description: Plays every item once in each pass, in a new order, and none twice running.
          default: false
        seed:
          type: integer
          format: int32
          description: The same seed gives the same orders.
          default: 0
          minimum: 0
        resume:
          type: boolean
          description: 'As an event: each airing goes on after the last item that the one before began, and from the last to the first.'
          default: false
        whole_items:
          type: boolean
          description: 'As an event: plays only as many items as can end in its time, and leaves the rest to filler.'
          default: false
        transition:
          oneOf:
          - $ref: '#/components/schemas/Transition'
            description: Brings it in, over the end of the item before.
          - type: 'null'
        still_s:
          type: number
          format: double
          description: How long a still picture without a `duration_s` is shown.
          default: 5.0
          minimum: 0.001
        type:
          type: string
          enum:
          - playlist
        id:
          type: string
          description: Its name in requests. By default one is made up from its content.
        title:
          type:
          - string
          - 'null'
          description: Its name in the as-run log.
        duration_s:
          type:
          - number
          - 'null'
          format: double
          description: Cuts it, or holds its last picture, to last this long. Without one, a feed or a color plays until a jump.
        volume_db:
          type: number
          format: double
          description: Added to the layer's volume while it plays.
          default: 0
          maximum: 40
        fit:
          oneOf:
          - $ref: '#/components/schemas/Fit'
            description: In place of the layer's `fit`.
          - type: 'null'
        advert:
          type: boolean
          description: Keeps it out of the guide.
          default: false
      description: Sources that play one after the other, with no frame or sample lost between them.
    ItemReplay:
      type: object
      required:
      - channel
      - type
      properties:
        channel:
          type: string
          description: The camera's channel. A `PATCH` of it changes the angle, at the same instant.
        output:
          type:
          - string
          - 'null'
          description: That channel's `replay` output. It may be left out where there is only one.
        back_s:
          type:
          - number
          - 'null'
          format: double
          description: Starts this long before the end of what is kept.
          maximum: 86400
          minimum: 0
        from:
          type:
          - string
          - 'null'
          format: date-time
          description: In place of `back_s`, the instant to start at.
        until:
          type:
          - string
          - 'null'
          format: date-time
          description: The instant to end at. Without one, it plays on behind the live picture.
        speed:
          type: number
          format: double
          description: 1 is real time, 0 stands still, and below 0 it runs backwards, in silence. It can be tweened.
          default: 1
          maximum: 4
          minimum: -4
        speed_audio:
          $ref: '#/components/schemas/SpeedAudio'
          description: What becomes of its sound at another speed than 1.
        retime:
          $ref: '#/components/schemas/Retime'
        on_end:
          $ref: '#/components/schemas/OnEnd'
          description: What it shows once it has reached `until`.
        type:
          type: string
          enum:
          - replay
        id:
          type: string
          description: Its name in requests. By default one is made up from its content.
        title:
          type:
          - string
          - 'null'
          description: Its name in the as-run log.
        duration_s:
          type:
          - number
          - 'null'
          format: double
          description: Cuts it, or holds its last picture, to last this long. Without one, a feed or a color plays until a jump.
        transition:
          oneOf:
          - $ref: '#/components/schemas/Transition'
            description: Brings it in, over the end of the item before.
          - type: 'null'
        volume_db:
          type: number
          format: double
          description: Added to the layer's volume while it plays.
          default: 0
          maximum: 40
        fit:
          oneOf:
          - $ref: '#/components/schemas/Fit'
            description: In place of the layer's `fit`.
          - type: 'null'
        advert:
          type: boolean
          description: Keeps it out of the guide.
          default: false
      description: Plays from a channel's `replay` output.
    ItemRoute:
      type: object
      required:
      - channel
      - type
      properties:
        channel:
          type: string
          description: The channel to show, which must be on the same device.
        layer:
          type:
          - integer
          - 'null'
          format: int32
          description: |-
            Shows only this layer's source and transitions, before its placing, keys, volume and mute. So a hidden, muted
            layer can feed others.
          minimum: 0
        bus:
          type:
          - string
          - 'null'
          description: Plays this bus of the channel in place of `main`. It does not go with `layer`.
        preview:
          type: boolean
          description: Shows the channel's scene in preview instead, in silence. It goes with neither `layer` nor `bus`.
        cued:
          type: boolean
          description: Shows what is cued on that layer instead.
        or_playing:
          type: boolean
          description: 'With `cued`: while nothing is, it shows the layer itself.'
        delay_s:
          type: number
          format: double
          description: |-
            Adds this to the delay. Up to 3 s wait on the device, uncompressed. A longer delay is for a whole channel, and is
            recorded on the disk.
          maximum: 86400
          minimum: 0
        pass_scte35:
          type: boolean
          description: Sends that channel's SCTE-35 cues on with this channel's outputs.
        break_on_cues:
          type: boolean
          description: 'In a schedule: each of that channel''s breaks becomes a break of this one, with its own spots.'
        type:
          type: string
          enum:
          - route
        id:
          type: string
          description: Its name in requests. By default one is made up from its content.
        title:
          type:
          - string
          - 'null'
          description: Its name in the as-run log.
        duration_s:
          type:
          - number
          - 'null'
          format: double
          description: Cuts it, or holds its last picture, to last this long. Without one, a feed or a color plays until a jump.
        transition:
          oneOf:
          - $ref: '#/components/schemas/Transition'
            description: Brings it in, over the end of the item before.
          - type: 'null'
        volume_db:
          type: number
          format: double
          description: Added to the layer's volume while it plays.
          default: 0
          maximum: 40
        fit:
          oneOf:
          - $ref: '#/components/schemas/Fit'
            description: In place of the layer's `fit`.
          - type: 'null'
        advert:
          type: boolean
          description: Keeps it out of the guide.
          default: false
      description: Another channel's picture and sound, or one layer's of any channel, a frame later.
    ItemStream:
      type: object
      required:
      - url
      - type
      properties:
        url:
          $ref: '#/components/schemas/StreamUrl'
          description: 'Where it comes from: SRT, UDP, RTP, RIST, RTMP, RTSP, HLS or plain HTTP.'
        backup_url:
          oneOf:
          - $ref: '#/components/schemas/StreamUrl'
            description: Plays while `url` is down.
          - type: 'null'
        return_after_s:
          type: number
          format: double
          description: How long `url` must be back without a break before it replaces `backup_url`.
          default: 10
          maximum: 86400
          minimum: 1
        latency_ms:
          type:
          - integer
          - 'null'
          format: int32
          description: How much is buffered against jitter. By default it is 200, or 1000 over HTTP.
          maximum: 10000
          minimum: 0
        program:
          type:
          - integer
          - 'null'
          format: int32
          description: The program's number, in a transport stream of several. By default it is the first with a picture.
          minimum: 0
        fallback:
          oneOf:
          - $ref: '#/components/schemas/Source'
            description: A source to show while the feed is lost. It cannot be a feed.
          - type: 'null'
        fallback_after_s:
          type: number
          format: double
          description: How long the last picture is held before that.
          default: 5
          maximum: 86400
          minimum: 0
        fallback_on:
          type: array
          items:
            $ref: '#/components/schemas/FeedFault'
          description: What else counts as a loss once it has lasted that long, like `["black", "freeze", "silence"]`.
        colorimetry:
          $ref: '#/components/schemas/ColorTags'
          description: Overrides any of the feed's tags, as for a file.
        scan:
          $ref: '#/components/schemas/Scan'
        audio_track:
          oneOf:
          - $ref: '#/components/schemas/AudioTrack'
          - type: 'null'
        pass_scte35:
          type: boolean
          description: Sends its SCTE-35 cues on with this channel's outputs.
        break_on_cues:
          type: boolean
          description: 'In a schedule: each break that its cues announce becomes a break of this channel, with its own spots.'
        user_agent:
          type:
          - string
          - 'null'
          description: Over HTTP, the `User-Agent` header, for a server that wants a certain one.
        referer:
          type:
          - string
          - 'null'
          description: Over HTTP, the `Referer` header.
        type:
          type: string
          enum:
          - stream
        id:
          type: string
          description: Its name in requests. By default one is made up from its content.
        title:
          type:
          - string
          - 'null'
          description: Its name in the as-run log.
        duration_s:
          type:
          - number
          - 'null'
          format: double
          description: Cuts it, or holds its last picture, to last this long. Without one, a feed or a color plays until a jump.
        transition:
          oneOf:
          - $ref: '#/components/schemas/Transition'
            description: Brings it in, over the end of the item before.
          - type: 'null'
        volume_db:
          type: number
          format: double
          description: Added to the layer's volume while it plays.
          default: 0
          maximum: 40
        fit:
          oneOf:
          - $ref: '#/components/schemas/Fit'
            description: In place of the layer's `fit`.
          - type: 'null'
        advert:
          type: boolean
          description: Keeps it out of the guide.
          default: false
      description: A live feed. It is accepted at once, and reconnects for ever.
    ItemText:
      type: object
      required:
      - type
      properties:
        text:
          type: string
          description: Up to 200,000 bytes, in any script and direction. It is never read as markup, and `\n` starts a new line.
          default: ''
        value:
          oneOf:
          - $ref: '#/components/schemas/TextValue'
            description: A clock, a countdown or a title, which is shown after `text`.
          - type: 'null'
        font:
          type:
          - string
          - 'null'
          description: |-
            A family from the system or the media folder, or the path of a font file there. By default it is DejaVu Sans,
            which is built in.
        size_px:
          type:
          - number
          - 'null'
          format: double
          description: In the channel's pixels. By default it is a fifteenth of the channel's height.
          maximum: 2000
          minimum: 4
        weight:
          type: integer
          format: int32
          description: 400 is regular, and 700 bold.
          default: 400
          maximum: 1000
          minimum: 1
        italic:
          type: boolean
          description: Slants the letters.
          default: false
        color:
          $ref: '#/components/schemas/Rgba'
          description: The letters' color.
          default: '#ffffff'
        outline:
          $ref: '#/components/schemas/TextOutline'
          description: A line around each letter.
        shadow:
          $ref: '#/components/schemas/Shadow'
          description: The letters' shadow. The layer's own would include the background.
        background:
          $ref: '#/components/schemas/TextBackground'
          description: A box behind the text. It is as large as the text, or with `fill` as large as the `rect`.
        align:
          $ref: '#/components/schemas/Align'
          default: center
        vertical_align:
          $ref: '#/components/schemas/VerticalAlign'
          description: Where it stands in the `rect`.
          default: middle
        line_height:
          type: number
          format: double
          description: As a multiple of the size.
          default: 1.2
          maximum: 10
          minimum: 0.5
        wrap:
          type: boolean
          description: Breaks lines that are too long for the `rect`.
          default: true
        shrink:
          type: boolean
          description: Makes it smaller if it would not fit. Otherwise it is cut off.
          default: true
        scroll:
          oneOf:
          - $ref: '#/components/schemas/Scroll'
            description: Makes it a crawl or a roll.
          - type: 'null'
        type:
          type: string
          enum:
          - text
        id:
          type: string
          description: Its name in requests. By default one is made up from its content.
        title:
          type:
          - string
          - 'null'
          description: Its name in the as-run log.
        duration_s:
          type:
          - number
          - 'null'
          format: double
          description: Cuts it, or holds its last picture, to last this long. Without one, a feed or a color plays until a jump.
        transition:
          oneOf:
          - $ref: '#/components/schemas/Transition'
            description: Brings it in, over the end of the item before.
          - type: 'null'
        volume_db:
          type: number
          format: double
          description: Added to the layer's volume while it plays.
          default: 0
          maximum: 40
        fit:
          oneOf:
          - $ref: '#/components/schemas/Fit'
            description: In place of the layer's `fit`.
          - type: 'null'
        advert:
          type: boolean
          description: Keeps it out of the guide.
          default: false
      description: Text on nothing, laid out in the layer's `rect`. Sizes are in the channel's pixels.
    ItemWhip:
      type: object
      required:
      - name
      - type
      properties:
        name:
          type: string
          description: It is published to at `/v1/whip/{name}`. 1 to 64 letters, digits, `-` and `_`.
        latency_ms:
          type:
          - integer
          - 'null'
          format: int32
          description: How much is buffered against jitter and for retransmission. By default it is 60.
          maximum: 10000
          minimum: 0
        fallback:
          oneOf:
          - $ref: '#/components/schemas/Source'
            description: A source to show while nobody publishes. It cannot be a feed.
          - type: 'null'
        fallback_after_s:
          type: number
          format: double
          description: How long the last picture is held before that.
          default: 5
          maximum: 86400
          minimum: 0
        fallback_on:
          type: array
          items:
            $ref: '#/components/schemas/FeedFault'
          description: What else counts as a loss once it has lasted that long, like `["black", "freeze", "silence"]`.
        type:
          type: string
          enum:
          - whip
        id:
          type: string
          description: Its name in requests. By default one is made up from its content.
        title:
          type:
          - string
          - 'null'
          description: Its name in the as-run log.
        duration_s:
          type:
          - number
          - 'null'
          format: double
          description: Cuts it, or holds its last picture, to last this long. Without one, a feed or a color plays until a jump.
        transition:
          oneOf:
          - $ref: '#/components/schemas/Transition'
            description: Brings it in, over the end of the item before.
          - type: 'null'
        volume_db:
          type: number
          format: double
          description: Added to the layer's volume while it plays.
          default: 0
          maximum: 40
        fit:
          oneOf:
          - $ref: '#/components/schemas/Fit'
            description: In place of the layer's `fit`.
          - type: 'null'
        advert:
          type: boolean
          description: Keeps it out of the guide.
          default: false
      description: A camera or a guest that publishes over WebRTC.
    Items:
      type: array
      items:
        $ref: '#/components/schemas/Item'
      description: Each has an id. Clones share the list, since a layer's settings are cloned for every frame.
    Jog:
      type: object
      description: How far to step a replay.
      required:
      - frames
      properties:
        frames:
          type: integer
          format: int32
          description: Pictures of the camera, which at an interlaced format are fields. Below 0 it goes back.
          maximum: 100000
          minimum: -100000
    Kept:
      type: object
      required:
      - from
      - until
      properties:
        from:
          type: string
          format: date-time
        until:
          type: string
          format: date-time
    Key:
      oneOf:
      - $ref: '#/components/schemas/KeyChroma'
      - $ref: '#/components/schemas/KeyLuma'
      - $ref: '#/components/schemas/KeyDifference'
      discriminator:
        propertyName: type
        mapping:
          chroma: '#/components/schemas/KeyChroma'
          luma: '#/components/schemas/KeyLuma'
          difference: '#/components/schemas/KeyDifference'
    KeyChroma:
      type: object
      required:
      - type
      properties:
        color:
          $ref: '#/components/schemas/Rgba'
          description: The screen's color.
          default: '#00b140'
        tolerance:
          type: number
          format: double
          description: Up to this distance, pixels are removed.
          default: 0.4
          maximum: 1
          minimum: 0
        softness:
          type: number
          format: double
          description: Over this much more, they fade in.
          default: 0.3
          maximum: 1
          minimum: 0
        spill:
          type: number
          format: double
          description: How much of the screen's tint to take out of what is kept.
          default: 1.0
          maximum: 1
          minimum: 0
        type:
          type: string
          enum:
          - chroma
      description: Removes a colored screen. A pixel's distance is 0 at the screen's color and 1 at any gray.
    KeyDifference:
      type: object
      required:
      - type
      properties:
        plate_path:
          type:
          - string
          - 'null'
          description: The plate, as a picture below the media folder.
        plate_layer:
          type:
          - integer
          - 'null'
          format: int32
          description: The plate, as the source of another layer.
          minimum: 0
        tolerance:
          type: number
          format: double
          description: A pixel is removed if its red, green and blue are all this near to the plate's.
          default: 0.05
          maximum: 1
          minimum: 0
        softness:
          type: number
          format: double
          description: Over this much more, they fade in.
          default: 0.05
          maximum: 1
          minimum: 0
        type:
          type: string
          enum:
          - difference
      description: |-
        Removes what is the same as in a clean plate, which is stretched over the picture. A pixel's distance
        is its largest difference in red, green or blue.
    KeyLuma:
      type: object
      required:
      - type
      properties:
        low:
          type: number
          format: double
          description: The darkest luma that is kept.
          default: 0.1
          maximum: 1
          minimum: 0
        high:
          type: number
          format: double
          description: The brightest.
          default: 1.0
          maximum: 1
          minimum: 0
        softness:
          type: number
          format: double
          description: How far outside that range pixels fade out.
          default: 0.05
          maximum: 1
          minimum: 0
        invert:
          type: boolean
          description: Removes the range instead.
          default: false
        type:
          type: string
          enum:
          - luma
      description: Keeps what has a luma from `low` to `high`.
    Language:
      type: string
      description: A code of ISO 639. That of subtitles may have a script and a region.
      examples:
      - eng
    Layer:
      type: object
      description: A source and how it is mixed in. A higher layer number is nearer the viewer.
      properties:
        source:
          oneOf:
          - $ref: '#/components/schemas/Source'
            description: What the layer shows. With null it shows nothing, and keeps its other settings.
          - type: 'null'
        rect:
          $ref: '#/components/schemas/Rect'
          description: Where it goes, in fractions of the channel from the top left. It may reach outside.
        fit:
          $ref: '#/components/schemas/Fit'
          default: contain
        crop:
          $ref: '#/components/schemas/Crop'
        flip:
          $ref: '#/components/schemas/Flip'
        rotation_deg:
          type: number
          format: double
          description: Turns it clockwise about `anchor`. A tween to 720 turns it twice.
          default: 0.0
        anchor:
          $ref: '#/components/schemas/Anchor'
        corner_pin:
          $ref: '#/components/schemas/CornerPin'
          description: |-
            Where the corners of `rect` go, in fractions of it, drawn in perspective. They must make a convex shape, and
            nothing shows while a tween passes through another.
        clip:
          $ref: '#/components/schemas/Rect'
          description: A window fixed on the channel. Nothing of the layer shows outside it.
        corner_radius_px:
          type: number
          format: double
          description: Rounds the corners, by at most half the shorter side.
          default: 0.0
          maximum: 10000
          minimum: 0
        border:
          $ref: '#/components/schemas/Border'
        shadow:
          $ref: '#/components/schemas/Shadow'
        key:
          oneOf:
          - $ref: '#/components/schemas/Key'
            description: Makes part of the picture transparent, by `chroma`, `luma` or `difference`.
          - type: 'null'
        matte:
          oneOf:
          - $ref: '#/components/schemas/Matte'
            description: |-
              Like `{"layer": 2}`: shows this layer only where that one would be seen, `by` its `luma` (the default) or its
              `alpha`. `invert` reverses that. If that layer is empty, nothing shows.
          - type: 'null'
        matte_for_next:
          type: boolean
          description: Makes this layer the luma matte of the next one up that has a source, unless that has its own.
          default: false
        show_matte:
          type: boolean
          description: Shows the layer's alpha as a gray picture, for setting up a key or a matte.
          default: false
        grade:
          $ref: '#/components/schemas/Grade'
          description: Color correction.
        blur_px:
          type: number
          format: double
          description: The standard deviation of a Gaussian blur. A large one costs no more than a small one.
          default: 0.0
          maximum: 200
          minimum: 0
        opacity:
          type: number
          format: double
          description: At 0 the layer is not seen, but it is still heard.
          default: 1.0
          maximum: 1
          minimum: 0
        blend:
          $ref: '#/components/schemas/Blend'
          description: How its color meets what is under it, in the channel's blend space.
          default: normal
        hide_in_breaks:
          type: boolean
          description: Takes it off during every break, picture and sound, as for a logo.
          default: false
        volume_db:
          type: number
          format: double
          description: At −200 or below, the layer is silent.
          default: 0.0
          maximum: 40
        mute:
          type: boolean
          description: Silences the layer, and keeps its volume.
          default: false
        pan:
          type: number
          format: double
          description: 'Balances the first two audio channels: −1 silences the right, and 1 the left.'
          default: 0.0
          maximum: 1
          minimum: -1
        delay_ms:
          type: number
          format: double
          description: How much later than the picture the sound is heard.
          default: 0.0
          maximum: 5000
          minimum: 0
        audio_map:
          type:
          - array
          - 'null'
          items:
            type:
            - integer
            - 'null'
            minimum: 0
          description: |-
            For each of the channel's audio channels, the source's channel to play there, from 0, or null for none. `[2, 3]`
            plays the second pair.
        audio_matrix:
          type:
          - array
          - 'null'
          items:
            type: array
            items:
              type: number
              format: double
          description: |-
            Takes the place of `audio_map` where channels must be mixed. It has a row for each of the channel's audio
            channels, with a gain for each of the source's. `[[0.5, 0.5], [0.5, 0.5]]` makes stereo mono.
        gain_db:
          type: number
          format: double
          description: The input gain, before the filters and the fader.
          default: 0.0
          maximum: 40
        high_pass_hz:
          type:
          - number
          - 'null'
          format: double
          description: Cuts rumble below this, by 12 dB an octave. 80 suits speech. Null is off.
          maximum: 20000
          minimum: 20
        gate:
          oneOf:
          - $ref: '#/components/schemas/Gate'
            description: Turns a microphone down while nobody speaks into it. `{}` takes the defaults, and null is off.
          - type: 'null'
        equalizer:
          oneOf:
          - $ref: '#/components/schemas/Equalizer'
            description: 'Like `{"high_mid": {"hz": 3000, "gain_db": 4}}`. Null is off.'
          - type: 'null'
        compressor:
          oneOf:
          - $ref: '#/components/schemas/Compressor'
            description: Evens out the loud and the quiet. `{}` takes the defaults, and null is off.
          - type: 'null'
        duck:
          oneOf:
          - $ref: '#/components/schemas/Duck'
            description: 'Like `{"by_layers": [30]}`: turns this layer down while any of those is heard. Null is off.'
          - type: 'null'
        sends:
          type: object
          description: How it feeds buses, by their names, `main` among them. A bus that is not named hears it as its fader leaves it.
          additionalProperties:
            $ref: '#/components/schemas/BusSend'
          propertyNames:
            type: string
    LayerPatch:
      type: object
      description: Any of a layer's fields, and how to get there.
      properties:
        tween:
          oneOf:
          - $ref: '#/components/schemas/Tween'
          - type: 'null'
        transition:
          oneOf:
          - $ref: '#/components/schemas/Transition'
            description: Only with a change of source.
          - type: 'null'
    LayerPut:
      description: A layer, and how to bring it on.
      type: object
      properties:
        source:
          oneOf:
          - $ref: '#/components/schemas/Source'
            description: What the layer shows. With null it shows nothing, and keeps its other settings.
          - type: 'null'
        rect:
          $ref: '#/components/schemas/Rect'
          description: Where it goes, in fractions of the channel from the top left. It may reach outside.
        fit:
          $ref: '#/components/schemas/Fit'
          default: contain
        crop:
          $ref: '#/components/schemas/Crop'
        flip:
          $ref: '#/components/schemas/Flip'
        rotation_deg:
          type: number
          format: double
          description: Turns it clockwise about `anchor`. A tween to 720 turns it twice.
          default: 0.0
        anchor:
          $ref: '#/components/schemas/Anchor'
        corner_pin:
          $ref: '#/components/schemas/CornerPin'
          description: |-
            Where the corners of `rect` go, in fractions of it, drawn in perspective. They must make a convex shape, and
            nothing shows while a tween passes through another.
        clip:
          $ref: '#/components/schemas/Rect'
          description: A window fixed on the channel. Nothing of the layer shows outside it.
        corner_radius_px:
          type: number
          format: double
          description: Rounds the corners, by at most half the shorter side.
          default: 0.0
          maximum: 10000
          minimum: 0
        border:
          $ref: '#/components/schemas/Border'
        shadow:
          $ref: '#/components/schemas/Shadow'
        key:
          oneOf:
          - $ref: '#/components/schemas/Key'
            description: Makes part of the picture transparent, by `chroma`, `luma` or `difference`.
          - type: 'null'
        matte:
          oneOf:
          - $ref: '#/components/schemas/Matte'
            description: |-
              Like `{"layer": 2}`: shows this layer only where that one would be seen, `by` its `luma` (the default) or its
              `alpha`. `invert` reverses that. If that layer is empty, nothing shows.
          - type: 'null'
        matte_for_next:
          type: boolean
          description: Makes this layer the luma matte of the next one up that has a source, unless that has its own.
          default: false
        show_matte:
          type: boolean
          description: Shows the layer's alpha as a gray picture, for setting up a key or a matte.
          default: false
        grade:
          $ref: '#/components/schemas/Grade'
          description: Color correction.
        blur_px:
          type: number
          format: double
          description: The standard deviation of a Gaussian blur. A large one costs no more than a small one.
          default: 0.0
          maximum: 200
          minimum: 0
        opacity:
          type: number
          format: double
          description: At 0 the layer is not seen, but it is still heard.
          default: 1.0
          maximum: 1
          minimum: 0
        blend:
          $ref: '#/components/schemas/Blend'
          description: How its color meets what is under it, in the channel's blend space.
          default: normal
        hide_in_breaks:
          type: boolean
          description: Takes it off during every break, picture and sound, as for a logo.
          default: false
        volume_db:
          type: number
          format: double
          description: At −200 or below, the layer is silent.
          default: 0.0
          maximum: 40
        mute:
          type: boolean
          description: Silences the layer, and keeps its volume.
          default: false
        pan:
          type: number
          format: double
          description: 'Balances the first two audio channels: −1 silences the right, and 1 the left.'
          default: 0.0
          maximum: 1
          minimum: -1
        delay_ms:
          type: number
          format: double
          description: How much later than the picture the sound is heard.
          default: 0.0
          maximum: 5000
          minimum: 0
        audio_map:
          type:
          - array
          - 'null'
          items:
            type:
            - integer
            - 'null'
            minimum: 0
          description: |-
            For each of the channel's audio channels, the source's channel to play there, from 0, or null for none. `[2, 3]`
            plays the second pair.
        audio_matrix:
          type:
          - array
          - 'null'
          items:
            type: array
            items:
              type: number
              format: double
          description: |-
            Takes the place of `audio_map` where channels must be mixed. It has a row for each of the channel's audio
            channels, with a gain for each of the source's. `[[0.5, 0.5], [0.5, 0.5]]` makes stereo mono.
        gain_db:
          type: number
          format: double
          description: The input gain, before the filters and the fader.
          default: 0.0
          maximum: 40
        high_pass_hz:
          type:
          - number
          - 'null'
          format: double
          description: Cuts rumble below this, by 12 dB an octave. 80 suits speech. Null is off.
          maximum: 20000
          minimum: 20
        gate:
          oneOf:
          - $ref: '#/components/schemas/Gate'
            description: Turns a microphone down while nobody speaks into it. `{}` takes the defaults, and null is off.
          - type: 'null'
        equalizer:
          oneOf:
          - $ref: '#/components/schemas/Equalizer'
            description: 'Like `{"high_mid": {"hz": 3000, "gain_db": 4}}`. Null is off.'
          - type: 'null'
        compressor:
          oneOf:
          - $ref: '#/components/schemas/Compressor'
            description: Evens out the loud and the quiet. `{}` takes the defaults, and null is off.
          - type: 'null'
        duck:
          oneOf:
          - $ref: '#/components/schemas/Duck'
            description: 'Like `{"by_layers": [30]}`: turns this layer down while any of those is heard. Null is off.'
          - type: 'null'
        sends:
          type: object
          description: How it feeds buses, by their names, `main` among them. A bus that is not named hears it as its fader leaves it.
          additionalProperties:
            $ref: '#/components/schemas/BusSend'
          propertyNames:
            type: string
        transition:
          oneOf:
          - $ref: '#/components/schemas/Transition'
          - type: 'null'
    LayerRemoval:
      type: object
      properties:
        transition:
          oneOf:
          - $ref: '#/components/schemas/Transition'
          - type: 'null'
    LayerReport:
      type: object
      required:
      - number
      - status
      properties:
        source:
          oneOf:
          - $ref: '#/components/schemas/Source'
            description: What the layer shows. With null it shows nothing, and keeps its other settings.
          - type: 'null'
        rect:
          $ref: '#/components/schemas/Rect'
          description: Where it goes, in fractions of the channel from the top left. It may reach outside.
        fit:
          $ref: '#/components/schemas/Fit'
          default: contain
        crop:
          $ref: '#/components/schemas/Crop'
        flip:
          $ref: '#/components/schemas/Flip'
        rotation_deg:
          type: number
          format: double
          description: Turns it clockwise about `anchor`. A tween to 720 turns it twice.
          default: 0.0
        anchor:
          $ref: '#/components/schemas/Anchor'
        corner_pin:
          $ref: '#/components/schemas/CornerPin'
          description: |-
            Where the corners of `rect` go, in fractions of it, drawn in perspective. They must make a convex shape, and
            nothing shows while a tween passes through another.
        clip:
          $ref: '#/components/schemas/Rect'
          description: A window fixed on the channel. Nothing of the layer shows outside it.
        corner_radius_px:
          type: number
          format: double
          description: Rounds the corners, by at most half the shorter side.
          default: 0.0
          maximum: 10000
          minimum: 0
        border:
          $ref: '#/components/schemas/Border'
        shadow:
          $ref: '#/components/schemas/Shadow'
        key:
          oneOf:
          - $ref: '#/components/schemas/Key'
            description: Makes part of the picture transparent, by `chroma`, `luma` or `difference`.
          - type: 'null'
        matte:
          oneOf:
          - $ref: '#/components/schemas/Matte'
            description: |-
              Like `{"layer": 2}`: shows this layer only where that one would be seen, `by` its `luma` (the default) or its
              `alpha`. `invert` reverses that. If that layer is empty, nothing shows.
          - type: 'null'
        matte_for_next:
          type: boolean
          description: Makes this layer the luma matte of the next one up that has a source, unless that has its own.
          default: false
        show_matte:
          type: boolean
          description: Shows the layer's alpha as a gray picture, for setting up a key or a matte.
          default: false
        grade:
          $ref: '#/components/schemas/Grade'
          description: Color correction.
        blur_px:
          type: number
          format: double
          description: The standard deviation of a Gaussian blur. A large one costs no more than a small one.
          default: 0.0
          maximum: 200
          minimum: 0
        opacity:
          type: number
          format: double
          description: At 0 the layer is not seen, but it is still heard.
          default: 1.0
          maximum: 1
          minimum: 0
        blend:
          $ref: '#/components/schemas/Blend'
          description: How its color meets what is under it, in the channel's blend space.
          default: normal
        hide_in_breaks:
          type: boolean
          description: Takes it off during every break, picture and sound, as for a logo.
          default: false
        volume_db:
          type: number
          format: double
          description: At −200 or below, the layer is silent.
          default: 0.0
          maximum: 40
        mute:
          type: boolean
          description: Silences the layer, and keeps its volume.
          default: false
        pan:
          type: number
          format: double
          description: 'Balances the first two audio channels: −1 silences the right, and 1 the left.'
          default: 0.0
          maximum: 1
          minimum: -1
        delay_ms:
          type: number
          format: double
          description: How much later than the picture the sound is heard.
          default: 0.0
          maximum: 5000
          minimum: 0
        audio_map:
          type:
          - array
          - 'null'
          items:
            type:
            - integer
            - 'null'
            minimum: 0
          description: |-
            For each of the channel's audio channels, the source's channel to play there, from 0, or null for none. `[2, 3]`
            plays the second pair.
        audio_matrix:
          type:
          - array
          - 'null'
          items:
            type: array
            items:
              type: number
              format: double
          description: |-
            Takes the place of `audio_map` where channels must be mixed. It has a row for each of the channel's audio
            channels, with a gain for each of the source's. `[[0.5, 0.5], [0.5, 0.5]]` makes stereo mono.
        gain_db:
          type: number
          format: double
          description: The input gain, before the filters and the fader.
          default: 0.0
          maximum: 40
        high_pass_hz:
          type:
          - number
          - 'null'
          format: double
          description: Cuts rumble below this, by 12 dB an octave. 80 suits speech. Null is off.
          maximum: 20000
          minimum: 20
        gate:
          oneOf:
          - $ref: '#/components/schemas/Gate'
            description: Turns a microphone down while nobody speaks into it. `{}` takes the defaults, and null is off.
          - type: 'null'
        equalizer:
          oneOf:
          - $ref: '#/components/schemas/Equalizer'
            description: 'Like `{"high_mid": {"hz": 3000, "gain_db": 4}}`. Null is off.'
          - type: 'null'
        compressor:
          oneOf:
          - $ref: '#/components/schemas/Compressor'
            description: Evens out the loud and the quiet. `{}` takes the defaults, and null is off.
          - type: 'null'
        duck:
          oneOf:
          - $ref: '#/components/schemas/Duck'
            description: 'Like `{"by_layers": [30]}`: turns this layer down while any of those is heard. Null is off.'
          - type: 'null'
        sends:
          type: object
          description: How it feeds buses, by their names, `main` among them. A bus that is not named hears it as its fader leaves it.
          additionalProperties:
            $ref: '#/components/schemas/BusSend'
          propertyNames:
            type: string
        number:
          type: integer
          format: int32
          readOnly: true
          minimum: 0
        next:
          oneOf:
          - $ref: '#/components/schemas/CueReport'
            description: What is cued on it.
          - type: 'null'
          readOnly: true
        status:
          $ref: '#/components/schemas/LayerStatus'
      description: A source and how it is mixed in. A higher layer number is nearer the viewer.
      examples:
      - number: 10
        source:
          type: file
          path: news/open.mp4
          folder: media
          subtitles_path: null
          key_path: null
          loop: true
          in_s: 0.0
          out_s: null
          speed: 1.0
          speed_audio: keep_pitch
          retime: repeat
          on_end: hold
          growing: false
          sequence: null
          alpha: straight
          colorimetry:
            matrix: null
            range: null
            transfer: null
            primaries: null
          scan: auto
          audio_track: null
        rect:
          x: 0.0
          "y": 0.0
          width: 1.0
          height: 1.0
        fit: contain
        crop:
          left: 0.0
          top: 0.0
          right: 0.0
          bottom: 0.0
        flip:
          horizontal: false
          vertical: false
        rotation_deg: 0.0
        anchor:
          x: 0.5
          "y": 0.5
        corner_pin:
          top_left:
            x: 0.0
            "y": 0.0
          top_right:
            x: 1.0
            "y": 0.0
          bottom_right:
            x: 1.0
            "y": 1.0
          bottom_left:
            x: 0.0
            "y": 1.0
        clip:
          x: 0.0
          "y": 0.0
          width: 1.0
          height: 1.0
        corner_radius_px: 0.0
        border:
          width_px: 0.0
          color: '#ffffff'
        shadow:
          x_px: 0.0
          y_px: 0.0
          blur_px: 0.0
          color: '#00000080'
        key: null
        matte: null
        matte_for_next: false
        show_matte: false
        grade:
          levels:
            input_black: 0.0
            input_white: 1.0
            gamma: 1.0
            output_black: 0.0
            output_white: 1.0
          brightness: 1.0
          contrast: 1.0
          saturation: 1.0
          hue_deg: 0.0
          lift:
            red: 0.0
            green: 0.0
            blue: 0.0
          gain:
            red: 1.0
            green: 1.0
            blue: 1.0
          gamma:
            red: 1.0
            green: 1.0
            blue: 1.0
          invert: false
          lut_path: null
          lut_amount: 1.0
        blur_px: 0.0
        opacity: 1.0
        blend: normal
        hide_in_breaks: false
        volume_db: 0.0
        mute: false
        pan: 0.0
        delay_ms: 0.0
        audio_map: null
        audio_matrix: null
        gain_db: 0.0
        high_pass_hz: null
        gate: null
        equalizer: null
        compressor: null
        duck: null
        sends: {}
        status:
          applied_frame: 1440
          cued: false
          tally: program
          time_left_s: 28.8
          transition: null
          tweening: []
          state: playing
          position_s: 1.2
          duration_s: 30.0
          starved_frames: 0
          decoding: nvdec
    LayerState:
      type: string
      enum:
      - empty
      - playing
      - paused
      - ended
      - connecting
      - lost
      - failed
    LayerStatus:
      type: object
      required:
      - state
      - applied_frame
      - cued
      - tally
      - tweening
      properties:
        state:
          $ref: '#/components/schemas/LayerState'
          description: What the source is doing.
        position_s:
          type:
          - number
          - 'null'
          format: double
          description: 'For a file: where the frame on air is, from the start of the file.'
        duration_s:
          type:
          - number
          - 'null'
          format: double
          description: 'For a file: its whole length. A still picture has none.'
        starved_frames:
          type:
          - integer
          - 'null'
          format: int64
          description: |-
            For a file or a graphic: frames for which decoding or drawing was too slow, so that the picture was held.
            A playlist or a schedule counts on through all that it plays.
          minimum: 0
        decoding:
          oneOf:
          - $ref: '#/components/schemas/DecodePath'
            description: 'For a file or a feed with a picture: how that is decoded.'
          - type: 'null'
        error:
          type:
          - string
          - 'null'
          description: 'What is wrong with the source: why it failed, what damage it plays through, or why a feed is not playing.'
        feed:
          oneOf:
          - $ref: '#/components/schemas/FeedStatus'
            description: 'For a feed: how it is being received.'
          - type: 'null'
        replay:
          oneOf:
          - $ref: '#/components/schemas/ReplayStatus'
            description: 'For a replay: where it is.'
          - type: 'null'
        page:
          oneOf:
          - $ref: '#/components/schemas/PageStatus'
            description: 'For a template: its errors, and how far ahead it is drawn.'
          - type: 'null'
        item:
          type:
          - string
          - 'null'
          description: 'For a playlist or a schedule: the id of what is on air, which the other fields then describe.'
        next_item:
          type:
          - string
          - 'null'
          description: 'For a playlist: the id of what is to follow.'
        applied_frame:
          type: integer
          format: int64
          description: The first frame that shows the latest change.
          minimum: 0
        cued:
          type: boolean
          description: Whether a source waits for a take.
        tally:
          $ref: '#/components/schemas/Tally'
          description: '`program` while its source is seen. On a camera''s channel it follows the routes that show that channel.'
        time_left_s:
          type:
          - number
          - 'null'
          format: double
          description: How long its clip, item or event has left, at its speed. A loop counts to the end of its pass.
        transition:
          oneOf:
          - $ref: '#/components/schemas/TransitionStatus'
            description: The progress of a transition that is under way.
          - type: 'null'
        tweening:
          type: array
          items:
            type: string
          description: The fields that are still on their way to the values shown.
    Levels:
      type: object
      description: Stretches the input range to 0 to 1, bends it, and fits it to the output range. Each end is from 0 to 1.
      properties:
        input_black:
          type: number
          format: double
          default: 0.0
        input_white:
          type: number
          format: double
          default: 1.0
        gamma:
          type: number
          format: double
          description: Above 1 is brighter.
          default: 1.0
          maximum: 10
          minimum: 0.1
        output_black:
          type: number
          format: double
          default: 0.0
        output_white:
          type: number
          format: double
          default: 1.0
    Limiter:
      type: object
      description: Keeps the true peak under a ceiling. It looks ahead, which delays the sound by 2 ms.
      properties:
        ceiling_db:
          type: number
          format: double
          description: The highest true peak, in dBTP.
          default: -1.0
          maximum: 0
          minimum: -40
        release_ms:
          type: number
          format: double
          description: The time constant of its recovery.
          default: 100.0
          maximum: 5000
          minimum: 10
    Load:
      type: object
      description: How full things were in the last second, each from 0 to 1.
      required:
      - cores
      - device
      properties:
        cores:
          type: number
          format: double
          description: The server's own use of the cores that it may use, with that of its HTML pages.
        device:
          type: number
          format: double
          description: The time for which the device was mixing.
        decoders:
          type:
          - number
          - 'null'
          format: double
          description: Of the device's hardware decoders. Null if it has none.
    Loudness:
      type: object
      description: By EBU R 128.
      required:
      - momentary_lufs
      - short_term_lufs
      - integrated_lufs
      - true_peak_db
      properties:
        momentary_lufs:
          type: number
          format: double
        short_term_lufs:
          type: number
          format: double
        integrated_lufs:
          type: number
          format: double
          description: Since the channel was made, or its meters were reset.
        true_peak_db:
          type: number
          format: double
          description: The highest in that time, in dBTP.
    Macro:
      type: object
      description: Requests that one call runs.
      required:
      - steps
      properties:
        steps:
          type: array
          items:
            $ref: '#/components/schemas/MacroStep'
          description: Up to 256 requests and waits, in order. The requests between two waits land on one frame.
    MacroReport:
      type: object
      required:
      - steps
      - name
      properties:
        steps:
          type: array
          items:
            $ref: '#/components/schemas/MacroStep'
          description: Up to 256 requests and waits, in order. The requests between two waits land on one frame.
        name:
          type: string
          readOnly: true
      description: Requests that one call runs.
    MacroRun:
      type: object
      description: A macro that has been started.
      required:
      - batches
      properties:
        batches:
          type: array
          items:
            $ref: '#/components/schemas/BatchReport'
          description: One for each frame that it changes something on. Canceling those that are pending stops it.
    MacroStep:
      oneOf:
      - $ref: '#/components/schemas/SecondaryRequest'
      - $ref: '#/components/schemas/Wait'
      description: A request as in the channel's own batches, or a wait.
    MarkIn:
      type: object
      description: Where a new highlight begins.
      required:
      - channel
      properties:
        channel:
          type: string
          description: The camera's channel.
        output:
          type:
          - string
          - 'null'
          description: That channel's `replay` output. It may be left out where there is only one.
        back_s:
          type: number
          format: double
          description: How long before the end of what is kept. By default the mark is now.
          maximum: 86400
          minimum: 0
        out:
          type: boolean
          description: Also marks its end, now.
        title:
          type: string
    MarkOut:
      type: object
      description: Where a highlight ends.
      properties:
        back_s:
          type: number
          format: double
          description: How long before the end of what is kept. By default the mark is now.
          maximum: 86400
          minimum: 0
    Matrix:
      type: string
      description: How Y′CbCr turns into R′G′B′.
      enum:
      - bt601
      - bt709
      - bt2020
      - ycgco
    Matte:
      type: object
      description: Shows the layer only where another one would be seen. That layer is not shown itself.
      required:
      - layer
      properties:
        layer:
          type: integer
          format: int32
          minimum: 0
        by:
          $ref: '#/components/schemas/MatteBy'
        invert:
          type: boolean
    MatteBy:
      type: string
      description: 'What of the other layer counts: its `luma` over black, or its `alpha`.'
      enum:
      - luma
      - alpha
    Me:
      type: object
      required:
      - role
      properties:
        name:
          type:
          - string
          - 'null'
          description: The token's. Null on a server that has none.
        role:
          $ref: '#/components/schemas/Role'
        channels:
          type:
          - array
          - 'null'
          items:
            type: string
          description: Null for all.
    MediaReport:
      description: A file in the media folder.
      type: object
      required:
      - audio
      - subtitles
      - path
      - size_bytes
      - modified
      properties:
        duration_s:
          type:
          - number
          - 'null'
          format: double
          description: Null for a still picture.
        video:
          oneOf:
          - $ref: '#/components/schemas/VideoFacts'
          - type: 'null'
        audio:
          type: array
          items:
            $ref: '#/components/schemas/AudioFacts'
          description: Every sound track, as `audio_track` numbers them.
        subtitles:
          type: array
          items:
            $ref: '#/components/schemas/SubtitleFacts'
          description: Every subtitle track that can be read. A teletext page counts as one.
        error:
          type:
          - string
          - 'null'
          description: Why it cannot be played.
        title:
          type:
          - string
          - 'null'
          description: Of the film or the episode, for the guide and the as-run log.
        series:
          type:
          - string
          - 'null'
          description: The series that it is an episode of.
        season:
          type:
          - integer
          - 'null'
          format: int32
          description: The season's number, from 1.
          minimum: 1
        episode:
          type:
          - integer
          - 'null'
          format: int32
          description: The episode's number, from 1.
          minimum: 1
        description:
          type:
          - string
          - 'null'
          description: For the guide.
        category:
          type:
          - string
          - 'null'
          description: For the guide.
        rating:
          type:
          - string
          - 'null'
          description: An age rating, like `TV-PG`.
        image:
          type:
          - string
          - 'null'
          description: The web address of a picture for the guide. Lamina passes it on, and never fetches it.
        advert:
          type: boolean
          description: Keeps it out of the guide.
          default: false
        in_s:
          type: number
          format: double
          description: Where it starts.
          default: 0.0
          minimum: 0
        out_s:
          type:
          - number
          - 'null'
          format: double
          description: Where it ends.
        breaks:
          type: array
          items:
            $ref: '#/components/schemas/Break'
          description: Its break points, in order. Here `at_s` counts from the start of the file, whatever its trims.
          default: []
          maxItems: 256
        path:
          type: string
          description: As a `file` source names it. For a remote file, this is its `url`.
        size_bytes:
          type: integer
          format: int64
          minimum: 0
        modified:
          type: string
          format: date-time
          description: For a remote file, when it was last fetched.
        thumbnail:
          type:
          - string
          - 'null'
          description: Where to get a small JPEG of it, if it has a picture.
      examples:
      - path: news/open.mp4
        size_bytes: 30000000
        modified: "2027-01-01T06:00:00Z"
        duration_s: 30.0
        video:
          codec: h264
          width: 1920
          height: 1080
          rate: '25'
          interlaced: false
          alpha: false
          transfer: sdr
        audio:
        - codec: aac
          channels: 2
          sample_rate: 48000
          language: eng
        subtitles: []
        error: null
        title: Opening titles
        series: null
        season: null
        episode: null
        description: null
        category: null
        rating: null
        image: null
        advert: false
        in_s: 0.0
        out_s: null
        breaks: []
        thumbnail: /v1/media-thumbnails/news/open.mp4
    Meters:
      type: object
      description: A channel's sound. Silence reads as −200.
      required:
      - master
      - loudness
      - limiting_db
      - layers
      - pre_fader
      - ducking_db
      - buses
      properties:
        master:
          $ref: '#/components/schemas/SoundLevels'
          description: '`peak_db` and `rms_db` for each audio channel of `main` as it is sent out, over the last 300 ms.'
        loudness:
          $ref: '#/components/schemas/Loudness'
          description: |-
            `momentary_lufs`, `short_term_lufs`, `integrated_lufs` and `true_peak_db`, by EBU R 128. They are of the 5.1
            or the first pair of `main`.
        limiting_db:
          type: number
          format: double
          description: How far the limiter has turned the sound down, at most, over the last 300 ms.
        layers:
          type: object
          description: '`peak_db` and `rms_db` for each layer, after its volume, mute, pan, ducking and transition.'
          additionalProperties:
            $ref: '#/components/schemas/SoundLevels'
          propertyNames:
            type: string
            pattern: ^[0-9]+$
        pre_fader:
          type: object
          description: The same before its volume, mute, pan and ducking, but after its filters.
          additionalProperties:
            $ref: '#/components/schemas/SoundLevels'
          propertyNames:
            type: string
            pattern: ^[0-9]+$
        ducking_db:
          type: object
          description: How far each layer that has `duck` is turned down now.
          additionalProperties:
            type: number
            format: double
          propertyNames:
            type: string
            pattern: ^[0-9]+$
        buses:
          type: object
          description: '`peak_db` and `rms_db` for each bus as it is sent out, `main` among them.'
          additionalProperties:
            $ref: '#/components/schemas/SoundLevels'
          propertyNames:
            type: string
    Mode:
      type: string
      description: In `hold`, no further event starts by itself.
      enum:
      - auto
      - hold
      - override
    MultiviewerTile:
      type: object
      required:
      - source
      properties:
        source:
          $ref: '#/components/schemas/Source'
          description: A `route`, or a feed without a `fallback`.
        label:
          type:
          - string
          - 'null'
          description: Up to 100 characters. By default it is the channel and layer, or the feed's name, or its host and port.
          maxLength: 100
        tally:
          oneOf:
          - $ref: '#/components/schemas/Tally'
            description: Red for `program`, and green for `preview`. By default it follows the source.
          - type: 'null'
    NamedFormat:
      type: string
      example: 1080p50
    NetworkSource:
      type: object
      description: Its `type` and `name` are those of a source that shows it.
      required:
      - type
      - name
      - addresses
      properties:
        type:
          $ref: '#/components/schemas/StudioProtocol'
        name:
          type: string
        addresses:
          type: array
          items:
            type: string
          description: Each with its port.
    NewEvent:
      description: An event, and where it goes.
      type: object
      required:
      - source
      properties:
        id:
          type: string
          description: Its name in requests. By default one is made up from its content.
        start:
          type:
          - string
          - 'null'
          format: date-time
          description: Begins it on the first frame at or after this instant.
        repeat:
          oneOf:
          - $ref: '#/components/schemas/Repeat'
            description: Begins it at a local time on several days.
          - type: 'null'
        title:
          type:
          - string
          - 'null'
          description: For the guide and the as-run log.
        description:
          type:
          - string
          - 'null'
          description: For the guide.
        category:
          type:
          - string
          - 'null'
          description: For the guide.
        advert:
          type: boolean
          description: Keeps it out of the guide.
        source:
          $ref: '#/components/schemas/Source'
          description: What plays.
        duration_s:
          type:
          - number
          - 'null'
          format: double
          description: Its length without its breaks. A longer source is cut, and filler makes up for a shorter one.
        transition:
          oneOf:
          - $ref: '#/components/schemas/Transition'
            description: 'Brings it in: from its start if that is hard, and otherwise over the end of the event before.'
          - type: 'null'
        volume_db:
          type: number
          format: double
          description: Added to the layer's volume while it plays.
          maximum: 40
        fit:
          oneOf:
          - $ref: '#/components/schemas/Fit'
            description: In place of the layer's `fit`.
          - type: 'null'
        secondary:
          type: array
          items:
            $ref: '#/components/schemas/Secondary'
          description: Changes to other layers and to outputs, timed by this event.
          maxItems: 64
        breaks:
          type: array
          items:
            $ref: '#/components/schemas/Break'
          description: Its breaks, in order. Without any, it takes those of its files.
          maxItems: 256
        import:
          type:
          - string
          - 'null'
          description: The name of the import that it came with.
        before:
          type:
          - string
          - 'null'
          description: The id of the event that is to follow it in the list. By default it goes last.
    NewItem:
      oneOf:
      - $ref: '#/components/schemas/NewItemColor'
      - $ref: '#/components/schemas/NewItemBars'
      - $ref: '#/components/schemas/NewItemFile'
      - $ref: '#/components/schemas/NewItemStream'
      - $ref: '#/components/schemas/NewItemRoute'
      - $ref: '#/components/schemas/NewItemPlaylist'
      - $ref: '#/components/schemas/NewItemText'
      - $ref: '#/components/schemas/NewItemGradient'
      - $ref: '#/components/schemas/NewItemHtml'
      - $ref: '#/components/schemas/NewItemMultiviewer'
      - $ref: '#/components/schemas/NewItemReplay'
      - $ref: '#/components/schemas/NewItemWhip'
      - $ref: '#/components/schemas/NewItemOmt'
      - $ref: '#/components/schemas/NewItemNdi'
      description: An item, and where it goes.
      discriminator:
        propertyName: type
        mapping:
          color: '#/components/schemas/NewItemColor'
          bars: '#/components/schemas/NewItemBars'
          file: '#/components/schemas/NewItemFile'
          stream: '#/components/schemas/NewItemStream'
          route: '#/components/schemas/NewItemRoute'
          playlist: '#/components/schemas/NewItemPlaylist'
          text: '#/components/schemas/NewItemText'
          gradient: '#/components/schemas/NewItemGradient'
          html: '#/components/schemas/NewItemHtml'
          multiviewer: '#/components/schemas/NewItemMultiviewer'
          replay: '#/components/schemas/NewItemReplay'
          whip: '#/components/schemas/NewItemWhip'
          omt: '#/components/schemas/NewItemOmt'
          ndi: '#/components/schemas/NewItemNdi'
    NewItemBars:
      type: object
      required:
      - type
      description: 75 % color bars, with a 1 kHz tone at −20 dBFS.
      properties:
        type:
          type: string
          enum:
          - bars
        id:
          type: string
          description: Its name in requests. By default one is made up from its content.
        title:
          type:
          - string
          - 'null'
          description: Its name in the as-run log.
        duration_s:
          type:
          - number
          - 'null'
          format: double
          description: Cuts it, or holds its last picture, to last this long. Without one, a feed or a color plays until a jump.
        transition:
          oneOf:
          - $ref: '#/components/schemas/Transition'
            description: Brings it in, over the end of the item before.
          - type: 'null'
        volume_db:
          type: number
          format: double
          description: Added to the layer's volume while it plays.
          default: 0
          maximum: 40
        fit:
          oneOf:
          - $ref: '#/components/schemas/Fit'
            description: In place of the layer's `fit`.
          - type: 'null'
        advert:
          type: boolean
          description: Keeps it out of the guide.
          default: false
        before:
          type:
          - string
          - 'null'
          description: The id of the item that is to follow it. By default it goes last.
    NewItemColor:
      type: object
      required:
      - color
      - type
      properties:
        color:
          $ref: '#/components/schemas/Rgba'
        type:
          type: string
          enum:
          - color
        id:
          type: string
          description: Its name in requests. By default one is made up from its content.
        title:
          type:
          - string
          - 'null'
          description: Its name in the as-run log.
        duration_s:
          type:
          - number
          - 'null'
          format: double
          description: Cuts it, or holds its last picture, to last this long. Without one, a feed or a color plays until a jump.
        transition:
          oneOf:
          - $ref: '#/components/schemas/Transition'
            description: Brings it in, over the end of the item before.
          - type: 'null'
        volume_db:
          type: number
          format: double
          description: Added to the layer's volume while it plays.
          default: 0
          maximum: 40
        fit:
          oneOf:
          - $ref: '#/components/schemas/Fit'
            description: In place of the layer's `fit`.
          - type: 'null'
        advert:
          type: boolean
          description: Keeps it out of the guide.
          default: false
        before:
          type:
          - string
          - 'null'
          description: The id of the item that is to follow it. By default it goes last.
      description: A flat color that fills the layer's `rect`.
    NewItemFile:
      type: object
      required:
      - type
      properties:
        path:
          type: string
          description: The file, below `folder`.
        url:
          type:
          - string
          - 'null'
          description: 'In place of `path`, a remote file: `https://…`, `http://…` or `s3://bucket/key`.'
        folder:
          $ref: '#/components/schemas/SourceFolder'
          description: Which of the server's folders it is in.
        subtitles_path:
          type:
          - string
          - 'null'
          description: |-
            A SubRip, WebVTT, EBU STL, TTML, SCC or ASS file. By default those beside the clip with its name, like
            `clip.en.srt` and `clip.fra.stl`.
        key_path:
          type:
          - string
          - 'null'
          description: |-
            A separate key file, whose luma is its alpha. Give it the same length, or use a still. For a shaped fill, set
            `alpha` too.
        loop:
          type: boolean
          description: Plays it again and again, with no frame or sample lost. A pass must last at least 15 ms.
        in_s:
          type: number
          format: double
          description: Where it starts, to the nearest frame.
          minimum: 0
        out_s:
          type:
          - number
          - 'null'
          format: double
          description: Where it ends. The frame at this time is not played.
        speed:
          type: number
          format: double
          description: 1 is its own speed.
          default: 1
          maximum: 8
          minimum: 0.05
        speed_audio:
          $ref: '#/components/schemas/SpeedAudio'
        retime:
          $ref: '#/components/schemas/Retime'
        on_end:
          $ref: '#/components/schemas/OnEnd'
        growing:
          type: boolean
          description: |-
            Says that the file is still being written, so Lamina waits at its end. It must be a format that is read in
            order, such as a transport stream or Matroska.
        sequence:
          oneOf:
          - $ref: '#/components/schemas/Sequence'
            description: 'Like `{"rate": "25"}`: plays numbered pictures from `path`, such as `intro/0001.png`, until a number is missing.'
          - type: 'null'
        alpha:
          $ref: '#/components/schemas/AlphaForm'
        colorimetry:
          $ref: '#/components/schemas/ColorTags'
          description: 'Overrides any of the file''s tags: `matrix`, `range`, `transfer` and `primaries`.'
        scan:
          $ref: '#/components/schemas/Scan'
        audio_track:
          oneOf:
          - $ref: '#/components/schemas/AudioTrack'
            description: |-
              A sound track's number from 0, or its language, like `fra`. Audio description and commentary play only if they
              are chosen by number, or if nothing else suits.
          - type: 'null'
        type:
          type: string
          enum:
          - file
        id:
          type: string
          description: Its name in requests. By default one is made up from its content.
        title:
          type:
          - string
          - 'null'
          description: Its name in the as-run log.
        duration_s:
          type:
          - number
          - 'null'
          format: double
          description: Cuts it, or holds its last picture, to last this long. Without one, a feed or a color plays until a jump.
        transition:
          oneOf:
          - $ref: '#/components/schemas/Transition'
            description: Brings it in, over the end of the item before.
          - type: 'null'
        volume_db:
          type: number
          format: double
          description: Added to the layer's volume while it plays.
          default: 0
          maximum: 40
        fit:
          oneOf:
          - $ref: '#/components/schemas/Fit'
            description: In place of the layer's `fit`.
          - type: 'null'
        advert:
          type: boolean
          description: Keeps it out of the guide.
          default: false
        before:
          type:
          - string
          - 'null'
          description: The id of the item that is to follow it. By default it goes last.
      description: A clip, a still picture, an SVG or a sound file.
    NewItemGradient:
      type: object
      required:
      - colors
      - type
      properties:
        colors:
          type: array
          items:
            $ref: '#/components/schemas/Rgba'
          description: The colors, which blend into each other across the `rect`.
          maxItems: 64
          minItems: 2
        stops:
          type:
          - array
          - 'null'
          items:
            type: number
            format: double
          description: Where each color is, rising from 0 to 1. By default they are evenly spaced.
        angle_deg:
          type: number
          format: double
          description: Clockwise. At 0 it runs from left to right, and at 90 downward.
        radial:
          type: boolean
          description: Runs from the center to the corners instead.
        type:
          type: string
          enum:
          - gradient
        id:
          type: string
          description: Its name in requests. By default one is made up from its content.
        title:
          type:
          - string
          - 'null'
          description: Its name in the as-run log.
        duration_s:
          type:
          - number
          - 'null'
          format: double
          description: Cuts it, or holds its last picture, to last this long. Without one, a feed or a color plays until a jump.
        transition:
          oneOf:
          - $ref: '#/components/schemas/Transition'
            description: Brings it in, over the end of the item before.
          - type: 'null'
        volume_db:
          type: number
          format: double
          description: Added to the layer's volume while it plays.
          default: 0
          maximum: 40
        fit:
          oneOf:
          - $ref: '#/components/schemas/Fit'
            description: In place of the layer's `fit`.
          - type: 'null'
        advert:
          type: boolean
          description: Keeps it out of the guide.
          default: false
        before:
          type:
          - string
          - 'null'
          description: The id of the item that is to follow it. By default it goes last.
      description: Colors that blend into each other across the layer's `rect`.
    NewItemHtml:
      type: object
      required:
      - type
      properties:
        path:
          type:
          - string
          - 'null'
          description: |-
            An `.html` file or an `.ograf.json` manifest, below the media folder. A query or a fragment may follow its
            extension, as in `lower.html?name=x`.
        url:
          oneOf:
          - $ref: '#/components/schemas/StreamUrl'
            description: An `http` or `https` page instead.
          - type: 'null'
        data:
          description: An object. A CasparCG template also takes a string, such as its XML.
        data_format:
          $ref: '#/components/schemas/DataFormat'
          description: With `xml`, a CasparCG template is given an object as `<templateData>`.
        playing:
          type: boolean
          description: |-
            With false, it is loaded and waits for `play`. It follows `play` and `stop`, and becomes false once an OGraf
            graphic has ended.
          default: true
        step:
          type: integer
          format: int32
          description: The step that an OGraf graphic is at while it plays, from 0. It follows `play` and `next`.
          default: 0
          minimum: 0
        type:
          type: string
          enum:
          - html
        id:
          type: string
          description: Its name in requests. By default one is made up from its content.
        title:
          type:
          - string
          - 'null'
          description: Its name in the as-run log.
        duration_s:
          type:
          - number
          - 'null'
          format: double
          description: Cuts it, or holds its last picture, to last this long. Without one, a feed or a color plays until a jump.
        transition:
          oneOf:
          - $ref: '#/components/schemas/Transition'
            description: Brings it in, over the end of the item before.
          - type: 'null'
        volume_db:
          type: number
          format: double
          description: Added to the layer's volume while it plays.
          default: 0
          maximum: 40
        fit:
          oneOf:
          - $ref: '#/components/schemas/Fit'
            description: In place of the layer's `fit`.
          - type: 'null'
        advert:
          type: boolean
          description: Keeps it out of the guide.
          default: false
        before:
          type:
          - string
          - 'null'
          description: The id of the item that is to follow it. By default it goes last.
      description: 'A web page, a CasparCG template or an OGraf graphic: transparent, at the channel''s size, and on channel time.'
    NewItemMultiviewer:
      type: object
      required:
      - tiles
      - type
      properties:
        tiles:
          type: array
          items:
            $ref: '#/components/schemas/MultiviewerTile'
          description: 1 to 64, row by row. Each must come out at 32 pixels or more.
          maxItems: 64
          minItems: 1
        columns:
          type:
          - integer
          - 'null'
          format: int32
          description: By default the grid is as near to square as it can be.
          maximum: 64
          minimum: 1
        meters:
          type: boolean
          description: Shows stereo peak meters, from −60 to 0 dBFS.
          default: true
        type:
          type: string
          enum:
          - multiviewer
        id:
          type: string
          description: Its name in requests. By default one is made up from its content.
        title:
          type:
          - string
          - 'null'
          description: Its name in the as-run log.
        duration_s:
          type:
          - number
          - 'null'
          format: double
          description: Cuts it, or holds its last picture, to last this long. Without one, a feed or a color plays until a jump.
        transition:
          oneOf:
          - $ref: '#/components/schemas/Transition'
            description: Brings it in, over the end of the item before.
          - type: 'null'
        volume_db:
          type: number
          format: double
          description: Added to the layer's volume while it plays.
          default: 0
          maximum: 40
        fit:
          oneOf:
          - $ref: '#/components/schemas/Fit'
            description: In place of the layer's `fit`.
          - type: 'null'
        advert:
          type: boolean
          description: Keeps it out of the guide.
          default: false
        before:
          type:
          - string
          - 'null'
          description: The id of the item that is to follow it. By default it goes last.
      description: A grid of channels, layers and feeds, each with a label, meters, tally and alarms. It has no sound of its own.
    NewItemNdi:
      type: object
      required:
      - type
      properties:
        name:
          type:
          - string
          - 'null'
          description: As discovery lists it, like `STUDIO-PC (Camera 1)`. The part in brackets is enough where only one sender has it.
        address:
          type:
          - string
          - 'null'
          description: The sender's host and port, like `10.0.0.7:6400`. With this, nothing is discovered, and `name` is only a label.
        latency_ms:
          type:
          - integer
          - 'null'
          format: int32
          description: How much is buffered against jitter. By default it is 5.
          maximum: 1000
          minimum: 0
        fallback:
          oneOf:
          - $ref: '#/components/schemas/Source'
            description: A source to show while the feed is lost. It cannot be a feed.
          - type: 'null'
        fallback_after_s:
          type: number
          format: double
          description: How long the last picture is held before that.
          default: 5
          maximum: 86400
          minimum: 0
        fallback_on:
          type: array
          items:
            $ref: '#/components/schemas/FeedFault'
          description: What else counts as a loss once it has lasted that long, like `["black", "freeze", "silence"]`.
        colorimetry:
          $ref: '#/components/schemas/ColorTags'
          description: Overrides any of the feed's tags, as for a file.
        scan:
          $ref: '#/components/schemas/Scan'
        type:
          type: string
          enum:
          - ndi
        id:
          type: string
          description: Its name in requests. By default one is made up from its content.
        title:
          type:
          - string
          - 'null'
          description: Its name in the as-run log.
        duration_s:
          type:
          - number
          - 'null'
          format: double
          description: Cuts it, or holds its last picture, to last this long. Without one, a feed or a color plays until a jump.
        transition:
          oneOf:
          - $ref: '#/components/schemas/Transition'
            description: Brings it in, over the end of the item before.
          - type: 'null'
        volume_db:
          type: number
          format: double
          description: Added to the layer's volume while it plays.
          default: 0
          maximum: 40
        fit:
          oneOf:
          - $ref: '#/components/schemas/Fit'
            description: In place of the layer's `fit`.
          - type: 'null'
        advert:
          type: boolean
          description: Keeps it out of the guide.
          default: false
        before:
          type:
          - string
          - 'null'
          description: The id of the item that is to follow it. By default it goes last.
      description: A sender on the local network. It is accepted at once, and reconnects for ever.
    NewItemOmt:
      type: object
      required:
      - type
      properties:
        name:
          type:
          - string
          - 'null'
          description: As discovery lists it, like `STUDIO-PC (Camera 1)`. The part in brackets is enough where only one sender has it.
        address:
          type:
          - string
          - 'null'
          description: The sender's host and port, like `10.0.0.7:6400`. With this, nothing is discovered, and `name` is only a label.
        latency_ms:
          type:
          - integer
          - 'null'
          format: int32
          description: How much is buffered against jitter. By default it is 5.
          maximum: 1000
          minimum: 0
        fallback:
          oneOf:
          - $ref: '#/components/schemas/Source'
            description: A source to show while the feed is lost. It cannot be a feed.
          - type: 'null'
        fallback_after_s:
          type: number
          format: double
          description: How long the last picture is held before that.
          default: 5
          maximum: 86400
          minimum: 0
        fallback_on:
          type: array
          items:
            $ref: '#/components/schemas/FeedFault'
          description: What else counts as a loss once it has lasted that long, like `["black", "freeze", "silence"]`.
        colorimetry:
          $ref: '#/components/schemas/ColorTags'
          description: Overrides any of the feed's tags, as for a file.
        scan:
          $ref: '#/components/schemas/Scan'
        type:
          type: string
          enum:
          - omt
        id:
          type: string
          description: Its name in requests. By default one is made up from its content.
        title:
          type:
          - string
          - 'null'
          description: Its name in the as-run log.
        duration_s:
          type:
          - number
          - 'null'
          format: double
          description: Cuts it, or holds its last picture, to last this long. Without one, a feed or a color plays until a jump.
        transition:
          oneOf:
          - $ref: '#/components/schemas/Transition'
            description: Brings it in, over the end of the item before.
          - type: 'null'
        volume_db:
          type: number
          format: double
          description: Added to the layer's volume while it plays.
          default: 0
          maximum: 40
        fit:
          oneOf:
          - $ref: '#/components/schemas/Fit'
            description: In place of the layer's `fit`.
          - type: 'null'
        advert:
          type: boolean
          description: Keeps it out of the guide.
          default: false
        before:
          type:
          - string
          - 'null'
          description: The id of the item that is to follow it. By default it goes last.
      description: A sender on the local network. It is accepted at once, and reconnects for ever.
    NewItemPlaylist:
      type: object
      required:
      - type
      properties:
        items:
          $ref: '#/components/schemas/Items'
          description: Up to 10,000. Send a list of over 2 MB in the channel's document.
          default: []
        watch:
          type:
          - string
          - 'null'
          description: |-
            In place of `items`, a folder whose files play by name: one below the media folder, `.` for that itself, or one
            like `s3://bucket/series`.
        loop:
          type: boolean
          description: Starts again at the end. Otherwise the last picture is held.
          default: false
        shuffle:
          type: boolean
          description: Plays every item once in each pass, in a new order, and none twice running.
          default: false
        seed:
          type: integer
          format: int32
          description: The same seed gives the same orders.
          default: 0
          minimum: 0
        resume:
          type: boolean
          description: 'As an event: each airing goes on after the last item that the one before began, and from the last to the first.'
          default: false
        whole_items:
          type: boolean
          description: 'As an event: plays only as many items as can end in its time, and leaves the rest to filler.'
          default: false
        transition:
          oneOf:
          - $ref: '#/components/schemas/Transition'
            description: Brings it in, over the end of the item before.
          - type: 'null'
        still_s:
          type: number
          format: double
          description: How long a still picture without a `duration_s` is shown.
          default: 5.0
          minimum: 0.001
        type:
          type: string
          enum:
          - playlist
        id:
          type: string
          description: Its name in requests. By default one is made up from its content.
        title:
          type:
          - string
          - 'null'
          description: Its name in the as-run log.
        duration_s:
          type:
          - number
          - 'null'
          format: double
          description: Cuts it, or holds its last picture, to last this long. Without one, a feed or a color plays until a jump.
        volume_db:
          type: number
          format: double
          description: Added to the layer's volume while it plays.
          default: 0
          maximum: 40
        fit:
          oneOf:
          - $ref: '#/components/schemas/Fit'
            description: In place of the layer's `fit`.
          - type: 'null'
        advert:
          type: boolean
          description: Keeps it out of the guide.
          default: false
        before:
          type:
          - string
          - 'null'
          description: The id of the item that is to follow it. By default it goes last.
      description: Sources that play one after the other, with no frame or sample lost between them.
    NewItemReplay:
      type: object
      required:
      - channel
      - type
      properties:
        channel:
          type: string
          description: The camera's channel. A `PATCH` of it changes the angle, at the same instant.
        output:
          type:
          - string
          - 'null'
          description: That channel's `replay` output. It may be left out where there is only one.
        back_s:
          type:
          - number
          - 'null'
          format: double
          description: Starts this long before the end of what is kept.
          maximum: 86400
          minimum: 0
        from:
          type:
          - string
          - 'null'
          format: date-time
          description: In place of `back_s`, the instant to start at.
        until:
          type:
          - string
          - 'null'
          format: date-time
          description: The instant to end at. Without one, it plays on behind the live picture.
        speed:
          type: number
          format: double
          description: 1 is real time, 0 stands still, and below 0 it runs backwards, in silence. It can be tweened.
          default: 1
          maximum: 4
          minimum: -4
        speed_audio:
          $ref: '#/components/schemas/SpeedAudio'
          description: What becomes of its sound at another speed than 1.
        retime:
          $ref: '#/components/schemas/Retime'
        on_end:
          $ref: '#/components/schemas/OnEnd'
          description: What it shows once it has reached `until`.
        type:
          type: string
          enum:
          - replay
        id:
          type: string
          description: Its name in requests. By default one is made up from its content.
        title:
          type:
          - string
          - 'null'
          description: Its name in the as-run log.
        duration_s:
          type:
          - number
          - 'null'
          format: double
          description: Cuts it, or holds its last picture, to last this long. Without one, a feed or a color plays until a jump.
        transition:
          oneOf:
          - $ref: '#/components/schemas/Transition'
            description: Brings it in, over the end of the item before.
          - type: 'null'
        volume_db:
          type: number
          format: double
          description: Added to the layer's volume while it plays.
          default: 0
          maximum: 40
        fit:
          oneOf:
          - $ref: '#/components/schemas/Fit'
            description: In place of the layer's `fit`.
          - type: 'null'
        advert:
          type: boolean
          description: Keeps it out of the guide.
          default: false
        before:
          type:
          - string
          - 'null'
          description: The id of the item that is to follow it. By default it goes last.
      description: Plays from a channel's `replay` output.
    NewItemRoute:
      type: object
      required:
      - channel
      - type
      properties:
        channel:
          type: string
          description: The channel to show, which must be on the same device.
        layer:
          type:
          - integer
          - 'null'
          format: int32
          description: |-
            Shows only this layer's source and transitions, before its placing, keys, volume and mute. So a hidden, muted
            layer can feed others.
          minimum: 0
        bus:
          type:
          - string
          - 'null'
          description: Plays this bus of the channel in place of `main`. It does not go with `layer`.
        preview:
          type: boolean
          description: Shows the channel's scene in preview instead, in silence. It goes with neither `layer` nor `bus`.
        cued:
          type: boolean
          description: Shows what is cued on that layer instead.
        or_playing:
          type: boolean
          description: 'With `cued`: while nothing is, it shows the layer itself.'
        delay_s:
          type: number
          format: double
          description: |-
            Adds this to the delay. Up to 3 s wait on the device, uncompressed. A longer delay is for a whole channel, and is
            recorded on the disk.
          maximum: 86400
          minimum: 0
        pass_scte35:
          type: boolean
          description: Sends that channel's SCTE-35 cues on with this channel's outputs.
        break_on_cues:
          type: boolean
          description: 'In a schedule: each of that channel''s breaks becomes a break of this one, with its own spots.'
        type:
          type: string
          enum:
          - route
        id:
          type: string
          description: Its name in requests. By default one is made up from its content.
        title:
          type:
          - string
          - 'null'
          description: Its name in the as-run log.
        duration_s:
          type:
          - number
          - 'null'
          format: double
          description: Cuts it, or holds its last picture, to last this long. Without one, a feed or a color plays until a jump.
        transition:
          oneOf:
          - $ref: '#/components/schemas/Transition'
            description: Brings it in, over the end of the item before.
          - type: 'null'
        volume_db:
          type: number
          format: double
          description: Added to the layer's volume while it plays.
          default: 0
          maximum: 40
        fit:
          oneOf:
          - $ref: '#/components/schemas/Fit'
            description: In place of the layer's `fit`.
          - type: 'null'
        advert:
          type: boolean
          description: Keeps it out of the guide.
          default: false
        before:
          type:
          - string
          - 'null'
          description: The id of the item that is to follow it. By default it goes last.
      description: Another channel's picture and sound, or one layer's of any channel, a frame later.
    NewItemStream:
      type: object
      required:
      - url
      - type
      properties:
        url:
          $ref: '#/components/schemas/StreamUrl'
          description: 'Where it comes from: SRT, UDP, RTP, RIST, RTMP, RTSP, HLS or plain HTTP.'
        backup_url:
          oneOf:
          - $ref: '#/components/schemas/StreamUrl'
            description: Plays while `url` is down.
          - type: 'null'
        return_after_s:
          type: number
          format: double
          description: How long `url` must be back without a break before it replaces `backup_url`.
          default: 10
          maximum: 86400
          minimum: 1
        latency_ms:
          type:
          - integer
          - 'null'
          format: int32
          description: How much is buffered against jitter. By default it is 200, or 1000 over HTTP.
          maximum: 10000
          minimum: 0
        program:
          type:
          - integer
          - 'null'
          format: int32
          description: The program's number, in a transport stream of several. By default it is the first with a picture.
          minimum: 0
        fallback:
          oneOf:
          - $ref: '#/components/schemas/Source'
            description: A source to show while the feed is lost. It cannot be a feed.
          - type: 'null'
        fallback_after_s:
          type: number
          format: double
          description: How long the last picture is held before that.
          default: 5
          maximum: 86400
          minimum: 0
        fallback_on:
          type: array
          items:
            $ref: '#/components/schemas/FeedFault'
          description: What else counts as a loss once it has lasted that long, like `["black", "freeze", "silence"]`.
        colorimetry:
          $ref: '#/components/schemas/ColorTags'
          description: Overrides any of the feed's tags, as for a file.
        scan:
          $ref: '#/components/schemas/Scan'
        audio_track:
          oneOf:
          - $ref: '#/components/schemas/AudioTrack'
          - type: 'null'
        pass_scte35:
          type: boolean
          description: Sends its SCTE-35 cues on with this channel's outputs.
        break_on_cues:
          type: boolean
          description: 'In a schedule: each break that its cues announce becomes a break of this channel, with its own spots.'
        user_agent:
          type:
          - string
          - 'null'
          description: Over HTTP, the `User-Agent` header, for a server that wants a certain one.
        referer:
          type:
          - string
          - 'null'
          description: Over HTTP, the `Referer` header.
        type:
          type: string
          enum:
          - stream
        id:
          type: string
          description: Its name in requests. By default one is made up from its content.
        title:
          type:
          - string
          - 'null'
          description: Its name in the as-run log.
        duration_s:
          type:
          - number
          - 'null'
          format: double
          description: Cuts it, or holds its last picture, to last this long. Without one, a feed or a color plays until a jump.
        transition:
          oneOf:
          - $ref: '#/components/schemas/Transition'
            description: Brings it in, over the end of the item before.
          - type: 'null'
        volume_db:
          type: number
          format: double
          description: Added to the layer's volume while it plays.
          default: 0
          maximum: 40
        fit:
          oneOf:
          - $ref: '#/components/schemas/Fit'
            description: In place of the layer's `fit`.
          - type: 'null'
        advert:
          type: boolean
          description: Keeps it out of the guide.
          default: false
        before:
          type:
          - string
          - 'null'
          description: The id of the item that is to follow it. By default it goes last.
      description: A live feed. It is accepted at once, and reconnects for ever.
    NewItemText:
      type: object
      required:
      - type
      properties:
        text:
          type: string
          description: Up to 200,000 bytes, in any script and direction. It is never read as markup, and `\n` starts a new line.
          default: ''
        value:
          oneOf:
          - $ref: '#/components/schemas/TextValue'
            description: A clock, a countdown or a title, which is shown after `text`.
          - type: 'null'
        font:
          type:
          - string
          - 'null'
          description: |-
            A family from the system or the media folder, or the path of a font file there. By default it is DejaVu Sans,
            which is built in.
        size_px:
          type:
          - number
          - 'null'
          format: double
          description: In the channel's pixels. By default it is a fifteenth of the channel's height.
          maximum: 2000
          minimum: 4
        weight:
          type: integer
          format: int32
          description: 400 is regular, and 700 bold.
          default: 400
          maximum: 1000
          minimum: 1
        italic:
          type: boolean
          description: Slants the letters.
          default: false
        color:
          $ref: '#/components/schemas/Rgba'
          description: The letters' color.
          default: '#ffffff'
        outline:
          $ref: '#/components/schemas/TextOutline'
          description: A line around each letter.
        shadow:
          $ref: '#/components/schemas/Shadow'
          description: The letters' shadow. The layer's own would include the background.
        background:
          $ref: '#/components/schemas/TextBackground'
          description: A box behind the text. It is as large as the text, or with `fill` as large as the `rect`.
        align:
          $ref: '#/components/schemas/Align'
          default: center
        vertical_align:
          $ref: '#/components/schemas/VerticalAlign'
          description: Where it stands in the `rect`.
          default: middle
        line_height:
          type: number
          format: double
          description: As a multiple of the size.
          default: 1.2
          maximum: 10
          minimum: 0.5
        wrap:
          type: boolean
          description: Breaks lines that are too long for the `rect`.
          default: true
        shrink:
          type: boolean
          description: Makes it smaller if it would not fit. Otherwise it is cut off.
          default: true
        scroll:
          oneOf:
          - $ref: '#/components/schemas/Scroll'
            description: Makes it a crawl or a roll.
          - type: 'null'
        type:
          type: string
          enum:
          - text
        id:
          type: string
          description: Its name in requests. By default one is made up from its content.
        title:
          type:
          - string
          - 'null'
          description: Its name in the as-run log.
        duration_s:
          type:
          - number
          - 'null'
          format: double
          description: Cuts it, or holds its last picture, to last this long. Without one, a feed or a color plays until a jump.
        transition:
          oneOf:
          - $ref: '#/components/schemas/Transition'
            description: Brings it in, over the end of the item before.
          - type: 'null'
        volume_db:
          type: number
          format: double
          description: Added to the layer's volume while it plays.
          default: 0
          maximum: 40
        fit:
          oneOf:
          - $ref: '#/components/schemas/Fit'
            description: In place of the layer's `fit`.
          - type: 'null'
        advert:
          type: boolean
          description: Keeps it out of the guide.
          default: false
        before:
          type:
          - string
          - 'null'
          description: The id of the item that is to follow it. By default it goes last.
      description: Text on nothing, laid out in the layer's `rect`. Sizes are in the channel's pixels.
    NewItemWhip:
      type: object
      required:
      - name
      - type
      properties:
        name:
          type: string
          description: It is published to at `/v1/whip/{name}`. 1 to 64 letters, digits, `-` and `_`.
        latency_ms:
          type:
          - integer
          - 'null'
          format: int32
          description: How much is buffered against jitter and for retransmission. By default it is 60.
          maximum: 10000
          minimum: 0
        fallback:
          oneOf:
          - $ref: '#/components/schemas/Source'
            description: A source to show while nobody publishes. It cannot be a feed.
          - type: 'null'
        fallback_after_s:
          type: number
          format: double
          description: How long the last picture is held before that.
          default: 5
          maximum: 86400
          minimum: 0
        fallback_on:
          type: array
          items:
            $ref: '#/components/schemas/FeedFault'
          description: What else counts as a loss once it has lasted that long, like `["black", "freeze", "silence"]`.
        type:
          type: string
          enum:
          - whip
        id:
          type: string
          description: Its name in requests. By default one is made up from its content.
        title:
          type:
          - string
          - 'null'
          description: Its name in the as-run log.
        duration_s:
          type:
          - number
          - 'null'
          format: double
          description: Cuts it, or holds its last picture, to last this long. Without one, a feed or a color plays until a jump.
        transition:
          oneOf:
          - $ref: '#/components/schemas/Transition'
            description: Brings it in, over the end of the item before.
          - type: 'null'
        volume_db:
          type: number
          format: double
          description: Added to the layer's volume while it plays.
          default: 0
          maximum: 40
        fit:
          oneOf:
          - $ref: '#/components/schemas/Fit'
            description: In place of the layer's `fit`.
          - type: 'null'
        advert:
          type: boolean
          description: Keeps it out of the guide.
          default: false
        before:
          type:
          - string
          - 'null'
          description: The id of the item that is to follow it. By default it goes last.
      description: A camera or a guest that publishes over WebRTC.
    NowAndNext:
      type: object
      required:
      - status
      properties:
        now:
          oneOf:
          - $ref: '#/components/schemas/Program'
            description: Null in a gap.
          - type: 'null'
        next:
          oneOf:
          - $ref: '#/components/schemas/Program'
          - type: 'null'
        status:
          $ref: '#/components/schemas/ScheduleStatus'
    Offsets:
      type: object
      description: Where black goes, from −1 to 1. White stays.
      properties:
        red:
          type: number
          format: double
          default: 0.0
        green:
          type: number
          format: double
          default: 0.0
        blue:
          type: number
          format: double
          default: 0.0
    OnEnd:
      type: string
      description: '`hold` keeps the last picture, in silence; `clear` shows nothing.'
      enum:
      - hold
      - clear
    Output:
      oneOf:
      - $ref: '#/components/schemas/OutputStream'
      - $ref: '#/components/schemas/OutputFile'
      - $ref: '#/components/schemas/OutputHls'
      - $ref: '#/components/schemas/OutputReplay'
      - $ref: '#/components/schemas/OutputTsl'
      - $ref: '#/components/schemas/OutputOmt'
      - $ref: '#/components/schemas/OutputNdi'
      description: Where a channel is sent.
      discriminator:
        propertyName: type
        mapping:
          stream: '#/components/schemas/OutputStream'
          file: '#/components/schemas/OutputFile'
          hls: '#/components/schemas/OutputHls'
          replay: '#/components/schemas/OutputReplay'
          tsl: '#/components/schemas/OutputTsl'
          omt: '#/components/schemas/OutputOmt'
          ndi: '#/components/schemas/OutputNdi'
    OutputFile:
      type: object
      required:
      - path
      - type
      properties:
        path:
          type: string
          description: The file, below the recordings folder. It ends in `.mp4`, `.mov`, `.mkv`, `.ts` or `.mxf`.
        path_time_zone:
          type:
          - string
          - 'null'
          description: |-
            Like `UTC` or `Europe/Berlin`. With it, `%Y`, `%m`, `%d`, `%H`, `%M` and `%S` in `path` stand for the date and
            time of each file's first frame.
        enabled:
          type: boolean
          description: With false it records nothing, and keeps its settings.
        upload_url:
          type:
          - string
          - 'null'
          description: 'Like `s3://bucket/archive/`: each finished file is uploaded there.'
        video:
          $ref: '#/components/schemas/Video'
          description: How the picture is encoded.
        audio:
          $ref: '#/components/schemas/Audio'
          description: How the sound is encoded.
        subtitles:
          type: array
          items:
            $ref: '#/components/schemas/SubtitleTrackOut'
          description: For `.ts`, as for a stream.
        overwrite:
          type: boolean
          description: Replaces a file that exists. Otherwise a request for that name gets 409.
        segment_s:
          type:
          - integer
          - 'null'
          format: int32
          description: |-
            Starts a new file whenever UTC is a multiple of this, with no frame lost. Each is named like
            `news-20270101T060000Z.mp4`.
          maximum: 86400
          minimum: 1
        keep_s:
          type:
          - integer
          - 'null'
          format: int32
          description: Deletes this path's segments once they have been over for this long.
          minimum: 0
        reserve_mb:
          type:
          - integer
          - 'null'
          format: int32
          description: Pauses while the disk has only this much free. By default it is 256, or 5 % of a small disk.
          minimum: 0
        mux_rate:
          type:
          - integer
          - 'null'
          format: int32
          description: For `.ts`, as for a stream.
          minimum: 0
        scte35:
          type: boolean
          description: For `.ts`, as for a stream.
        ts:
          $ref: '#/components/schemas/TransportNames'
          description: For `.ts`, as for a stream.
        type:
          type: string
          enum:
          - file
      description: A recording. It is complete once the output is deleted, and plays even if the server is killed.
    OutputHls:
      type: object
      required:
      - type
      properties:
        enabled:
          type: boolean
          description: With false it makes nothing, and keeps its settings.
          default: true
        url:
          type:
          - string
          - 'null'
          description: 'Like `https://origin.example/live/` or `s3://bucket/live/`: everything is also pushed there.'
        video:
          $ref: '#/components/schemas/Video'
          description: How the picture is encoded, in all renditions.
        audio:
          $ref: '#/components/schemas/Audio'
          description: How the sound is encoded.
        subtitles:
          type: array
          items:
            $ref: '#/components/schemas/SubtitleTrackOut'
          description: 'Like `[{"language": "eng"}, {"language": "fra"}]`: a WebVTT rendition for each language.'
          default: []
        renditions:
          type: array
          items:
            $ref: '#/components/schemas/Rendition'
          description: |-
            Up to 8, each with any of `width`, `height`, `rate` and `bitrate`. Their key frames and segments line up. If it is
            empty, there is one, as `video` says.
          default: []
          maxItems: 8
        segments:
          oneOf:
          - $ref: '#/components/schemas/SegmentType'
            description: |-
              By default it is `ts`, or `fmp4` for HEVC, AV1, Opus and `low_latency`. DASH needs `fmp4`, and so does HEVC on Apple's
              players.
          - type: 'null'
        segment_s:
          type: number
          format: double
          description: A segment's length. The first, and those beside a splice, are shorter.
          default: 2.0
          maximum: 30
          minimum: 0.5
        low_latency:
          type: boolean
          description: Makes it Low-Latency HLS, whose segments are offered in parts while they are made.
          default: false
        window:
          type: integer
          description: How many segments a playlist lists.
          default: 6
          maximum: 3600
          minimum: 3
        scte35:
          type: boolean
          description: Marks the channel's splices in the playlists and the MPD.
          default: true
        subtitle_language:
          type:
          - string
          - 'null'
          description: |-
            Like `en` or `pt-BR`: labels the captions on CC1. If `subtitles` is empty, it also offers one rendition of
            subtitles from the start. With null, that is offered once a source with some has played.
        type:
          type: string
          enum:
          - hls
      description: Served at `…/outputs/{output}/index.m3u8`, and with `fmp4` segments as DASH at `index.mpd` too.
    OutputNdi:
      type: object
      required:
      - source_name
      - type
      properties:
        source_name:
          type: string
          description: Receivers list it as `MACHINE (source_name)`. It has up to 40 bytes and no round brackets, and is unique on the server. A `PUT` may give it as `name`, which in a reply is the output's own.
        enabled:
          type: boolean
          description: With false it sends nothing, and keeps its settings.
        alpha:
          type: boolean
          description: Sends the channel's transparency too, for a mixer to key.
        bus:
          type:
          - string
          - 'null'
          description: The bus that is its sound, with all its audio channels. By default it is `main`.
        listen:
          type:
          - string
          - 'null'
          description: For OMT, where it waits for receivers, like `10.0.0.5:6400`. By default it is the first free port from 6400, on every interface.
        type:
          type: string
          enum:
          - ndi
      description: Offers the channel as an OMT or NDI source, in 4:2:2 with 8 bits. Anyone on the network can receive it.
    OutputOmt:
      type: object
      required:
      - source_name
      - type
      properties:
        source_name:
          type: string
          description: Receivers list it as `MACHINE (source_name)`. It has up to 40 bytes and no round brackets, and is unique on the server. A `PUT` may give it as `name`, which in a reply is the output's own.
        enabled:
          type: boolean
          description: With false it sends nothing, and keeps its settings.
        alpha:
          type: boolean
          description: Sends the channel's transparency too, for a mixer to key.
        bus:
          type:
          - string
          - 'null'
          description: The bus that is its sound, with all its audio channels. By default it is `main`.
        listen:
          type:
          - string
          - 'null'
          description: For OMT, where it waits for receivers, like `10.0.0.5:6400`. By default it is the first free port from 6400, on every interface.
        type:
          type: string
          enum:
          - omt
      description: Offers the channel as an OMT or NDI source, in 4:2:2 with 8 bits. Anyone on the network can receive it.
    OutputReplay:
      type: object
      required:
      - type
      properties:
        keep_s:
          type: integer
          format: int32
          description: How far back it reaches.
          default: 3600
          maximum: 86400
          minimum: 1
        enabled:
          type: boolean
          description: With false it records nothing, and what it holds can still be played.
        bitrate:
          type:
          - integer
          - 'null'
          format: int32
          description: The picture's, in bit/s. By default it is 28 Mbit/s at 1080p25 and 45 at 1080p50.
          maximum: 500000000
          minimum: 100000
        encoder:
          $ref: '#/components/schemas/EncoderChoice'
          description: Which H.264 encoder to use, as for any output.
        bus:
          type:
          - string
          - 'null'
          description: The bus whose sound it keeps. By default it is `main`.
        type:
          type: string
          enum:
          - replay
      description: Keeps the channel's latest picture and sound on the disk, for replays.
    OutputReport:
      oneOf:
      - $ref: '#/components/schemas/OutputReportStream'
      - $ref: '#/components/schemas/OutputReportFile'
      - $ref: '#/components/schemas/OutputReportHls'
      - $ref: '#/components/schemas/OutputReportReplay'
      - $ref: '#/components/schemas/OutputReportTsl'
      - $ref: '#/components/schemas/OutputReportOmt'
      - $ref: '#/components/schemas/OutputReportNdi'
      description: Where a channel is sent.
      discriminator:
        propertyName: type
        mapping:
          stream: '#/components/schemas/OutputReportStream'
          file: '#/components/schemas/OutputReportFile'
          hls: '#/components/schemas/OutputReportHls'
          replay: '#/components/schemas/OutputReportReplay'
          tsl: '#/components/schemas/OutputReportTsl'
          omt: '#/components/schemas/OutputReportOmt'
          ndi: '#/components/schemas/OutputReportNdi'
      examples:
      - name: main
        type: stream
        url: udp://127.0.0.1:5000
        enabled: true
        video:
          codec: h264
          bitrate: null
          preset: veryfast
          profile: null
          encoder: auto
          width: null
          height: null
          rate: null
          depth: null
          chroma: null
          picture: over_black
          progressive: null
          transfer: null
          key_interval_s: null
          b_frames: null
          buffer_ms: null
          captions: null
          caption_subtitles: null
          burn_subtitles: null
        audio:
          codec: aac
          bitrate: null
          tracks: null
        subtitles: []
        mux_rate: null
        scte35: false
        ts:
          transport_stream_id: 1
          service_id: 1
          service_name: Lamina
          service_provider: Lamina
          pmt_pid: 4096
          video_pid: 256
          audio_pid: 257
          subtitle_pid: 400
          scte35_pid: 500
          ac3_signaling: null
        fec: null
        sent_by: active
        backup_server_url: null
        status:
          state: running
          applied_frame: 0
          bytes_sent: 1316000
          bitrate: 0
          encoders: []
          waiting_for_caller: false
          connections: 0
          dropped_frames: 0
          dropped_packets: 0
          last_error: null
    OutputReportFile:
      type: object
      required:
      - path
      - type
      - name
      - status
      properties:
        path:
          type: string
          description: The file, below the recordings folder. It ends in `.mp4`, `.mov`, `.mkv`, `.ts` or `.mxf`.
        path_time_zone:
          type:
          - string
          - 'null'
          description: |-
            Like `UTC` or `Europe/Berlin`. With it, `%Y`, `%m`, `%d`, `%H`, `%M` and `%S` in `path` stand for the date and
            time of each file's first frame.
        enabled:
          type: boolean
          description: With false it records nothing, and keeps its settings.
        upload_url:
          type:
          - string
          - 'null'
          description: 'Like `s3://bucket/archive/`: each finished file is uploaded there.'
        video:
          $ref: '#/components/schemas/Video'
          description: How the picture is encoded.
        audio:
          $ref: '#/components/schemas/Audio'
          description: How the sound is encoded.
        subtitles:
          type: array
          items:
            $ref: '#/components/schemas/SubtitleTrackOut'
          description: For `.ts`, as for a stream.
        overwrite:
          type: boolean
          description: Replaces a file that exists. Otherwise a request for that name gets 409.
        segment_s:
          type:
          - integer
          - 'null'
          format: int32
          description: |-
            Starts a new file whenever UTC is a multiple of this, with no frame lost. Each is named like
            `news-20270101T060000Z.mp4`.
          maximum: 86400
          minimum: 1
        keep_s:
          type:
          - integer
          - 'null'
          format: int32
          description: Deletes this path's segments once they have been over for this long.
          minimum: 0
        reserve_mb:
          type:
          - integer
          - 'null'
          format: int32
          description: Pauses while the disk has only this much free. By default it is 256, or 5 % of a small disk.
          minimum: 0
        mux_rate:
          type:
          - integer
          - 'null'
          format: int32
          description: For `.ts`, as for a stream.
          minimum: 0
        scte35:
          type: boolean
          description: For `.ts`, as for a stream.
        ts:
          $ref: '#/components/schemas/TransportNames'
          description: For `.ts`, as for a stream.
        type:
          type: string
          enum:
          - file
        name:
          type: string
          readOnly: true
        status:
          $ref: '#/components/schemas/OutputStatus'
      description: A recording. It is complete once the output is deleted, and plays even if the server is killed.
    OutputReportHls:
      type: object
      required:
      - type
      - name
      - status
      properties:
        enabled:
          type: boolean
          description: With false it makes nothing, and keeps its settings.
          default: true
        url:
          type:
          - string
          - 'null'
          description: 'Like `https://origin.example/live/` or `s3://bucket/live/`: everything is also pushed there.'
        video:
          $ref: '#/components/schemas/Video'
          description: How the picture is encoded, in all renditions.
        audio:
          $ref: '#/components/schemas/Audio'
          description: How the sound is encoded.
        subtitles:
          type: array
          items:
            $ref: '#/components/schemas/SubtitleTrackOut'
          description: 'Like `[{"language": "eng"}, {"language": "fra"}]`: a WebVTT rendition for each language.'
          default: []
        renditions:
          type: array
          items:
            $ref: '#/components/schemas/Rendition'
          description: |-
            Up to 8, each with any of `width`, `height`, `rate` and `bitrate`. Their key frames and segments line up. If it is
            empty, there is one, as `video` says.
          default: []
          maxItems: 8
        segments:
          oneOf:
          - $ref: '#/components/schemas/SegmentType'
            description: |-
              By default it is `ts`, or `fmp4` for HEVC, AV1, Opus and `low_latency`. DASH needs `fmp4`, and so does HEVC on Apple's
              players.
          - type: 'null'
        segment_s:
          type: number
          format: double
          description: A segment's length. The first, and those beside a splice, are shorter.
          default: 2.0
          maximum: 30
          minimum: 0.5
        low_latency:
          type: boolean
          description: Makes it Low-Latency HLS, whose segments are offered in parts while they are made.
          default: false
        window:
          type: integer
          description: How many segments a playlist lists.
          default: 6
          maximum: 3600
          minimum: 3
        scte35:
          type: boolean
          description: Marks the channel's splices in the playlists and the MPD.
          default: true
        subtitle_language:
          type:
          - string
          - 'null'
          description: |-
            Like `en` or `pt-BR`: labels the captions on CC1. If `subtitles` is empty, it also offers one rendition of
            subtitles from the start. With null, that is offered once a source with some has played.
        type:
          type: string
          enum:
          - hls
        name:
          type: string
          readOnly: true
        status:
          $ref: '#/components/schemas/OutputStatus'
      description: Served at `…/outputs/{output}/index.m3u8`, and with `fmp4` segments as DASH at `index.mpd` too.
    OutputReportNdi:
      type: object
      required:
      - source_name
      - type
      - name
      - status
      properties:
        source_name:
          type: string
          description: Receivers list it as `MACHINE (source_name)`. It has up to 40 bytes and no round brackets, and is unique on the server. A `PUT` may give it as `name`, which in a reply is the output's own.
        enabled:
          type: boolean
          description: With false it sends nothing, and keeps its settings.
        alpha:
          type: boolean
          description: Sends the channel's transparency too, for a mixer to key.
        bus:
          type:
          - string
          - 'null'
          description: The bus that is its sound, with all its audio channels. By default it is `main`.
        listen:
          type:
          - string
          - 'null'
          description: For OMT, where it waits for receivers, like `10.0.0.5:6400`. By default it is the first free port from 6400, on every interface.
        type:
          type: string
          enum:
          - ndi
        name:
          type: string
          readOnly: true
        status:
          $ref: '#/components/schemas/OutputStatus'
      description: Offers the channel as an OMT or NDI source, in 4:2:2 with 8 bits. Anyone on the network can receive it.
    OutputReportOmt:
      type: object
      required:
      - source_name
      - type
      - name
      - status
      properties:
        source_name:
          type: string
          description: Receivers list it as `MACHINE (source_name)`. It has up to 40 bytes and no round brackets, and is unique on the server. A `PUT` may give it as `name`, which in a reply is the output's own.
        enabled:
          type: boolean
          description: With false it sends nothing, and keeps its settings.
        alpha:
          type: boolean
          description: Sends the channel's transparency too, for a mixer to key.
        bus:
          type:
          - string
          - 'null'
          description: The bus that is its sound, with all its audio channels. By default it is `main`.
        listen:
          type:
          - string
          - 'null'
          description: For OMT, where it waits for receivers, like `10.0.0.5:6400`. By default it is the first free port from 6400, on every interface.
        type:
          type: string
          enum:
          - omt
        name:
          type: string
          readOnly: true
        status:
          $ref: '#/components/schemas/OutputStatus'
      description: Offers the channel as an OMT or NDI source, in 4:2:2 with 8 bits. Anyone on the network can receive it.
    OutputReportReplay:
      type: object
      required:
      - type
      - name
      - status
      properties:
        keep_s:
          type: integer
          format: int32
          description: How far back it reaches.
          default: 3600
          maximum: 86400
          minimum: 1
        enabled:
          type: boolean
          description: With false it records nothing, and what it holds can still be played.
        bitrate:
          type:
          - integer
          - 'null'
          format: int32
          description: The picture's, in bit/s. By default it is 28 Mbit/s at 1080p25 and 45 at 1080p50.
          maximum: 500000000
          minimum: 100000
        encoder:
          $ref: '#/components/schemas/EncoderChoice'
          description: Which H.264 encoder to use, as for any output.
        bus:
          type:
          - string
          - 'null'
          description: The bus whose sound it keeps. By default it is `main`.
        type:
          type: string
          enum:
          - replay
        name:
          type: string
          readOnly: true
        status:
          $ref: '#/components/schemas/OutputStatus'
      description: Keeps the channel's latest picture and sound on the disk, for replays.
    OutputReportStream:
      type: object
      required:
      - url
      - type
      - name
      - status
      properties:
        url:
          $ref: '#/components/schemas/StreamUrl'
          description: MPEG-TS over `udp`, `rtp`, `srt` or `rist`, or FLV over `rtmp` or `rtmps`.
        enabled:
          type: boolean
          description: With false it sends nothing, and keeps its settings.
        video:
          $ref: '#/components/schemas/Video'
          description: How the picture is encoded.
        audio:
          $ref: '#/components/schemas/Audio'
          description: How the sound is encoded.
        subtitles:
          type: array
          items:
            $ref: '#/components/schemas/SubtitleTrackOut'
          description: 'Like `[{"language": "eng"}]`: a track of DVB subtitles for each language.'
        mux_rate:
          type:
          - integer
          - 'null'
          format: int32
          description: Makes the transport stream constant at this many bit/s, and paces it evenly. That adds 0.2 s of delay.
          maximum: 1000000000
          minimum: 100000
        scte35:
          type: boolean
          description: Carries the channel's splices.
        ts:
          $ref: '#/components/schemas/TransportNames'
          description: The transport stream's names and PIDs.
        fec:
          oneOf:
          - $ref: '#/components/schemas/Fec'
            description: 'For RTP, like `{"columns": 10, "rows": 10}`: adds SMPTE 2022-1 error correction, on the ports 2 and 4 above.'
          - type: 'null'
        sent_by:
          $ref: '#/components/schemas/SentBy'
          description: In a pair, whether the active server alone sends it, or both do for a switch downstream.
        backup_server_url:
          oneOf:
          - $ref: '#/components/schemas/StreamUrl'
            description: 'In a pair: where the backup server sends it, if not to `url`. It has the same protocol.'
          - type: 'null'
        type:
          type: string
          enum:
          - stream
        name:
          type: string
          readOnly: true
        status:
          $ref: '#/components/schemas/OutputStatus'
      description: A live stream. It is accepted at once, and keeps trying to connect.
    OutputReportTsl:
      type: object
      required:
      - url
      - displays
      - type
      - name
      - status
      properties:
        url:
          $ref: '#/components/schemas/StreamUrl'
          description: The receiver, like `udp://10.0.0.9:8900`.
        enabled:
          type: boolean
          description: With false it sends nothing, and keeps its settings.
        screen:
          type: integer
          format: int32
          description: The screen that its displays belong to.
          maximum: 65534
          minimum: 0
        displays:
          type: array
          items:
            $ref: '#/components/schemas/TslDisplay'
          description: 1 to 256.
          maxItems: 256
          minItems: 1
        type:
          type: string
          enum:
          - tsl
        name:
          type: string
          readOnly: true
        status:
          $ref: '#/components/schemas/OutputStatus'
      description: Sends the channel's tally as TSL UMD 5.0, at each change and once a second.
    OutputState:
      type: string
      enum:
      - connecting
      - running
      - failed
      - standby
      - disabled
    OutputStatus:
      type: object
      required:
      - state
      - applied_frame
      - bytes_sent
      - bitrate
      - encoders
      - waiting_for_caller
      - connections
      - dropped_frames
      - dropped_packets
      properties:
        state:
          $ref: '#/components/schemas/OutputState'
          description: |-
            `failed` is for a recording or an encoder that has stopped, `standby` for what the other server of a pair sends,
            and `disabled` for an output that is switched off.
        applied_frame:
          type: integer
          format: int64
          description: The first frame that the output carries.
          minimum: 0
        file:
          type:
          - string
          - 'null'
          description: 'For a recording: the file that it began last, which has a number or a time in its name if `path` could not serve.'
        kept:
          oneOf:
          - $ref: '#/components/schemas/Kept'
            description: 'For a replay buffer: what it holds.'
          - type: 'null'
        receivers:
          oneOf:
          - $ref: '#/components/schemas/Receivers'
            description: 'For OMT and NDI: who receives it.'
          - type: 'null'
        bytes_sent:
          type: integer
          format: int64
          description: Since it started.
          minimum: 0
        bitrate:
          type: integer
          format: int64
          description: In bit/s, over the last few seconds.
          minimum: 0
        encoders:
          type: array
          items:
            $ref: '#/components/schemas/EncoderStatus'
          description: Each rendition's encoder, with its `name` and the `reason` for it. Outputs that share one show the same `id`.
        waiting_for_caller:
          type: boolean
          description: It listens, and only lacks a receiver.
        connections:
          type: integer
          format: int64
          description: How often a stream has connected.
          minimum: 0
        dropped_frames:
          type: integer
          format: int64
          description: Pictures left out because the encoder was 16 behind. Their sound is kept.
          minimum: 0
        dropped_packets:
          type: integer
          format: int64
          description: Packets left out because the destination was away, or about 5 s behind.
          minimum: 0
        push:
          oneOf:
          - $ref: '#/components/schemas/PushStatus'
            description: 'For HLS with a `url`, and a recording with an `upload_url`: how far the origin is behind.'
          - type: 'null'
        error:
          type:
          - string
          - 'null'
          description: Why it is not running.
        last_error:
          type:
          - string
          - 'null'
          description: What last went wrong, even if it has recovered.
    OutputStream:
      type: object
      required:
      - url
      - type
      properties:
        url:
          $ref: '#/components/schemas/StreamUrl'
          description: MPEG-TS over `udp`, `rtp`, `srt` or `rist`, or FLV over `rtmp` or `rtmps`.
        enabled:
          type: boolean
          description: With false it sends nothing, and keeps its settings.
        video:
          $ref: '#/components/schemas/Video'
          description: How the picture is encoded.
        audio:
          $ref: '#/components/schemas/Audio'
          description: How the sound is encoded.
        subtitles:
          type: array
          items:
            $ref: '#/components/schemas/SubtitleTrackOut'
          description: 'Like `[{"language": "eng"}]`: a track of DVB subtitles for each language.'
        mux_rate:
          type:
          - integer
          - 'null'
          format: int32
          description: Makes the transport stream constant at this many bit/s, and paces it evenly. That adds 0.2 s of delay.
          maximum: 1000000000
          minimum: 100000
        scte35:
          type: boolean
          description: Carries the channel's splices.
        ts:
          $ref: '#/components/schemas/TransportNames'
          description: The transport stream's names and PIDs.
        fec:
          oneOf:
          - $ref: '#/components/schemas/Fec'
            description: 'For RTP, like `{"columns": 10, "rows": 10}`: adds SMPTE 2022-1 error correction, on the ports 2 and 4 above.'
          - type: 'null'
        sent_by:
          $ref: '#/components/schemas/SentBy'
          description: In a pair, whether the active server alone sends it, or both do for a switch downstream.
        backup_server_url:
          oneOf:
          - $ref: '#/components/schemas/StreamUrl'
            description: 'In a pair: where the backup server sends it, if not to `url`. It has the same protocol.'
          - type: 'null'
        type:
          type: string
          enum:
          - stream
      description: A live stream. It is accepted at once, and keeps trying to connect.
    OutputTsl:
      type: object
      required:
      - url
      - displays
      - type
      properties:
        url:
          $ref: '#/components/schemas/StreamUrl'
          description: The receiver, like `udp://10.0.0.9:8900`.
        enabled:
          type: boolean
          description: With false it sends nothing, and keeps its settings.
        screen:
          type: integer
          format: int32
          description: The screen that its displays belong to.
          maximum: 65534
          minimum: 0
        displays:
          type: array
          items:
            $ref: '#/components/schemas/TslDisplay'
          description: 1 to 256.
          maxItems: 256
          minItems: 1
        type:
          type: string
          enum:
          - tsl
      description: Sends the channel's tally as TSL UMD 5.0, at each change and once a second.
    Override:
      type: object
      description: A source that goes on air in the schedule's place.
      required:
      - source
      properties:
        source:
          $ref: '#/components/schemas/Source'
        title:
          type:
          - string
          - 'null'
          description: For the as-run log.
        duration_s:
          type:
          - number
          - 'null'
          format: double
          description: The schedule is rejoined after this long, or else when the source ends.
        transition:
          $ref: '#/components/schemas/Transition'
    PageCall:
      oneOf:
      - $ref: '#/components/schemas/PageCallPlay'
      - $ref: '#/components/schemas/PageCallStop'
      - $ref: '#/components/schemas/PageCallNext'
      - $ref: '#/components/schemas/PageCallUpdate'
      - $ref: '#/components/schemas/PageCallInvoke'
      - $ref: '#/components/schemas/PageCallRemove'
      discriminator:
        propertyName: type
        mapping:
          play: '#/components/schemas/PageCallPlay'
          stop: '#/components/schemas/PageCallStop'
          next: '#/components/schemas/PageCallNext'
          update: '#/components/schemas/PageCallUpdate'
          invoke: '#/components/schemas/PageCallInvoke'
          remove: '#/components/schemas/PageCallRemove'
    PageCallInvoke:
      type: object
      required:
      - name
      - type
      properties:
        name:
          type: string
          description: A function of the page's, like `showScore` or `board.flash`; or an OGraf graphic's custom action.
        args:
          type: array
          items: {}
          description: A function's arguments. A custom action takes one, its payload.
        skip_animation:
          type: boolean
          description: For an OGraf graphic.
        type:
          type: string
          enum:
          - invoke
    PageCallNext:
      type: object
      required:
      - type
      properties:
        skip_animation:
          type: boolean
          description: For an OGraf graphic.
          default: false
        type:
          type: string
          enum:
          - next
    PageCallPlay:
      type: object
      required:
      - type
      properties:
        step:
          type: integer
          format: int32
          description: 'For an OGraf graphic: the step to go to, from 0.'
          default: 0
          minimum: 0
        skip_animation:
          type: boolean
          description: For an OGraf graphic.
          default: false
        type:
          type: string
          enum:
          - play
    PageCallRemove:
      type: object
      description: Only for a page that is an item or an event, whose time goes on without it.
      required:
      - type
      properties:
        type:
          type: string
          enum:
          - remove
    PageCallStop:
      type: object
      required:
      - type
      properties:
        skip_animation:
          type: boolean
          description: For an OGraf graphic.
          default: false
        type:
          type: string
          enum:
          - stop
    PageCallUpdate:
      type: object
      required:
      - data
      - type
      properties:
        data:
          description: The page is given just this. An object's fields are also merged into the source's `data`, as are those of a string of JSON. Any other string replaces it.
        skip_animation:
          type: boolean
          description: For an OGraf graphic.
        type:
          type: string
          enum:
          - update
    PageStatus:
      type: object
      description: Of an `html` source.
      required:
      - frames_ahead
      - console_errors
      - restarts
      - captured_share
      properties:
        frames_ahead:
          type: integer
          format: int64
          description: How long after the next frame a call shows. On the manual clock it is 0.
          minimum: 0
        console_errors:
          type: array
          items:
            type: string
          description: The last ten, the oldest first.
        restarts:
          type: integer
          format: int64
          description: How often it has been loaded again after it hung or crashed.
          minimum: 0
        captured_share:
          type: number
          format: double
          description: How much of the page its last picture covered, from 0 to 1. A moving page costs about that much of a full one.
        source:
          oneOf:
          - $ref: '#/components/schemas/HtmlSource'
            description: 'Of an item, an event or a fallback: its settings as calls have left them. Null once it has been removed.'
          - type: 'null'
    PairChange:
      type: object
      required:
      - has_backup
      properties:
        has_backup:
          type: boolean
          description: Without one, it stays on air whatever becomes of the Lease. It turns true by itself when a backup calls.
    PairRole:
      type: string
      description: Which of the two servers it is, whether or not it is active.
      enum:
      - main
      - backup
    PairStatus:
      type: object
      description: This server's state in its pair. One that is alone is an active main.
      required:
      - role
      - active
      - sending
      - term
      - in_step
      properties:
        role:
          $ref: '#/components/schemas/PairRole'
        active:
          type: boolean
          description: It takes changes. Otherwise it is on standby, and follows the other.
        sending:
          type: boolean
          description: It sends the streams that only one may. An active server stops if it cannot be sure that it still is.
        term:
          type: integer
          format: int64
          description: It rises whenever a server becomes the active one.
          minimum: 0
        in_step:
          type: boolean
          description: The other is answering, and the one on standby has all that the active one has.
        peer_url:
          type:
          - string
          - 'null'
        clock_offset_ms:
          type:
          - number
          - 'null'
          format: double
          description: How far the other's frames are ahead of this one's.
        handover_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When the streams are to pass to the other.
        error:
          type:
          - string
          - 'null'
          description: Why they are not in step.
    Picture:
      type: string
      description: |-
        `over_black` is the channel as a viewer sees it. `fill` (shaped) and `key` are its two halves, for a keyer
        downstream. `with_alpha` holds both, with straight alpha, in ProRes 4444 or FFV1.
      enum:
      - over_black
      - fill
      - key
      - with_alpha
    Placement:
      type: object
      description: Where an item or an event goes.
      properties:
        before:
          type:
          - string
          - 'null'
          description: The id of the one that is to follow it. Null puts it last.
    Play:
      type: object
      properties:
        step:
          type: integer
          format: int32
          description: 'For an OGraf graphic: the step to go to, from 0.'
          default: 0
          minimum: 0
        skip_animation:
          type: boolean
          description: For an OGraf graphic.
          default: false
    Point:
      type: object
      description: In fractions of `rect`.
      required:
      - x
      - "y"
      properties:
        x:
          type: number
          format: double
        "y":
          type: number
          format: double
    Preset:
      type: string
      description: The trade of speed against quality, in x264's words.
      enum:
      - ultrafast
      - superfast
      - veryfast
      - faster
      - fast
      - medium
      - slow
      - slower
      - veryslow
    PreviewChoice:
      type: object
      description: Which scene to put in preview.
      properties:
        preview:
          type:
          - string
          - 'null'
          description: Its name. Null empties the preview.
    Primaries:
      type: string
      description: The gamut. SD primaries are taken as BT.709's.
      enum:
      - bt709
      - bt2020
      - display_p3
    Problem:
      type: object
      description: An RFC 9457 problem document. The request has changed nothing.
      required:
      - type
      - title
      - status
      - detail
      properties:
        type:
          type: string
          description: 'Always `about:blank`: the status says what kind of problem it is.'
        title:
          type: string
        status:
          type: integer
          format: int32
          minimum: 0
        detail:
          type: string
          description: The field or file at fault, and the remedy.
        field:
          type:
          - string
          - 'null'
          description: The field at fault, dotted, if there is one.
        errors:
          type: array
          items:
            $ref: '#/components/schemas/Fault'
          description: Every fault, if there are several. `detail` has the first hundred.
    Profile:
      type: string
      description: ProRes has `proxy`, `lt`, `standard`, `hq` and `4444`; DNxHR has `lb`, `sq`, `hq` and `hqx`. Both default to `hq`.
      enum:
      - proxy
      - lt
      - standard
      - hq
      - '4444'
      - lb
      - sq
      - hqx
    Program:
      type: object
      description: An event or an episode as the guide shows it, with its breaks.
      required:
      - id
      - title
      - start
      properties:
        id:
          type: string
        item:
          type:
          - string
          - 'null'
          description: The item's id, if it is one of a playlist.
        title:
          type: string
        series:
          type:
          - string
          - 'null'
        season:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
        episode:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
        rating:
          type:
          - string
          - 'null'
        image:
          type:
          - string
          - 'null'
        description:
          type:
          - string
          - 'null'
        category:
          type:
          - string
          - 'null'
        start:
          type: string
          format: date-time
        end:
          type:
          - string
          - 'null'
          format: date-time
          description: Null if nothing ends it.
    Promise:
      type: object
      description: The standby will not take over for a Lease's length from when it got the heartbeat with this id and stamp.
      properties:
        id:
          type: string
          default: ''
        stamp_ms:
          type: integer
          format: int64
          default: 0
          minimum: 0
    Promotion:
      type: object
      properties:
        force:
          type: boolean
          description: At once, even if the other answers. Both then send until it has heard.
    PushStatus:
      type: object
      required:
      - lag_s
      - waiting_files
      - bytes_sent
      - failures
      properties:
        lag_s:
          type: number
          format: double
          description: How long the oldest finished segment or recording has been waiting. It is 0 when the origin has all.
        waiting_files:
          type: integer
          description: Files that the origin still lacks.
          minimum: 0
        bytes_sent:
          type: integer
          format: int64
          description: Of the files that the origin has taken.
          minimum: 0
        failures:
          type: integer
          format: int64
          description: Tries that have failed.
          minimum: 0
        error:
          type:
          - string
          - 'null'
          description: What is wrong now, in the origin's words if it has answered.
    Range:
      type: string
      description: '`limited` puts black at 16 and white at 235 (in 8 bits); `full` uses every code.'
      enum:
      - limited
      - full
    Rate:
      type: string
      description: Frames a second, as a whole number or a fraction.
      example: 30000/1001
    Receivers:
      type: object
      required:
      - count
      - tally
      properties:
        count:
          type: integer
          description: Of those that take its picture.
          minimum: 0
        tally:
          $ref: '#/components/schemas/Tally'
          description: The highest that they report.
        port:
          type:
          - integer
          - 'null'
          format: int32
          description: For OMT, the port that it listens on.
          minimum: 0
    RecordingReport:
      type: object
      description: A file in the recordings folder.
      required:
      - path
      - size_bytes
      - modified
      - in_use
      properties:
        path:
          type: string
        size_bytes:
          type: integer
          format: int64
          minimum: 0
        modified:
          type: string
          format: date-time
        in_use:
          type: boolean
          description: It is being written or played, and cannot be deleted.
        upload:
          oneOf:
          - $ref: '#/components/schemas/UploadStatus'
            description: If its output had an `upload_url`.
          - type: 'null'
    Rect:
      type: object
      description: In fractions of the channel, from its top left corner. It may reach outside.
      properties:
        x:
          type: number
          format: double
          default: 0.0
          maximum: 100
          minimum: -100
        "y":
          type: number
          format: double
          default: 0.0
          maximum: 100
          minimum: -100
        width:
          type: number
          format: double
          default: 1.0
          maximum: 100
          minimum: 0
        height:
          type: number
          format: double
          default: 1.0
          maximum: 100
          minimum: 0
    Rendition:
      type: object
      description: As in `video`.
      properties:
        width:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
        height:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
        rate:
          oneOf:
          - $ref: '#/components/schemas/Rate'
          - type: 'null'
        bitrate:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
    Repeat:
      type: object
      description: |-
        A hard start at a local time in the schedule's `time_zone`. A time that a clock change skips starts as the clock
        jumps, and one that it repeats starts only the first time.
      required:
      - time
      properties:
        time:
          type: string
          description: The time of day in the schedule's `time_zone`, like `18:00`.
          example: "18:00:00"
        every_s:
          type:
          - number
          - 'null'
          format: double
          description: Starts it again this often after `time`, until midnight.
          maximum: 86400
          minimum: 1
        last_time:
          type:
          - string
          - 'null'
          description: 'With `every_s`: no start is later in the day than this.'
          example: "22:00:00"
        days:
          type: array
          items:
            $ref: '#/components/schemas/Day'
          description: Like `["mon", "fri"]`. Empty means every day.
        from:
          type:
          - string
          - 'null'
          format: date
          description: Its first day.
        until:
          type:
          - string
          - 'null'
          format: date
          description: Its last day.
    ReplayExport:
      type: object
      description: A stretch of a replay buffer to save as a recording.
      required:
      - path
      - from
      - until
      properties:
        path:
          type: string
          description: The new file, below the recordings folder. It ends in `.mp4`, `.mov` or `.mkv`.
        from:
          type: string
          format: date-time
          description: The file begins at the key frame before this, which is at most 0.2 s earlier.
        until:
          type: string
          format: date-time
          description: The instant to end at.
    ReplayStatus:
      type: object
      required:
      - at
      - behind_s
      properties:
        at:
          type: string
          format: date-time
          description: The instant that is on air.
        behind_s:
          type: number
          format: double
          description: How far that is behind the end of what is kept.
    Retime:
      type: string
      description: '`repeat` shows the latest frame due; `blend` mixes the two neighbors; `motion` moves them along their motion first.'
      enum:
      - repeat
      - blend
      - motion
    Rgba:
      type: string
      description: '`#RRGGBB` or `#RRGGBBAA`, with straight alpha.'
      example: '#ff8000'
      pattern: ^#([0-9a-fA-F]{2}){3,4}$
    Rights:
      type: object
      description: What a token may do.
      required:
      - role
      properties:
        role:
          $ref: '#/components/schemas/Role'
        channels:
          type:
          - array
          - 'null'
          items:
            type: string
          description: The channels that it is limited to. By default it has all, and what they share.
    Role:
      type: string
      description: |-
        A viewer reads and watches. An operator also changes what is in a channel, and the media. An admin also makes and
        removes channels, tokens and webhooks, and imports the state.
      enum:
      - viewer
      - operator
      - admin
    Scan:
      type: string
      description: '`auto` deinterlaces by each frame''s flags; the others override them.'
      enum:
      - auto
      - progressive
      - top_first
      - bottom_first
    Scene:
      type: object
      description: Layers that go on air together.
      properties:
        layers:
          type: object
          description: Up to 128 layers, by number. With none, a take only clears the scene before.
          additionalProperties:
            $ref: '#/components/schemas/Layer'
          propertyNames:
            type: string
            pattern: ^[0-9]+$
        transition:
          $ref: '#/components/schemas/Transition'
          description: The transition of a take that names none.
        keep_feeds:
          type: boolean
          description: Keeps its feeds connected while it is off air, so that a take finds them playing.
          default: true
    SceneReport:
      type: object
      required:
      - name
      properties:
        layers:
          type: object
          description: Up to 128 layers, by number. With none, a take only clears the scene before.
          additionalProperties:
            $ref: '#/components/schemas/Layer'
          propertyNames:
            type: string
            pattern: ^[0-9]+$
        transition:
          $ref: '#/components/schemas/Transition'
          description: The transition of a take that names none.
        keep_feeds:
          type: boolean
          description: Keeps its feeds connected while it is off air, so that a take finds them playing.
          default: true
        name:
          type: string
          readOnly: true
      description: Layers that go on air together.
    SceneSave:
      type: object
      description: Which layers to save as a scene.
      properties:
        layers:
          type:
          - array
          - 'null'
          items:
            type: integer
            format: int32
            minimum: 0
          description: Their numbers. By default it is every layer that has a source, and the schedule's.
    SceneTake:
      type: object
      description: How to take a scene.
      properties:
        transition:
          oneOf:
          - $ref: '#/components/schemas/Transition'
            description: It plays over the whole look. By default it is the scene's own.
          - type: 'null'
    Schedule:
      type: object
      description: What a channel plays by itself, and when.
      properties:
        layer:
          type: integer
          format: int32
          description: The layer that it plays on. That layer's `source` cannot be set meanwhile, and its other settings still apply.
          default: 10
          minimum: 0
        time_zone:
          type: string
          description: An IANA name like `Europe/Berlin`, for repeats, imports and the guide.
          default: UTC
        filler:
          oneOf:
          - $ref: '#/components/schemas/Source'
            description: |-
              A source that loops in gaps, from its start each time, and stands in for what fails. Without one, the layer is
              empty then.
          - type: 'null'
        spots:
          oneOf:
          - $ref: '#/components/schemas/Source'
            description: 'A playlist of spots, like `{"type": "playlist", "watch": "ads"}`. Breaks are filled to their length from it.'
          - type: 'null'
        slate:
          oneOf:
          - $ref: '#/components/schemas/Source'
            description: What takes the rest of a break, when no more spots fit. By default it is the filler.
          - type: 'null'
        events:
          type: array
          items:
            $ref: '#/components/schemas/ScheduleEvent'
          description: Up to 100,000.
          maxItems: 100000
    ScheduleEvent:
      type: object
      description: One with `start` or `repeat` is a hard start, and cuts what plays. Any other follows the one before it.
      required:
      - source
      properties:
        id:
          type: string
          description: Its name in requests. By default one is made up from its content.
        start:
          type:
          - string
          - 'null'
          format: date-time
          description: Begins it on the first frame at or after this instant.
        repeat:
          oneOf:
          - $ref: '#/components/schemas/Repeat'
            description: Begins it at a local time on several days.
          - type: 'null'
        title:
          type:
          - string
          - 'null'
          description: For the guide and the as-run log.
        description:
          type:
          - string
          - 'null'
          description: For the guide.
        category:
          type:
          - string
          - 'null'
          description: For the guide.
        advert:
          type: boolean
          description: Keeps it out of the guide.
        source:
          $ref: '#/components/schemas/Source'
          description: What plays.
        duration_s:
          type:
          - number
          - 'null'
          format: double
          description: Its length without its breaks. A longer source is cut, and filler makes up for a shorter one.
        transition:
          oneOf:
          - $ref: '#/components/schemas/Transition'
            description: 'Brings it in: from its start if that is hard, and otherwise over the end of the event before.'
          - type: 'null'
        volume_db:
          type: number
          format: double
          description: Added to the layer's volume while it plays.
          maximum: 40
        fit:
          oneOf:
          - $ref: '#/components/schemas/Fit'
            description: In place of the layer's `fit`.
          - type: 'null'
        secondary:
          type: array
          items:
            $ref: '#/components/schemas/Secondary'
          description: Changes to other layers and to outputs, timed by this event.
          maxItems: 64
        breaks:
          type: array
          items:
            $ref: '#/components/schemas/Break'
          description: Its breaks, in order. Without any, it takes those of its files.
          maxItems: 256
        import:
          type:
          - string
          - 'null'
          description: The name of the import that it came with.
    ScheduleReport:
      type: object
      required:
      - status
      properties:
        layer:
          type: integer
          format: int32
          description: The layer that it plays on. That layer's `source` cannot be set meanwhile, and its other settings still apply.
          default: 10
          minimum: 0
        time_zone:
          type: string
          description: An IANA name like `Europe/Berlin`, for repeats, imports and the guide.
          default: UTC
        filler:
          oneOf:
          - $ref: '#/components/schemas/Source'
            description: |-
              A source that loops in gaps, from its start each time, and stands in for what fails. Without one, the layer is
              empty then.
          - type: 'null'
        spots:
          oneOf:
          - $ref: '#/components/schemas/Source'
            description: 'A playlist of spots, like `{"type": "playlist", "watch": "ads"}`. Breaks are filled to their length from it.'
          - type: 'null'
        slate:
          oneOf:
          - $ref: '#/components/schemas/Source'
            description: What takes the rest of a break, when no more spots fit. By default it is the filler.
          - type: 'null'
        events:
          type: array
          items:
            $ref: '#/components/schemas/ScheduleEvent'
          description: Up to 100,000.
          maxItems: 100000
        status:
          $ref: '#/components/schemas/ScheduleStatus'
      description: What a channel plays by itself, and when.
    ScheduleStatus:
      type: object
      required:
      - missing_files
      - layer
      - mode
      - in_break
      properties:
        missing_files:
          type: array
          items:
            type: string
          description: Why files that are due within two hours cannot be played, for the first 20 of them.
        runs_out_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When the last event ends, if that is within two days.
        layer:
          type: integer
          format: int32
          minimum: 0
        mode:
          $ref: '#/components/schemas/Mode'
        on_air:
          oneOf:
          - $ref: '#/components/schemas/AsRun'
            description: Its entry in the as-run log, so far. Null while nothing airs.
          - type: 'null'
        remaining_s:
          type:
          - number
          - 'null'
          format: double
          description: Of the event, break or override whose time it is, if it has an end.
        last_error:
          type:
          - string
          - 'null'
          description: The latest fault. It is kept after that has passed.
        in_break:
          type: boolean
          description: A break is on air.
      description: It is worked out every ten seconds, and when the schedule changes.
    Scroll:
      type: object
      description: A new text follows the one that is passing, and a new speed takes over at once.
      properties:
        type:
          $ref: '#/components/schemas/ScrollKind'
          default: crawl
        speed_px_s:
          type: number
          format: double
          description: In the channel's pixels a second.
          default: 150.0
          maximum: 5000
          minimum: 0
        gap_px:
          type: number
          format: double
          description: The space between one pass and the next.
          default: 100.0
          maximum: 100000
          minimum: 0
        loop:
          type: boolean
          description: Repeats it.
          default: true
    ScrollKind:
      type: string
      description: A crawl is one line, which moves the way that it is read. A roll moves up.
      enum:
      - crawl
      - roll
    Secondary:
      type: object
      description: A batch that is timed by its event.
      required:
      - requests
      properties:
        offset_s:
          type: number
          format: double
          description: How long after the event's start, or before its end, not counting breaks.
          minimum: 0
        from:
          $ref: '#/components/schemas/Edge'
          description: Which of the two `offset_s` counts from.
        requests:
          type: array
          items:
            $ref: '#/components/schemas/SecondaryRequest'
          description: The requests, as in a batch for this channel.
          maxItems: 64
          minItems: 1
    SecondaryRequest:
      type: object
      description: As in the channel's own batches.
      required:
      - method
      - path
      properties:
        method:
          type: string
        path:
          type: string
          description: Like `layers/20`.
        body:
          type: object
    Seek:
      type: object
      description: Where to go in a file.
      required:
      - position_s
      properties:
        position_s:
          type: number
          format: double
          description: From the start of the file. The nearest frame is shown.
          minimum: 0
    SegmentType:
      type: string
      enum:
      - ts
      - fmp4
    Segmentation:
      type: object
      required:
      - type_id
      properties:
        type_id:
          type: integer
          format: int32
          description: '`segmentation_type_id`, such as 52 and 53 for the start and end of a provider''s placement opportunity.'
          minimum: 0
        event_id:
          type:
          - integer
          - 'null'
          format: int32
          description: By default the splice's. An end must have that of its start.
          minimum: 0
        duration_s:
          type:
          - number
          - 'null'
          format: double
          description: The segment's length.
        upid_type:
          type: integer
          format: int32
          description: SCTE-35's `segmentation_upid_type`.
          minimum: 0
        upid:
          type: string
          description: Text, or bytes as `0x` and hexadecimal digits.
        segment_num:
          type: integer
          format: int32
          description: This segment's number.
          minimum: 0
        segments_expected:
          type: integer
          format: int32
          description: How many segments there are.
          minimum: 0
    SentBy:
      type: string
      description: Which servers of a pair send a stream.
      enum:
      - active
      - both
    Sequence:
      type: object
      required:
      - rate
      properties:
        rate:
          $ref: '#/components/schemas/Rate'
    Shadow:
      type: object
      description: Cast by whatever of the layer is opaque. With no offset and no blur there is none.
      properties:
        x_px:
          type: number
          format: double
          default: 0.0
          maximum: 1000
          minimum: -1000
        y_px:
          type: number
          format: double
          default: 0.0
          maximum: 1000
          minimum: -1000
        blur_px:
          type: number
          format: double
          description: The standard deviation of a Gaussian blur.
          default: 0.0
          maximum: 200
          minimum: 0
        color:
          $ref: '#/components/schemas/Rgba'
          default: '#00000080'
    SignedUrl:
      type: object
      required:
      - url
      - expires
      properties:
        url:
          type: string
          description: A path, to put after the server's address.
        expires:
          type: string
          format: date-time
          description: A stream that is being read through it ends then too.
    Skip:
      type: object
      description: What to skip.
      properties:
        next:
          type: boolean
          description: Leaves the event on air alone, and drops the one after it.
          default: false
    SoundLayout:
      type: string
      description: |-
        What the first audio channels are meant for. `5.1` is L, R, C, LFE, Ls, Rs. Those of `plain`, and any further ones,
        are known only by their order.
      enum:
      - mono
      - stereo
      - '5.1'
      - plain
    SoundLevels:
      type: object
      description: In dBFS over the last 300 ms, for each audio channel. A full-scale sine has an RMS of −3.
      required:
      - peak_db
      - rms_db
      properties:
        peak_db:
          type: array
          items:
            type: number
            format: double
        rms_db:
          type: array
          items:
            type: number
            format: double
    Source:
      oneOf:
      - $ref: '#/components/schemas/SourceColor'
      - $ref: '#/components/schemas/SourceBars'
      - $ref: '#/components/schemas/SourceFile'
      - $ref: '#/components/schemas/SourceStream'
      - $ref: '#/components/schemas/SourceRoute'
      - $ref: '#/components/schemas/SourcePlaylist'
      - $ref: '#/components/schemas/SourceText'
      - $ref: '#/components/schemas/SourceGradient'
      - $ref: '#/components/schemas/SourceHtml'
      - $ref: '#/components/schemas/SourceMultiviewer'
      - $ref: '#/components/schemas/SourceReplay'
      - $ref: '#/components/schemas/SourceWhip'
      - $ref: '#/components/schemas/SourceOmt'
      - $ref: '#/components/schemas/SourceNdi'
      description: What a layer shows.
      discriminator:
        propertyName: type
        mapping:
          color: '#/components/schemas/SourceColor'
          bars: '#/components/schemas/SourceBars'
          file: '#/components/schemas/SourceFile'
          stream: '#/components/schemas/SourceStream'
          route: '#/components/schemas/SourceRoute'
          playlist: '#/components/schemas/SourcePlaylist'
          text: '#/components/schemas/SourceText'
          gradient: '#/components/schemas/SourceGradient'
          html: '#/components/schemas/SourceHtml'
          multiviewer: '#/components/schemas/SourceMultiviewer'
          replay: '#/components/schemas/SourceReplay'
          whip: '#/components/schemas/SourceWhip'
          omt: '#/components/schemas/SourceOmt'
          ndi: '#/components/schemas/SourceNdi'
    SourceBars:
      type: object
      required:
      - type
      description: 75 % color bars, with a 1 kHz tone at −20 dBFS.
      properties:
        type:
          type: string
          enum:
          - bars
    SourceColor:
      type: object
      required:
      - color
      - type
      properties:
        color:
          $ref: '#/components/schemas/Rgba'
        type:
          type: string
          enum:
          - color
      description: A flat color that fills the layer's `rect`.
    SourceFile:
      type: object
      required:
      - type
      properties:
        path:
          type: string
          description: The file, below `folder`.
        url:
          type:
          - string
          - 'null'
          description: 'In place of `path`, a remote file: `https://…`, `http://…` or `s3://bucket/key`.'
        folder:
          $ref: '#/components/schemas/SourceFolder'
          description: Which of the server's folders it is in.
        subtitles_path:
          type:
          - string
          - 'null'
          description: |-
            A SubRip, WebVTT, EBU STL, TTML, SCC or ASS file. By default those beside the clip with its name, like
            `clip.en.srt` and `clip.fra.stl`.
        key_path:
          type:
          - string
          - 'null'
          description: |-
            A separate key file, whose luma is its alpha. Give it the same length, or use a still. For a shaped fill, set
            `alpha` too.
        loop:
          type: boolean
          description: Plays it again and again, with no frame or sample lost. A pass must last at least 15 ms.
        in_s:
          type: number
          format: double
          description: Where it starts, to the nearest frame.
          minimum: 0
        out_s:
          type:
          - number
          - 'null'
          format: double
          description: Where it ends. The frame at this time is not played.
        speed:
          type: number
          format: double
          description: 1 is its own speed.
          default: 1
          maximum: 8
          minimum: 0.05
        speed_audio:
          $ref: '#/components/schemas/SpeedAudio'
        retime:
          $ref: '#/components/schemas/Retime'
        on_end:
          $ref: '#/components/schemas/OnEnd'
        growing:
          type: boolean
          description: |-
            Says that the file is still being written, so Lamina waits at its end. It must be a format that is read in
            order, such as a transport stream or Matroska.
        sequence:
          oneOf:
          - $ref: '#/components/schemas/Sequence'
            description: 'Like `{"rate": "25"}`: plays numbered pictures from `path`, such as `intro/0001.png`, until a number is missing.'
          - type: 'null'
        alpha:
          $ref: '#/components/schemas/AlphaForm'
        colorimetry:
          $ref: '#/components/schemas/ColorTags'
          description: 'Overrides any of the file''s tags: `matrix`, `range`, `transfer` and `primaries`.'
        scan:
          $ref: '#/components/schemas/Scan'
        audio_track:
          oneOf:
          - $ref: '#/components/schemas/AudioTrack'
            description: |-
              A sound track's number from 0, or its language, like `fra`. Audio description and commentary play only if they
              are chosen by number, or if nothing else suits.
          - type: 'null'
        type:
          type: string
          enum:
          - file
      description: A clip, a still picture, an SVG or a sound file.
    SourceFolder:
      type: string
      enum:
      - media
      - recordings
    SourceGradient:
      type: object
      required:
      - colors
      - type
      properties:
        colors:
          type: array
          items:
            $ref: '#/components/schemas/Rgba'
          description: The colors, which blend into each other across the `rect`.
          maxItems: 64
          minItems: 2
        stops:
          type:
          - array
          - 'null'
          items:
            type: number
            format: double
          description: Where each color is, rising from 0 to 1. By default they are evenly spaced.
        angle_deg:
          type: number
          format: double
          description: Clockwise. At 0 it runs from left to right, and at 90 downward.
        radial:
          type: boolean
          description: Runs from the center to the corners instead.
        type:
          type: string
          enum:
          - gradient
      description: Colors that blend into each other across the layer's `rect`.
    SourceHtml:
      type: object
      required:
      - type
      properties:
        path:
          type:
          - string
          - 'null'
          description: |-
            An `.html` file or an `.ograf.json` manifest, below the media folder. A query or a fragment may follow its
            extension, as in `lower.html?name=x`.
        url:
          oneOf:
          - $ref: '#/components/schemas/StreamUrl'
            description: An `http` or `https` page instead.
          - type: 'null'
        data:
          description: An object. A CasparCG template also takes a string, such as its XML.
        data_format:
          $ref: '#/components/schemas/DataFormat'
          description: With `xml`, a CasparCG template is given an object as `<templateData>`.
        playing:
          type: boolean
          description: |-
            With false, it is loaded and waits for `play`. It follows `play` and `stop`, and becomes false once an OGraf
            graphic has ended.
          default: true
        step:
          type: integer
          format: int32
          description: The step that an OGraf graphic is at while it plays, from 0. It follows `play` and `next`.
          default: 0
          minimum: 0
        type:
          type: string
          enum:
          - html
      description: 'A web page, a CasparCG template or an OGraf graphic: transparent, at the channel''s size, and on channel time.'
    SourceMultiviewer:
      type: object
      required:
      - tiles
      - type
      properties:
        tiles:
          type: array
          items:
            $ref: '#/components/schemas/MultiviewerTile'
          description: 1 to 64, row by row. Each must come out at 32 pixels or more.
          maxItems: 64
          minItems: 1
        columns:
          type:
          - integer
          - 'null'
          format: int32
          description: By default the grid is as near to square as it can be.
          maximum: 64
          minimum: 1
        meters:
          type: boolean
          description: Shows stereo peak meters, from −60 to 0 dBFS.
          default: true
        type:
          type: string
          enum:
          - multiviewer
      description: A grid of channels, layers and feeds, each with a label, meters, tally and alarms. It has no sound of its own.
    SourceNdi:
      type: object
      required:
      - type
      properties:
        name:
          type:
          - string
          - 'null'
          description: As discovery lists it, like `STUDIO-PC (Camera 1)`. The part in brackets is enough where only one sender has it.
        address:
          type:
          - string
          - 'null'
          description: The sender's host and port, like `10.0.0.7:6400`. With this, nothing is discovered, and `name` is only a label.
        latency_ms:
          type:
          - integer
          - 'null'
          format: int32
          description: How much is buffered against jitter. By default it is 5.
          maximum: 1000
          minimum: 0
        fallback:
          oneOf:
          - $ref: '#/components/schemas/Source'
            description: A source to show while the feed is lost. It cannot be a feed.
          - type: 'null'
        fallback_after_s:
          type: number
          format: double
          description: How long the last picture is held before that.
          default: 5
          maximum: 86400
          minimum: 0
        fallback_on:
          type: array
          items:
            $ref: '#/components/schemas/FeedFault'
          description: What else counts as a loss once it has lasted that long, like `["black", "freeze", "silence"]`.
        colorimetry:
          $ref: '#/components/schemas/ColorTags'
          description: Overrides any of the feed's tags, as for a file.
        scan:
          $ref: '#/components/schemas/Scan'
        type:
          type: string
          enum:
          - ndi
      description: A sender on the local network. It is accepted at once, and reconnects for ever.
    SourceOmt:
      type: object
      required:
      - type
      properties:
        name:
          type:
          - string
          - 'null'
          description: As discovery lists it, like `STUDIO-PC (Camera 1)`. The part in brackets is enough where only one sender has it.
        address:
          type:
          - string
          - 'null'
          description: The sender's host and port, like `10.0.0.7:6400`. With this, nothing is discovered, and `name` is only a label.
        latency_ms:
          type:
          - integer
          - 'null'
          format: int32
          description: How much is buffered against jitter. By default it is 5.
          maximum: 1000
          minimum: 0
        fallback:
          oneOf:
          - $ref: '#/components/schemas/Source'
            description: A source to show while the feed is lost. It cannot be a feed.
          - type: 'null'
        fallback_after_s:
          type: number
          format: double
          description: How long the last picture is held before that.
          default: 5
          maximum: 86400
          minimum: 0
        fallback_on:
          type: array
          items:
            $ref: '#/components/schemas/FeedFault'
          description: What else counts as a loss once it has lasted that long, like `["black", "freeze", "silence"]`.
        colorimetry:
          $ref: '#/components/schemas/ColorTags'
          description: Overrides any of the feed's tags, as for a file.
        scan:
          $ref: '#/components/schemas/Scan'
        type:
          type: string
          enum:
          - omt
      description: A sender on the local network. It is accepted at once, and reconnects for ever.
    SourcePlaylist:
      type: object
      required:
      - type
      properties:
        items:
          $ref: '#/components/schemas/Items'
          description: Up to 10,000. Send a list of over 2 MB in the channel's document.
          default: []
        watch:
          type:
          - string
          - 'null'
          description: |-
            In place of `items`, a folder whose files play by name: one below the media folder, `.` for that itself, or one
            like `s3://bucket/series`.
        loop:
          type: boolean
          description: Starts again at the end. Otherwise the last picture is held.
          default: false
        shuffle:
          type: boolean
          description: Plays every item once in each pass, in a new order, and none twice running.
          default: false
        seed:
          type: integer
          format: int32
          description: The same seed gives the same orders.
          default: 0
          minimum: 0
        resume:
          type: boolean
          description: 'As an event: each airing goes on after the last item that the one before began, and from the last to the first.'
          default: false
        whole_items:
          type: boolean
          description: 'As an event: plays only as many items as can end in its time, and leaves the rest to filler.'
          default: false
        transition:
          $ref: '#/components/schemas/Transition'
          description: Brings in the items that have none of their own.
        still_s:
          type: number
          format: double
          description: How long a still picture without a `duration_s` is shown.
          default: 5.0
          minimum: 0.001
        type:
          type: string
          enum:
          - playlist
      description: Sources that play one after the other, with no frame or sample lost between them.
    SourceReplay:
      type: object
      required:
      - channel
      - type
      properties:
        channel:
          type: string
          description: The camera's channel. A `PATCH` of it changes the angle, at the same instant.
        output:
          type:
          - string
          - 'null'
          description: That channel's `replay` output. It may be left out where there is only one.
        back_s:
          type:
          - number
          - 'null'
          format: double
          description: Starts this long before the end of what is kept.
          maximum: 86400
          minimum: 0
        from:
          type:
          - string
          - 'null'
          format: date-time
          description: In place of `back_s`, the instant to start at.
        until:
          type:
          - string
          - 'null'
          format: date-time
          description: The instant to end at. Without one, it plays on behind the live picture.
        speed:
          type: number
          format: double
          description: 1 is real time, 0 stands still, and below 0 it runs backwards, in silence. It can be tweened.
          default: 1
          maximum: 4
          minimum: -4
        speed_audio:
          $ref: '#/components/schemas/SpeedAudio'
          description: What becomes of its sound at another speed than 1.
        retime:
          $ref: '#/components/schemas/Retime'
        on_end:
          $ref: '#/components/schemas/OnEnd'
          description: What it shows once it has reached `until`.
        type:
          type: string
          enum:
          - replay
      description: Plays from a channel's `replay` output.
    SourceRoute:
      type: object
      required:
      - channel
      - type
      properties:
        channel:
          type: string
          description: The channel to show, which must be on the same device.
        layer:
          type:
          - integer
          - 'null'
          format: int32
          description: |-
            Shows only this layer's source and transitions, before its placing, keys, volume and mute. So a hidden, muted
            layer can feed others.
          minimum: 0
        bus:
          type:
          - string
          - 'null'
          description: Plays this bus of the channel in place of `main`. It does not go with `layer`.
        preview:
          type: boolean
          description: Shows the channel's scene in preview instead, in silence. It goes with neither `layer` nor `bus`.
        cued:
          type: boolean
          description: Shows what is cued on that layer instead.
        or_playing:
          type: boolean
          description: 'With `cued`: while nothing is, it shows the layer itself.'
        delay_s:
          type: number
          format: double
          description: |-
            Adds this to the delay. Up to 3 s wait on the device, uncompressed. A longer delay is for a whole channel, and is
            recorded on the disk.
          maximum: 86400
          minimum: 0
        pass_scte35:
          type: boolean
          description: Sends that channel's SCTE-35 cues on with this channel's outputs.
        break_on_cues:
          type: boolean
          description: 'In a schedule: each of that channel''s breaks becomes a break of this one, with its own spots.'
        type:
          type: string
          enum:
          - route
      description: Another channel's picture and sound, or one layer's of any channel, a frame later.
    SourceStatus:
      type: object
      required:
      - state
      properties:
        state:
          $ref: '#/components/schemas/LayerState'
          description: What the source is doing.
        position_s:
          type:
          - number
          - 'null'
          format: double
          description: 'For a file: where the frame on air is, from the start of the file.'
        duration_s:
          type:
          - number
          - 'null'
          format: double
          description: 'For a file: its whole length. A still picture has none.'
        starved_frames:
          type:
          - integer
          - 'null'
          format: int64
          description: |-
            For a file or a graphic: frames for which decoding or drawing was too slow, so that the picture was held.
            A playlist or a schedule counts on through all that it plays.
          minimum: 0
        decoding:
          oneOf:
          - $ref: '#/components/schemas/DecodePath'
            description: 'For a file or a feed with a picture: how that is decoded.'
          - type: 'null'
        error:
          type:
          - string
          - 'null'
          description: 'What is wrong with the source: why it failed, what damage it plays through, or why a feed is not playing.'
        feed:
          oneOf:
          - $ref: '#/components/schemas/FeedStatus'
            description: 'For a feed: how it is being received.'
          - type: 'null'
        replay:
          oneOf:
          - $ref: '#/components/schemas/ReplayStatus'
            description: 'For a replay: where it is.'
          - type: 'null'
        page:
          oneOf:
          - $ref: '#/components/schemas/PageStatus'
            description: 'For a template: its errors, and how far ahead it is drawn.'
          - type: 'null'
        item:
          type:
          - string
          - 'null'
          description: 'For a playlist or a schedule: the id of what is on air, which the other fields then describe.'
        next_item:
          type:
          - string
          - 'null'
          description: 'For a playlist: the id of what is to follow.'
    SourceStream:
      type: object
      required:
      - url
      - type
      properties:
        url:
          $ref: '#/components/schemas/StreamUrl'
          description: 'Where it comes from: SRT, UDP, RTP, RIST, RTMP, RTSP, HLS or plain HTTP.'
        backup_url:
          oneOf:
          - $ref: '#/components/schemas/StreamUrl'
            description: Plays while `url` is down.
          - type: 'null'
        return_after_s:
          type: number
          format: double
          description: How long `url` must be back without a break before it replaces `backup_url`.
          default: 10
          maximum: 86400
          minimum: 1
        latency_ms:
          type:
          - integer
          - 'null'
          format: int32
          description: How much is buffered against jitter. By default it is 200, or 1000 over HTTP.
          maximum: 10000
          minimum: 0
        program:
          type:
          - integer
          - 'null'
          format: int32
          description: The program's number, in a transport stream of several. By default it is the first with a picture.
          minimum: 0
        fallback:
          oneOf:
          - $ref: '#/components/schemas/Source'
            description: A source to show while the feed is lost. It cannot be a feed.
          - type: 'null'
        fallback_after_s:
          type: number
          format: double
          description: How long the last picture is held before that.
          default: 5
          maximum: 86400
          minimum: 0
        fallback_on:
          type: array
          items:
            $ref: '#/components/schemas/FeedFault'
          description: What else counts as a loss once it has lasted that long, like `["black", "freeze", "silence"]`.
        colorimetry:
          $ref: '#/components/schemas/ColorTags'
          description: Overrides any of the feed's tags, as for a file.
        scan:
          $ref: '#/components/schemas/Scan'
        audio_track:
          oneOf:
          - $ref: '#/components/schemas/AudioTrack'
          - type: 'null'
        pass_scte35:
          type: boolean
          description: Sends its SCTE-35 cues on with this channel's outputs.
        break_on_cues:
          type: boolean
          description: 'In a schedule: each break that its cues announce becomes a break of this channel, with its own spots.'
        user_agent:
          type:
          - string
          - 'null'
          description: Over HTTP, the `User-Agent` header, for a server that wants a certain one.
        referer:
          type:
          - string
          - 'null'
          description: Over HTTP, the `Referer` header.
        type:
          type: string
          enum:
          - stream
      description: A live feed. It is accepted at once, and reconnects for ever.
    SourceTally:
      type: object
      description: A live source that a channel has on program or in preview.
      required:
      - source
      - program
      - preview
      properties:
        source:
          type: string
          description: A route's channel, or a feed's name, or its host and port.
        program:
          type: boolean
        preview:
          type: boolean
          description: It is in the scene in preview, or is cued.
    SourceText:
      type: object
      required:
      - type
      properties:
        text:
          type: string
          description: Up to 200,000 bytes, in any script and direction. It is never read as markup, and `\n` starts a new line.
          default: ''
        value:
          oneOf:
          - $ref: '#/components/schemas/TextValue'
            description: A clock, a countdown or a title, which is shown after `text`.
          - type: 'null'
        font:
          type:
          - string
          - 'null'
          description: |-
            A family from the system or the media folder, or the path of a font file there. By default it is DejaVu Sans,
            which is built in.
        size_px:
          type:
          - number
          - 'null'
          format: double
          description: In the channel's pixels. By default it is a fifteenth of the channel's height.
          maximum: 2000
          minimum: 4
        weight:
          type: integer
          format: int32
          description: 400 is regular, and 700 bold.
          default: 400
          maximum: 1000
          minimum: 1
        italic:
          type: boolean
          description: Slants the letters.
          default: false
        color:
          $ref: '#/components/schemas/Rgba'
          description: The letters' color.
          default: '#ffffff'
        outline:
          $ref: '#/components/schemas/TextOutline'
          description: A line around each letter.
        shadow:
          $ref: '#/components/schemas/Shadow'
          description: The letters' shadow. The layer's own would include the background.
        background:
          $ref: '#/components/schemas/TextBackground'
          description: A box behind the text. It is as large as the text, or with `fill` as large as the `rect`.
        align:
          $ref: '#/components/schemas/Align'
          default: center
        vertical_align:
          $ref: '#/components/schemas/VerticalAlign'
          description: Where it stands in the `rect`.
          default: middle
        line_height:
          type: number
          format: double
          description: As a multiple of the size.
          default: 1.2
          maximum: 10
          minimum: 0.5
        wrap:
          type: boolean
          description: Breaks lines that are too long for the `rect`.
          default: true
        shrink:
          type: boolean
          description: Makes it smaller if it would not fit. Otherwise it is cut off.
          default: true
        scroll:
          oneOf:
          - $ref: '#/components/schemas/Scroll'
            description: Makes it a crawl or a roll.
          - type: 'null'
        type:
          type: string
          enum:
          - text
      description: Text on nothing, laid out in the layer's `rect`. Sizes are in the channel's pixels.
    SourceWhip:
      type: object
      required:
      - name
      - type
      properties:
        name:
          type: string
          description: It is published to at `/v1/whip/{name}`. 1 to 64 letters, digits, `-` and `_`.
        latency_ms:
          type:
          - integer
          - 'null'
          format: int32
          description: How much is buffered against jitter and for retransmission. By default it is 60.
          maximum: 10000
          minimum: 0
        fallback:
          oneOf:
          - $ref: '#/components/schemas/Source'
            description: A source to show while nobody publishes. It cannot be a feed.
          - type: 'null'
        fallback_after_s:
          type: number
          format: double
          description: How long the last picture is held before that.
          default: 5
          maximum: 86400
          minimum: 0
        fallback_on:
          type: array
          items:
            $ref: '#/components/schemas/FeedFault'
          description: What else counts as a loss once it has lasted that long, like `["black", "freeze", "silence"]`.
        type:
          type: string
          enum:
          - whip
      description: A camera or a guest that publishes over WebRTC.
    SpeedAudio:
      type: string
      description: What becomes of the sound when `speed` is not 1.
      enum:
      - keep_pitch
      - mute
    Splice:
      type: object
      description: An SCTE-35 cue. Every encoder makes an IDR frame where it lands.
      required:
      - type
      properties:
        type:
          $ref: '#/components/schemas/SpliceKind'
        at_frame:
          type:
          - integer
          - 'null'
          format: int64
          description: The first frame after the splice. By default, `preroll_s` from now.
          minimum: 0
        at:
          type:
          - string
          - 'null'
          format: date-time
          description: Or the first frame at or after this instant.
        preroll_s:
          type: number
          format: double
          description: How long before that frame the cue is sent. A stream that connects meanwhile still gets it.
          default: 4
          maximum: 60
          minimum: 0
        duration_s:
          type:
          - number
          - 'null'
          format: double
          description: The length of the break that a `splice_out` starts.
        auto_return:
          type:
          - boolean
          - 'null'
          description: Whether that break ends by itself, with no `splice_in`. By default it does, if it has a duration.
        event_id:
          type:
          - integer
          - 'null'
          format: int32
          description: By default a new one, or for a `splice_in` that of the last `splice_out`.
          minimum: 0
        segmentation:
          type: array
          items:
            $ref: '#/components/schemas/Segmentation'
          description: Up to 8 descriptors. A `time_signal` needs at least one.
          maxItems: 8
    SpliceKind:
      type: string
      description: The first two are sent as `splice_insert`.
      enum:
      - splice_out
      - splice_in
      - time_signal
    SpliceReport:
      type: object
      description: An SCTE-35 cue, asked for or received.
      required:
      - id
      - type
      - event_id
      - at_frame
      - section
      - sent
      properties:
        id:
          type: integer
          format: int64
          description: 0 for one that is received and not passed on.
          minimum: 0
        type:
          $ref: '#/components/schemas/SpliceKind'
        event_id:
          type: integer
          format: int32
          minimum: 0
        at_frame:
          type: integer
          format: int64
          description: The first frame after the splice.
          minimum: 0
        duration_s:
          type:
          - number
          - 'null'
          format: double
        section:
          type: string
          description: The whole section in hexadecimal, as streams carry it.
        sent:
          type: boolean
          description: It has gone out, and can no longer be deleted.
    State:
      oneOf:
      - $ref: '#/components/schemas/StateState'
      description: All there is. It comes first, and again if the client has fallen behind; then forget what came before.
      discriminator:
        propertyName: type
        mapping:
          state: '#/components/schemas/StateState'
    StateDocument:
      type: object
      description: All of a server's settings.
      required:
      - version
      - channels
      properties:
        version:
          type: integer
          format: int32
          description: 'Of this document''s format: 1.'
          minimum: 0
        channels:
          type: object
          description: By name.
          additionalProperties:
            $ref: '#/components/schemas/ChannelState'
          propertyNames:
            type: string
        batches:
          type: array
          items:
            $ref: '#/components/schemas/BatchDocument'
          description: Those that are pending.
        media:
          type:
          - object
          - 'null'
          description: The facts about files, by path or URL. If it is left out, the server keeps those that it has.
          additionalProperties:
            $ref: '#/components/schemas/FileFacts'
          propertyNames:
            type: string
        webhooks:
          type:
          - object
          - 'null'
          description: By name. If it is left out, the server keeps those that it has.
          additionalProperties:
            $ref: '#/components/schemas/Webhook'
          propertyNames:
            type: string
    StateState:
      type: object
      required:
      - channels
      - batches
      - type
      properties:
        channels:
          type: array
          items:
            $ref: '#/components/schemas/ChannelReport'
        batches:
          type: array
          items:
            $ref: '#/components/schemas/BatchReport'
        type:
          type: string
          enum:
          - state
    Step:
      type: object
      description: How many frames a manual channel is to make.
      properties:
        frames:
          type: integer
          format: int64
          default: 1
          maximum: 100000000
          minimum: 0
    StreamUrl:
      type: string
      description: Replies show keys, passwords and any part that is written as `${secret:…}` as `***`. Sending such a URL back unchanged keeps them.
      example: srt://0.0.0.0:9000?mode=listener
    StudioProtocol:
      type: string
      enum:
      - omt
      - ndi
    SubtitleFacts:
      type: object
      required:
      - codec
      - forced
      - hard_of_hearing
      properties:
        codec:
          type: string
          description: Like `subrip` or `dvb_teletext`. For a file of subtitles, its extension.
        language:
          oneOf:
          - $ref: '#/components/schemas/Language'
          - type: 'null'
        forced:
          type: boolean
          description: It has only what is spoken or written in another language.
        hard_of_hearing:
          type: boolean
    SubtitleTrackOut:
      type: object
      description: One subtitle track of an output.
      required:
      - language
      properties:
        language:
          $ref: '#/components/schemas/Language'
          description: From ISO 639, like `eng` or `en`, or with a region or a script, like `pt-BR` or `zh-Hant`.
    SwitcherStatus:
      type: object
      properties:
        program:
          type:
          - string
          - 'null'
          description: The scene that was taken last.
        preview:
          type:
          - string
          - 'null'
          description: The scene whose sources are ready.
        applied_frame:
          type:
          - integer
          - 'null'
          format: int64
          description: The first frame that shows the last take.
          minimum: 0
        error:
          type:
          - string
          - 'null'
          description: Why a source of the scene in preview, or a feed that scenes keep, cannot be opened now. It is tried again.
    System:
      type: object
      required:
      - version
      - device
      - devices
      - decoding
      - load
      properties:
        version:
          type: string
        device:
          $ref: '#/components/schemas/SystemDevice'
          description: For channels that name none.
        devices:
          type: array
          items:
            $ref: '#/components/schemas/SystemDevice'
          description: All that a channel can name.
        decoding:
          $ref: '#/components/schemas/DecodePath'
          description: The best way that sources on `device` can take.
        decoding_limit:
          type:
          - string
          - 'null'
          description: Why it is no better.
        load:
          type: object
          description: For each device that is in use, by its id.
          additionalProperties:
            $ref: '#/components/schemas/Load'
          propertyNames:
            type: string
        store_error:
          type:
          - string
          - 'null'
          description: Why the latest changes are not on the disk. Null once they are.
    SystemDevice:
      type: object
      required:
      - id
      - name
      - kind
      properties:
        id:
          type: string
          description: Like `gpu:1`.
        name:
          type: string
        kind:
          type: string
          description: '`gpu` or `cpu`.'
    Tally:
      type: string
      description: Whether a source is on air or is about to be. Lamps and frames are red for `program`, and green for `preview`.
      enum:
      - "off"
      - preview
      - program
    TemplateKind:
      type: string
      description: '`html` is a CasparCG template, or any other page.'
      enum:
      - html
      - ograf
    TemplateReport:
      type: object
      required:
      - kind
      - actions
      - path
      properties:
        kind:
          $ref: '#/components/schemas/TemplateKind'
        name:
          type:
          - string
          - 'null'
        description:
          type:
          - string
          - 'null'
        schema:
          type:
          - object
          - 'null'
          description: A JSON Schema of its data.
        actions:
          type: array
          items:
            $ref: '#/components/schemas/CustomAction'
          description: What an OGraf graphic can be told to `invoke`.
        steps:
          type:
          - integer
          - 'null'
          format: int32
          description: How many an OGraf graphic says that it has; −1 if that varies.
        path:
          type: string
          description: For an `html` source.
        error:
          type:
          - string
          - 'null'
          description: Why it cannot be used.
    TextBackground:
      type: object
      description: A box behind the text.
      properties:
        color:
          $ref: '#/components/schemas/Rgba'
          default: '#00000000'
        padding_px:
          type: number
          format: double
          default: 0.0
          maximum: 2000
          minimum: 0
        corner_radius_px:
          type: number
          format: double
          default: 0.0
          maximum: 2000
          minimum: 0
        fill:
          type: boolean
          description: Fills the layer's `rect`, as that of scrolling text always does. Otherwise it is as large as the text.
          default: false
    TextOutline:
      type: object
      description: Around each letter.
      properties:
        width_px:
          type: number
          format: double
          default: 0.0
          maximum: 100
          minimum: 0
        color:
          $ref: '#/components/schemas/Rgba'
          default: '#000000'
    TextValue:
      oneOf:
      - $ref: '#/components/schemas/TextValueClock'
      - $ref: '#/components/schemas/TextValueCountdown'
      - $ref: '#/components/schemas/TextValueTimecode'
      - $ref: '#/components/schemas/TextValueNow'
      - $ref: '#/components/schemas/TextValueNext'
      - $ref: '#/components/schemas/TextValueTimeLeft'
      description: All are on channel time.
      discriminator:
        propertyName: type
        mapping:
          clock: '#/components/schemas/TextValueClock'
          countdown: '#/components/schemas/TextValueCountdown'
          timecode: '#/components/schemas/TextValueTimecode'
          now: '#/components/schemas/TextValueNow'
          next: '#/components/schemas/TextValueNext'
          time_left: '#/components/schemas/TextValueTimeLeft'
    TextValueClock:
      type: object
      required:
      - type
      properties:
        time_zone:
          type: string
          description: An IANA name.
          default: UTC
        format:
          type: string
          description: As for `strftime`, with English names.
          default: '%H:%M:%S'
        type:
          type: string
          enum:
          - clock
    TextValueCountdown:
      type: object
      required:
      - at
      - type
      properties:
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - countdown
      description: Like `1:02:03` or `02:03`. It stays at zero.
    TextValueNext:
      type: object
      description: The title of the one that follows.
      required:
      - type
      properties:
        type:
          type: string
          enum:
          - next
    TextValueNow:
      type: object
      description: The title of the schedule's event that is on air.
      required:
      - type
      properties:
        type:
          type: string
          enum:
          - now
    TextValueTimeLeft:
      type: object
      required:
      - layer
      - type
      properties:
        layer:
          type: integer
          format: int32
          description: A layer of this channel. If it is a route, this is the time left of what that shows.
          minimum: 0
        type:
          type: string
          enum:
          - time_left
      description: How long a layer's clip, item or event has left, like `01:30`. While that has no end, the text is empty.
    TextValueTimecode:
      type: object
      required:
      - type
      properties:
        time_zone:
          type:
          - string
          - 'null'
          description: Counts from midnight there instead.
        type:
          type: string
          enum:
          - timecode
      description: The channel's frame number, with dropped numbers at 29.97 and 59.94.
    TokenReport:
      type: object
      required:
      - role
      - name
      - status
      properties:
        role:
          $ref: '#/components/schemas/Role'
        channels:
          type:
          - array
          - 'null'
          items:
            type: string
          description: The channels that it is limited to. By default it has all, and what they share.
        name:
          type: string
          readOnly: true
        status:
          $ref: '#/components/schemas/TokenStatus'
      description: What a token may do.
    TokenStatus:
      type: object
      required:
      - created
      properties:
        created:
          type: string
          format: date-time
        secret:
          type:
          - string
          - 'null'
          description: What to send as the bearer token. Only the reply that made it has it.
    Transfer:
      type: string
      description: The curve between signal and light. All SDR curves are taken as one, BT.1886.
      enum:
      - sdr
      - hlg
      - pq
    Transition:
      oneOf:
      - $ref: '#/components/schemas/TransitionCut'
      - $ref: '#/components/schemas/TransitionMix'
      - $ref: '#/components/schemas/TransitionDip'
      - $ref: '#/components/schemas/TransitionWipe'
      - $ref: '#/components/schemas/TransitionPush'
      - $ref: '#/components/schemas/TransitionSlide'
      - $ref: '#/components/schemas/TransitionStinger'
      - $ref: '#/components/schemas/TransitionMove'
      description: |-
        How a layer goes from one source to the next. It plays in the least upright rectangle that holds both,
        and their sound cross-fades. On the k-th of its `frames`, progress is k / frames; 0 frames is a cut.
      discriminator:
        propertyName: type
        mapping:
          cut: '#/components/schemas/TransitionCut'
          mix: '#/components/schemas/TransitionMix'
          dip: '#/components/schemas/TransitionDip'
          wipe: '#/components/schemas/TransitionWipe'
          push: '#/components/schemas/TransitionPush'
          slide: '#/components/schemas/TransitionSlide'
          stinger: '#/components/schemas/TransitionStinger'
          move: '#/components/schemas/TransitionMove'
    TransitionCut:
      type: object
      required:
      - type
      properties:
        type:
          type: string
          enum:
          - cut
    TransitionDip:
      type: object
      required:
      - type
      properties:
        frames:
          type: integer
          format: int32
          default: 25
          minimum: 0
        easing:
          $ref: '#/components/schemas/Easing'
          default: linear
        color:
          $ref: '#/components/schemas/Rgba'
          description: The color that it goes through.
          default: '#000000'
        midpoint:
          type: number
          format: double
          description: The progress at which there is only the color.
          default: 0.5
          maximum: 1
          minimum: 0
        type:
          type: string
          enum:
          - dip
      description: Mixes to a color, and from it to the new picture.
    TransitionMix:
      type: object
      required:
      - type
      properties:
        frames:
          type: integer
          format: int32
          default: 25
          minimum: 0
        easing:
          $ref: '#/components/schemas/Easing'
          default: linear
        type:
          type: string
          enum:
          - mix
      description: (1 − progress) × old + progress × new, premultiplied.
    TransitionMove:
      description: 'For scenes: the sources that both have glide to their new places, and the rest mixes. On one layer it is a mix.'
      type: object
      required:
      - type
      properties:
        frames:
          type: integer
          format: int32
          default: 25
          minimum: 0
        easing:
          $ref: '#/components/schemas/Easing'
          default: ease_in_out
        type:
          type: string
          enum:
          - move
    TransitionPush:
      description: The new picture pushes the old one out.
      type: object
      required:
      - type
      properties:
        frames:
          type: integer
          format: int32
          default: 25
          minimum: 0
        easing:
          $ref: '#/components/schemas/Easing'
          default: linear
        direction:
          $ref: '#/components/schemas/Direction'
          default: right
        type:
          type: string
          enum:
          - push
    TransitionSlide:
      description: The new picture slides in over the old one.
      type: object
      required:
      - type
      properties:
        frames:
          type: integer
          format: int32
          default: 25
          minimum: 0
        easing:
          $ref: '#/components/schemas/Easing'
          default: linear
        direction:
          $ref: '#/components/schemas/Direction'
          default: right
        type:
          type: string
          enum:
          - slide
    TransitionStatus:
      type: object
      required:
      - frames_done
      - frames
      properties:
        frames_done:
          type: integer
          format: int32
          minimum: 0
        frames:
          type: integer
          format: int32
          minimum: 0
    TransitionStinger:
      type: object
      required:
      - type
      properties:
        path:
          type:
          - string
          - 'null'
          description: The clip, below the media folder. With a matte it may be left out.
        cut_frame:
          type:
          - integer
          - 'null'
          format: int32
          description: |-
            How many of the channel's frames pass before the new source starts. Null gives half the clip, or 0
            with a matte.
          minimum: 0
        matte_path:
          type:
          - string
          - 'null'
          description: A clip that plays along, and shows the old source where it is black and the new where it is white.
        alpha:
          $ref: '#/components/schemas/AlphaForm'
        type:
          type: string
          enum:
          - stinger
      description: A clip with alpha plays over the layer, with its sound, and hides the change.
    TransitionWipe:
      type: object
      required:
      - type
      properties:
        frames:
          type: integer
          format: int32
          description: How long it takes. 0 is a cut.
          default: 25
          minimum: 0
        easing:
          $ref: '#/components/schemas/Easing'
          description: The curve of its progress, as for a tween.
          default: linear
        direction:
          $ref: '#/components/schemas/Direction'
          default: right
        softness:
          type: number
          format: double
          description: The edge's width, as a fraction of the way.
          default: 0.0
          maximum: 1
          minimum: 0
        mask_path:
          type:
          - string
          - 'null'
          description: 'A picture below the media folder, in place of `direction`: its darkest parts change first.'
        type:
          type: string
          enum:
          - wipe
      description: An edge crosses the layer, with the new picture behind it.
    TransportNames:
      type: object
      description: A transport stream's numbers and names. PIDs are from 32 to 8186.
      properties:
        transport_stream_id:
          type: integer
          format: int32
          description: The stream's number.
          default: 1
          minimum: 0
        service_id:
          type: integer
          format: int32
          description: The program number.
          default: 1
          minimum: 0
        service_name:
          type: string
          description: Up to 64 bytes.
          default: Lamina
        service_provider:
          type: string
          description: Up to 64 bytes.
          default: Lamina
        pmt_pid:
          type: integer
          format: int32
          description: Like each PID, from 32 to 8186.
          default: 4096
          minimum: 0
        video_pid:
          type: integer
          format: int32
          description: The picture's PID, which carries the PCR too.
          default: 256
          minimum: 0
        audio_pid:
          type: integer
          format: int32
          description: The first sound track's PID. The others follow it.
          default: 257
          minimum: 0
        subtitle_pid:
          type: integer
          format: int32
          description: The first subtitle track's PID. The others follow it.
          default: 400
          minimum: 0
        scte35_pid:
          type: integer
          format: int32
          description: The splices' PID.
          default: 500
          minimum: 0
        ac3_signaling:
          oneOf:
          - $ref: '#/components/schemas/Ac3Signaling'
            description: |-
              How the PMT lists AC-3: `dvb` as type 0x06 with a descriptor, and `atsc` as 0x81, which HLS always has. By
              default it is `atsc` at 23.976, 29.97, 30, 59.94 and 60 frames a second, and otherwise `dvb`.
          - type: 'null'
    TslDisplay:
      type: object
      required:
      - index
      - source
      properties:
        index:
          type: integer
          format: int32
          description: The display's address.
          maximum: 65534
          minimum: 0
        source:
          type: string
          description: The source's name, as `GET tally` gives it.
        label:
          type:
          - string
          - 'null'
          description: Up to 100 characters. By default it is `source`.
    Tween:
      type: object
      description: Moves each number and color that a `PATCH` names from its present value to the new one.
      required:
      - frames
      properties:
        frames:
          type: integer
          format: int32
          description: On the k-th of them, progress is k / frames.
          maximum: 1000000
          minimum: 0
        easing:
          $ref: '#/components/schemas/Easing'
    Update:
      type: object
      required:
      - data
      properties:
        data:
          description: The page is given just this. An object's fields are also merged into the source's `data`, as are those of a string of JSON. Any other string replaces it.
        skip_animation:
          type: boolean
          description: For an OGraf graphic.
    UploadState:
      type: string
      enum:
      - recording
      - waiting
      - uploading
      - uploaded
    UploadStatus:
      type: object
      required:
      - state
      - url
      properties:
        state:
          $ref: '#/components/schemas/UploadState'
        url:
          type: string
          description: Where it goes, without any secret.
        error:
          type:
          - string
          - 'null'
          description: Why the last try failed.
    UrlToSign:
      type: object
      required:
      - path
      properties:
        path:
          type: string
          description: Any under `/v1` that the token may read. That of an HLS playlist covers all the files of its output.
          pattern: ^/v1/
        valid_for_s:
          type: integer
          format: int32
          default: 3600
          maximum: 31622400
          minimum: 1
    VerticalAlign:
      type: string
      enum:
      - top
      - middle
      - bottom
    Video:
      type: object
      description: A field that is null is chosen to suit the channel, the codec and the output.
      properties:
        codec:
          oneOf:
          - $ref: '#/components/schemas/VideoCodec'
            description: By default `h264`, or `mpeg2` in MXF.
          - type: 'null'
        bitrate:
          type:
          - integer
          - 'null'
          format: int32
          description: In bit/s. By default it is about 7 Mbit/s for H.264 at 1080p25, or what `mux_rate` has room for.
          maximum: 1000000000
          minimum: 10000
        preset:
          $ref: '#/components/schemas/Preset'
          default: veryfast
        profile:
          oneOf:
          - $ref: '#/components/schemas/Profile'
            description: |-
              ProRes has `proxy`, `lt`, `standard`, `hq` and `4444`, and DNxHR has `lb`, `sq`, `hq` and `hqx`. Both default to
              `hq`.
          - type: 'null'
        encoder:
          $ref: '#/components/schemas/EncoderChoice'
          description: |-
            `auto` takes the first of `nvenc`, `qsv`, `vaapi` and `software` that works. If you name one that does not work,
            the output is refused.
          default: auto
        width:
          type:
          - integer
          - 'null'
          format: int32
          description: Scales the picture. With only one of `width` and `height`, the other follows. With both, the pixel aspect does.
          maximum: 8192
          minimum: 2
        height:
          type:
          - integer
          - 'null'
          format: int32
          description: As for `width`.
          maximum: 8192
          minimum: 2
        rate:
          oneOf:
          - $ref: '#/components/schemas/Rate'
            description: 'Frames a second: the channel''s, which is the default, or a whole fraction of it, like 25 for 50.'
          - type: 'null'
        depth:
          type:
          - integer
          - 'null'
          format: int32
          description: 8 or 10 bits. By default it is 8, 10 for HDR, or the codec's own.
          minimum: 0
        chroma:
          oneOf:
          - $ref: '#/components/schemas/Chroma'
            description: By default it is `4:2:0`, or the codec's own.
          - type: 'null'
        picture:
          $ref: '#/components/schemas/Picture'
          default: over_black
        progressive:
          type:
          - boolean
          - 'null'
          description: |-
            Makes whole frames of an interlaced channel's first fields. That is the default for RTMP and HLS, and HEVC, AV1
            and DNxHR need it.
        transfer:
          oneOf:
          - $ref: '#/components/schemas/Transfer'
            description: By default the channel's, but `sdr` for H.264 over RTMP and HLS. HDR is tone-mapped to it.
          - type: 'null'
        key_interval_s:
          type:
          - number
          - 'null'
          format: double
          description: |-
            The longest time between key frames. By default it is 2 for RTMP, HLS and recordings, and 1 for other streams.
            Key frames line up across outputs.
          maximum: 60
          minimum: 0
        b_frames:
          type:
          - integer
          - 'null'
          format: int32
          description: Each saves bits, and adds a frame of delay. By default a stream has none.
          maximum: 4
          minimum: 0
        buffer_ms:
          type:
          - integer
          - 'null'
          format: int32
          description: A stream's decoder buffer, 500 by default. Less gives a lower delay and poorer key frames.
          maximum: 1000
          minimum: 20
        captions:
          type:
          - boolean
          - 'null'
          description: Carries CEA-608 and 708 in H.264, HEVC and MPEG-2, unless this is false.
        caption_subtitles:
          oneOf:
          - $ref: '#/components/schemas/Language'
            description: A language, like `eng`, whose subtitles go out as CEA-608 captions on CC1.
          - type: 'null'
        burn_subtitles:
          oneOf:
          - $ref: '#/components/schemas/Language'
            description: A language, like `eng`, whose subtitles are drawn into this picture.
          - type: 'null'
    VideoCodec:
      type: string
      enum:
      - h264
      - hevc
      - mpeg2
      - av1
      - prores
      - dnxhr
      - ffv1
    VideoFacts:
      type: object
      required:
      - codec
      - width
      - height
      - interlaced
      - alpha
      - transfer
      properties:
        codec:
          type: string
        width:
          type: integer
          format: int32
          description: Upright.
          minimum: 0
        height:
          type: integer
          format: int32
          minimum: 0
        rate:
          oneOf:
          - $ref: '#/components/schemas/Rate'
            description: Null for a still picture, or if the source does not tell.
          - type: 'null'
        interlaced:
          type: boolean
        alpha:
          type: boolean
        transfer:
          $ref: '#/components/schemas/Transfer'
    Wait:
      type: object
      required:
      - wait_frames
      properties:
        wait_frames:
          type: integer
          format: int32
          description: How many frames later the next request lands.
          maximum: 1000000
          minimum: 1
    Webhook:
      type: object
      description: Posts chosen events as JSON, one at a time and in order.
      required:
      - url
      - events
      properties:
        url:
          type: string
          description: An `https://` or `http://` URL. Write a secret part of its path as `${secret:…}`.
          example: https://pager.example/lamina
        events:
          type: array
          items:
            type: string
          description: The types of event to post, like `["alarms_changed"]`.
          minItems: 1
        channels:
          type:
          - array
          - 'null'
          items:
            type: string
          description: Only these channels' events. By default it is all.
        secret:
          type:
          - string
          - 'null'
          description: Signs each post. Replies show it as `***`, and sending that back keeps it.
    WebhookReport:
      type: object
      required:
      - url
      - events
      - name
      - status
      properties:
        url:
          type: string
          description: An `https://` or `http://` URL. Write a secret part of its path as `${secret:…}`.
          example: https://pager.example/lamina
        events:
          type: array
          items:
            type: string
          description: The types of event to post, like `["alarms_changed"]`.
          minItems: 1
        channels:
          type:
          - array
          - 'null'
          items:
            type: string
          description: Only these channels' events. By default it is all.
        secret:
          type:
          - string
          - 'null'
          description: Signs each post. Replies show it as `***`, and sending that back keeps it.
        name:
          type: string
          readOnly: true
        status:
          $ref: '#/components/schemas/WebhookStatus'
      description: Posts chosen events as JSON, one at a time and in order.
    WebhookStatus:
      type: object
      description: The counts are since the webhook was put, or the server started.
      required:
      - delivered
      - failed
      - dropped
      - queued
      properties:
        delivered:
          type: integer
          format: int64
          description: Events that the receiver has accepted.
          minimum: 0
        failed:
          type: integer
          format: int64
          description: Events that it has refused, or that were given up after the last try.
          minimum: 0
        dropped:
          type: integer
          format: int64
          description: Events left out because 1000 were waiting.
          minimum: 0
        queued:
          type: integer
          description: Events that wait for their turn.
          minimum: 0
        last_error:
          type:
          - string
          - 'null'
          description: What last went wrong, even if it has recovered.
  securitySchemes:
    token:
      type: http
      scheme: bearer
      description: Needed once the server has any token.
  responses:
    Problem:
      description: '400: broken JSON. 401: no token, or a wrong one. 403: not allowed. 404: no such resource. 409: the wrong state, past a limit, or on standby. 412: `If-Match` does not hold. 413: too large, or no room for it. 422: an unknown field, a bad value, or media that cannot be played. 429: too many clients. 503: starting or stopping.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Unprocessable Entity
            status: 422
            detail: 'opacity: 7 is out of range; use 0 to 1'
            field: opacity
  headers:
    NotStored:
      description: Sent only if the change has been made but is not on the disk, with the reason. A restart would lose it until the alarm `not_stored` clears. It is also sent if a recording that the change ended is not complete.
      schema:
        type: string
      example: the data folder's disk is full
servers:
- url: http://127.0.0.1:9400
security:
- token: []
- {}
