using System.Linq;
using Ringmaster;
using static Scene;

static class Questions
{
    static PlayerProfile ProfileOf(Scene scene, string player,
        ProfileAction action = ProfileAction.Read) =>
        scene.Answer(scene.Client.AskProfile(player, action), EventKind.Profile).Profile;

    static ClientEvent Estimate(Scene scene, params string[] players) => scene.Answer(
        scene.Client.Predict(new Question { Players = players, Enemies = "grunt:3" }),
        EventKind.Estimate);

    [Test]
    static void AClosedFightTeaches()
    {
        using (var scene = new Scene())
        {
            scene.Join(First);
            scene.Frame();
            scene.Fight.SetDifficulty(Hero, 0.95);
            scene.Fight.Close(Outcome.Victory);
            scene.Await(EventKind.Recorded);

            ClientEvent estimate = Estimate(scene, "alice");
            Expect.Equal(1UL, estimate.Fights);
            Expect.True(estimate.Difficulty > estimate.Baseline && estimate.Uncertainty > 0);
            Expect.Near(estimate.Baseline, Estimate(scene).Difficulty);

            PlayerProfile profile = ProfileOf(scene, "alice", ProfileAction.Pin);
            Expect.True(profile.Known && profile.Pinned && profile.Skill < 0);
            Expect.True(profile.Edges["grunt"] < 0);
            Expect.True(!ProfileOf(scene, "alice", ProfileAction.Erase).Known);
        }
    }

    [Test]
    static void AReportCountsOnceUnderANameInAnyScript()
    {
        const string name = "Zo\u00EB \u52C7\u8005 \U0001F409";
        var result = new FightResult
        {
            Id = "r1", Player = name, Enemies = "brute:2", Difficulty = 0.5,
            Outcome = Outcome.Victory,
        };
        using (var scene = new Scene())
        {
            Expect.True(!scene.Answer(scene.Client.Report(result),
                EventKind.Recorded).AlreadyKnown);
            Expect.True(scene.Answer(scene.Client.Report(result), EventKind.Recorded).AlreadyKnown);
            Expect.Equal(name, ProfileOf(scene, name).Player);
            Expect.Equal(1UL, ProfileOf(scene, name).Fights);
            Expect.Equal(0UL, ProfileOf(scene, "Zo? ?? ??").Fights);
        }
    }

    [Test]
    static void AWishIsMetWithinItsLimits()
    {
        var wish = new Wish
        {
            Players = new[] { "alice", "bob" }, Target = 0.4, Seed = 3,
            Allowed = new[] { "grunt", "archer" }, Required = "archer",
            Limits = "archer:1", MaxEnemies = 4,
            Map = new Map(Hall(), 1), PartyPosition = new Vec3(2.5F, 5.5F, 0),
            Nearest = 3, Furthest = 4.5F,
        };
        using (var scene = new Scene())
        {
            EnemyGroup group = scene.Answer(scene.Client.Generate(wish), EventKind.Generated).Group;
            Expect.Near(0.4, group.Target);
            Expect.Contains("archer", group.Enemies);
            Expect.Equal(1, group.Spawns.Count(type => type != "grunt"));
            Expect.True(group.Spawns.Count <= 4);
            Expect.Equal(group.Spawns.Count, group.Points.Count);
            Expect.True(group.Points.All(point => point.X > 0 && point.X < 7));

            ulong request = scene.Client.Generate(new Wish { TargetName = "absurd" });
            ClientEvent refusal = scene.Answer(request, EventKind.Error);
            Expect.Equal(Status.UnknownName, refusal.Status);
            Expect.Contains("absurd", refusal.Message);
        }
    }

    [Test]
    static void EachOfAPartyHasAnEstimate()
    {
        Member[] wounded = { new Member { StartHealth = 0.1 }, new Member { StartHealth = 0.1 } };
        var question = new Question { Enemies = "grunt:6", Stage = "lively", Members = wounded };
        var wish = new Wish
        {
            Target = 0.9, Stage = "lively", Members = new[] { new Member(), new Member() },
            ForWeakest = true, MaxWipeChance = 0.05,
        };
        using (var scene = new Scene())
        {
            ClientEvent estimate = scene.Answer(scene.Client.Predict(question), EventKind.Estimate);
            Expect.Equal(2, estimate.Difficulties.Count);
            Expect.Near(estimate.Difficulty, estimate.Difficulties.Average());
            Expect.True(estimate.Uncertainties[1] > 0 && estimate.WipeChance > 0.05);

            ClientEvent capped = scene.Answer(scene.Client.Generate(wish), EventKind.Generated);
            Expect.True(capped.WipeChance <= 0.05 && !capped.Group.OnTarget);
        }
    }

    [Test]
    static void ASquadBattleIsPlayedToItsEnd()
    {
        SquadUnit[] units =
        {
            new SquadUnit { Id = 1, Side = 0, Place = 2, Type = "cruiser" },
            new SquadUnit
            {
                Id = 2, Side = 1, Place = 2, Type = "cruiser",
                Durability = 60, Energy = 50, Attack = 4, Defence = 3, Speed = 2, Recovery = 1,
            },
        };
        var battle = new Battle { Units = units, Seed = 5 };
        using (var scene = new Scene())
        {
            SquadAction action;
            do
            {
                ulong request = scene.Client.Decide(battle, BotStrength.Lookahead);
                Decision decision = scene.Answer(request, EventKind.Decision).Decision;
                UnitSheet weak = decision.Sheets[1];
                Expect.Equal(Bot.Lookahead, decision.Bot);
                Expect.Equal(battle.Turn % 2 + 1, decision.Mover);
                Expect.Same(new double[] { 60, 50, 4, 3, 2, 1 }, new[]
                {
                    weak.Durability, weak.Energy, weak.Attack, weak.Defence, weak.Speed,
                    weak.Recovery,
                });

                action = decision.Actions[0];
                foreach (UnitEffect effect in action.Effects)
                {
                    units[effect.Unit - 1].DurabilityLost = effect.DurabilityLost;
                    units[effect.Unit - 1].EnergyLost = effect.EnergyLost;
                }
                battle.Turn++;
                battle.Mover = action.NextMover;
            } while (battle.Mover != 0);

            Expect.Equal("ram", action.Method);
            Expect.True(action.Effects.Single(effect => effect.Unit == 2).Destroyed);
        }
    }
}
