using System.Linq;
using Ringmaster;
using static Scene;

static class Levels
{
    [Test]
    static void ALevelBringsWavesAndRecordsEachSkirmish()
    {
        using (var scene = new Scene(new EncounterOptions { Continuous = true, Target = 0.3 }))
        {
            scene.Frame();
            ClientEvent wave = scene.Await(EventKind.Wave);
            Expect.Equal(scene.Fight, wave.Encounter);
            Expect.Equal(wave.Group.Spawns.Count, wave.Group.Levels.Count);
            Expect.Equal(Phase.BuildUp, scene.Fight.Phase);

            scene.Join(First);
            scene.Frame();
            scene.Fight.SetActor(Hero, default(Vec3), 10);
            scene.Fight.SetActor(First, new Vec3(2, 0, 0), 0);
            scene.Frame();
            Expect.Equal(Phase.Peak, scene.Fight.Phase);
            Expect.Equal(1f, scene.Fight.CapacityOf(Hero).Intensity);
            Expect.Equal(1f, scene.Fight.CapacityOf(Hero).Tempo);
            scene.Frame(5000);
            Expect.Equal("grunt|0.5",
                scene.Daemon.Query("SELECT enemies, difficulty FROM fight_history"));
        }
    }

    [Test]
    static void AWishTakesAThemeAndHidesItsPoints()
    {
        var party = new Vec3(2.5f, 8.5f, 0);
        var wish = new Wish
        {
            Target = 1, MaxEnemies = 3, MaxKinds = 1, Excluded = new[] { "grunt", "mortar" },
            Map = new Map("hall"), PartyPosition = party, Furthest = 12,
            HiddenFrom = new[] { party }, PackRadius = 3,
        };
        using (var scene = new Scene())
        {
            EnemyGroup group = scene.Answer(scene.Client.Generate(wish), EventKind.Generated).Group;
            Expect.Equal(1, group.Spawns.Distinct().Count());
            Expect.True(!group.Spawns.Contains("grunt"), "no grunt");
            Expect.Equal(group.Spawns.Count, group.Points.Count(point => point.X > 8));
            Expect.True(!group.OnTarget && group.Obstacle != "", "an obstacle");
        }
    }
}
