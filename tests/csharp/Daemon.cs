using System;
using System.Diagnostics;
using System.IO;
using System.Text.RegularExpressions;

// A real ringmasterd on a free loopback port, with a store of its own.
sealed class Daemon : IDisposable
{
    public const string Rules = "tests/csharp/rules.yaml";

    readonly Process process;

    public Daemon(string flags = "--rules " + Rules)
    {
        Store = Path.Combine(Program.WorkFolder, Path.GetRandomFileName());
        process = Program.Start(Path.Combine(Program.BuildFolder, "ringmasterd"),
                                $"--listen 127.0.0.1:0 --store \"{Store}\" {flags}");
        for (string log = ""; string.IsNullOrEmpty(Address);)
        {
            string line = process.StandardError.ReadLine();
            Expect.True(line != null, $"the daemon to start: {log}");
            log += line;
            Address = Regex.Match(line, @"listening on (\S+)").Groups[1].Value;
        }
    }

    public string Address { get; }
    string Store { get; }

    public string Query(string sql) =>
        Program.OutputOf("sqlite3", $"-readonly \"{Store}\" \"{sql}\"");

    public void Dispose()
    {
        if (!process.HasExited)
            process.Kill();
        process.WaitForExit();
    }
}
