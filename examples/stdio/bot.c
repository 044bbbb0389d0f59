// A starter bot over stdio: cc -o bot examples/stdio/bot.c && labyrinth run -- ./bot

#include <stdio.h>
#include <string.h>

enum { MAX_CELLS = 1026 * 1026 };

static const char *const NAMES[] = {"UP", "DOWN", "LEFT", "RIGHT"};
// The view has a margin of zeros all round, so a step never leaves the array.
static char view[MAX_CELLS];
static int width, cells;

typedef struct {
    int cell, length, first_step;
} Way;

// The shortest way to a `goal` symbol over known floor. Its length is 0 if there is none.
static Way route(int start, char goal) {
    static Way queue[MAX_CELLS];
    static char reached[MAX_CELLS];
    const int steps[] = {-width, width, -1, 1};
    memset(reached, 0, cells);
    queue[0] = (Way){start, 0, 0};
    reached[start] = 1;
    for (int next = 0, end = 1; next < end; next++) {
        for (int step = 0; step < 4; step++) {
            Way from = queue[next];
            Way to = {from.cell + steps[step], from.length + 1, from.length ? from.first_step : step};
            if (view[to.cell] == goal) return to;
            if ((view[to.cell] == '.' || view[to.cell] == 'T') && !reached[to.cell]) {
                reached[to.cell] = 1;
                queue[end++] = to;
            }
        }
    }
    return queue[0];
}

int main(void) {
    int rows, cols, alarm, row, col;
    char goal = '?';
    if (scanf("%d %d %d", &rows, &cols, &alarm) != 3) return 1;
    width = cols + 2;
    cells = (rows + 2) * width;
    while (scanf("%d %d", &row, &col) == 2) {
        for (int line = 1; line <= rows; line++)
            if (scanf("%1024s", &view[line * width + 1]) != 1) return 1;
        int player = (row + 1) * width + col + 1;
        const char *room = memchr(view, 'C', cells);
        if (view[player] == 'C') {
            goal = 'T';
        } else if (goal == '?' && room) {
            // Entering it without a short way back would lose.
            int way_back = route((int)(room - view), 'T').length;
            if (way_back > 0 && way_back <= alarm) goal = 'C';
        }
        puts(NAMES[route(player, goal).first_step]);
    }
    return 0;
}
