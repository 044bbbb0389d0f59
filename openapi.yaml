openapi: 3.1.0
info:
  title: Labyrinth
  description: |-
    Find the control room in a hidden maze, and get back before the alarm.

    Replies may gain fields. `reason`, `code`, `goal` and the names of generators and strategies may gain values. Bodies are read whatever their `Content-Type`. A 4xx changes nothing. After a 503 or no reply, a request was stored whole or not at all: send it again with `turn`.
  version: '1'
paths:
  /v1/sessions:
    post:
      tags:
      - sessions
      summary: Create a session
      description: The body is optional. One that is map text rather than JSON is a `layout`.
      operationId: create_session
      parameters:
      - name: view
        in: query
        description: '`full` (the default), or `scan` for only the scanned square around the player.'
        required: false
        schema:
          $ref: '#/components/schemas/View'
      - name: format
        in: query
        description: '`json` (the default), or `text` for a picture. `Accept: text/plain` asks for that too.'
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SessionRequest'
            example:
              map: corridor
        required: false
      responses:
        '200':
          description: 'The player''s live game in that contest. With `format=text` or `Accept: text/plain`, the reply is instead a picture of the game in plain text.'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/State'
              example:
                id: 3f2b8c1e-5d4a-4e6f-9a70-1c2d3e4f5a6b
                watch_id: 4a979402-3d0e-4df3-a279-318a0493977d
                rules:
                  mode: escape
                  rows: 3
                  cols: 6
                  alarm: 3
                  fuel: 1200
                  scan_radius: 2
                  walls: lose
                status: playing
                reason: null
                turn: 0
                position:
                  row: 1
                  col: 1
                bumped: false
                fuel_left: 1200
                alarm_left: null
                cells_left: null
                assisted: false
                player: null
                contest: null
                deadline: null
                expires_at: '2027-01-15T08:00:00Z'
                view_origin:
                  row: 0
                  col: 0
                view:
                - '####??'
                - '#T..??'
                - '####??'
        '201':
          description: 'The new game. With `format=text` or `Accept: text/plain`, the reply is instead a picture of the game in plain text.'
          headers:
            Location:
              schema:
                type: string
              description: The session's path.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/State'
              example:
                id: 3f2b8c1e-5d4a-4e6f-9a70-1c2d3e4f5a6b
                watch_id: 4a979402-3d0e-4df3-a279-318a0493977d
                rules:
                  mode: escape
                  rows: 3
                  cols: 6
                  alarm: 3
                  fuel: 1200
                  scan_radius: 2
                  walls: lose
                status: playing
                reason: null
                turn: 0
                position:
                  row: 1
                  col: 1
                bumped: false
                fuel_left: 1200
                alarm_left: null
                cells_left: null
                assisted: false
                player: null
                contest: null
                deadline: null
                expires_at: '2027-01-15T08:00:00Z'
                view_origin:
                  row: 0
                  col: 0
                view:
                - '####??'
                - '#T..??'
                - '####??'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '405':
          $ref: '#/components/responses/Problem405'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/sessions/{id}/moves:
    post:
      tags:
      - sessions
      summary: Play moves
      description: |-
        The body may also be bare words, such as `up left`. A move that loses the game is still a 200.
        With `turn`, a request that was played before is answered with the current state.
      operationId: play_moves
      parameters:
      - name: id
        in: path
        description: The session's `id`.
        required: true
        schema:
          type: string
          format: uuid
      - name: view
        in: query
        description: '`full` (the default), or `scan` for only the scanned square around the player.'
        required: false
        schema:
          $ref: '#/components/schemas/View'
      - name: format
        in: query
        description: '`json` (the default), or `text` for a picture. `Accept: text/plain` asks for that too.'
        required: false
        schema:
          type: string
      - name: turn
        in: query
        description: The same as `turn` in the body.
        required: false
        schema:
          type: integer
          format: int64
          minimum: 0
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MoveRequest'
            example:
              direction: RIGHT
              turn: 0
        required: true
      responses:
        '200':
          description: 'The game after the moves, which are stored. With `format=text` or `Accept: text/plain`, the reply is instead a picture of the game in plain text.'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/State'
              example:
                id: 3f2b8c1e-5d4a-4e6f-9a70-1c2d3e4f5a6b
                watch_id: 4a979402-3d0e-4df3-a279-318a0493977d
                rules:
                  mode: escape
                  rows: 3
                  cols: 6
                  alarm: 3
                  fuel: 1200
                  scan_radius: 2
                  walls: lose
                status: playing
                reason: null
                turn: 1
                position:
                  row: 1
                  col: 2
                bumped: false
                fuel_left: 1199
                alarm_left: null
                cells_left: null
                assisted: false
                player: null
                contest: null
                deadline: null
                expires_at: '2027-01-15T08:00:00Z'
                view_origin:
                  row: 0
                  col: 0
                view:
                - '#####?'
                - '#T..C?'
                - '#####?'
        '400':
          $ref: '#/components/responses/Problem400'
        '404':
          $ref: '#/components/responses/Problem404'
        '405':
          $ref: '#/components/responses/Problem405'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      security: []
  /v1/sessions/{id}:
    get:
      tags:
      - sessions
      summary: Get the state
      operationId: get_session
      parameters:
      - name: id
        in: path
        description: The session's `id`.
        required: true
        schema:
          type: string
          format: uuid
      - name: view
        in: query
        description: '`full` (the default), or `scan` for only the scanned square around the player.'
        required: false
        schema:
          $ref: '#/components/schemas/View'
      - name: format
        in: query
        description: '`json` (the default), or `text` for a picture. `Accept: text/plain` asks for that too.'
        required: false
        schema:
          type: string
      responses:
        '200':
          description: 'The game as it stands. With `format=text` or `Accept: text/plain`, the reply is instead a picture of the game in plain text.'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/State'
              example:
                id: 3f2b8c1e-5d4a-4e6f-9a70-1c2d3e4f5a6b
                watch_id: 4a979402-3d0e-4df3-a279-318a0493977d
                rules:
                  mode: escape
                  rows: 3
                  cols: 6
                  alarm: 3
                  fuel: 1200
                  scan_radius: 2
                  walls: lose
                status: playing
                reason: null
                turn: 1
                position:
                  row: 1
                  col: 2
                bumped: false
                fuel_left: 1199
                alarm_left: null
                cells_left: null
                assisted: false
                player: null
                contest: null
                deadline: null
                expires_at: '2027-01-15T08:00:00Z'
                view_origin:
                  row: 0
                  col: 0
                view:
                - '#####?'
                - '#T..C?'
                - '#####?'
        '404':
          $ref: '#/components/responses/Problem404'
        '405':
          $ref: '#/components/responses/Problem405'
        '422':
          $ref: '#/components/responses/Problem422'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      security: []
    delete:
      tags:
      - sessions
      summary: Delete a session
      operationId: delete_session
      parameters:
      - name: id
        in: path
        description: The session's `id`.
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '204':
          description: It is gone, with its record.
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '405':
          $ref: '#/components/responses/Problem405'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      security: []
  /v1/sessions/{id}/autopilot:
    post:
      tags:
      - sessions
      summary: Let the autopilot play
      description: It plays until the game ends or `steps` moves are made, and sets `assisted` for good.
      operationId: run_autopilot
      parameters:
      - name: id
        in: path
        description: The session's `id`.
        required: true
        schema:
          type: string
          format: uuid
      - name: view
        in: query
        description: '`full` (the default), or `scan` for only the scanned square around the player.'
        required: false
        schema:
          $ref: '#/components/schemas/View'
      - name: format
        in: query
        description: '`json` (the default), or `text` for a picture. `Accept: text/plain` asks for that too.'
        required: false
        schema:
          type: string
      - name: turn
        in: query
        description: The same as `turn` in the body.
        required: false
        schema:
          type: integer
          format: int64
          minimum: 0
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AutopilotRequest'
            example:
              strategy: scout
              steps: 100
        required: false
      responses:
        '200':
          description: 'The game after the moves. With `format=text` or `Accept: text/plain`, the reply is instead a picture of the game in plain text.'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AutopilotState'
              example:
                id: 3f2b8c1e-5d4a-4e6f-9a70-1c2d3e4f5a6b
                watch_id: 4a979402-3d0e-4df3-a279-318a0493977d
                rules:
                  mode: escape
                  rows: 3
                  cols: 6
                  alarm: 3
                  fuel: 1200
                  scan_radius: 2
                  walls: lose
                status: won
                reason: escaped
                turn: 6
                position:
                  row: 1
                  col: 1
                bumped: false
                fuel_left: 1194
                alarm_left: 0
                cells_left: null
                assisted: true
                player: null
                contest: null
                deadline: null
                expires_at: '2027-01-15T08:00:00Z'
                view_origin:
                  row: 0
                  col: 0
                view:
                - '######'
                - '#T..C#'
                - '######'
                played:
                - RIGHT
                - RIGHT
                - RIGHT
                - LEFT
                - LEFT
                - LEFT
        '400':
          $ref: '#/components/responses/Problem400'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '405':
          $ref: '#/components/responses/Problem405'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      security: []
  /v1/sessions/{id}/hint:
    post:
      tags:
      - sessions
      summary: Ask for a hint
      description: Nothing is played, but `assisted` is set for good.
      operationId: get_hint
      parameters:
      - name: id
        in: path
        description: The session's `id`.
        required: true
        schema:
          type: string
          format: uuid
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/HintRequest'
            example:
              strategy: scout
        required: false
      responses:
        '200':
          description: The autopilot's advice.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Hint'
              example:
                directions:
                - RIGHT
                - RIGHT
                target:
                  row: 1
                  col: 4
                goal: control_room
        '400':
          $ref: '#/components/responses/Problem400'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '405':
          $ref: '#/components/responses/Problem405'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      security: []
  /v1/sessions/{id}/resign:
    post:
      tags:
      - sessions
      summary: Give up
      description: A finished game stays as it is.
      operationId: resign
      parameters:
      - name: id
        in: path
        description: The session's `id`.
        required: true
        schema:
          type: string
          format: uuid
      - name: view
        in: query
        description: '`full` (the default), or `scan` for only the scanned square around the player.'
        required: false
        schema:
          $ref: '#/components/schemas/View'
      - name: format
        in: query
        description: '`json` (the default), or `text` for a picture. `Accept: text/plain` asks for that too.'
        required: false
        schema:
          type: string
      responses:
        '200':
          description: 'The finished game. With `format=text` or `Accept: text/plain`, the reply is instead a picture of the game in plain text.'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/State'
              example:
                id: 3f2b8c1e-5d4a-4e6f-9a70-1c2d3e4f5a6b
                watch_id: 4a979402-3d0e-4df3-a279-318a0493977d
                rules:
                  mode: escape
                  rows: 3
                  cols: 6
                  alarm: 3
                  fuel: 1200
                  scan_radius: 2
                  walls: lose
                status: lost
                reason: resigned
                turn: 1
                position:
                  row: 1
                  col: 2
                bumped: false
                fuel_left: 1199
                alarm_left: null
                cells_left: null
                assisted: false
                player: null
                contest: null
                deadline: null
                expires_at: '2027-01-15T08:00:00Z'
                view_origin:
                  row: 0
                  col: 0
                view:
                - '#####?'
                - '#T..C?'
                - '#####?'
        '404':
          $ref: '#/components/responses/Problem404'
        '405':
          $ref: '#/components/responses/Problem405'
        '422':
          $ref: '#/components/responses/Problem422'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      security: []
  /v1/sessions/{id}/replay:
    get:
      tags:
      - sessions
      summary: Get the record
      operationId: get_replay
      parameters:
      - name: id
        in: path
        description: The session's `id`.
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The game so far.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Record'
              example:
                rules:
                  mode: escape
                  rows: 3
                  cols: 6
                  alarm: 3
                  fuel: 1200
                  scan_radius: 2
                  walls: lose
                start:
                  row: 1
                  col: 1
                directions:
                - RIGHT
                - RIGHT
                - RIGHT
                - LEFT
                - LEFT
                - LEFT
                status: won
                reason: escaped
                cause: null
                assisted: false
                player: null
                alarm_started_at: 3
                view:
                - '######'
                - '#T..C#'
                - '######'
                maze:
                - '######'
                - '#T..C#'
                - '######'
                map: null
                generator: null
                seed: null
                optimum:
                  moves: 6
                  directions:
                  - RIGHT
                  - RIGHT
                  - RIGHT
                  - LEFT
                  - LEFT
                  - LEFT
                notes: []
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '405':
          $ref: '#/components/responses/Problem405'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/watch/{watch_id}:
    get:
      tags:
      - watching
      summary: Watch the state
      description: In a code contest on shared mazes, a game needs the admin key until the contest is revealed.
      operationId: watch_state
      parameters:
      - name: watch_id
        in: path
        description: The session's `watch_id`.
        required: true
        schema:
          type: string
          format: uuid
      - name: view
        in: query
        description: '`full` (the default), or `scan` for only the scanned square around the player.'
        required: false
        schema:
          $ref: '#/components/schemas/View'
      - name: format
        in: query
        description: '`json` (the default), or `text` for a picture. `Accept: text/plain` asks for that too.'
        required: false
        schema:
          type: string
      responses:
        '200':
          description: 'The game as it stands, without its id. With `format=text` or `Accept: text/plain`, the reply is instead a picture of the game in plain text.'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WatchState'
              example:
                watch_id: 4a979402-3d0e-4df3-a279-318a0493977d
                rules:
                  mode: escape
                  rows: 3
                  cols: 6
                  alarm: 3
                  fuel: 1200
                  scan_radius: 2
                  walls: lose
                status: playing
                reason: null
                turn: 1
                position:
                  row: 1
                  col: 2
                bumped: false
                fuel_left: 1199
                alarm_left: null
                cells_left: null
                assisted: false
                player: null
                contest: null
                deadline: null
                expires_at: '2027-01-15T08:00:00Z'
                view_origin:
                  row: 0
                  col: 0
                view:
                - '#####?'
                - '#T..C?'
                - '#####?'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '405':
          $ref: '#/components/responses/Problem405'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/watch/{watch_id}/replay:
    get:
      tags:
      - watching
      summary: Watch the record
      description: |-
        Until a contest is revealed, only the admin key gets the maze of one of its games. The notes and
        the cause of a game that a judge played need its author's key or the admin key.
      operationId: watch_replay
      parameters:
      - name: watch_id
        in: path
        description: The session's `watch_id`.
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The game so far.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Record'
              example:
                rules:
                  mode: escape
                  rows: 3
                  cols: 6
                  alarm: 3
                  fuel: 1200
                  scan_radius: 2
                  walls: lose
                start:
                  row: 1
                  col: 1
                directions:
                - RIGHT
                - RIGHT
                - RIGHT
                - LEFT
                - LEFT
                - LEFT
                status: won
                reason: escaped
                cause: null
                assisted: false
                player: null
                alarm_started_at: 3
                view:
                - '######'
                - '#T..C#'
                - '######'
                maze:
                - '######'
                - '#T..C#'
                - '######'
                map: null
                generator: null
                seed: null
                optimum:
                  moves: 6
                  directions:
                  - RIGHT
                  - RIGHT
                  - RIGHT
                  - LEFT
                  - LEFT
                  - LEFT
                notes: []
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '405':
          $ref: '#/components/responses/Problem405'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/watch/{watch_id}/events:
    get:
      tags:
      - watching
      summary: Follow a game live
      description: |-
        Server-sent events named `state`: one on connecting, then one after each change. The data is a
        `WatchEvent`, whose `played` and `notes` are the moves and notes since the event before. Quick changes may
        share an event. The stream closes once the game is over; close an `EventSource` then too.
      operationId: watch_events
      parameters:
      - name: watch_id
        in: path
        description: The session's `watch_id`.
        required: true
        schema:
          type: string
          format: uuid
      - name: view
        in: query
        description: '`full` (the default), or `scan` for only the scanned square around the player.'
        required: false
        schema:
          $ref: '#/components/schemas/View'
      responses:
        '200':
          description: The stream.
          content:
            text/event-stream:
              schema:
                anyOf:
                - type: object
                  properties:
                    event:
                      type: string
                    data:
                      type: string
                      contentMediaType: application/json
                      contentSchema:
                        $ref: '#/components/schemas/WatchEvent'
                - type: string
              example: |+
                event: state
                data: {"watch_id":"4a979402-3d0e-4df3-a279-318a0493977d","rules":{"mode":"escape","rows":3,"cols":6,"alarm":3,"fuel":1200,"scan_radius":2,"walls":"lose"},"status":"playing","reason":null,"turn":1,"position":{"row":1,"col":2},"bumped":false,"fuel_left":1199,"alarm_left":null,"cells_left":null,"assisted":false,"player":null,"contest":null,"deadline":null,"expires_at":"2027-01-15T08:00:00Z","view_origin":{"row":0,"col":0},"view":["#####?","#T..C?","#####?"],"played":["RIGHT"],"notes":[]}

        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '405':
          $ref: '#/components/responses/Problem405'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/players:
    get:
      tags:
      - host
      summary: List the players
      operationId: list_players
      parameters:
      - name: group
        in: query
        description: Only the players of this group, in any letter case and Unicode form.
        required: false
        schema:
          type: string
      - name: player
        in: query
        description: Only the players who have this as their name, full name, e-mail or student id.
        required: false
        schema:
          type: string
      - name: search
        in: query
        description: Only the players who have each of these words in one of those fields or in a group.
        required: false
        schema:
          type: string
      - name: limit
        in: query
        description: The most entries to give; 50 if absent.
        required: false
        schema:
          type: integer
          format: int32
          maximum: 1000
          minimum: 1
      - name: offset
        in: query
        description: How many to skip first.
        required: false
        schema:
          type: integer
          format: int32
          minimum: 0
      responses:
        '200':
          description: One page of them.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerList'
              example:
                players:
                - name: wall-hugger
                  full_name: Student One
                  email: null
                  student_id: null
                  groups:
                  - 7b
                  group: 7b
                  disabled: false
                total: 1
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '405':
          $ref: '#/components/responses/Problem405'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      security:
      - bearer: []
    post:
      tags:
      - ranked
      summary: Create a player
      operationId: create_player
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PlayerRequest'
            example:
              name: wall-hugger
        required: true
      responses:
        '201':
          description: The player, with their key.
          headers:
            Location:
              schema:
                type: string
              description: The player's path.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewPlayer'
              example:
                name: wall-hugger
                games: 0
                wins: 0
                score: null
                margin: null
                key: lab_0000000000000000000000000000000000000000000000000000000000000000
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '405':
          $ref: '#/components/responses/Problem405'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/players/{name}:
    get:
      tags:
      - ranked
      summary: Get a player
      operationId: get_player
      parameters:
      - name: name
        in: path
        description: The player's name, in any letter case.
        required: true
        schema:
          type: string
      - name: limit
        in: query
        description: The most entries to give; 50 if absent.
        required: false
        schema:
          type: integer
          format: int32
          maximum: 1000
          minimum: 1
      - name: offset
        in: query
        description: How many to skip first.
        required: false
        schema:
          type: integer
          format: int32
          minimum: 0
      responses:
        '200':
          description: Their standing and their latest games.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Player'
              example:
                name: wall-hugger
                games: 1
                wins: 1
                score: null
                margin: null
                rank: null
                live_watch_id: null
                latest_games:
                - watch_id: 4a979402-3d0e-4df3-a279-318a0493977d
                  status: won
                  reason: escaped
                  moves: 96
                  cost: 96
                  par: 88
                  finished_at: '2027-01-15T08:00:00Z'
        '404':
          $ref: '#/components/responses/Problem404'
        '405':
          $ref: '#/components/responses/Problem405'
        '422':
          $ref: '#/components/responses/Problem422'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      security: []
    delete:
      tags:
      - host
      summary: Remove a player
      operationId: remove_player
      parameters:
      - name: name
        in: path
        description: The player's name, in any letter case.
        required: true
        schema:
          type: string
      - name: force
        in: query
        description: Removes the player even if they have contest games.
        required: false
        schema:
          type: boolean
      responses:
        '204':
          description: They are gone, with their games and results.
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '405':
          $ref: '#/components/responses/Problem405'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      security:
      - bearer: []
    patch:
      tags:
      - host
      summary: Change a player
      operationId: edit_player
      parameters:
      - name: name
        in: path
        description: The player's name, in any letter case.
        required: true
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PlayerChanges'
            example:
              groups:
              - 7b
        required: true
      responses:
        '200':
          description: The player after the change.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ListedPlayer'
              example:
                name: wall-hugger
                full_name: Student One
                email: null
                student_id: null
                groups:
                - 7b
                group: 7b
                disabled: false
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '405':
          $ref: '#/components/responses/Problem405'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      security:
      - bearer: []
  /v1/players/{name}/key:
    post:
      tags:
      - host
      summary: Give a player a new key
      operationId: replace_key
      parameters:
      - name: name
        in: path
        description: The player's name, in any letter case.
        required: true
        schema:
          type: string
      responses:
        '200':
          description: The new key. The old one has stopped working.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewKey'
              example:
                name: wall-hugger
                key: lab_0000000000000000000000000000000000000000000000000000000000000000
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '405':
          $ref: '#/components/responses/Problem405'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      security:
      - bearer: []
  /v1/imports:
    post:
      tags:
      - host
      summary: Import a class list
      description: |-
        The body is the file as it was saved: CSV, `.xlsx` or `.ods`, of up to 8 MiB. A row that is bad
        or in doubt stops the import before any change.
      operationId: import_players
      parameters:
      - name: format
        in: query
        description: '`csv` (the default), or `json` for a report that also holds the CSV.'
        required: false
        schema:
          type: string
      - name: dry_run
        in: query
        description: Changes nothing, and gives the report.
        required: false
        schema:
          type: boolean
      - name: update
        in: query
        description: Gives known players the name, e-mail and groups that the list has.
        required: false
        schema:
          type: boolean
      - name: name_column
        in: query
        description: The heading of the column to read as `name`; empty for none.
        required: false
        schema:
          type: string
      - name: first_name_column
        in: query
        description: The heading of the column to read as `first_name`; empty for none.
        required: false
        schema:
          type: string
      - name: last_name_column
        in: query
        description: The heading of the column to read as `last_name`; empty for none.
        required: false
        schema:
          type: string
      - name: email_column
        in: query
        description: The heading of the column to read as `email`; empty for none.
        required: false
        schema:
          type: string
      - name: student_id_column
        in: query
        description: The heading of the column to read as `student_id`; empty for none.
        required: false
        schema:
          type: string
      - name: group_column
        in: query
        description: The heading of the column to read as `group`; empty for none.
        required: false
        schema:
          type: string
      - name: handle_column
        in: query
        description: The heading of the column to read as `handle`; empty for none.
        required: false
        schema:
          type: string
      - name: encoding
        in: query
        description: The file's encoding, if it is not UTF-8, UTF-16 or Windows-1252.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
              description: A file's bytes, as they are.
            example: |
              name,group
              Student One,7b
          text/csv:
            schema:
              type: string
              format: binary
              description: A file's bytes, as they are.
            example: |
              name,group
              Student One,7b
        required: true
      responses:
        '200':
          description: 'The list with two more columns, `player` and `key`, or the report. With `format=text` or `Accept: text/plain`, the reply is instead a picture of the game in plain text.'
          content:
            text/csv:
              schema:
                type: string
              example: |
                name,group,player,key
                Student One,7b,wall-hugger,lab_0000000000000000000000000000000000000000000000000000000000000000
            application/json:
              schema:
                $ref: '#/components/schemas/ImportReport'
              example:
                columns:
                  group: group
                  name: name
                encoding: UTF-8
                accented_name: null
                people:
                - line: 2
                  state: new
                  player: wall-hugger
                  key: lab_0000000000000000000000000000000000000000000000000000000000000000
                  full_name: Student One
                  email: null
                  student_id: null
                  groups:
                  - 7b
                  differences: []
                  filled_in: []
                  namesake: null
                skipped: []
                new: 1
                unchanged: 0
                different: 0
                updated: false
                csv: |
                  name,group,player,key
                  Student One,7b,wall-hugger,lab_0000000000000000000000000000000000000000000000000000000000000000
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '405':
          $ref: '#/components/responses/Problem405'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      security:
      - bearer: []
  /v1/imports/headings:
    post:
      tags:
      - host
      summary: Read the headings of a class list
      description: It answers even if none of them is known, so that the host can choose the columns.
      operationId: read_headings
      parameters:
      - name: name_column
        in: query
        description: The heading of the column to read as `name`; empty for none.
        required: false
        schema:
          type: string
      - name: first_name_column
        in: query
        description: The heading of the column to read as `first_name`; empty for none.
        required: false
        schema:
          type: string
      - name: last_name_column
        in: query
        description: The heading of the column to read as `last_name`; empty for none.
        required: false
        schema:
          type: string
      - name: email_column
        in: query
        description: The heading of the column to read as `email`; empty for none.
        required: false
        schema:
          type: string
      - name: student_id_column
        in: query
        description: The heading of the column to read as `student_id`; empty for none.
        required: false
        schema:
          type: string
      - name: group_column
        in: query
        description: The heading of the column to read as `group`; empty for none.
        required: false
        schema:
          type: string
      - name: handle_column
        in: query
        description: The heading of the column to read as `handle`; empty for none.
        required: false
        schema:
          type: string
      - name: encoding
        in: query
        description: The file's encoding, if it is not UTF-8, UTF-16 or Windows-1252.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
              description: A file's bytes, as they are.
            example: |
              name,group
              Student One,7b
          text/csv:
            schema:
              type: string
              format: binary
              description: A file's bytes, as they are.
            example: |
              name,group
              Student One,7b
        required: true
      responses:
        '200':
          description: The headings, from left to right.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ListHeadings'
              example:
                headings:
                - name
                - group
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '405':
          $ref: '#/components/responses/Problem405'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      security:
      - bearer: []
  /v1/groups:
    get:
      tags:
      - host
      summary: List the groups
      operationId: list_groups
      parameters:
      - name: limit
        in: query
        description: The most entries to give; 50 if absent.
        required: false
        schema:
          type: integer
          format: int32
          maximum: 1000
          minimum: 1
      - name: offset
        in: query
        description: How many to skip first.
        required: false
        schema:
          type: integer
          format: int32
          minimum: 0
      responses:
        '200':
          description: One page of them.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GroupList'
              example:
                groups:
                - name: 7b
                  players: 1
                total: 1
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '405':
          $ref: '#/components/responses/Problem405'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      security:
      - bearer: []
    delete:
      tags:
      - host
      summary: Remove a group with its players
      description: |-
        A player who is also in another group only leaves this one. After a 503 or no reply, some
        players may be left, and the same request removes them.
      operationId: remove_group
      parameters:
      - name: name
        in: query
        description: The group to remove. It must be given.
        required: false
        schema:
          type: string
      - name: dry_run
        in: query
        description: Changes nothing, and says who would be removed.
        required: false
        schema:
          type: boolean
      responses:
        '200':
          description: Who was in the group.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GroupRemoval'
              example:
                removed:
                - name: wall-hugger
                  full_name: Student One
                  email: null
                  student_id: null
                  groups:
                  - 7b
                  group: 7b
                  disabled: false
                kept: []
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '405':
          $ref: '#/components/responses/Problem405'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      security:
      - bearer: []
  /v1/keys:
    post:
      tags:
      - host
      summary: Give many players new keys
      operationId: replace_keys
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/KeysRequest'
            example:
              group: 7b
        required: true
      responses:
        '200':
          description: The new keys. The old ones have stopped working.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewKeys'
              example:
                players:
                - name: wall-hugger
                  full_name: Student One
                  email: null
                  student_id: null
                  groups:
                  - 7b
                  group: 7b
                  disabled: false
                  key: lab_0000000000000000000000000000000000000000000000000000000000000000
                csv: |
                  full_name,email,student_id,groups,player,key
                  Student One,,,7b,wall-hugger,lab_0000000000000000000000000000000000000000000000000000000000000000
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '405':
          $ref: '#/components/responses/Problem405'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      security:
      - bearer: []
  /v1/qr-codes:
    post:
      tags:
      - host
      summary: Draw QR codes
      description: They are for sign-in slips. The texts go in the body, as they hold keys, and none is stored.
      operationId: draw_qr_codes
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/QrCodesRequest'
            example:
              texts:
              - http://localhost:8080/code#key=lab_0000000000000000000000000000000000000000000000000000000000000000
        required: true
      responses:
        '200':
          description: The codes, in the order of the texts.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/QrCodes'
              example:
                svgs:
                - <?xml …?><svg …>…</svg>
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '405':
          $ref: '#/components/responses/Problem405'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      security:
      - bearer: []
  /v1/leaderboard:
    get:
      tags:
      - ranked
      summary: Get the leaderboard
      operationId: get_leaderboard
      parameters:
      - name: search
        in: query
        description: Only the players whose names contain this, in any letter case.
        required: false
        schema:
          type: string
      - name: limit
        in: query
        description: The most entries to give; 50 if absent.
        required: false
        schema:
          type: integer
          format: int32
          maximum: 1000
          minimum: 1
      - name: offset
        in: query
        description: How many to skip first.
        required: false
        schema:
          type: integer
          format: int32
          minimum: 0
      responses:
        '200':
          description: One page of it.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Leaderboard'
              example:
                players:
                - name: wall-hugger
                  games: 1
                  wins: 1
                  score: null
                  margin: null
                ranks:
                - null
                total: 1
        '405':
          $ref: '#/components/responses/Problem405'
        '422':
          $ref: '#/components/responses/Problem422'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      security: []
  /v1/maps:
    get:
      tags:
      - server
      summary: List the maps and the generators
      operationId: list_maps
      responses:
        '200':
          description: What a session can be made from.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Maps'
              example:
                maps:
                - name: corridor
                  description: 'One straight corridor: reach C, turn round, and be back on T as the alarm runs out.'
                  rows: 15
                  cols: 30
                generators:
                - name: corridors
                  description: Narrow corridors with many loops and no dead end.
                - name: backtracker
                  description: 'Long winding passages with no loop: one way between any two cells.'
                - name: rooms
                  description: Rectangular rooms joined by narrow doors.
                - name: caves
                  description: Open caverns with ragged walls and pillars.
        '405':
          $ref: '#/components/responses/Problem405'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      security: []
  /v1/maps/check:
    post:
      tags:
      - server
      summary: Check a maze
      description: |-
        It takes the maze and the options of `POST /v1/sessions`, and makes no game. It needs the same
        key, and counts against the same limit. A maze that cannot be won is still a 200.
      operationId: check_map
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SessionRequest'
            example:
              layout: |-
                ######
                #T..C#
                ######
        required: true
      responses:
        '200':
          description: The maze as the server reads it.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MapCheck'
              example:
                text: |
                  3 6 3
                  ######
                  #T..C#
                  ######
                maze:
                - '######'
                - '#T..C#'
                - '######'
                rules:
                  mode: escape
                  rows: 3
                  cols: 6
                  alarm: 3
                  fuel: 1200
                  scan_radius: 2
                  walls: lose
                optimum:
                  moves: 6
                  directions:
                  - RIGHT
                  - RIGHT
                  - RIGHT
                  - LEFT
                  - LEFT
                  - LEFT
                fuel_needed: 1200
                unwinnable: null
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '405':
          $ref: '#/components/responses/Problem405'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/maps/read:
    post:
      tags:
      - server
      summary: Read a maze file
      description: |-
        The body is the file as it was saved, in any format. Unlike a check, this fills nothing in, and
        takes a maze that has no start. It needs the same key, and counts against the same limit.
      operationId: read_map
      requestBody:
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
              description: A file's bytes, as they are.
            example: |-
              ######
              #T..C#
              ######
          text/csv:
            schema:
              type: string
              format: binary
              description: A file's bytes, as they are.
            example: |-
              ######
              #T..C#
              ######
        required: true
      responses:
        '200':
          description: What the file holds.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MapReading'
              example:
                rows:
                - '######'
                - '#T..C#'
                - '######'
                description: ''
                alarm: null
                fuel: null
                fuel_needed: 1200
                assumptions: []
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '405':
          $ref: '#/components/responses/Problem405'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/contests:
    get:
      tags:
      - contests
      summary: List the contests
      operationId: list_contests
      parameters:
      - name: limit
        in: query
        description: The most entries to give; 50 if absent.
        required: false
        schema:
          type: integer
          format: int32
          maximum: 1000
          minimum: 1
      - name: offset
        in: query
        description: How many to skip first.
        required: false
        schema:
          type: integer
          format: int32
          minimum: 0
      responses:
        '200':
          description: One page of them.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ContestList'
              example:
                contests:
                - name: homework-1
                  title: homework-1
                  state: open
                  games: 5
                  attempts: 1
                  created_at: '2027-01-15T08:00:00Z'
                  opens_at: '2027-01-15T08:00:00Z'
                  closes_at: null
                  entry: play
                  game_time: 1h
                  bot_time: null
                  languages: null
                  mode: escape
                  fuel: null
                  scan_radius: 2
                  alarm_slack: null
                  walls: lose
                  own_mazes: false
                  private: false
                  revealed: false
                  public_games: false
                  own_replays: true
                total: 1
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '405':
          $ref: '#/components/responses/Problem405'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
    post:
      tags:
      - host
      summary: Create a contest
      description: The body may have up to 8 MiB. It is refused, naming the maze, if any game could not be won.
      operationId: create_contest
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ContestRequest'
            example:
              name: homework-1
              games: 5
        required: true
      responses:
        '201':
          description: The contest.
          headers:
            Location:
              schema:
                type: string
              description: The contest's path.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Contest'
              example:
                name: homework-1
                title: homework-1
                state: open
                games: 5
                attempts: 1
                created_at: '2027-01-15T08:00:00Z'
                opens_at: '2027-01-15T08:00:00Z'
                closes_at: null
                entry: play
                game_time: 1h
                bot_time: null
                languages: null
                mode: escape
                fuel: null
                scan_radius: 2
                alarm_slack: null
                walls: lose
                own_mazes: false
                private: false
                revealed: false
                public_games: false
                own_replays: true
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '405':
          $ref: '#/components/responses/Problem405'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      security:
      - bearer: []
  /v1/contests/{name}:
    get:
      tags:
      - contests
      summary: Get a contest
      operationId: get_contest
      parameters:
      - name: name
        in: path
        description: The contest's name, in any letter case.
        required: true
        schema:
          type: string
      responses:
        '200':
          description: The contest.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Contest'
              example:
                name: homework-1
                title: homework-1
                state: open
                games: 5
                attempts: 1
                created_at: '2027-01-15T08:00:00Z'
                opens_at: '2027-01-15T08:00:00Z'
                closes_at: null
                entry: play
                game_time: 1h
                bot_time: null
                languages: null
                mode: escape
                fuel: null
                scan_radius: 2
                alarm_slack: null
                walls: lose
                own_mazes: false
                private: false
                revealed: false
                public_games: false
                own_replays: true
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '405':
          $ref: '#/components/responses/Problem405'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
    delete:
      tags:
      - host
      summary: Remove a contest
      operationId: remove_contest
      parameters:
      - name: name
        in: path
        description: The contest's name, in any letter case.
        required: true
        schema:
          type: string
      responses:
        '204':
          description: It is gone, with its games.
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '405':
          $ref: '#/components/responses/Problem405'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      security:
      - bearer: []
    patch:
      tags:
      - host
      summary: Change, close or reveal a contest
      operationId: edit_contest
      parameters:
      - name: name
        in: path
        description: The contest's name, in any letter case.
        required: true
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ContestChanges'
            example:
              closes_at: now
        required: true
      responses:
        '200':
          description: The contest as it is now.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Contest'
              example:
                name: homework-1
                title: homework-1
                state: open
                games: 5
                attempts: 1
                created_at: '2027-01-15T08:00:00Z'
                opens_at: '2027-01-15T08:00:00Z'
                closes_at: null
                entry: play
                game_time: 1h
                bot_time: null
                languages: null
                mode: escape
                fuel: null
                scan_radius: 2
                alarm_slack: null
                walls: lose
                own_mazes: false
                private: false
                revealed: false
                public_games: false
                own_replays: true
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '405':
          $ref: '#/components/responses/Problem405'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      security:
      - bearer: []
  /v1/contests/{name}/standings:
    get:
      tags:
      - contests
      summary: Get the standings
      description: In a private contest they need the admin key, or a player's key for their own row.
      operationId: get_standings
      parameters:
      - name: name
        in: path
        description: The contest's name, in any letter case.
        required: true
        schema:
          type: string
      - name: player
        in: query
        description: Only this player's rows.
        required: false
        schema:
          type: string
      - name: limit
        in: query
        description: The most entries to give; 50 if absent.
        required: false
        schema:
          type: integer
          format: int32
          maximum: 1000
          minimum: 1
      - name: offset
        in: query
        description: How many to skip first.
        required: false
        schema:
          type: integer
          format: int32
          minimum: 0
      responses:
        '200':
          description: One page of them.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Standings'
              example:
                standings:
                - rank: 1
                  name: wall-hugger
                  attempt: 1
                  played: 1
                  wins: 1
                  efficiency: 20.0
                  margin: 39.2
                total: 1
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '405':
          $ref: '#/components/responses/Problem405'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/contests/{name}/games:
    get:
      tags:
      - contests
      summary: List a contest's games
      description: |-
        The host gets all, and a player their own. Anyone gets all once the contest is revealed, or if it
        has `own_mazes`, unless it is private.
      operationId: list_games
      parameters:
      - name: name
        in: path
        description: The contest's name, in any letter case.
        required: true
        schema:
          type: string
      - name: player
        in: query
        description: Only this player's rows.
        required: false
        schema:
          type: string
      - name: live
        in: query
        description: Only the games that are being played.
        required: false
        schema:
          type: boolean
      - name: limit
        in: query
        description: The most entries to give; 50 if absent.
        required: false
        schema:
          type: integer
          format: int32
          maximum: 1000
          minimum: 1
      - name: offset
        in: query
        description: How many to skip first.
        required: false
        schema:
          type: integer
          format: int32
          minimum: 0
      responses:
        '200':
          description: One page of them.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ContestGames'
              example:
                games:
                - player: wall-hugger
                  attempt: 1
                  number: 1
                  status: won
                  reason: escaped
                  moves: 96
                  watch_id: 4a979402-3d0e-4df3-a279-318a0493977d
                  maze: null
                  efficiency: null
                total: 1
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '405':
          $ref: '#/components/responses/Problem405'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/contests/{name}/entrants:
    get:
      tags:
      - host
      summary: List a contest's entrants
      description: These are the players who may enter, and any others who have played or have a grant.
      operationId: list_entrants
      parameters:
      - name: name
        in: path
        description: The contest's name, in any letter case.
        required: true
        schema:
          type: string
      - name: player
        in: query
        description: Only the player of this name.
        required: false
        schema:
          type: string
      - name: can_play
        in: query
        description: Only those who can still play, or only those who cannot.
        required: false
        schema:
          type: boolean
      - name: limit
        in: query
        description: The most entries to give; 50 if absent.
        required: false
        schema:
          type: integer
          format: int32
          maximum: 1000
          minimum: 1
      - name: offset
        in: query
        description: How many to skip first.
        required: false
        schema:
          type: integer
          format: int32
          minimum: 0
      responses:
        '200':
          description: One page of them.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EntrantList'
              example:
                entrants:
                - name: wall-hugger
                  may_enter: true
                  state: open
                  attempt: 1
                  played: 1
                  live: false
                  attempts: 1
                  attempts_left: 0
                  closes_at: null
                  next: start_game
                  refusal: null
                  full_name: Student One
                  email: null
                  student_id: null
                  groups: []
                  disabled: false
                  can_play: true
                  pending: false
                  rank: 1
                  grant: null
                  results:
                  - attempt: 1
                    played: 1
                    wins: 1
                    efficiency: 20.0
                    late: false
                    counts: true
                total: 1
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '405':
          $ref: '#/components/responses/Problem405'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      security:
      - bearer: []
  /v1/contests/{name}/grants:
    get:
      tags:
      - host
      summary: List the grants
      operationId: list_grants
      parameters:
      - name: name
        in: path
        description: The contest's name, in any letter case.
        required: true
        schema:
          type: string
      - name: limit
        in: query
        description: The most entries to give; 50 if absent.
        required: false
        schema:
          type: integer
          format: int32
          maximum: 1000
          minimum: 1
      - name: offset
        in: query
        description: How many to skip first.
        required: false
        schema:
          type: integer
          format: int32
          minimum: 0
      responses:
        '200':
          description: One page of them.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GrantList'
              example:
                grants:
                - player: wall-hugger
                  full_name: Student One
                  attempts: 2
                  attempts_left: 1
                  closes_at: null
                  extended: false
                  grant:
                    extra_attempts: 1
                    closes_at: null
                  can_play: true
                  next: start_game
                  refusal: null
                  lacks: []
                total: 1
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '405':
          $ref: '#/components/responses/Problem405'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      security:
      - bearer: []
    post:
      tags:
      - host
      summary: Grant a player more attempts, or a later close
      operationId: grant
      parameters:
      - name: name
        in: path
        description: The contest's name, in any letter case.
        required: true
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GrantRequest'
            example:
              player: wall-hugger
              attempts: 1
        required: true
      responses:
        '200':
          description: What the player is allowed now.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Allowance'
              example:
                player: wall-hugger
                full_name: Student One
                attempts: 2
                attempts_left: 1
                closes_at: null
                extended: false
                grant:
                  extra_attempts: 1
                  closes_at: null
                can_play: true
                next: start_game
                refusal: null
                lacks: []
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '405':
          $ref: '#/components/responses/Problem405'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      security:
      - bearer: []
  /v1/contests/{name}/grants/{player}:
    delete:
      tags:
      - host
      summary: Take a player's grant back
      description: The games that they have played stay. A live game ends if the contest has closed.
      operationId: revoke_grant
      parameters:
      - name: name
        in: path
        description: The contest's name, in any letter case.
        required: true
        schema:
          type: string
      - name: player
        in: path
        description: The player's name, in any letter case.
        required: true
        schema:
          type: string
      responses:
        '204':
          description: The contest's own attempts and close hold for them again.
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '405':
          $ref: '#/components/responses/Problem405'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      security:
      - bearer: []
  /v1/contests/{name}/results:
    get:
      tags:
      - host
      summary: Download the marks
      operationId: get_results
      parameters:
      - name: name
        in: path
        description: The contest's name, in any letter case.
        required: true
        schema:
          type: string
      - name: games
        in: query
        description: A row for each game instead of each player. These rows have no grades.
        required: false
        schema:
          type: boolean
      - name: points
        in: query
        description: The highest grade; 100 if absent.
        required: false
        schema:
          type: number
          maximum: 1000000
          exclusiveMinimum: 0
      - name: full_marks_at
        in: query
        description: The efficiency that earns all the points. If absent, the grade goes by the games won.
        required: false
        schema:
          type: number
          maximum: 100
          exclusiveMinimum: 0
      responses:
        '200':
          description: A row for each player, or each game.
          content:
            text/csv:
              schema:
                type: string
              example: |
                rank,name,full_name,email,group,played,wins,efficiency,student_id,grade,late
                1,wall-hugger,Student One,,7b,1,1,20.00,,20.00,false
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '405':
          $ref: '#/components/responses/Problem405'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      security:
      - bearer: []
  /v1/contests/{name}/gradebook:
    post:
      tags:
      - host
      summary: Fill the grades into a gradebook
      description: |-
        The body is a gradebook as a course system exports it, of up to 8 MiB. Its rows are matched to
        players as in an import. Nothing is stored.
      operationId: fill_gradebook
      parameters:
      - name: name
        in: path
        description: The contest's name, in any letter case.
        required: true
        schema:
          type: string
      - name: heading
        in: query
        description: The heading of the column for the grades, or the name of the assignment in it. It is required. If no column fits, one is added.
        required: false
        schema:
          type: string
      - name: points
        in: query
        description: The highest grade; 100 if absent.
        required: false
        schema:
          type: number
          maximum: 1000000
          exclusiveMinimum: 0
      - name: full_marks_at
        in: query
        description: The efficiency that earns all the points. If absent, the grade goes by the games won.
        required: false
        schema:
          type: number
          maximum: 100
          exclusiveMinimum: 0
      - name: name_column
        in: query
        description: The heading of the column to read as `name`; empty for none.
        required: false
        schema:
          type: string
      - name: first_name_column
        in: query
        description: The heading of the column to read as `first_name`; empty for none.
        required: false
        schema:
          type: string
      - name: last_name_column
        in: query
        description: The heading of the column to read as `last_name`; empty for none.
        required: false
        schema:
          type: string
      - name: email_column
        in: query
        description: The heading of the column to read as `email`; empty for none.
        required: false
        schema:
          type: string
      - name: student_id_column
        in: query
        description: The heading of the column to read as `student_id`; empty for none.
        required: false
        schema:
          type: string
      - name: group_column
        in: query
        description: The heading of the column to read as `group`; empty for none.
        required: false
        schema:
          type: string
      - name: handle_column
        in: query
        description: The heading of the column to read as `handle`; empty for none.
        required: false
        schema:
          type: string
      - name: encoding
        in: query
        description: The file's encoding, if it is not UTF-8, UTF-16 or Windows-1252.
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
              description: A file's bytes, as they are.
            example: |
              Name,Maze
              Student One,
          text/csv:
            schema:
              type: string
              format: binary
              description: A file's bytes, as they are.
            example: |
              Name,Maze
              Student One,
        required: true
      responses:
        '200':
          description: The file, and what was done to it.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FilledGradebook'
              example:
                file: TmFtZSxNYXplClN0dWRlbnQgT25lLDIwLjAwCg==
                column: Maze
                added: false
                converted: false
                filled: 1
                left: []
                skipped: []
                missing: []
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '405':
          $ref: '#/components/responses/Problem405'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      security:
      - bearer: []
  /v1/languages:
    get:
      tags:
      - programs
      summary: List the languages
      operationId: list_languages
      responses:
        '200':
          description: The languages, and how many judges are alive.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Languages'
              example:
                languages:
                - name: python
                  version: Python 3.11.2
                judges: 1
        '405':
          $ref: '#/components/responses/Problem405'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      security: []
  /v1/runs:
    post:
      tags:
      - programs
      summary: Run a program on practice games
      description: |-
        Runs are for the host, and for players whom the host made or put in a group, unless the server
        has `--runs anyone`. A caller may have two unfinished runs. The answer is 503 if no live judge
        offers the language.
      operationId: create_run
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RunRequest'
            example:
              language: python
              source: |
                while True:
                    print('RIGHT')
              games:
              - map: corridor
        required: true
      responses:
        '202':
          description: The run, which is queued.
          headers:
            Location:
              schema:
                type: string
              description: The run's path.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Run'
              example:
                id: 3f2b8c1e-5d4a-4e6f-9a70-1c2d3e4f5a6b
                state: queued
                message: null
                records: []
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '405':
          $ref: '#/components/responses/Problem405'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/runs/{id}:
    get:
      tags:
      - programs
      summary: Get a run
      operationId: get_run
      parameters:
      - name: id
        in: path
        description: The run's `id`.
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The run as it stands.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Run'
              example:
                id: 3f2b8c1e-5d4a-4e6f-9a70-1c2d3e4f5a6b
                state: queued
                message: null
                records: []
        '404':
          $ref: '#/components/responses/Problem404'
        '405':
          $ref: '#/components/responses/Problem405'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      security: []
  /v1/contests/{name}/submissions:
    get:
      tags:
      - programs
      summary: List submissions
      description: The host gets all of them, and a player their own.
      operationId: list_submissions
      parameters:
      - name: name
        in: path
        description: The contest's name, in any letter case.
        required: true
        schema:
          type: string
      - name: player
        in: query
        description: Only this player's submissions.
        required: false
        schema:
          type: string
      - name: state
        in: query
        description: Only those that are `queued`, `judging`, `judged`, `rejected` or `failed`.
        required: false
        schema:
          $ref: '#/components/schemas/ProgramState'
      - name: limit
        in: query
        description: The most entries to give; 50 if absent.
        required: false
        schema:
          type: integer
          format: int32
          maximum: 1000
          minimum: 1
      - name: offset
        in: query
        description: How many to skip first.
        required: false
        schema:
          type: integer
          format: int32
          minimum: 0
      responses:
        '200':
          description: One page of them.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SubmissionList'
              example:
                submissions:
                - id: 1
                  player: wall-hugger
                  language: python
                  submitted_at: '2027-01-15T08:00:00Z'
                  state: queued
                  message: null
                  attempt: null
                  wins: null
                  efficiency: null
                  record: null
                  games: 5
                  games_judged: 0
                  ahead: 0
                total: 1
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '405':
          $ref: '#/components/responses/Problem405'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      security:
      - bearer: []
    post:
      tags:
      - programs
      summary: Hand in a program
      description: |-
        It is refused for the same reasons as starting a game. A waiting submission holds an attempt,
        and at most three of a player's may wait.
      operationId: create_submission
      parameters:
      - name: name
        in: path
        description: The contest's name, in any letter case.
        required: true
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Program'
            example:
              language: python
              source: |
                while True:
                    print('RIGHT')
        required: true
      responses:
        '200':
          description: The player's latest submission, which is this same program.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Submission'
              example:
                id: 1
                player: wall-hugger
                language: python
                source: |
                  while True:
                      print('RIGHT')
                submitted_at: '2027-01-15T08:00:00Z'
                state: queued
                message: null
                attempt: null
                wins: null
                efficiency: null
                record: null
                games: 5
                games_judged: 0
                ahead: 0
        '202':
          description: The submission, which is stored and queued.
          headers:
            Location:
              schema:
                type: string
              description: The submission's path.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Submission'
              example:
                id: 1
                player: wall-hugger
                language: python
                source: |
                  while True:
                      print('RIGHT')
                submitted_at: '2027-01-15T08:00:00Z'
                state: queued
                message: null
                attempt: null
                wins: null
                efficiency: null
                record: null
                games: 5
                games_judged: 0
                ahead: 0
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '405':
          $ref: '#/components/responses/Problem405'
        '408':
          $ref: '#/components/responses/Problem408'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      security:
      - bearer: []
  /v1/contests/{name}/submissions/{id}:
    get:
      tags:
      - programs
      summary: Get a submission
      description: Only its author and the host may.
      operationId: get_submission
      parameters:
      - name: name
        in: path
        description: The contest's name, in any letter case.
        required: true
        schema:
          type: string
      - name: id
        in: path
        description: The submission's `id`.
        required: true
        schema:
          type: integer
          format: int64
          minimum: 0
      responses:
        '200':
          description: The submission, with its source.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Submission'
              example:
                id: 1
                player: wall-hugger
                language: python
                source: |
                  while True:
                      print('RIGHT')
                submitted_at: '2027-01-15T08:00:00Z'
                state: queued
                message: null
                attempt: null
                wins: null
                efficiency: null
                record: null
                games: 5
                games_judged: 0
                ahead: 0
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '405':
          $ref: '#/components/responses/Problem405'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      security:
      - bearer: []
    delete:
      tags:
      - host
      summary: Remove a submission
      operationId: remove_submission
      parameters:
      - name: name
        in: path
        description: The contest's name, in any letter case.
        required: true
        schema:
          type: string
      - name: id
        in: path
        description: The submission's `id`.
        required: true
        schema:
          type: integer
          format: int64
          minimum: 0
      responses:
        '204':
          description: It is gone with its games, and the player has the attempt back.
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '405':
          $ref: '#/components/responses/Problem405'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      security:
      - bearer: []
  /v1/contests/{name}/rejudge:
    post:
      tags:
      - host
      summary: Judge submissions again
      description: |-
        An attempt keeps its results until the new ones are complete. Failed submissions are taken up
        too, for players who have an attempt left.
      operationId: rejudge
      parameters:
      - name: name
        in: path
        description: The contest's name, in any letter case.
        required: true
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RejudgeRequest'
            example:
              player: wall-hugger
        required: false
      responses:
        '202':
          description: The submissions are queued.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Rejudge'
              example:
                queued: 1
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '405':
          $ref: '#/components/responses/Problem405'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      security:
      - bearer: []
  /v1/contests/{name}/sources:
    get:
      tags:
      - host
      summary: Download the programs
      operationId: get_sources
      parameters:
      - name: name
        in: path
        description: The contest's name, in any letter case.
        required: true
        schema:
          type: string
      responses:
        '200':
          description: A folder for each player, with the program of their attempt in the standings.
          content:
            application/zip:
              schema:
                $ref: '#/components/schemas/File'
              example: PK
            application/octet-stream:
              schema:
                $ref: '#/components/schemas/File'
              example: PK
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '405':
          $ref: '#/components/responses/Problem405'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      security:
      - bearer: []
  /v1/judge/heartbeat:
    post:
      tags:
      - judge
      summary: Say that a judge is alive
      description: |-
        The judge and the leases that it names then hold for ten seconds. A heartbeat with no language
        says that the judge is stopping, and gives its tasks back.
      operationId: send_heartbeat
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Heartbeat'
            example:
              judge: 3f2b8c1e-5d4a-4e6f-9a70-1c2d3e4f5a6b
              languages:
              - name: python
                version: Python 3.11.2
                extension: py
              leases: []
        required: true
      responses:
        '200':
          description: The leases that no longer hold.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HeartbeatReply'
              example:
                lost: []
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '405':
          $ref: '#/components/responses/Problem405'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      security:
      - bearer: []
  /v1/judge/tasks:
    post:
      tags:
      - judge
      summary: Take a task
      operationId: take_task
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TaskRequest'
            example:
              judge: 3f2b8c1e-5d4a-4e6f-9a70-1c2d3e4f5a6b
              lane: quick
        required: true
      responses:
        '200':
          description: The task, which is now leased to this judge.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Task'
              example:
                lease: 3f2b8c1e-5d4a-4e6f-9a70-1c2d3e4f5a6b
                language: python
                source: |
                  while True:
                      print('RIGHT')
                bot_time_ms: 10000
                games:
                - maze:
                  - '######'
                  - '#T..C#'
                  - '######'
                  rules:
                    mode: escape
                    rows: 3
                    cols: 6
                    alarm: 3
                    fuel: 1200
                    scan_radius: 2
                    walls: lose
        '204':
          description: There was none. This comes once there may be one, or after ten seconds.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '405':
          $ref: '#/components/responses/Problem405'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      security:
      - bearer: []
  /v1/judge/tasks/{lease}:
    post:
      tags:
      - judge
      summary: Report on a task
      description: |-
        The server replays the moves, and refuses a report of a game that cannot happen. Either way,
        the lease ends.
      operationId: report_task
      parameters:
      - name: lease
        in: path
        description: The task's `lease`.
        required: true
        schema:
          type: string
          format: uuid
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TaskReport'
            example:
              played:
              - moves: RRRLLL
                notes: []
        required: true
      responses:
        '204':
          description: The report is stored.
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '405':
          $ref: '#/components/responses/Problem405'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      security:
      - bearer: []
  /healthz:
    get:
      tags:
      - server
      summary: Check that the server runs
      operationId: check_health
      responses:
        '200':
          description: It does.
          content:
            text/plain:
              schema:
                type: string
              example: ok
        '405':
          $ref: '#/components/responses/Problem405'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      security: []
  /readyz:
    get:
      tags:
      - server
      summary: Check that the database answers
      operationId: check_readiness
      responses:
        '200':
          description: It does.
          content:
            text/plain:
              schema:
                type: string
              example: ready
        '405':
          $ref: '#/components/responses/Problem405'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      security: []
