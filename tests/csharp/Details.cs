using System;
using Ringmaster;
using static Scene;

static class Details
{
    static readonly Fact[] Mage = { new Fact("class", "mage"), new Fact("floor", 3) };

    static void ExpectMage(Scene scene) => Expect.Equal("class||mage\nfloor|3.0|",
        scene.Daemon.Query("SELECT name, number, word FROM fight_context ORDER BY name"));

    [Test]
    static void AClosedFightKeepsItsLabelContextAndBlows()
    {
        using (var scene = new Scene(new EncounterOptions { Label = "gatehouse" }))
        {
            scene.Fight.AddPlayer(Friend,
                new PlayerOptions { Name = "bob", MaxHealth = 10, Context = Mage });
            scene.Join(First);
            scene.Fight.PlayerHurt(Hero, 0, null, 5);
            scene.Fight.PlayerHurt(Hero, First, "strike", 15);
            scene.Fight.SetActor(Hero, default(Vec3), 0);
            Expect.Refused(Status.UnknownActor, "no enemy 11",
                () => scene.Fight.PlayerHurt(Hero, Second, null, 1));
            scene.Frame();
            scene.Fight.Close(Outcome.Victory);
            scene.Await(EventKind.Recorded);

            ExpectMage(scene);
            Expect.Equal("gatehouse",
                scene.Daemon.Query("SELECT DISTINCT label FROM fight_details"));
            Expect.Equal("||0.25|0\ngrunt|strike|0.75|1", scene.Daemon.Query(
                "SELECT enemy, attack, damage, fatal FROM fight_damage ORDER BY damage"));
        }
    }

    [Test]
    static void AReportKeepsItsDetails()
    {
        var result = new FightResult
        {
            Player = "bob", Enemies = "grunt", Stage = "solo", Label = "cellar", PartySize = 3,
            PlayedAt = new DateTimeOffset(2020, 5, 1, 12, 0, 0, TimeSpan.FromHours(2)),
            Member = new Member { Strength = 4, StartHealth = 0.5, Context = Mage },
        };
        using (var scene = new Scene())
        {
            scene.Answer(scene.Client.Report(result), EventKind.Recorded);
            ExpectMage(scene);
            Expect.Equal("2020-05-01 10:00:00|solo|cellar|3|4.0|0.5", scene.Daemon.Query(
                "SELECT played_at, stage, label, party_size, strength, start_health" +
                " FROM fight_details"));
            Expect.Throws<ArgumentException>(() => scene.Client.Predict(
                new Question { Enemies = "grunt", Members = new Member[1] }));
        }
    }
}
