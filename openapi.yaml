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
          type: string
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
          description: The player's live game in that contest.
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
            text/plain:
              schema:
                type: string
              example: |
                id     3f2b8c1e-5d4a-4e6f-9a70-1c2d3e4f5a6b
                watch  http://localhost:8080/watch/4a979402-3d0e-4df3-a279-318a0493977d
                status playing
                turn   0   fuel 1200   alarm 3 (not started)   row 1, col 1

                ####??
                #@..??
                ####??
        '201':
          description: The new game.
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
            text/plain:
              schema:
                type: string
              example: |
                id     3f2b8c1e-5d4a-4e6f-9a70-1c2d3e4f5a6b
                watch  http://localhost:8080/watch/4a979402-3d0e-4df3-a279-318a0493977d
                status playing
                turn   0   fuel 1200   alarm 3 (not started)   row 1, col 1

                ####??
                #@..??
                ####??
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
      - {}
      - bearer: []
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
          type: string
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
          description: The game after the moves, which are stored.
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
            text/plain:
              schema:
                type: string
              example: |
                id     3f2b8c1e-5d4a-4e6f-9a70-1c2d3e4f5a6b
                watch  http://localhost:8080/watch/4a979402-3d0e-4df3-a279-318a0493977d
                status playing
                turn   1   fuel 1199   alarm 3 (not started)   row 1, col 2

                #####?
                #T@.C?
                #####?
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
          type: string
      - name: format
        in: query
        description: '`json` (the default), or `text` for a picture. `Accept: text/plain` asks for that too.'
        required: false
        schema:
          type: string
      responses:
        '200':
          description: The game as it stands.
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
            text/plain:
              schema:
                type: string
              example: |
                id     3f2b8c1e-5d4a-4e6f-9a70-1c2d3e4f5a6b
                watch  http://localhost:8080/watch/4a979402-3d0e-4df3-a279-318a0493977d
                status playing
                turn   1   fuel 1199   alarm 3 (not started)   row 1, col 2

                #####?
                #T@.C?
                #####?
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
          type: string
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
          description: The game after the moves.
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
            text/plain:
              schema:
                type: string
              example: |
                id     3f2b8c1e-5d4a-4e6f-9a70-1c2d3e4f5a6b
                watch  http://localhost:8080/watch/4a979402-3d0e-4df3-a279-318a0493977d
                played RIGHT RIGHT RIGHT LEFT LEFT LEFT
                status won (escaped)
                turn   6   fuel 1194   alarm 0 (running)   row 1, col 1

                ######
                #@..C#
                ######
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
          type: string
      - name: format
        in: query
        description: '`json` (the default), or `text` for a picture. `Accept: text/plain` asks for that too.'
        required: false
        schema:
          type: string
      responses:
        '200':
          description: The finished game.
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
            text/plain:
              schema:
                type: string
              example: |
                id     3f2b8c1e-5d4a-4e6f-9a70-1c2d3e4f5a6b
                watch  http://localhost:8080/watch/4a979402-3d0e-4df3-a279-318a0493977d
                status lost (resigned)
                turn   1   fuel 1199   alarm 3 (not started)   row 1, col 2

                #####?
                #T@.C?
                #####?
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
      security:
      - {}
      - bearer: []
  /v1/watch/{watch_id}:
    get:
      tags:
      - watching
      summary: Watch the state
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
          type: string
      - name: format
        in: query
        description: '`json` (the default), or `text` for a picture. `Accept: text/plain` asks for that too.'
        required: false
        schema:
          type: string
      responses:
        '200':
          description: The game as it stands, without its id.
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
            text/plain:
              schema:
                type: string
              example: |
                watch  http://localhost:8080/watch/4a979402-3d0e-4df3-a279-318a0493977d
                status playing
                turn   1   fuel 1199   alarm 3 (not started)   row 1, col 2

                #####?
                #T@.C?
                #####?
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
  /v1/watch/{watch_id}/replay:
    get:
      tags:
      - watching
      summary: Watch the record
      description: Until a contest is revealed, only the admin key gets the maze of one of its games.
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
      security:
      - {}
      - bearer: []
  /v1/watch/{watch_id}/events:
    get:
      tags:
      - watching
      summary: Follow a game live
      description: |-
        Server-sent events named `state`: one on connecting, then one after each change. The data is a
        `WatchState` with `played`, the moves since the event before, and their `notes`. Quick changes may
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
          type: string
      responses:
        '200':
          description: The stream.
          content:
            text/event-stream:
              example: |+
                event: state
                data: {"watch_id":"4a979402-3d0e-4df3-a279-318a0493977d","rules":{"mode":"escape","rows":3,"cols":6,"alarm":3,"fuel":1200,"scan_radius":2,"walls":"lose"},"status":"playing","reason":null,"turn":1,"position":{"row":1,"col":2},"bumped":false,"fuel_left":1199,"alarm_left":null,"cells_left":null,"assisted":false,"player":null,"contest":null,"deadline":null,"expires_at":"2027-01-15T08:00:00Z","view_origin":{"row":0,"col":0},"view":["#####?","#T..C?","#####?"],"played":["RIGHT"],"notes":[]}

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
  /v1/players:
    get:
      tags:
      - host
      summary: List the players
      operationId: list_players
      parameters:
      - name: group
        in: query
        description: Only the players of this group.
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
          description: The player, with its key.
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
      security:
      - {}
      - bearer: []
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
          description: Its standing and its latest games.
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
        description: Removes the player even if it has contest games.
        required: false
        schema:
          type: boolean
      responses:
        '204':
          description: It is gone, with its games and results.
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
              group: 7b
        required: true
      responses:
        '200':
          description: The player as it is now.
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
      description: The body is the file as it was saved, of up to 8 MiB. A bad row makes nobody.
      operationId: import_players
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
        required: true
      responses:
        '200':
          description: The list with two more columns, `player` and `key`.
          content:
            text/csv:
              schema:
                type: string
              example: |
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
      security:
      - {}
      - bearer: []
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
      security:
      - {}
      - bearer: []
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
                  game_time: 1h
                  mode: escape
                  fuel: null
                  scan_radius: 2
                  alarm_slack: null
                  walls: lose
                  own_mazes: false
                  private: false
                  revealed: false
                  public_games: false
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
      - {}
      - bearer: []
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
                game_time: 1h
                mode: escape
                fuel: null
                scan_radius: 2
                alarm_slack: null
                walls: lose
                own_mazes: false
                private: false
                revealed: false
                public_games: false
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
                game_time: 1h
                mode: escape
                fuel: null
                scan_radius: 2
                alarm_slack: null
                walls: lose
                own_mazes: false
                private: false
                revealed: false
                public_games: false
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
      - {}
      - bearer: []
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
                game_time: 1h
                mode: escape
                fuel: null
                scan_radius: 2
                alarm_slack: null
                walls: lose
                own_mazes: false
                private: false
                revealed: false
                public_games: false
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
      description: In a private contest they need the admin key, or a player's key for its own row.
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
      security:
      - {}
      - bearer: []
  /v1/contests/{name}/games:
    get:
      tags:
      - contests
      summary: List a contest's games
      description: |-
        The host gets all, and a player its own. Anyone gets all once the contest is revealed, or if it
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
      security:
      - {}
      - bearer: []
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
                  group: null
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
          type: string
          description: '`scout` (the default), `bfs` or `junctions`. More may be added.'
        steps:
          type: integer
          format: int32
          description: The most moves to play; 10,000 if absent.
          maximum: 10000
          minimum: 1
        turn:
          type: integer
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
          type: string
          description: '`playing`, `won` or `lost`.'
        reason:
          type:
          - string
          - 'null'
          description: |-
            Why the game ended: `escaped`, `covered`, `hit_wall`, `alarm_expired`, `out_of_fuel`,
            `resigned` or `out_of_time`. More may be added.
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
            type: string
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
      - game_time
      - mode
      - fuel
      - scan_radius
      - alarm_slack
      - walls
      - own_mazes
      - private
      - revealed
      - public_games
      properties:
        name:
          type: string
        title:
          type: string
        state:
          type: string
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
        game_time:
          type: string
          description: How long one game may take, such as `1h`.
        mode:
          type: string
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
          type: string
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
          type: string
          maxLength: 200
        opens_at:
          type: string
          description: A time in RFC 3339, or `now`.
        closes_at:
          type:
          - string
          - 'null'
          description: |-
            A time in RFC 3339, `now`, or null for never. `now`, or a change to a time that has passed,
            also ends the later closes that were granted.
        attempts:
          type: integer
          format: int32
          maximum: 1000
          minimum: 1
        groups:
          type:
          - array
          - 'null'
          items:
            type: string
          description: Null or empty lets all groups enter.
        private:
          type: boolean
        revealed:
          type: boolean
          description: Makes the mazes public, for good. It is refused while anyone can still play.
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
          type: string
          description: '`playing`, `won` or `lost`.'
        reason:
          type:
          - string
          - 'null'
          description: Why the game ended, as in the state.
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
          type: string
          description: The name if absent.
          maxLength: 200
        layouts:
          type: array
          items:
            $ref: '#/components/schemas/Layout'
          description: The mazes, in the order of play.
          maxItems: 200
          minItems: 1
        games:
          type: integer
          format: int32
          description: How many mazes to generate, from a secret seed.
          maximum: 1000
          minimum: 1
        generator:
          type: string
          description: If absent, each generator in turn.
        rows:
          type: integer
          format: int32
          description: 15 if absent.
          maximum: 256
          minimum: 7
        cols:
          type: integer
          format: int32
          description: 30 if absent.
          maximum: 256
          minimum: 7
        own_mazes:
          type: boolean
          description: Generates new mazes for each player and attempt.
        mode:
          type: string
          description: As for a session.
        fuel:
          type: integer
          format: int32
          description: As for a session.
          maximum: 200000
          minimum: 1
        scan_radius:
          type: integer
          format: int32
          description: As for a session.
          maximum: 10
          minimum: 1
        alarm_slack:
          type: integer
          format: int32
          description: As for a session.
          maximum: 200000
          minimum: 0
        walls:
          type: string
          description: As for a session.
        attempts:
          type: integer
          format: int32
          description: 1 if absent. A player's best attempt counts.
          maximum: 1000
          minimum: 1
        opens_at:
          type: string
          format: date-time
          description: Now if absent.
        closes_at:
          type: string
          format: date-time
          description: Never if absent.
        game_time:
          type: string
          description: How long one game may take, such as `90s` or `2h`; `1h` if absent.
        groups:
          type: array
          items:
            type: string
          description: The groups that may enter. If absent, every player that the host made or put in a group.
          maxItems: 1000
        private:
          type: boolean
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
          type: string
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
          description: How many of those they have not begun.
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
          description: 'What they can do now: `start_game` or `resume_game`. Null if they can do nothing.'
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
          type: integer
          format: int32
          description: How many attempts to add.
          maximum: 1000
          minimum: 1
        closes_at:
          type: string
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
            type: string
          description: The way to `target`, all over scanned floor.
        target:
          $ref: '#/components/schemas/Position'
        goal:
          type: string
          description: 'Why: `explore`, `control_room`, `start` or `cover`. More may be added.'
    HintRequest:
      type: object
      properties:
        strategy:
          type: string
          description: '`scout` (the default), `bfs` or `junctions`. More may be added.'
      additionalProperties: false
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
    MoveRequest:
      type: object
      description: One of `direction` and `directions`. Letter case is free.
      properties:
        direction:
          type: string
          description: '`UP`, `DOWN`, `LEFT` or `RIGHT`.'
        directions:
          type: array
          items:
            type: string
          description: Several, stored whole or not at all. They stop where the game ends, or one hits a wall.
          maxItems: 10000
          minItems: 1
        turn:
          type: integer
          format: int64
          description: The turn last seen. With it, a request that is sent twice is played once.
          minimum: 0
        note:
          type: string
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
            type: string
          description: Its moves.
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
            description: Its ranked game that is being played, if any.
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
          type: string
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
          type: boolean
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
          type: string
          description: The person's name, shown to the host alone.
          maxLength: 200
        email:
          type: string
          description: Shown to the host alone.
          maxLength: 200
        student_id:
          type: string
          description: What the school calls this person, shown to the host alone.
          maxLength: 200
        groups:
          type: array
          items:
            type: string
          description: Classes or teams, shown to the host alone. A contest can be limited to some groups.
          maxItems: 100
        group:
          type: string
          description: A single group, in place of `groups`.
          maxLength: 200
      additionalProperties: false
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
          description: A stable name for the cause. More may be added.
        detail:
          type: string
          description: The cause and the cure, for people.
        cause:
          type: string
          description: The cause alone, for a client that words its own advice.
        kind:
          type: string
          description: A finer name than `code`, where one code has several causes. More may be added.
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
          type: string
          description: '`won` or `lost`.'
        reason:
          type: string
          description: Why the game ended, as in the state.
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
            type: string
          description: Every move, in order.
        status:
          type: string
          description: '`playing`, `won` or `lost`.'
        reason:
          type:
          - string
          - 'null'
          description: |-
            Why the game ended, as in the state. A referee or a judge may also write `bot_exited`,
            `bot_timeout` or `bad_command`, and a judge `bot_memory`.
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
          description: Its generator, once the game is over.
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
          description: What the player wrote with its moves, in the order of the turns.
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
          type: string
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
          type: string
          description: 'What a move into a wall does: `lose` or `block`.'
    SessionRequest:
      type: object
      description: |-
        At most one source: `map`; `layout`; any of `generator`, `rows`, `cols` and `seed`; `ranked`; or `contest`.
        With none, the default generator runs. Null means absent.
      properties:
        map:
          type: string
          description: A name from `GET /v1/maps`.
        layout:
          type: string
          description: Map text.
        generator:
          type: string
          description: '`corridors` (the default), `backtracker`, `rooms` or `caves`. More may be added.'
        rows:
          type: integer
          format: int32
          description: The height of a generated maze; 15 if absent.
          maximum: 256
          minimum: 7
        cols:
          type: integer
          format: int32
          description: The width of a generated maze; 30 if absent.
          maximum: 256
          minimum: 7
        seed:
          type: string
          description: Any text of 1 to 128 bytes; an integer means its digits. If absent, the server draws a secret one.
          maxLength: 128
          minLength: 1
        ranked:
          type: boolean
          description: Starts a ranked game. It needs a player's key, and allows no other field.
        contest:
          type: string
          description: |-
            Starts the player's next game in this contest, or takes up its live one. It needs a player's
            key, and allows no other field.
        mode:
          type: string
          description: '`escape` (the default) or `coverage`.'
        fuel:
          type: integer
          format: int32
          description: Replaces the map's or the mode's own fuel.
          maximum: 200000
          minimum: 1
        scan_radius:
          type: integer
          format: int32
          description: How far the scan reaches; 2 if absent.
          maximum: 10
          minimum: 1
        alarm_slack:
          type: integer
          format: int32
          description: 'Escape only: makes the alarm the shortest way back plus this.'
          maximum: 200000
          minimum: 0
        walls:
          type: string
          description: 'What a move into a wall does: `lose` (the default), or `block`, which only costs the move.'
      additionalProperties: false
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
          type: string
          description: '`playing`, `won` or `lost`.'
        reason:
          type:
          - string
          - 'null'
          description: |-
            Why the game ended: `escaped`, `covered`, `hit_wall`, `alarm_expired`, `out_of_fuel`,
            `resigned` or `out_of_time`. More may be added.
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
          type: string
          description: '`playing`, `won` or `lost`.'
        reason:
          type:
          - string
          - 'null'
          description: |-
            Why the game ended: `escaped`, `covered`, `hit_wall`, `alarm_expired`, `out_of_fuel`,
            `resigned` or `out_of_time`. More may be added.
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
      description: '`game_over`, `turn_conflict`, `name_taken`, `ranked_in_progress`, `contest_closed`, `contest_done`, `contest_open`, `contest_revealed`, `has_contest_games`'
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
      description: The server's access key, where it has one, a player's key, or the admin key.