components:
  schemas:
    Allowance:
      type: object
      description: What a player is allowed with their grant, and what they can do with it.
      required:
      - player
      - full_name
      - attempts
      - attempts_left
      - closes_at
      - extended
      - grant
      - can_play
      - next
      - refusal
      - lacks
      properties:
        player:
          type: string
        full_name:
          type:
          - string
          - 'null'
        attempts:
          type: integer
          format: int32
          description: How many attempts they have in all.
          minimum: 0
        attempts_left:
          type: integer
          format: int32
          description: How many of those they have not begun.
          minimum: 0
        closes_at:
          type:
          - string
          - 'null'
          format: date-time
          description: The close that holds for them; null if never.
        extended:
          type: boolean
          description: Whether that is later than the contest's own close.
        grant:
          $ref: '#/components/schemas/Granted'
        can_play:
          type: boolean
          description: Whether they can play now, or will be able to once the contest opens.
        next:
          type:
          - string
          - 'null'
          description: What they can do now, as in `Entrant`.
        refusal:
          oneOf:
          - $ref: '#/components/schemas/Refusal'
            description: Why `next` is null, and otherwise null.
          - type: 'null'
        lacks:
          type: array
          items:
            type: string
          description: 'What another grant must add before they can play: `time`, `attempts`, both or neither.'
    AttemptResult:
      type: object
      required:
      - attempt
      - played
      - wins
      - efficiency
      - late
      - counts
      properties:
        attempt:
          type: integer
          format: int32
          minimum: 0
        played:
          type: integer
          format: int32
          description: The games begun.
          minimum: 0
        wins:
          type: integer
          format: int32
          minimum: 0
        efficiency:
          type: number
          format: double
          description: As in the standings.
        late:
          type: boolean
          description: Whether its last move was made, or its program handed in, after the contest's own close.
        counts:
          type: boolean
          description: Whether this is the attempt in the standings.
    AutopilotRequest:
      type: object
      properties:
        strategy:
          type:
          - string
          - 'null'
          description: '`scout` (the default), `bfs` or `junctions`. More may be added.'
          examples:
          - bfs
          - junctions
          - scout
        steps:
          type:
          - integer
          - 'null'
          format: int32
          description: The most moves to play; 10,000 if absent.
          maximum: 10000
          minimum: 1
        turn:
          type:
          - integer
          - 'null'
          format: int64
          description: The turn last seen. Any but the current one is refused.
          minimum: 0
      additionalProperties: false
    AutopilotState:
      type: object
      description: A game, and the moves that the autopilot just made.
      required:
      - id
      - watch_id
      - rules
      - status
      - reason
      - turn
      - position
      - bumped
      - fuel_left
      - alarm_left
      - cells_left
      - assisted
      - player
      - contest
      - deadline
      - expires_at
      - view_origin
      - view
      - played
      properties:
        id:
          type: string
          format: uuid
          description: The right to play. Keep it secret.
        watch_id:
          type: string
          format: uuid
          description: The right to look. Share it freely.
        rules:
          $ref: '#/components/schemas/Rules'
        status:
          $ref: '#/components/schemas/Status'
          description: '`playing`, `won` or `lost`.'
        reason:
          type:
          - string
          - 'null'
          description: |-
            Why the game ended: `escaped`, `covered`, `hit_wall`, `alarm_expired`, `out_of_fuel`,
            `resigned` or `out_of_time`. More may be added.

            The values so far are `escaped`, `covered`, `hit_wall`, `alarm_expired`, `out_of_fuel`, `resigned`, `out_of_time`, `bot_exited`, `bot_timeout`, `bad_command`, `bot_memory`.
          examples:
          - escaped
          - covered
          - hit_wall
          - alarm_expired
          - out_of_fuel
          - resigned
          - out_of_time
          - bot_exited
          - bot_timeout
          - bad_command
          - bot_memory
        turn:
          type: integer
          format: int32
          description: The number of moves made.
          minimum: 0
        position:
          $ref: '#/components/schemas/Position'
        bumped:
          type: boolean
          description: Whether the latest move hit a wall.
        fuel_left:
          type: integer
          format: int32
          description: The moves that the tank still holds.
          minimum: 0
        alarm_left:
          type:
          - integer
          - 'null'
          format: int32
          description: The moves left to get back; null until `C` is entered.
          minimum: 0
        cells_left:
          type:
          - integer
          - 'null'
          format: int32
          description: The cells still to visit; null in escape.
          minimum: 0
        assisted:
          type: boolean
          description: Whether a hint or the autopilot was ever used.
        player:
          type:
          - string
          - 'null'
          description: The player's name; null outside ranked play and contests.
        contest:
          oneOf:
          - $ref: '#/components/schemas/ContestRound'
            description: Null outside a contest.
          - type: 'null'
        deadline:
          type:
          - string
          - 'null'
          format: date-time
          description: When a contest's game is lost unless it has ended; else null.
        expires_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When the session is removed unless it changes; null if never.
        view_origin:
          $ref: '#/components/schemas/Position'
        view:
          type: array
          items:
            type: string
          description: |-
            Rows of `#` wall, `.` floor, `T` start, `C` control room and `?` unscanned, with the top left
            at `view_origin`. The player is not marked.
        played:
          type: array
          items:
            $ref: '#/components/schemas/Direction'
          description: The moves that led here.
    Contest:
      type: object
      description: A fixed list of games that each entrant plays once for each attempt.
      required:
      - name
      - title
      - state
      - games
      - attempts
      - created_at
      - opens_at
      - closes_at
      - entry
      - game_time
      - bot_time
      - languages
      - mode
      - fuel
      - scan_radius
      - alarm_slack
      - walls
      - own_mazes
      - private
      - revealed
      - public_games
      - own_replays
      properties:
        name:
          type: string
        title:
          type: string
        state:
          $ref: '#/components/schemas/ContestState'
          description: '`upcoming`, `open` or `closed`. A player with a grant may play on after the close.'
        games:
          type: integer
          format: int32
          description: The games in one attempt.
          minimum: 0
        attempts:
          type: integer
          format: int32
          minimum: 0
        created_at:
          type: string
          format: date-time
        opens_at:
          type: string
          format: date-time
        closes_at:
          type:
          - string
          - 'null'
          format: date-time
          description: Null if never.
        entry:
          $ref: '#/components/schemas/Entry'
          description: '`play` if its players play the games, or `code` if they hand in programs.'
        game_time:
          type: string
          description: How long one game may take, such as `1h`. It does not apply to a code contest.
        bot_time:
          type:
          - string
          - 'null'
          description: In a code contest, the time that a bot has for each game, such as `10s`. Otherwise null.
        languages:
          type:
          - array
          - 'null'
          items:
            type: string
          description: The languages that a code contest takes; null if it takes all.
        mode:
          $ref: '#/components/schemas/Mode'
        fuel:
          type:
          - integer
          - 'null'
          format: int32
          description: Null if each maze has its own.
          minimum: 0
        scan_radius:
          type: integer
          format: int32
          minimum: 0
        alarm_slack:
          type:
          - integer
          - 'null'
          format: int32
          description: Null if each maze has its own alarm.
          minimum: 0
        walls:
          $ref: '#/components/schemas/Walls'
        own_mazes:
          type: boolean
          description: Whether each player gets new mazes in each attempt.
        private:
          type: boolean
          description: Whether a player sees only their own results.
        revealed:
          type: boolean
          description: Whether the mazes are public.
        public_games:
          type: boolean
          description: Whether anyone may list and watch its games.
        own_replays:
          type: boolean
          description: Whether a player may watch their own games.
        groups:
          type: array
          items:
            type: string
          description: 'For the host: the groups that may enter. Absent if all may.'
        mazes:
          type: array
          items:
            type: string
          description: 'For the host, or once revealed: each maze''s name or generator. A list of contests leaves it out.'
        entrant:
          $ref: '#/components/schemas/Entrant'
          description: With a player's key. A list of contests leaves it out.
    ContestChanges:
      type: object
      description: The fields to change.
      properties:
        title:
          type:
          - string
          - 'null'
          maxLength: 200
        opens_at:
          anyOf:
          - type: string
            format: date-time
          - type:
            - string
            - 'null'
          description: A time in RFC 3339, or `now`.
        closes_at:
          anyOf:
          - type: string
            format: date-time
          - type:
            - string
            - 'null'
          description: |-
            A time in RFC 3339, `now`, or null for never. `now`, or a change to a time that has passed,
            also ends the later closes that were granted.
        attempts:
          type:
          - integer
          - 'null'
          format: int32
          maximum: 1000
          minimum: 1
        bot_time:
          type:
          - string
          - 'null'
          description: Only a code contest has this. Games that have been judged change only with a rejudge.
        groups:
          type:
          - array
          - 'null'
          items:
            type: string
          description: Null or empty lets all groups enter.
        private:
          type:
          - boolean
          - 'null'
        revealed:
          type:
          - boolean
          - 'null'
          description: |-
            Makes the mazes public, for good. It is refused while anyone can still play, or a
            submission waits.
      additionalProperties: false
    ContestGame:
      type: object
      required:
      - player
      - attempt
      - number
      - status
      - reason
      - moves
      - watch_id
      - maze
      - efficiency
      properties:
        player:
          type: string
        attempt:
          type: integer
          format: int32
          minimum: 0
        number:
          type: integer
          format: int32
          minimum: 0
        status:
          $ref: '#/components/schemas/Status'
          description: '`playing`, `won` or `lost`.'
        reason:
          type:
          - string
          - 'null'
          description: |-
            Why the game ended, as in its record.

            The values so far are `escaped`, `covered`, `hit_wall`, `alarm_expired`, `out_of_fuel`, `resigned`, `out_of_time`, `bot_exited`, `bot_timeout`, `bad_command`, `bot_memory`.
          examples:
          - escaped
          - covered
          - hit_wall
          - alarm_expired
          - out_of_fuel
          - resigned
          - out_of_time
          - bot_exited
          - bot_timeout
          - bad_command
          - bot_memory
        moves:
          type: integer
          format: int32
          minimum: 0
        watch_id:
          type: string
          format: uuid
        maze:
          type:
          - string
          - 'null'
          description: 'For the host, or once revealed: the maze''s name or generator.'
        efficiency:
          type:
          - number
          - 'null'
          format: double
          description: 'For the host, or once revealed: what the finished game is worth, from 0 to 100.'
    ContestGames:
      type: object
      required:
      - games
      - total
      properties:
        games:
          type: array
          items:
            $ref: '#/components/schemas/ContestGame'
          description: By player, attempt and number.
        total:
          type: integer
          format: int64
          description: On all pages.
          minimum: 0
    ContestList:
      type: object
      required:
      - contests
      - total
      properties:
        contests:
          type: array
          items:
            $ref: '#/components/schemas/Contest'
          description: Newest first.
        total:
          type: integer
          format: int64
          description: On all pages.
          minimum: 0
    ContestRequest:
      type: object
      description: The mazes are `layouts`, or else `games` generated ones. Null means absent.
      required:
      - name
      properties:
        name:
          type: string
          description: Unique whatever its letter case.
          pattern: ^[A-Za-z0-9_-]{1,32}$
        title:
          type:
          - string
          - 'null'
          description: The name if absent.
          maxLength: 200
        layouts:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Layout'
          description: The mazes, in the order of play.
          maxItems: 200
          minItems: 1
        games:
          type:
          - integer
          - 'null'
          format: int32
          description: How many mazes to generate, from a secret seed.
          maximum: 1000
          minimum: 1
        generator:
          type:
          - string
          - 'null'
          description: |-
            If absent, each generator in turn.

            The values so far are `corridors`, `backtracker`, `rooms`, `caves`.
          examples:
          - corridors
          - backtracker
          - rooms
          - caves
        rows:
          type:
          - integer
          - 'null'
          format: int32
          description: 15 if absent.
          maximum: 256
          minimum: 7
        cols:
          type:
          - integer
          - 'null'
          format: int32
          description: 30 if absent.
          maximum: 256
          minimum: 7
        own_mazes:
          type:
          - boolean
          - 'null'
          description: Generates new mazes for each player and attempt.
        mode:
          oneOf:
          - $ref: '#/components/schemas/Mode'
          - type: 'null'
          description: As for a session.
        fuel:
          type:
          - integer
          - 'null'
          format: int32
          description: As for a session.
          maximum: 200000
          minimum: 1
        scan_radius:
          type:
          - integer
          - 'null'
          format: int32
          description: As for a session.
          maximum: 10
          minimum: 1
        alarm_slack:
          type:
          - integer
          - 'null'
          format: int32
          description: As for a session.
          maximum: 200000
          minimum: 0
        walls:
          oneOf:
          - $ref: '#/components/schemas/Walls'
          - type: 'null'
          description: As for a session.
        attempts:
          type:
          - integer
          - 'null'
          format: int32
          description: 1 if absent. A player's best attempt counts.
          maximum: 1000
          minimum: 1
        opens_at:
          type:
          - string
          - 'null'
          format: date-time
          description: Now if absent.
        closes_at:
          type:
          - string
          - 'null'
          format: date-time
          description: Never if absent.
        game_time:
          type:
          - string
          - 'null'
          description: How long one game may take, such as `90s` or `2h`; `1h` if absent.
        entry:
          oneOf:
          - $ref: '#/components/schemas/Entry'
          - type: 'null'
          description: '`play` (the default) if its players play the games, or `code` if they hand in programs.'
        bot_time:
          type:
          - string
          - 'null'
          description: In a code contest, the time that a bot has for each game, from `1s` to `10m`; `10s` if absent.
        languages:
          type:
          - array
          - 'null'
          items:
            type: string
          description: The languages that a code contest takes; all if absent.
        groups:
          type:
          - array
          - 'null'
          items:
            type: string
          description: The groups that may enter. If absent, every player that the host made or put in a group.
          maxItems: 1000
        private:
          type:
          - boolean
          - 'null'
          description: Shows each player only their own results.
      additionalProperties: false
    ContestRound:
      type: object
      description: Which game of a contest a session is.
      required:
      - name
      - attempt
      - number
      - games
      properties:
        name:
          type: string
        attempt:
          type: integer
          format: int32
          description: Counted from 1.
          minimum: 0
        number:
          type: integer
          format: int32
          description: Counted from 1 in each attempt.
          minimum: 0
        games:
          type: integer
          format: int32
          description: The games in one attempt.
          minimum: 0
    ContestStanding:
      type: object
      description: A player's best attempt.
      required:
      - rank
      - name
      - attempt
      - played
      - wins
      - efficiency
      - margin
      properties:
        rank:
          type: integer
          format: int64
          description: By wins, then efficiency. Ties share a rank.
          minimum: 0
        name:
          type: string
        attempt:
          type: integer
          format: int32
          description: Which of their attempts this is, counted from 1.
          minimum: 0
        played:
          type: integer
          format: int32
          description: The games begun.
          minimum: 0
        wins:
          type: integer
          format: int32
          minimum: 0
        efficiency:
          type: number
          format: double
          description: 100 × the mean of optimum ÷ moves over all the contest's games, with 0 for each not won.
        margin:
          type:
          - number
          - 'null'
          format: double
          description: Half the 95 % interval of the efficiency; null in a contest of one game.
    ContestState:
      type: string
      enum:
      - upcoming
      - open
      - closed
    Details:
      type: object
      description: What only the host may know of a player.
      required:
      - full_name
      - email
      - student_id
      - groups
      properties:
        full_name:
          type:
          - string
          - 'null'
        email:
          type:
          - string
          - 'null'
        student_id:
          type:
          - string
          - 'null'
          description: What the school or its course system calls this person.
        groups:
          type: array
          items:
            type: string
          description: The classes or teams that the player is in.
    Difference:
      type: object
      required:
      - field
      - stored
      - listed
      properties:
        field:
          type: string
          description: '`full_name`, `email` or `groups`.'
        stored:
          type:
          - string
          - 'null'
          description: What the player had before the import.
        listed:
          type: string
          description: What the list has.
    Direction:
      type: string
      enum:
      - UP
      - DOWN
      - LEFT
      - RIGHT
    Entrant:
      type: object
      description: How far a player has got in a contest, and what they can do next.
      required:
      - name
      - may_enter
      - state
      - attempt
      - played
      - live
      - attempts
      - attempts_left
      - closes_at
      - next
      - refusal
      properties:
        name:
          type: string
        may_enter:
          type: boolean
          description: Whether they are among the players that the contest is for.
        state:
          $ref: '#/components/schemas/ContestState'
          description: '`upcoming`, `open` or `closed`, for this player. An extension keeps it open.'
        attempt:
          type: integer
          format: int32
          description: Their latest attempt, or 1 before they have played.
          minimum: 0
        played:
          type: integer
          format: int32
          description: The games begun in that attempt.
          minimum: 0
        live:
          type: boolean
          description: Whether the latest of those games is being played.
        attempts:
          type: integer
          format: int32
          description: How many attempts they have in all, with those granted.
          minimum: 0
        attempts_left:
          type: integer
          format: int32
          description: How many of those they have not begun. A waiting submission counts as begun.
          minimum: 0
        closes_at:
          type:
          - string
          - 'null'
          format: date-time
          description: The close for this player; null if never.
        next:
          type:
          - string
          - 'null'
          description: 'What they can do now: `start_game`, `resume_game` or `hand_in`. Null if they can do nothing.'
        refusal:
          oneOf:
          - $ref: '#/components/schemas/Refusal'
            description: Why `next` is null, and otherwise null.
          - type: 'null'
    EntrantList:
      type: object
      required:
      - entrants
      - total
      properties:
        entrants:
          type: array
          items:
            $ref: '#/components/schemas/ListedEntrant'
          description: By rank. Those who have not begun come last.
        total:
          type: integer
          format: int64
          description: On all pages.
          minimum: 0
    Entry:
      type: string
      enum:
      - play
      - code
    File:
      type: string
      format: binary
      description: A file's bytes, as they are.
    FilledGradebook:
      type: object
      required:
      - file
      - column
      - added
      - converted
      - filled
      - left
      - skipped
      - missing
      properties:
        file:
          type: string
          description: The file's bytes in Base64. They differ from those that were sent only in the one column.
        column:
          type: string
          description: The heading of that column.
        added:
          type: boolean
          description: Whether the column is new.
        converted:
          type: boolean
          description: Whether a workbook was sent, which comes back as CSV.
        filled:
          type: integer
          description: How many rows got a grade.
          minimum: 0
        left:
          type: array
          items:
            $ref: '#/components/schemas/LeftRow'
          description: The rows of people who got none.
        skipped:
          type: array
          items:
            $ref: '#/components/schemas/SkippedRow'
          description: The rows that are not people, which are left too.
        missing:
          type: array
          items:
            $ref: '#/components/schemas/MissingPlayer'
          description: The players who may enter or have a result, but have no row.
    GeneratorEntry:
      type: object
      required:
      - name
      - description
      properties:
        name:
          type: string
        description:
          type: string
    GrantList:
      type: object
      required:
      - grants
      - total
      properties:
        grants:
          type: array
          items:
            $ref: '#/components/schemas/Allowance'
          description: One for each player who has a grant, oldest player first.
        total:
          type: integer
          format: int64
          description: On all pages.
          minimum: 0
    GrantRequest:
      type: object
      description: At least one of `attempts` and `closes_at`.
      required:
      - player
      properties:
        player:
          type: string
          description: The player's name.
        attempts:
          type:
          - integer
          - 'null'
          format: int32
          description: How many attempts to add.
          maximum: 1000
          minimum: 1
        closes_at:
          type:
          - string
          - 'null'
          format: date-time
          description: This player's own close. It counts where it is later than the contest's.
      additionalProperties: false
    Granted:
      type: object
      description: The sum of what one player was granted in a contest.
      required:
      - extra_attempts
      - closes_at
      properties:
        extra_attempts:
          type: integer
          format: int32
          minimum: 0
        closes_at:
          type:
          - string
          - 'null'
          format: date-time
          description: Their own close; null if they were given none.
    Group:
      type: object
      required:
      - name
      - players
      properties:
        name:
          type: string
        players:
          type: integer
          format: int64
          description: How many players are in it.
          minimum: 0
    GroupList:
      type: object
      required:
      - groups
      - total
      properties:
        groups:
          type: array
          items:
            $ref: '#/components/schemas/Group'
          description: In the order of their names.
        total:
          type: integer
          format: int64
          description: On all pages.
          minimum: 0
    GroupRemoval:
      type: object
      description: The players of a group, as they were before its removal.
      required:
      - removed
      - kept
      properties:
        removed:
          type: array
          items:
            $ref: '#/components/schemas/ListedPlayer'
          description: Those who are in no other group. They go, with their games and results.
        kept:
          type: array
          items:
            $ref: '#/components/schemas/ListedPlayer'
          description: Those who are also in another group, and so only leave this one.
    Heartbeat:
      type: object
      description: Says that a judge is alive, and renews its leases.
      required:
      - judge
      - languages
      - leases
      properties:
        judge:
          type: string
          format: uuid
          description: The judge draws this when it starts.
        languages:
          type: array
          items:
            $ref: '#/components/schemas/Language'
          description: The languages that work on its machine.
        leases:
          type: array
          items:
            type: string
            format: uuid
          description: The leases of the tasks that it is working on.
      additionalProperties: false
    HeartbeatReply:
      type: object
      required:
      - lost
      properties:
        lost:
          type: array
          items:
            type: string
            format: uuid
          description: The leases that no longer hold. The judge can stop working on their tasks.
    Hint:
      type: object
      description: Where the autopilot would go next.
      required:
      - directions
      - target
      - goal
      properties:
        directions:
          type: array
          items:
            $ref: '#/components/schemas/Direction'
          description: The way to `target`, all over scanned floor.
        target:
          $ref: '#/components/schemas/Position'
        goal:
          type: string
          description: 'Why: `explore`, `control_room`, `start` or `cover`. More may be added.'
          examples:
          - explore
          - control_room
          - start
          - cover
    HintRequest:
      type: object
      properties:
        strategy:
          type:
          - string
          - 'null'
          description: '`scout` (the default), `bfs` or `junctions`. More may be added.'
          examples:
          - bfs
          - junctions
          - scout
      additionalProperties: false
    ImportReport:
      type: object
      description: What an import did, or with `dry_run` what it would do.
      required:
      - columns
      - encoding
      - accented_name
      - people
      - skipped
      - new
      - unchanged
      - different
      - updated
      - csv
      properties:
        columns:
          type: object
          description: For each field that was read, the heading of its column.
          additionalProperties:
            type: string
          propertyNames:
            type: string
        encoding:
          type:
          - string
          - 'null'
          description: How the file was read. It is null for a workbook.
        accented_name:
          type:
          - string
          - 'null'
          description: The first name with a letter outside ASCII, which shows whether the encoding was right.
        people:
          type: array
          items:
            $ref: '#/components/schemas/ImportedPerson'
          description: In the order of the file.
        skipped:
          type: array
          items:
            $ref: '#/components/schemas/SkippedRow'
        new:
          type: integer
          minimum: 0
        unchanged:
          type: integer
          minimum: 0
        different:
          type: integer
          minimum: 0
        updated:
          type: boolean
          description: Whether the players who differ were changed to agree with the list.
        csv:
          type:
          - string
          - 'null'
          description: The list with two more columns, `player` and `key`. It is null in a dry run.
    ImportedPerson:
      allOf:
      - $ref: '#/components/schemas/Details'
      - type: object
        required:
        - line
        - state
        - player
        - key
        - differences
        - filled_in
        - namesake
        properties:
          line:
            type: integer
            description: The line of their first row, counted from 1.
            minimum: 0
          state:
            $ref: '#/components/schemas/PersonState'
          player:
            type:
            - string
            - 'null'
            description: Their player's name. In a dry run it is null for somebody new.
          key:
            type:
            - string
            - 'null'
            description: A new player's key, which is shown only this once.
          differences:
            type: array
            items:
              $ref: '#/components/schemas/Difference'
          filled_in:
            type: array
            items:
              type: string
            description: Which of `student_id` and `email` the player lacked, and takes from the list.
          namesake:
            type:
            - string
            - 'null'
            description: For somebody new, an existing player who has the same full name.
      description: A person as the list has them.
    KeysRequest:
      type: object
      description: Whose keys to replace. Give one of the two fields.
      properties:
        group:
          type:
          - string
          - 'null'
        players:
          type:
          - array
          - 'null'
          items:
            type: string
          description: The players' names.
      additionalProperties: false
    Language:
      type: object
      description: A language that programs can be written in.
      required:
      - name
      - version
      - extension
      properties:
        name:
          type: string
        version:
          type: string
          description: What its compiler or interpreter says of itself.
        extension:
          type: string
          description: How the name of a source file ends, without the dot.
    Languages:
      type: object
      title: LanguagesReply
      required:
      - languages
      - judges
      properties:
        languages:
          type: array
          items:
            $ref: '#/components/schemas/ListedLanguage'
          description: Every language that a judge has ever offered, by name.
        judges:
          type: integer
          format: int64
          description: How many judges are alive now.
          minimum: 0
    Layout:
      type: object
      required:
      - name
      - text
      properties:
        name:
          type: string
          description: Secret until the contest is revealed.
          maxLength: 200
          minLength: 1
        text:
          type: string
          description: Map text.
      additionalProperties: false
    Leaderboard:
      type: object
      required:
      - players
      - ranks
      - total
      properties:
        players:
          type: array
          items:
            $ref: '#/components/schemas/Standing'
          description: Best score first; then those with no score yet, most games first.
        ranks:
          type: array
          items:
            type:
            - integer
            - 'null'
            format: int64
            minimum: 0
          description: |-
            The rank of each of `players`, in the same order. Equal scores share a rank, and a player
            without a score has null.
        total:
          type: integer
          format: int64
          description: The players on all pages.
          minimum: 0
    LeftRow:
      type: object
      required:
      - line
      - who
      - reason
      properties:
        line:
          type: integer
          description: Counted from 1.
          minimum: 0
        who:
          type: string
          description: The name in the row, or else its student id.
        reason:
          type: string
          description: |-
            `no_player`, `not_an_entrant`, `can_still_play`, or `pending` for a submission that is
            waiting or has failed.
          examples:
          - no_player
          - not_an_entrant
          - can_still_play
          - pending
    ListHeadings:
      type: object
      required:
      - headings
      properties:
        headings:
          type: array
          items:
            type: string
    ListedEntrant:
      allOf:
      - $ref: '#/components/schemas/Entrant'
      - $ref: '#/components/schemas/Details'
      - type: object
        required:
        - disabled
        - can_play
        - pending
        - rank
        - grant
        - results
        properties:
          disabled:
            type: boolean
          can_play:
            type: boolean
            description: Whether they can play now, or will be able to once the contest opens.
          pending:
            type: boolean
            description: Whether they have a submission that is waiting or has failed.
          rank:
            type:
            - integer
            - 'null'
            format: int64
            description: Their rank in the standings; null before they have begun.
            minimum: 0
          grant:
            oneOf:
            - $ref: '#/components/schemas/Granted'
              description: Null if they have none.
            - type: 'null'
          results:
            type: array
            items:
              $ref: '#/components/schemas/AttemptResult'
            description: One for each attempt that they have begun, earliest first.
      description: A contest's player, as the host sees them.
    ListedLanguage:
      type: object
      description: A language that programs can be written in.
      required:
      - name
      - version
      properties:
        name:
          type: string
        version:
          type: string
          description: What its compiler or interpreter says of itself.
    ListedPlayer:
      allOf:
      - $ref: '#/components/schemas/Details'
      - type: object
        required:
        - name
        - group
        - disabled
        properties:
          name:
            type: string
          group:
            type:
            - string
            - 'null'
            description: The groups, joined by `, `.
          disabled:
            type: boolean
            description: Whether the player's key is refused.
      description: A player as the host sees them.
    MapCheck:
      type: object
      description: What a game on this maze would be.
      required:
      - text
      - maze
      - rules
      - optimum
      - fuel_needed
      - unwinnable
      properties:
        text:
          type: string
          description: The clean map text. Its header has the alarm and the fuel that the options lead to.
        maze:
          type: array
          items:
            type: string
          description: The rows.
        rules:
          oneOf:
          - $ref: '#/components/schemas/Rules'
            description: Null if the game cannot be won.
          - type: 'null'
        optimum:
          oneOf:
          - $ref: '#/components/schemas/Optimum'
            description: The shortest round trip; null in coverage, or if there is none.
          - type: 'null'
        fuel_needed:
          type: integer
          format: int32
          description: 'Fuel for exploring the whole maze: what a generated one of its size gets.'
          minimum: 0
        unwinnable:
          type:
          - string
          - 'null'
          description: Why nobody could win; null if somebody could.
    MapEntry:
      type: object
      required:
      - name
      - description
      - rows
      - cols
      properties:
        name:
          type: string
        description:
          type: string
        rows:
          type: integer
          minimum: 0
        cols:
          type: integer
          minimum: 0
    MapReading:
      type: object
      description: What a maze file holds, with nothing filled in.
      required:
      - rows
      - description
      - alarm
      - fuel
      - fuel_needed
      - assumptions
      properties:
        rows:
          type: array
          items:
            type: string
          description: The rows, in the symbols of map text. They may have no `T` or no `C`.
        description:
          type: string
        alarm:
          type:
          - integer
          - 'null'
          format: int32
          description: The alarm that the file names, or null.
          minimum: 0
        fuel:
          type:
          - integer
          - 'null'
          format: int32
          description: The fuel that the file names, or null.
          minimum: 0
        fuel_needed:
          type: integer
          format: int32
          description: 'Fuel for exploring the whole maze: what a generated one of its size gets.'
          minimum: 0
        assumptions:
          type: array
          items:
            type: string
          description: What the reader took for granted, each as a short statement such as "1 is the wall".
    Maps:
      type: object
      title: MapsReply
      description: The names that this server knows.
      required:
      - maps
      - generators
      properties:
        maps:
          type: array
          items:
            $ref: '#/components/schemas/MapEntry'
        generators:
          type: array
          items:
            $ref: '#/components/schemas/GeneratorEntry'
          description: The default comes first.
    MissingPlayer:
      type: object
      required:
      - name
      - full_name
      properties:
        name:
          type: string
        full_name:
          type:
          - string
          - 'null'
    Mode:
      type: string
      enum:
      - escape
      - coverage
    MoveRequest:
      type: object
      description: One of `direction` and `directions`. Letter case is free.
      properties:
        direction:
          oneOf:
          - $ref: '#/components/schemas/Direction'
          - type: 'null'
          description: '`UP`, `DOWN`, `LEFT` or `RIGHT`.'
        directions:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Direction'
          description: Several, stored whole or not at all. They stop where the game ends, or one hits a wall.
          maxItems: 10000
          minItems: 1
        turn:
          type:
          - integer
          - 'null'
          format: int64
          description: The turn last seen. With it, a request that is sent twice is played once.
          minimum: 0
        note:
          type:
          - string
          - 'null'
          description: Free text that is kept with the moves and shown in the replay. A game holds 256 KiB of it.
          maxLength: 4000
      additionalProperties: false
    NewKey:
      type: object
      required:
      - name
      - key
      properties:
        name:
          type: string
        key:
          type: string
          description: It is shown only this once.
    NewKeys:
      type: object
      required:
      - players
      - csv
      properties:
        players:
          type: array
          items:
            $ref: '#/components/schemas/PlayerWithKey'
          description: Oldest first.
        csv:
          type: string
          description: The same as CSV, with `player` and `key` as its last columns.
    NewPlayer:
      allOf:
      - $ref: '#/components/schemas/Standing'
      - type: object
        required:
        - key
        properties:
          key:
            type: string
            description: The bearer token for ranked games. It is shown only this once.
    Note:
      type: object
      description: 'Free text that came with some moves: a bot''s debug output, or a model''s reasoning.'
      required:
      - turn
      - text
      properties:
        turn:
          type: integer
          format: int32
          description: The turn before those moves.
          minimum: 0
        text:
          type: string
          description: The text.
    Optimum:
      type: object
      description: A shortest round trip, given once a game of escape is over.
      required:
      - moves
      - directions
      properties:
        moves:
          type: integer
          description: Its length.
          minimum: 0
        directions:
          type: array
          items:
            $ref: '#/components/schemas/Direction'
          description: Its moves.
    PersonState:
      type: string
      description: How a row compares with the players from before the import.
      enum:
      - new
      - unchanged
      - different
    PlayedGame:
      type: object
      required:
      - moves
      - notes
      properties:
        moves:
          type: string
          description: One of the letters `U`, `D`, `L` and `R` for each move.
        forfeit:
          type:
          - string
          - 'null'
          description: Why the bot lost, if the moves alone do not end the game.
        cause:
          type:
          - string
          - 'null'
          description: For a lost game, the sentence that says what went wrong.
        notes:
          type: array
          items:
            $ref: '#/components/schemas/Note'
          description: The bot's stderr, within the limits of a record's notes.
      additionalProperties: false
    Player:
      allOf:
      - $ref: '#/components/schemas/Standing'
      - type: object
        required:
        - rank
        - live_watch_id
        - latest_games
        properties:
          rank:
            type:
            - integer
            - 'null'
            format: int64
            description: The place on the leaderboard, which equal scores share; null without a score.
            minimum: 0
          live_watch_id:
            type:
            - string
            - 'null'
            format: uuid
            description: The ranked game that they are playing, if any.
          latest_games:
            type: array
            items:
              $ref: '#/components/schemas/RankedGame'
            description: A page of finished games, newest first.
    PlayerChanges:
      type: object
      description: The fields to change. Null clears any of them but `name` and `disabled`.
      properties:
        name:
          type:
          - string
          - 'null'
          pattern: ^[A-Za-z0-9_-]{1,32}$
        full_name:
          type:
          - string
          - 'null'
          maxLength: 200
        email:
          type:
          - string
          - 'null'
          maxLength: 200
        student_id:
          type:
          - string
          - 'null'
          maxLength: 200
        groups:
          type:
          - array
          - 'null'
          items:
            type: string
          description: All the groups that the player is to be in.
          maxItems: 100
        group:
          type:
          - string
          - 'null'
          description: Any value but the present one becomes the player's only group.
          maxLength: 200
        disabled:
          type:
          - boolean
          - 'null'
          description: A disabled player's key is refused. Their results stay.
      additionalProperties: false
    PlayerList:
      type: object
      required:
      - players
      - total
      properties:
        players:
          type: array
          items:
            $ref: '#/components/schemas/ListedPlayer'
          description: Oldest first.
        total:
          type: integer
          format: int64
          description: On all pages.
          minimum: 0
    PlayerRequest:
      type: object
      description: Only the host may give more than `name`.
      required:
      - name
      properties:
        name:
          type: string
          description: Public, and unique whatever its letter case.
          pattern: ^[A-Za-z0-9_-]{1,32}$
        full_name:
          type:
          - string
          - 'null'
          description: The person's name, shown to the host alone.
          maxLength: 200
        email:
          type:
          - string
          - 'null'
          description: Shown to the host alone.
          maxLength: 200
        student_id:
          type:
          - string
          - 'null'
          description: What the school calls this person, shown to the host alone.
          maxLength: 200
        groups:
          type:
          - array
          - 'null'
          items:
            type: string
          description: Classes or teams, shown to the host alone. A contest can be limited to some groups.
          maxItems: 100
        group:
          type:
          - string
          - 'null'
          description: A single group, in place of `groups`.
          maxLength: 200
      additionalProperties: false
    PlayerWithKey:
      allOf:
      - $ref: '#/components/schemas/ListedPlayer'
      - type: object
        required:
        - key
        properties:
          key:
            type: string
            description: It is shown only this once.
    Position:
      type: object
      description: Row 0, column 0 is the top left. Only a `view_origin` can be negative.
      required:
      - row
      - col
      properties:
        row:
          type: integer
          format: int32
          description: Counted from the top.
        col:
          type: integer
          format: int32
          description: Counted from the left.
    Problem:
      type: object
      description: Why a request was refused (RFC 9457).
      required:
      - type
      - title
      - status
      - code
      - detail
      - cause
      properties:
        type:
          type: string
          description: 'Always `about:blank`: `code` tells problems apart.'
        title:
          type: string
          description: The name of the status.
        status:
          type: integer
          format: int32
          description: The HTTP status.
          minimum: 0
        code:
          type: string
          description: |-
            A stable name for the cause. More may be added.

            The values so far are `malformed_request`, `unauthorized`, `forbidden`, `not_found`, `method_not_allowed`, `request_timeout`, `too_large`, `unsupported_media_type`, `internal_error`, `game_over`, `turn_conflict`, `name_taken`, `ranked_in_progress`, `contest_closed`, `contest_done`, `contest_open`, `contest_revealed`, `has_contest_games`, `no_judge`, `invalid_request`, `invalid_direction`, `invalid_map`, `unknown_map`, `unwinnable`, `rate_limited`, `unavailable`.
          examples:
          - malformed_request
          - unauthorized
          - forbidden
          - not_found
          - method_not_allowed
          - request_timeout
          - too_large
          - unsupported_media_type
          - internal_error
          - game_over
          - turn_conflict
          - name_taken
          - ranked_in_progress
          - contest_closed
          - contest_done
          - contest_open
          - contest_revealed
          - has_contest_games
          - no_judge
          - invalid_request
          - invalid_direction
          - invalid_map
          - unknown_map
          - unwinnable
          - rate_limited
          - unavailable
        detail:
          type: string
          description: The cause and the cure, for people.
        cause:
          type: string
          description: The cause alone, for a client that words its own advice.
        kind:
          type: string
          description: |-
            A finer name than `code`, where one code has several causes. More may be added.

            The values so far are `no_contest`, `no_grant`, `no_player`, `no_session`, `no_submission`, `needs_access_key`, `needs_admin_key`, `needs_contest_key`, `needs_player_key`, `needs_run_key`, `unknown_key`, `no_host`, `player_disabled`, `not_an_entrant`, `contest_not_open`, `contest_closed`, `contest_done`, `still_open`, `extensions_running`, `time_has_passed`, `code_contest`, `not_code_contest`, `game_is_secret`, `no_live_judge`, `submissions_waiting`, `too_many_waiting`, `unknown_language`, `too_few_rows`, `list_columns`, `list_encoding`, `needs_update`, `database_down`, `storage_full`, `no_room_for_note`.
          examples:
          - no_contest
          - no_grant
          - no_player
          - no_session
          - no_submission
          - needs_access_key
          - needs_admin_key
          - needs_contest_key
          - needs_player_key
          - needs_run_key
          - unknown_key
          - no_host
          - player_disabled
          - not_an_entrant
          - contest_not_open
          - contest_closed
          - contest_done
          - still_open
          - extensions_running
          - time_has_passed
          - code_contest
          - not_code_contest
          - game_is_secret
          - no_live_judge
          - submissions_waiting
          - too_many_waiting
          - unknown_language
          - too_few_rows
          - list_columns
          - list_encoding
          - needs_update
          - database_down
          - storage_full
          - no_room_for_note
        field:
          type: string
          description: The field of the request that is at fault, where that is known.
        turn:
          type: integer
          format: int32
          description: 'With `turn_conflict`: the current turn.'
          minimum: 0
        id:
          type: string
          format: uuid
          description: 'With `ranked_in_progress`: the id of the live game.'
    Program:
      type: object
      description: One source file that speaks the stdio protocol.
      required:
      - language
      - source
      properties:
        language:
          type: string
          description: A name from `GET /v1/languages`.
        source:
          type: string
          description: The file's text, of up to 128 KiB.
      additionalProperties: false
    ProgramState:
      type: string
      enum:
      - queued
      - judging
      - judged
      - rejected
      - failed
    QrCodes:
      type: object
      required:
      - svgs
      properties:
        svgs:
          type: array
          items:
            type: string
          description: An SVG picture for each text.
    QrCodesRequest:
      type: object
      required:
      - texts
      properties:
        texts:
          type: array
          items:
            type: string
          description: What the codes are to say, such as sign-in links, in up to 512 bytes each.
          maxItems: 100
      additionalProperties: false
    RankedGame:
      type: object
      required:
      - watch_id
      - status
      - reason
      - moves
      - cost
      - par
      - finished_at
      properties:
        watch_id:
          type: string
          format: uuid
        status:
          $ref: '#/components/schemas/Status'
          description: '`won` or `lost`.'
        reason:
          type: string
          description: |-
            Why the game ended, as in the state.

            The values so far are `escaped`, `covered`, `hit_wall`, `alarm_expired`, `out_of_fuel`, `resigned`, `out_of_time`, `bot_exited`, `bot_timeout`, `bad_command`, `bot_memory`.
          examples:
          - escaped
          - covered
          - hit_wall
          - alarm_expired
          - out_of_fuel
          - resigned
          - out_of_time
          - bot_exited
          - bot_timeout
          - bad_command
          - bot_memory
        moves:
          type: integer
          format: int32
          minimum: 0
        cost:
          type: integer
          format: int32
          description: The moves if won, else the whole fuel.
          minimum: 0
        par:
          type: integer
          format: int32
          description: What `scout` costs on the same maze.
          minimum: 0
        finished_at:
          type: string
          format: date-time
    Record:
      type: object
      description: A game so far. To redraw a turn, uncover the scanned squares of `view` along `directions`.
      required:
      - rules
      - start
      - directions
      - status
      - reason
      - cause
      - assisted
      - player
      - alarm_started_at
      - view
      - maze
      - map
      - generator
      - seed
      - optimum
      - notes
      properties:
        rules:
          $ref: '#/components/schemas/Rules'
          description: The figures of the game.
        start:
          $ref: '#/components/schemas/Position'
          description: Where `T` is.
        directions:
          type: array
          items:
            $ref: '#/components/schemas/Direction'
          description: Every move, in order.
        status:
          $ref: '#/components/schemas/Status'
          description: '`playing`, `won` or `lost`.'
        reason:
          type:
          - string
          - 'null'
          description: |-
            Why the game ended, as in the state. A referee or a judge may also write `bot_exited`,
            `bot_timeout` or `bad_command`, and a judge `bot_memory`.

            The values so far are `escaped`, `covered`, `hit_wall`, `alarm_expired`, `out_of_fuel`, `resigned`, `out_of_time`, `bot_exited`, `bot_timeout`, `bad_command`, `bot_memory`.
          examples:
          - escaped
          - covered
          - hit_wall
          - alarm_expired
          - out_of_fuel
          - resigned
          - out_of_time
          - bot_exited
          - bot_timeout
          - bad_command
          - bot_memory
        cause:
          type:
          - string
          - 'null'
          description: |-
            For a lost game, a sentence that says what went wrong. It is null where it would tell a
            contest's secret.
        assisted:
          type: boolean
          description: Whether a hint or the autopilot was ever used.
        player:
          type:
          - string
          - 'null'
          description: The player's name; null in a game that has no player.
        alarm_started_at:
          type:
          - integer
          - 'null'
          format: int32
          description: The turn on which `C` was first entered.
          minimum: 0
        view:
          type: array
          items:
            type: string
          description: The latest view.
        maze:
          type:
          - array
          - 'null'
          items:
            type: string
          description: The whole maze, once the game is over.
        map:
          type:
          - string
          - 'null'
          description: The name of its map, once the game is over.
        generator:
          type:
          - string
          - 'null'
          description: |-
            Its generator, once the game is over.

            The values so far are `corridors`, `backtracker`, `rooms`, `caves`.
          examples:
          - corridors
          - backtracker
          - rooms
          - caves
        seed:
          type:
          - string
          - 'null'
          description: Its seed, once the game is over.
        optimum:
          oneOf:
          - $ref: '#/components/schemas/Optimum'
            description: The best that could have been done.
          - type: 'null'
        notes:
          type: array
          items:
            $ref: '#/components/schemas/Note'
          description: What the player wrote with their moves, in the order of the turns.
    Refusal:
      type: object
      description: The problem that the player would get if they asked for a game.
      required:
      - code
      - kind
      - cause
      properties:
        code:
          type: string
        kind:
          type:
          - string
          - 'null'
        cause:
          type: string
    Rejudge:
      type: object
      required:
      - queued
      properties:
        queued:
          type: integer
          format: int64
          description: How many submissions will be judged again.
          minimum: 0
    RejudgeRequest:
      type: object
      properties:
        player:
          type:
          - string
          - 'null'
          description: The player whose submissions to judge again. If absent, everybody's are.
      additionalProperties: false
    Rules:
      type: object
      description: The figures of a game. They never change.
      required:
      - mode
      - rows
      - cols
      - alarm
      - fuel
      - scan_radius
      - walls
      properties:
        mode:
          $ref: '#/components/schemas/Mode'
          description: '`escape` or `coverage`.'
        rows:
          type: integer
          description: The height of the maze.
          minimum: 0
        cols:
          type: integer
          description: The width of the maze.
          minimum: 0
        alarm:
          type:
          - integer
          - 'null'
          format: int32
          description: The moves allowed for the way back; null in coverage.
          minimum: 0
        fuel:
          type: integer
          format: int32
          description: The moves allowed in all.
          minimum: 0
        scan_radius:
          type: integer
          format: int32
          description: How far the scan reaches in each direction.
          minimum: 0
        walls:
          $ref: '#/components/schemas/Walls'
          description: 'What a move into a wall does: `lose` or `block`.'
    Run:
      type: object
      required:
      - id
      - state
      - message
      - records
      properties:
        id:
          type: string
          format: uuid
          description: Whoever has it can read the run, for an hour.
        state:
          $ref: '#/components/schemas/ProgramState'
          description: '`queued`, `judging`, `judged`, `rejected` or `failed`.'
        message:
          type:
          - string
          - 'null'
          description: The compiler's output if it was rejected, or why it failed.
        records:
          type: array
          items:
            $ref: '#/components/schemas/Record'
          description: One for each game, with the bot's stderr as its notes. It is empty until the run is judged.
    RunRequest:
      type: object
      description: A program, and the practice games to play with it.
      required:
      - language
      - source
      - games
      properties:
        language:
          type: string
          description: A name from `GET /v1/languages`.
        source:
          type: string
          description: The file's text, of up to 128 KiB.
        games:
          type: array
          items:
            $ref: '#/components/schemas/SessionRequest'
          description: Each is the body that would create a casual session.
          maxItems: 20
          minItems: 1
        bot_time:
          type:
          - string
          - 'null'
          description: The time that the bot has for each game, from `1s` to `1m`; `10s` if absent.
      additionalProperties: false
    SessionRequest:
      type: object
      description: |-
        At most one source: `map`; `layout`; any of `generator`, `rows`, `cols` and `seed`; `ranked`; or `contest`.
        With none, the default generator runs. Null means absent.
      properties:
        map:
          type:
          - string
          - 'null'
          description: A name from `GET /v1/maps`.
        layout:
          type:
          - string
          - 'null'
          description: Map text.
        generator:
          type:
          - string
          - 'null'
          description: '`corridors` (the default), `backtracker`, `rooms` or `caves`. More may be added.'
          examples:
          - corridors
          - backtracker
          - rooms
          - caves
        rows:
          type:
          - integer
          - 'null'
          format: int32
          description: The height of a generated maze; 15 if absent.
          maximum: 256
          minimum: 7
        cols:
          type:
          - integer
          - 'null'
          format: int32
          description: The width of a generated maze; 30 if absent.
          maximum: 256
          minimum: 7
        seed:
          anyOf:
          - type: integer
          - type:
            - string
            - 'null'
            maxLength: 128
            minLength: 1
          description: Any text of 1 to 128 bytes; an integer means its digits. If absent, the server draws a secret one.
        ranked:
          type:
          - boolean
          - 'null'
          description: Starts a ranked game. It needs a player's key, and allows no other field.
        contest:
          type:
          - string
          - 'null'
          description: |-
            Starts the player's next game in this contest, or takes up their live one. It needs a player's
            key, and allows no other field.
        mode:
          oneOf:
          - $ref: '#/components/schemas/Mode'
          - type: 'null'
          description: '`escape` (the default) or `coverage`.'
        fuel:
          type:
          - integer
          - 'null'
          format: int32
          description: Replaces the map's or the mode's own fuel.
          maximum: 200000
          minimum: 1
        scan_radius:
          type:
          - integer
          - 'null'
          format: int32
          description: How far the scan reaches; 2 if absent.
          maximum: 10
          minimum: 1
        alarm_slack:
          type:
          - integer
          - 'null'
          format: int32
          description: 'Escape only: makes the alarm the shortest way back plus this.'
          maximum: 200000
          minimum: 0
        walls:
          oneOf:
          - $ref: '#/components/schemas/Walls'
          - type: 'null'
          description: 'What a move into a wall does: `lose` (the default), or `block`, which only costs the move.'
      additionalProperties: false
    SkippedRow:
      type: object
      description: A row that is not a person, such as Canvas's `Points Possible`.
      required:
      - line
      - text
      properties:
        line:
          type: integer
          minimum: 0
        text:
          type: string
          description: The start of its first cell that is not empty.
    Standing:
      type: object
      description: How a player stands.
      required:
      - name
      - games
      - wins
      - score
      - margin
      properties:
        name:
          type: string
        games:
          type: integer
          format: int64
          description: All finished ranked games.
        wins:
          type: integer
          format: int64
          description: How many of them were won.
        score:
          type:
          - number
          - 'null'
          format: double
          description: 100 × Σ par ÷ Σ cost over the latest 500 games; null below 100 games.
        margin:
          type:
          - number
          - 'null'
          format: double
          description: Half the 95 % interval of the score; null below 100 games.
    Standings:
      type: object
      title: StandingsReply
      required:
      - standings
      - total
      properties:
        standings:
          type: array
          items:
            $ref: '#/components/schemas/ContestStanding'
          description: Best first.
        total:
          type: integer
          format: int64
          description: On all pages.
          minimum: 0
    State:
      type: object
      description: A game as its player sees it.
      required:
      - id
      - watch_id
      - rules
      - status
      - reason
      - turn
      - position
      - bumped
      - fuel_left
      - alarm_left
      - cells_left
      - assisted
      - player
      - contest
      - deadline
      - expires_at
      - view_origin
      - view
      properties:
        id:
          type: string
          format: uuid
          description: The right to play. Keep it secret.
        watch_id:
          type: string
          format: uuid
          description: The right to look. Share it freely.
        rules:
          $ref: '#/components/schemas/Rules'
        status:
          $ref: '#/components/schemas/Status'
          description: '`playing`, `won` or `lost`.'
        reason:
          type:
          - string
          - 'null'
          description: |-
            Why the game ended: `escaped`, `covered`, `hit_wall`, `alarm_expired`, `out_of_fuel`,
            `resigned` or `out_of_time`. More may be added.

            The values so far are `escaped`, `covered`, `hit_wall`, `alarm_expired`, `out_of_fuel`, `resigned`, `out_of_time`, `bot_exited`, `bot_timeout`, `bad_command`, `bot_memory`.
          examples:
          - escaped
          - covered
          - hit_wall
          - alarm_expired
          - out_of_fuel
          - resigned
          - out_of_time
          - bot_exited
          - bot_timeout
          - bad_command
          - bot_memory
        turn:
          type: integer
          format: int32
          description: The number of moves made.
          minimum: 0
        position:
          $ref: '#/components/schemas/Position'
        bumped:
          type: boolean
          description: Whether the latest move hit a wall.
        fuel_left:
          type: integer
          format: int32
          description: The moves that the tank still holds.
          minimum: 0
        alarm_left:
          type:
          - integer
          - 'null'
          format: int32
          description: The moves left to get back; null until `C` is entered.
          minimum: 0
        cells_left:
          type:
          - integer
          - 'null'
          format: int32
          description: The cells still to visit; null in escape.
          minimum: 0
        assisted:
          type: boolean
          description: Whether a hint or the autopilot was ever used.
        player:
          type:
          - string
          - 'null'
          description: The player's name; null outside ranked play and contests.
        contest:
          oneOf:
          - $ref: '#/components/schemas/ContestRound'
            description: Null outside a contest.
          - type: 'null'
        deadline:
          type:
          - string
          - 'null'
          format: date-time
          description: When a contest's game is lost unless it has ended; else null.
        expires_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When the session is removed unless it changes; null if never.
        view_origin:
          $ref: '#/components/schemas/Position'
        view:
          type: array
          items:
            type: string
          description: |-
            Rows of `#` wall, `.` floor, `T` start, `C` control room and `?` unscanned, with the top left
            at `view_origin`. The player is not marked.
    Status:
      type: string
      enum:
      - playing
      - won
      - lost
    Submission:
      type: object
      description: A program that a player handed in to a code contest.
      required:
      - id
      - player
      - language
      - submitted_at
      - state
      - message
      - attempt
      - wins
      - efficiency
      - record
      - games
      - games_judged
      - ahead
      properties:
        id:
          type: integer
          format: int64
          minimum: 0
        player:
          type: string
        language:
          type: string
        source:
          type: string
          description: A list of submissions leaves it out.
        submitted_at:
          type: string
          format: date-time
        state:
          $ref: '#/components/schemas/ProgramState'
          description: '`queued`, `judging`, `judged`, `rejected` or `failed`. A rejudge makes it `queued` again.'
        message:
          type:
          - string
          - 'null'
          description: Why it was rejected or failed, or why a rejudge left its results as they were.
        attempt:
          type:
          - integer
          - 'null'
          format: int32
          description: The attempt that it counts as, once it has been judged.
          minimum: 0
        wins:
          type:
          - integer
          - 'null'
          format: int32
          description: The games that it won in that attempt.
          minimum: 0
        efficiency:
          type:
          - number
          - 'null'
          format: double
          description: The efficiency of that attempt, as in the standings.
        record:
          oneOf:
          - $ref: '#/components/schemas/Record'
            description: The game on the map `corridor` that got it rejected. It is null in a list of submissions.
          - type: 'null'
        games:
          type: integer
          format: int32
          description: The games in one attempt.
          minimum: 0
        games_judged:
          type: integer
          format: int32
          description: How many of them the judges have played so far.
          minimum: 0
        ahead:
          type:
          - integer
          - 'null'
          format: int32
          description: While it is queued, how many others are before it in the queue.
          minimum: 0
    SubmissionList:
      type: object
      required:
      - submissions
      - total
      properties:
        submissions:
          type: array
          items:
            $ref: '#/components/schemas/Submission'
          description: Newest first.
        total:
          type: integer
          format: int64
          description: On all pages.
          minimum: 0
    Task:
      type: object
      description: A program, and the games to play with it in order.
      required:
      - lease
      - language
      - source
      - bot_time_ms
      - games
      properties:
        lease:
          type: string
          format: uuid
        language:
          type: string
        source:
          type: string
        bot_time_ms:
          type: integer
          format: int64
          description: The time that the bot has for each game, in milliseconds.
          minimum: 0
        games:
          type: array
          items:
            $ref: '#/components/schemas/TaskGame'
    TaskGame:
      type: object
      required:
      - maze
      - rules
      properties:
        maze:
          type: array
          items:
            type: string
          description: The rows of the whole maze, as in a record.
        rules:
          $ref: '#/components/schemas/Rules'
    TaskReport:
      oneOf:
      - type: object
        description: The task's first games, of which there is at least one. The rest become a later task.
        required:
        - played
        properties:
          played:
            type: array
            items:
              $ref: '#/components/schemas/PlayedGame'
            description: The task's first games, of which there is at least one. The rest become a later task.
      - type: object
        description: The program did not build. The text is the compiler's output, which the author is shown.
        required:
        - rejected
        properties:
          rejected:
            type: string
            description: The program did not build. The text is the compiler's output, which the author is shown.
      - type: object
        description: The judge could not do its work. The text is for the server's log only.
        required:
        - failed
        properties:
          failed:
            type: string
            description: The judge could not do its work. The text is for the server's log only.
      description: How a task went.
    TaskRequest:
      type: object
      description: Asks for a task in one of the languages of the judge's latest heartbeat.
      required:
      - judge
      - lane
      properties:
        judge:
          type: string
          format: uuid
        lane:
          type: string
          description: '`quick` for first checks and runs, or `contest` for the games of submissions.'
      additionalProperties: false
    View:
      type: string
      enum:
      - full
      - scan
    Walls:
      type: string
      enum:
      - lose
      - block
    WatchEvent:
      type: object
      description: A game, and the moves and notes since the event before.
      required:
      - watch_id
      - rules
      - status
      - reason
      - turn
      - position
      - bumped
      - fuel_left
      - alarm_left
      - cells_left
      - assisted
      - player
      - contest
      - deadline
      - expires_at
      - view_origin
      - view
      - played
      - notes
      properties:
        watch_id:
          type: string
          format: uuid
          description: The right to look. Share it freely.
        rules:
          $ref: '#/components/schemas/Rules'
        status:
          $ref: '#/components/schemas/Status'
          description: '`playing`, `won` or `lost`.'
        reason:
          type:
          - string
          - 'null'
          description: |-
            Why the game ended: `escaped`, `covered`, `hit_wall`, `alarm_expired`, `out_of_fuel`,
            `resigned` or `out_of_time`. More may be added.

            The values so far are `escaped`, `covered`, `hit_wall`, `alarm_expired`, `out_of_fuel`, `resigned`, `out_of_time`, `bot_exited`, `bot_timeout`, `bad_command`, `bot_memory`.
          examples:
          - escaped
          - covered
          - hit_wall
          - alarm_expired
          - out_of_fuel
          - resigned
          - out_of_time
          - bot_exited
          - bot_timeout
          - bad_command
          - bot_memory
        turn:
          type: integer
          format: int32
          description: The number of moves made.
          minimum: 0
        position:
          $ref: '#/components/schemas/Position'
        bumped:
          type: boolean
          description: Whether the latest move hit a wall.
        fuel_left:
          type: integer
          format: int32
          description: The moves that the tank still holds.
          minimum: 0
        alarm_left:
          type:
          - integer
          - 'null'
          format: int32
          description: The moves left to get back; null until `C` is entered.
          minimum: 0
        cells_left:
          type:
          - integer
          - 'null'
          format: int32
          description: The cells still to visit; null in escape.
          minimum: 0
        assisted:
          type: boolean
          description: Whether a hint or the autopilot was ever used.
        player:
          type:
          - string
          - 'null'
          description: The player's name; null outside ranked play and contests.
        contest:
          oneOf:
          - $ref: '#/components/schemas/ContestRound'
            description: Null outside a contest.
          - type: 'null'
        deadline:
          type:
          - string
          - 'null'
          format: date-time
          description: When a contest's game is lost unless it has ended; else null.
        expires_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When the session is removed unless it changes; null if never.
        view_origin:
          $ref: '#/components/schemas/Position'
        view:
          type: array
          items:
            type: string
          description: |-
            Rows of `#` wall, `.` floor, `T` start, `C` control room and `?` unscanned, with the top left
            at `view_origin`. The player is not marked.
        played:
          type: array
          items:
            $ref: '#/components/schemas/Direction'
          description: The moves that led here.
        notes:
          type: array
          items:
            $ref: '#/components/schemas/Note'
          description: 'In an event: the notes that came with `played`.'
    WatchState:
      type: object
      description: A game as a spectator sees it.
      required:
      - watch_id
      - rules
      - status
      - reason
      - turn
      - position
      - bumped
      - fuel_left
      - alarm_left
      - cells_left
      - assisted
      - player
      - contest
      - deadline
      - expires_at
      - view_origin
      - view
      properties:
        watch_id:
          type: string
          format: uuid
          description: The right to look. Share it freely.
        rules:
          $ref: '#/components/schemas/Rules'
        status:
          $ref: '#/components/schemas/Status'
          description: '`playing`, `won` or `lost`.'
        reason:
          type:
          - string
          - 'null'
          description: |-
            Why the game ended: `escaped`, `covered`, `hit_wall`, `alarm_expired`, `out_of_fuel`,
            `resigned` or `out_of_time`. More may be added.

            The values so far are `escaped`, `covered`, `hit_wall`, `alarm_expired`, `out_of_fuel`, `resigned`, `out_of_time`, `bot_exited`, `bot_timeout`, `bad_command`, `bot_memory`.
          examples:
          - escaped
          - covered
          - hit_wall
          - alarm_expired
          - out_of_fuel
          - resigned
          - out_of_time
          - bot_exited
          - bot_timeout
          - bad_command
          - bot_memory
        turn:
          type: integer
          format: int32
          description: The number of moves made.
          minimum: 0
        position:
          $ref: '#/components/schemas/Position'
        bumped:
          type: boolean
          description: Whether the latest move hit a wall.
        fuel_left:
          type: integer
          format: int32
          description: The moves that the tank still holds.
          minimum: 0
        alarm_left:
          type:
          - integer
          - 'null'
          format: int32
          description: The moves left to get back; null until `C` is entered.
          minimum: 0
        cells_left:
          type:
          - integer
          - 'null'
          format: int32
          description: The cells still to visit; null in escape.
          minimum: 0
        assisted:
          type: boolean
          description: Whether a hint or the autopilot was ever used.
        player:
          type:
          - string
          - 'null'
          description: The player's name; null outside ranked play and contests.
        contest:
          oneOf:
          - $ref: '#/components/schemas/ContestRound'
            description: Null outside a contest.
          - type: 'null'
        deadline:
          type:
          - string
          - 'null'
          format: date-time
          description: When a contest's game is lost unless it has ended; else null.
        expires_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When the session is removed unless it changes; null if never.
        view_origin:
          $ref: '#/components/schemas/Position'
        view:
          type: array
          items:
            type: string
          description: |-
            Rows of `#` wall, `.` floor, `T` start, `C` control room and `?` unscanned, with the top left
            at `view_origin`. The player is not marked.
  responses:
    Problem400:
      description: '`malformed_request`'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Bad Request
            status: 400
            code: malformed_request
            detail: the body must be a JSON object, such as {}
            cause: the body must be a JSON object, such as {}
    Problem401:
      description: '`unauthorized`'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Unauthorized
            status: 401
            code: unauthorized
            detail: 'this server needs its access key; send `Authorization: Bearer KEY`'
            cause: this server needs its access key
            kind: needs_access_key
    Problem403:
      description: '`forbidden`'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Forbidden
            status: 403
            code: forbidden
            detail: a ranked game allows no hint; play it out, or resign
            cause: a ranked game allows no hint; play it out, or resign
    Problem404:
      description: '`not_found`'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Not Found
            status: 404
            code: not_found
            detail: there is no such session; its id is wrong, or it was deleted or has expired
            cause: there is no such session; its id is wrong, or it was deleted or has expired
            kind: no_session
    Problem405:
      description: '`method_not_allowed`'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Method Not Allowed
            status: 405
            code: method_not_allowed
            detail: this route does not take PUT; see the Allow header
            cause: this route does not take PUT; see the Allow header
    Problem408:
      description: '`request_timeout`'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Request Timeout
            status: 408
            code: request_timeout
            detail: the body took over 8 seconds; send it at once
            cause: the body took over 8 seconds; send it at once
    Problem409:
      description: '`game_over`, `turn_conflict`, `name_taken`, `ranked_in_progress`, `contest_closed`, `contest_done`, `contest_open`, `contest_revealed`, `has_contest_games`, `no_judge`'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Conflict
            status: 409
            code: game_over
            detail: 'the game is over: lost, hit_wall; create a new session to play again'
            cause: 'the game is over: lost, hit_wall'
    Problem413:
      description: '`too_large`'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Payload Too Large
            status: 413
            code: too_large
            detail: the body is over 512 KiB; send a smaller one
            cause: the body is over 512 KiB; send a smaller one
    Problem415:
      description: '`unsupported_media_type`'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Unsupported Media Type
            status: 415
            code: unsupported_media_type
            detail: the body is compressed; send it uncompressed, with no Content-Encoding
            cause: the body is compressed; send it uncompressed, with no Content-Encoding
    Problem422:
      description: '`invalid_request`, `invalid_direction`, `invalid_map`, `unknown_map`, `unwinnable`'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Unprocessable Entity
            status: 422
            code: invalid_request
            detail: scan_radius must be from 1 to 10, not 11
            cause: scan_radius must be from 1 to 10, not 11
    Problem429:
      description: '`rate_limited`'
      headers:
        Retry-After:
          schema:
            type: integer
          description: Seconds to wait.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Too Many Requests
            status: 429
            code: rate_limited
            detail: this address creates too much; try again in 1 s
            cause: this address creates too much; try again in 1 s
    Problem500:
      description: '`internal_error`'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Internal Server Error
            status: 500
            code: internal_error
            detail: the server has a bug; please give its host this reply's X-Request-Id
            cause: the server has a bug; please give its host this reply's X-Request-Id
    Problem503:
      description: '`unavailable`'
      headers:
        Retry-After:
          schema:
            type: integer
          description: Seconds to wait.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Service Unavailable
            status: 503
            code: unavailable
            detail: the database is unavailable; try again in a moment, and send `turn` with a move
            cause: the database is unavailable
            kind: database_down
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
      description: The server's access key, where it has one, a player's key, the admin key, or the judges' key.
security:
- {}
- bearer: []
