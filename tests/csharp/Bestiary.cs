using Ringmaster;
using static Scene;

// Allies, levels, support attacks, and the game's say in attacks.
static class Bestiary
{
    const uint Pet = 3;

    [Test]
    static void APetSharesItsOwnersCapacity()
    {
        using (var scene = new Scene(new EncounterOptions { Stage = "solo" }))
        {
            scene.Fight.AddAlly(Pet, new AllyOptions { Owner = Hero, MaxHealth = 5, Radius = 1 });
            scene.Fight.SetActor(Pet, new Vec3(9, 0, 0), 5);
            scene.Join(First, x: 11);
            Expect.Equal(Pet, scene.Next(First).Attack.Value.Target);
            scene.Join(Second, x: -2);
            Expect.Equal(Reason.GridFull, scene.Next(Second).Reason);
            Expect.Equal(0, scene.Fight.CapacityOf(Pet).GridFree);
            Expect.Refused(Status.Invalid, "cannot own",
                () => scene.Fight.AddAlly(4, new AllyOptions { Owner = Pet, MaxHealth = 5 }));
        }
    }

    [Test]
    static void ATurretStandsAndItsAttackHasItsLevelsNumbers()
    {
        using (var scene = new Scene())
        {
            scene.Fight.Spawn(First, "mortar", new Vec3(6, 0, 0), 3);
            scene.Fight.RequestAttack(First);
            scene.Join(Second, x: -2);
            Order order = scene.Next(First);
            Expect.Equal(Pace.Stand, order.Pace);
            Expect.Near(8, order.Attack.Value.Damage);
            Expect.Near(3, order.Attack.Value.MinReach);
            Expect.Equal(1500U, order.Attack.Value.LingersMs);
            Expect.Equal(Pace.Run, scene.Next(Second).Pace);
            Expect.Near(0.25, scene.Next(Second).ArrivalRadius);
        }
    }

    [Test]
    static void AHealIsOfferedUnlessItIsDisabledOrDeclined()
    {
        using (var scene = new Scene())
        {
            scene.Join(First, "priest", x: 5);
            scene.Fight.RequestPursue(First);
            scene.Join(Second);
            scene.Fight.SetActor(Second, new Vec3(2, 0, 0), 1);
            Attack heal = scene.Next(First).Attack.Value;
            Expect.True(heal.AimsAt == Aim.Ally && heal.Target == Second, "a heal for the other");

            scene.Fight.EnableAttack(First, "heal", false);
            Expect.True(!scene.Fight.TryBeginAttack(First, out heal));
            Expect.True(!scene.Next(First).Attack.HasValue);
            scene.Fight.EnableAttack(First, "heal", true);
            Expect.True(scene.Next(First).MayAttack);

            scene.Fight.DeclineAttack(First, 3000);
            scene.Frame(100);
            scene.Frame(2500);
            Expect.True(!scene.Next(First).MayAttack);
            scene.Frame(500);
            Expect.True(scene.Next(First).MayAttack);
        }
    }

    [Test]
    static void AReportedAttackStartsItsCooldown()
    {
        using (var scene = new Scene())
        {
            scene.Join(First);
            scene.Frame();
            long beganMs = scene.NowMs;
            scene.Fight.ReportAttack(First, "strike", Hero);
            Expect.Contains("strike, which the game began", scene.Fight.Explain(First));
            scene.Frame(800);
            scene.Fight.EndAttack(First);
            Expect.Equal(beganMs + 2000, scene.Next(First).Attack.Value.NotBeforeMs);
        }
    }

    [Test]
    static void ThreatDrawsAnEnemyUntilItIsCleared()
    {
        using (var scene = new Scene())
        {
            scene.Fight.AddPlayer(Friend, "bob", 20);
            scene.Fight.SetActor(Friend, new Vec3(8, 0, 0), 20);
            scene.Join(First);
            scene.Fight.RequestPursue(First);
            Expect.Equal(Hero, scene.Next(First).Target);
            scene.Fight.AdjustThreat(0, Friend, 1, 10);
            Expect.Equal(Friend, scene.Next(First).Target);
            scene.Fight.AdjustThreat(First, Friend, 0, 0);
            Expect.Equal(Hero, scene.Next(First).Target);
        }
    }

    [Test]
    static void InTurnsABlowCrossesWaterOrHeals()
    {
        var cells = new Ground[1, 9];
        cells[0, 3] = Ground.Water;
        var stage = new EncounterOptions { Map = new Map(cells, 1), TurnBased = true };
        using (var scene = new Scene(stage))
        {
            scene.Fight.SetActor(Hero, new Vec3(0.5F, 0.5F, 0), 20);
            scene.Fight.AddPlayer(Friend, new PlayerOptions { MaxHealth = 9, Dodge = 0.25 });
            scene.Fight.SetActor(Friend, new Vec3(1.5F, 0.5F, 0), 9);
            scene.Join(First, "archer", x: 5.5F, y: 0.5F);
            scene.Join(Second, "priest", x: 7.5F, y: 0.5F);
            scene.Fight.SetTarget(First, Hero);
            Blow plain = FirstBlow(scene, First);
            scene.Fight.SetTarget(First, Friend);
            scene.Frame(5000);
            Expect.True(FirstBlow(scene, First).HitChance < plain.HitChance, "a dodge");
            Expect.Equal(Aim.Foe, plain.AimsAt);
            Expect.Equal(Aim.Ally, FirstBlow(scene, Second).AimsAt);
        }
    }

    static Blow FirstBlow(Scene scene, uint enemy)
    {
        scene.Fight.TakeTurn(enemy);
        scene.Frame();
        return scene.Await(EventKind.Turn).Turn.Blows[0];
    }
}
