// A starter bot over stdio, as a console project's Program.cs, or alone with .NET 10:
// dotnet build examples/stdio/bot.cs -o out -p:PublishAot=false && labyrinth run -- dotnet out/bot.dll

using System; using System.Collections.Generic; using System.Linq;

string[] names = ["UP", "DOWN", "LEFT", "RIGHT"];
int[]? ReadNumbers() => Console.ReadLine()?.Split().Select(int.Parse).ToArray();
if (ReadNumbers() is not [var rows, var cols, var alarm]) return;
// The view is one string, with a wall in place of each line break.
int[] steps = [-cols - 1, cols + 1, -1, 1];
for (var goal = '?'; ReadNumbers() is [var row, var col];)
{
    var view = string.Join('#', Enumerable.Range(0, rows).Select(_ => Console.ReadLine()));
    int player = row * (cols + 1) + col, room = view.IndexOf('C');
    if (player == room) goal = 'T';
    else if (goal == '?' && room >= 0 && Route(view, room, 'T').Length <= alarm) goal = 'C'; // Any sooner would lose.
    Console.WriteLine(names[Route(view, player, goal).FirstStep]);
}

// The shortest way to a `goal` symbol over known floor. If there is none, it is endless.
(int Length, int FirstStep) Route(string view, int start, char goal)
{
    Queue<(int Cell, int Length, int FirstStep)> queue = new([(start, 0, 0)]);
    HashSet<int> reached = [start];
    while (queue.TryDequeue(out var from))
        for (var step = 0; step < 4; step++)
        {
            int cell = from.Cell + steps[step], firstStep = from.Length > 0 ? from.FirstStep : step;
            var symbol = cell >= 0 && cell < view.Length ? view[cell] : '#';
            if (symbol == goal) return (from.Length + 1, firstStep);
            if (symbol is '.' or 'T' && reached.Add(cell)) queue.Enqueue((cell, from.Length + 1, firstStep));
        }
    return (int.MaxValue, 0);
}
