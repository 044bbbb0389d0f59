// A starter bot over stdio: javac -d . examples/stdio/Bot.java && labyrinth run -- java Bot

import java.util.*;

public class Bot {
    static final String[] NAMES = {"UP", "DOWN", "LEFT", "RIGHT"};
    record Way(int cell, int length, int firstStep) {}

    /** The shortest way to a {@code goal} symbol over known floor. Its length is 0 if there is none. */
    static Way route(String view, int width, int start, char goal) {
        int[] steps = {-width, width, -1, 1};
        var reached = new HashSet<>(List.of(start));
        for (var queue = new ArrayDeque<>(List.of(new Way(start, 0, 0))); !queue.isEmpty(); queue.pop())
            for (int step = 0; step < 4; step++) {
                Way from = queue.peek(), to = new Way(from.cell + steps[step], from.length + 1, from.length > 0 ? from.firstStep : step);
                char symbol = to.cell >= 0 && to.cell < view.length() ? view.charAt(to.cell) : '#';
                if (symbol == goal) return to;
                if ((symbol == '.' || symbol == 'T') && reached.add(to.cell)) queue.add(to);
            }
        return new Way(start, 0, 0);
    }

    public static void main(String[] args) {
        var in = new Scanner(System.in);
        int rows = in.nextInt(), width = in.nextInt() + 1, alarm = in.nextInt();
        for (char goal = '?'; in.hasNextInt(); ) {
            int player = in.nextInt() * width + in.nextInt();
            var view = ""; // One string, with a wall in place of each line break.
            for (int row = 0; row < rows; row++) view += in.next() + "#";
            int room = view.indexOf('C'), wayBack = room < 0 ? 0 : route(view, width, room, 'T').length;
            if (player == room) goal = 'T';
            else if (goal == '?' && wayBack > 0 && wayBack <= alarm) goal = 'C'; // Any sooner would lose.
            System.out.println(NAMES[route(view, width, player, goal).firstStep]);
        }
    }
}
