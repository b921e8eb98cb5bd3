using System;
using System.Collections.Generic;
using System.IO;
using Ringmaster;
using static Scene;

static class Garbage
{
    const uint Enemies = 16, Visitor = 99, Pet = 98;

    // It allocates nothing itself, so that every byte counted is the package's.
    sealed class Brawl
    {
        public int Swings, Skills, Waypoints, Changes;

        readonly Scene scene;
        readonly List<Vec3> route = new List<Vec3>(64);
        readonly List<Order> changed = new List<Order>(64);
        readonly Actor[] actors = new Actor[Enemies];
        readonly long[] swingEndsMs = new long[Enemies];

        public Brawl(Scene scene)
        {
            this.scene = scene;
            for (uint i = 0; i < Enemies; i++)
                scene.Join(First + i, i % 2 == 0 ? "brute" : "archer");
        }

        public void Play(int frames)
        {
            for (int frame = 0; frame < frames; frame++)
            {
                scene.Fight.SetActor(Hero, new Vec3(3.5F, 5.5F + frame % 10 * 0.1F, 0), 20);
                scene.Fight.SetFacing(Hero, new Vec3(1, frame % 3, 0));
                scene.Fight.EnemyHurt(First, Hero, 0.1F);
                scene.Fight.PlayerHurt(Hero, First, "slam", 0.01F);
                if (frame % 50 == 0)
                    Arrive();
                else if (frame % 50 == 1)
                    Leave();
                for (uint i = 0; i < Enemies; i++)
                    Act(i);
                scene.Fight.SetActors(actors);
                scene.Fight.GetChangedOrders(changed);
                Changes += changed.Count;

                scene.Client.Pump();
                scene.Frame();
                while (scene.Client.TryNextEvent(out ClientEvent next))
                    Expect.True(next.Status == Status.Ok, next.Message);
                Expect.True(scene.Client.IsConnected && scene.Client.CurrentAddress != null);
                Expect.True(scene.Fight.FramesBehind == 0 && scene.Fight.CapacityOf(Hero).Grid > 0);
            }
        }

        void Arrive()
        {
            scene.Fight.Spawn(Visitor, "grunt", new Vec3(1.5F, 1.5F, 0), 3);
            scene.Fight.AddAlly(Pet, new AllyOptions { Owner = Hero, MaxHealth = 5 });
            scene.Fight.AdjustThreat(0, Hero, 1, 0.1F);
            scene.Fight.EnableAttack(First, "slam", false);
            scene.Fight.ReportAttack(First + 1, "shot", Hero);
        }

        void Leave()
        {
            scene.Fight.Remove(Visitor);
            scene.Fight.Remove(Pet);
            scene.Fight.EnableAttack(First, "slam", true);
            scene.Fight.DeclineAttack(First, 100);
        }

        void Act(uint i)
        {
            Encounter fight = scene.Fight;
            uint id = First + i;
            actors[i] = new Actor(id, new Vec3(i < 8 ? 5.5F : 12.5F, 1.5F + i % 8, 0), 5);
            fight.RequestAttack(id);
            fight.GetRoute(id, route);
            Waypoints += route.Count;
            if (scene.NowMs >= swingEndsMs[i])
                fight.EndAttack(id);

            Order order = fight.OrderFor(id);
            if (order.MayAttack && fight.TryBeginAttack(id, out Attack attack))
            {
                swingEndsMs[i] = scene.NowMs + attack.DurationMs;
                Swings++;
                Skills += attack.Name == "slam" && order.Attack.Value.Name == "slam" ? 1 : 0;
            }
        }
    }

    static long BytesAllocatedBy(Action action)
    {
        long before = GC.GetAllocatedBytesForCurrentThread();
        action();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    [Test]
    static void SteadyFramesAllocateNothing()
    {
        var stage = new EncounterOptions { Stage = "lively", Map = new Map(Hall(), 1) };
        using (var scene = new Scene(stage, new ClientOptions { TimeoutMs = PatienceMs }))
        {
            var brawl = new Brawl(scene);
            brawl.Play(300);
            brawl.Swings = brawl.Skills = brawl.Waypoints = brawl.Changes = 0;
            Expect.Equal(0, BytesAllocatedBy(() => brawl.Play(1000)));
            Expect.True(brawl.Swings > brawl.Skills && brawl.Skills > 0 && brawl.Waypoints > 0,
                        "a fight with normal attacks, skills and routes");
            Expect.True(brawl.Changes > 0);
            Expect.True(BytesAllocatedBy(() => scene.Fight.Explain(First)) > 0,
                "the counter to see one string");
        }
    }

    [Test]
    static void NamesWithOneHashStayApart()
    {
        string rules = Path.Combine(Program.WorkFolder, "twins.yaml");
        File.WriteAllText(rules, "attacks: {an: {damage: 1}, c0: {damage: 1}}\n" +
                                 "enemies: {left: {attacks: [an]}, right: {attacks: [c0]}}\n");
        using (var scene = new Scene(rules: rules))
        {
            scene.Join(First, "left");
            scene.Join(Second, "right", x: -2);
            string first = scene.Next(First).Attack.Value.Name;
            Expect.Equal("an", first);
            Expect.Equal("c0", scene.Next(Second).Attack.Value.Name);
            Expect.True(ReferenceEquals(first, scene.Next(First).Attack.Value.Name));
        }
    }
}
