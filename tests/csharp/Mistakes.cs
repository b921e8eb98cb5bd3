using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Ringmaster;
using static Scene;

static class Mistakes
{
    static object ArgumentOf(Type type)
    {
        if (type == typeof(IReadOnlyList<Actor>))
            return new Actor[0];
        if (type == typeof(string))
            return "text";
        if (type == typeof(byte[]))
            return new byte[1];
        return Activator.CreateInstance(type.IsByRef ? type.GetElementType() : type, true);
    }

    static void ExpectEveryCallToBeRefused(object disposed)
    {
        Type type = disposed.GetType();
        foreach (MethodInfo call in type.GetMethods().Where(method => method.DeclaringType == type))
        {
            if (call.Name == "Dispose" || call.Name == "get_IsOpen")
                continue;
            object[] arguments = call.GetParameters()
                .Select(one => one.IsOut ? null : ArgumentOf(one.ParameterType)).ToArray();
            Exception thrown =
                Expect.Throws<TargetInvocationException>(() => call.Invoke(disposed, arguments));
            Expect.True(thrown.InnerException is ObjectDisposedException,
                $"{call.Name} to be refused");
        }
    }

    [Test]
    static void NothingCanBeUsedAfterItsEnd()
    {
        using (var scene = new Scene())
        {
            Encounter closed = scene.Client.Open(), disposed = scene.Client.Open();
            closed.Close(Outcome.Defeat);
            disposed.Dispose();
            Encounter successor = scene.Client.Open();
            foreach (Encounter ended in new[] { closed, disposed })
            {
                ExpectEveryCallToBeRefused(ended);
                ended.Dispose();
            }
            successor.Step(0);

            scene.Client.Dispose();
            Expect.True(!scene.Fight.IsOpen);
            ExpectEveryCallToBeRefused(scene.Client);
            ExpectEveryCallToBeRefused(scene.Fight);
            scene.Fight.Dispose();
        }
    }

    [Test]
    static void WhatWasReadOutlivesTheClient()
    {
        Order order;
        ClientEvent answer;
        using (var scene = new Scene())
        {
            scene.Join(First, "brute");
            order = scene.Next(First);
            answer = scene.Answer(scene.Client.AskProfile("alice"), EventKind.Profile);
        }
        Expect.Equal("slam", order.Attack.Value.Name);
        Expect.Equal("alice", answer.Profile.Player);
    }

    [Test]
    static void AClientThatCouldNeverWorkIsNotMade()
    {
        var options = new ClientOptions { Engine = new EngineOptions { Rules = "missing.yaml" } };
        Expect.Refused(Status.Invalid, "no port", () => new Client("no port"));
        Expect.Refused(Status.Invalid, "engine", () => new Client(Client.InProcess));
        Expect.Refused(Status.Invalid, "missing.yaml", () => new Client(Client.InProcess, options));
        options = new ClientOptions { TrustedCertificates = "missing.pem" };
        using (var daemon = new Daemon())
            Expect.Refused(Status.Invalid, "missing.pem",
                () => new Client($"tls://{daemon.Address}", options));
    }

    [Test]
    static void ABadCallNamesItsCauseAndTheFightGoesOn()
    {
        using (var scene = new Scene())
        {
            Client client = scene.Client;
            Encounter fight = scene.Fight;
            scene.Join(First);
            scene.Frame();

            Expect.Refused(Status.IdInUse, "actor 10", () => scene.Join(First));
            Expect.Refused(Status.Invalid, "needs a type", () => scene.Join(Second, null));
            Expect.Refused(Status.Invalid, "health",
                () => fight.SetActor(Hero, default(Vec3), float.NaN));
            Expect.Refused(Status.Invalid, "outcome", () => fight.Close((Outcome)9));
            Expect.Refused(Status.Invalid, "needs a map",
                () => client.Open(new EncounterOptions { TurnBased = true }));
            Expect.Refused(Status.Invalid, "players[0]",
                () => client.Generate(new Wish { Players = new string[1] }));
            foreach (Ground[,] cells in new[] { new Ground[0, 3], new[,] { { (Ground)256 } } })
                Expect.Refused(Status.Invalid, "map",
                    () => client.Open(new EncounterOptions { Map = new Map(cells, 1) }));

            Expect.Throws<ArgumentException>(() => fight.AddPlayer(Friend, "alice\0b", 20));
            Expect.Throws<ArgumentException>(() => fight.AddPlayer(Friend, "half \uD83D", 20));
            Expect.Throws<ArgumentException>(() =>
                client.Decide(new Battle { Units = new SquadUnit[1] }, 0));
            Expect.Throws<ArgumentNullException>(() => client.Report(null));
            Expect.Throws<ArgumentNullException>(() => fight.GetRoute(First, null));
            Expect.Equal(Role.Attack, scene.Next(First).Role);
        }
    }

    [Test]
    static void AFullQueueLeavesTheEncounterOpen()
    {
        using (var scene = new Scene(options: new ClientOptions { MaxRequests = 1 }))
        {
            scene.Join(First);
            scene.Client.AskProfile("bob");
            Expect.Equal(Status.Full, Expect.Throws<RingmasterException>(() =>
                scene.Fight.Close(Outcome.Victory)).Status);
            scene.Frame();
            scene.Fight.Close(Outcome.Victory);
            Expect.Equal(null, scene.Await(EventKind.Recorded).Encounter);
        }
    }
}
