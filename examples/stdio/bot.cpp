// A starter bot over stdio: c++ -o bot examples/stdio/bot.cpp && labyrinth run -- ./bot

#include <iostream>
#include <string>
#include <vector>

const char *const NAMES[] = {"UP", "DOWN", "LEFT", "RIGHT"};
struct Way { int cell, length, first_step; };

// The shortest way to a `goal` symbol over known floor. Its length is 0 if there is none.
Way route(std::string view, int width, int start, char goal) {
    const int steps[] = {-width, width, -1, 1};
    std::vector<Way> queue = {{start, 0, 0}};
    for (std::size_t next = 0; next < queue.size(); next++)
        for (int step = 0; step < 4; step++) {
            Way from = queue[next], to = {from.cell + steps[step], from.length + 1, from.length ? from.first_step : step};
            char symbol = to.cell >= 0 && to.cell < int(view.size()) ? view[to.cell] : '#';
            if (symbol == goal) return to;
            if (symbol == '.' || symbol == 'T') queue.push_back(to), view[to.cell] = '#'; // Each only once.
        }
    return queue[0];
}

int main() {
    int rows, cols, alarm, row, col;
    std::cin >> rows >> cols >> alarm;
    for (char goal = '?'; std::cin >> row >> col;) {
        std::string view, line; // One string, with a wall in place of each line break.
        for (int count = 0; count < rows && std::cin >> line; count++) view += line + '#';
        int width = cols + 1, player = row * width + col, room = int(view.find('C'));
        int way_back = room < 0 ? 0 : route(view, width, room, 'T').length;
        if (player == room) goal = 'T';
        else if (goal == '?' && way_back > 0 && way_back <= alarm) goal = 'C'; // Any sooner would lose.
        std::cout << NAMES[route(view, width, player, goal).first_step] << std::endl;
    }
}
