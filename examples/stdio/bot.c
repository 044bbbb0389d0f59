// A starter bot over stdio: cc -o bot examples/stdio/bot.c && labyrinth run -- ./bot

#include <stdio.h>
#include <string.h>

// The view has a margin of zeros all round, so a step never leaves the array.
enum { WIDTH = 258, CELLS = WIDTH * WIDTH };

static const char *const NAMES[] = {"UP", "DOWN", "LEFT", "RIGHT"};
static const int STEPS[] = {-WIDTH, WIDTH, -1, 1};
static char view[CELLS];

typedef struct {
    int cell, length, first_step;
} Way;

// The shortest way to a `goal` symbol over known floor. Its length is 0 if there is none.
static Way route(int start, char goal) {
    static Way queue[CELLS];
    static char reached[CELLS];
    memset(reached, 0, sizeof reached);
    queue[0] = (Way){start, 0, 0};
    reached[start] = 1;
    for (int next = 0, end = 1; next < end; next++) {
        for (int step = 0; step < 4; step++) {
            Way from = queue[next];
            Way to = {from.cell + STEPS[step], from.length + 1, from.length ? from.first_step : step};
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
    int rows, alarm, row, col;
    char goal = '?';
    if (scanf("%d %*d %d", &rows, &alarm) != 2) return 1;
    while (scanf("%d %d", &row, &col) == 2) {
        for (int line = 1; line <= rows; line++)
            if (scanf("%256s", &view[line * WIDTH + 1]) != 1) return 1;
        int player = (row + 1) * WIDTH + col + 1;
        const char *room = memchr(view, 'C', sizeof view);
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
