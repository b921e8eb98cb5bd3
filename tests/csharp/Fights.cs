using System.Collections.Generic;
using System.Linq;
using Ringmaster;
using static Scene;

static class Fights
{
    static EncounterOptions Solo => new EncounterOptions { Stage = "solo" };

    [Test]
    static void OneAttacksWhileTheOtherWaits()
    {
        using (var scene = new Scene(Solo))
        {
            scene.Join(First);
            scene.Join(Second, x: -4);
            Expect.True(!scene.Fight.TryBeginAttack(First, out Attack attack));
            Order holder = scene.Next(First), waiter = scene.Fight.OrderFor(Second);
            Expect.Equal(scene.Fight, scene.Await(EventKind.Opened).Encounter);

            Expect.Equal(Role.Attack, holder.Role);
            Expect.Equal(Hero, holder.Target);
            Expect.Equal(1U, holder.Ring);
            Expect.True(holder.MayAttack && !holder.MustStop && holder.Place.X > 0);
            Expect.Equal(Role.Wait, waiter.Role);
            Expect.Equal(Reason.GridFull, waiter.Reason);
            Expect.Equal(1U, waiter.InLine);
            Expect.True(!waiter.Attack.HasValue);
            Expect.Contains("needs 1 grid capacity, 0 free", scene.Fight.Explain(Second));
            Expect.Equal(1, scene.Fight.CapacityOf(Hero).Grid);
            Expect.Equal(0, scene.Fight.CapacityOf(Hero).GridFree);

            scene.Fight.Stun(First, 5000);
            Expect.Equal(Reason.Stunned, scene.Next(First).Reason);
            scene.Frame(2000);
            Expect.Equal(Role.Attack, scene.Next(Second).Role);
        }
    }

    [Test]
    static void ManyActorsAreSetAtOnceAndOnlyChangedOrdersComeBack()
    {
        using (var scene = new Scene())
        {
            var actors = new List<Actor> { new Actor(Friend, default(Vec3), 1) }; // nobody's id
            var orders = new List<Order>();
            for (uint id = First; id < First + 300; id++)
            {
                scene.Fight.Spawn(id, "grunt", default(Vec3));
                actors.Add(new Actor(id, new Vec3(id, 0, 0), 5, new Vec3(0, 1, 0)));
            }
            Expect.Refused(Status.UnknownActor, "enemy 2", () => scene.Fight.SetActors(actors));
            scene.Fight.GetChangedOrders(orders);
            Expect.Equal(300, orders.Count);
            Expect.True(orders.All(order => order.Place.X == order.Enemy));

            scene.Fight.SetActors(new[] { actors[1], new Actor(Second, default(Vec3), 5) });
            scene.Fight.GetChangedOrders(orders);
            Expect.Equal(Second, orders.Single().Enemy);
        }
    }

    [Test]
    static void StepsWaitForTheFrameInterval()
    {
        using (var scene = new Scene(options: new ClientOptions { FrameIntervalMs = 100 }))
        {
            scene.Frame();
            scene.Fight.Step(scene.NowMs + 99);
            Expect.Equal(0U, scene.Fight.FramesBehind);
            scene.Fight.Step(scene.NowMs + 100);
            Expect.Equal(1U, scene.Fight.FramesBehind);
        }
    }

    [Test]
    static void AnAttackHasTheRulebooksNumbersInTheGamesUnits()
    {
        using (var scene = new Scene(options: new ClientOptions { Axes = Axes.Unreal }))
        {
            scene.Join(First, "brute", x: 200);
            Expect.Equal("slam", scene.Next(First).Attack.Value.Name);
            scene.Frame(1000);
            Expect.True(scene.Fight.TryBeginAttack(First, out Attack slam));
            Expect.Equal("slam", slam.Name);
            Expect.Equal(Hero, slam.Target);
            Expect.Equal(2, slam.Weight);
            Expect.Near(3, slam.Damage);
            Expect.Near(250, slam.Reach);
            Expect.Equal(700U, slam.DurationMs);
            Expect.Equal(4000U, slam.CooldownMs);
            Expect.Contains("slam", scene.Fight.Explain(First));
            Expect.True(!scene.Next(First).MayAttack);

            scene.Fight.EndAttack(First);
            scene.Frame(10000);
            Expect.True(scene.Next(First).MayAttack);
        }
    }

    [Test]
    static void RequestsChangeTheOrder()
    {
        using (var scene = new Scene())
        {
            scene.Join(First);
            scene.Fight.RequestPursue(First);
            Expect.Equal(Reason.OnlyPursuing, scene.Next(First).Reason);
            scene.Fight.RequestAttack(First);
            Order before = scene.Next(First);
            scene.Fight.SlotBlocked(First);
            Expect.True(scene.Next(First).Slot != before.Slot, "another slot");
            scene.Fight.TargetUnreachable(First, 250);
            Expect.Equal(Reason.Unreachable, scene.Next(First).Reason);
            scene.Fight.Withdraw(First);
            Expect.Equal(Reason.NoRequest, scene.Next(First).Reason);
            scene.Fight.Remove(First);
            Expect.Refused(Status.UnknownActor, "no enemy 10", () => scene.Fight.Withdraw(First));
        }
    }

    [Test]
    static void TargetsFollowTheGameTauntsAndDamage()
    {
        using (var scene = new Scene())
        {
            scene.Fight.AddPlayer(Friend, new PlayerOptions { Name = "bob", MaxHealth = 30 });
            scene.Fight.SetActor(Friend, new Vec3(8, 0, 0), 30);
            scene.Join(First);
            Expect.Equal(Hero, scene.Next(First).Target);
            scene.Fight.Taunt(First, Friend, 1000);
            Expect.Equal(Friend, scene.Next(First).Target);
            scene.Fight.SetTarget(First, Hero);
            scene.Frame(2000);
            Expect.Equal(Hero, scene.Next(First).Target);

            scene.Join(Second, y: 1);
            scene.Fight.RequestPursue(Second);
            Expect.Equal(Hero, scene.Next(Second).Target);
            scene.Fight.EnemyHurt(Second, Friend, 5);
            scene.Frame(5000);
            Expect.Equal(Friend, scene.Next(Second).Target);
        }
    }

    [Test]
    static void AnAttackFromBehindComesWithAWarning()
    {
        using (var scene = new Scene())
        {
            scene.Fight.Remove(Hero);
            scene.Fight.AddPlayer(Friend,
                new PlayerOptions { MaxHealth = 9, FieldOfView = 1, Radius = 0.4F });
            scene.Fight.SetActor(Friend, default(Vec3), 9);
            scene.Fight.SetFacing(Friend, new Vec3(-1, 0, 0));
            scene.Join(First, x: 2);
            scene.Join(Second, x: -2);
            Expect.Equal(600U, scene.Next(First).Attack.Value.WarningMs);
            Expect.Equal(0U, scene.Next(Second).Attack.Value.WarningMs);
        }
    }

    [Test]
    static void ARouteLeadsThroughTheGapUntilTheWallFalls()
    {
        foreach (Map map in new[] { new Map(Hall(), 1), new Map("hall") })
            using (var scene = new Scene(new EncounterOptions { Map = map }))
            {
                var route = new List<Vec3> { new Vec3(-1, -1, -1) };
                scene.Fight.SetActor(Hero, new Vec3(2.5F, 8.5F, 0), 20);
                scene.Join(First, x: 12.5F, y: 8.5F);
                Order order = scene.Next(First);
                scene.Fight.GetRoute(First, route);
                Expect.Equal(order.Place, route[0]);
                Expect.True(route.Any(point => point.Y < 2), "a waypoint in the gap");

                for (int row = 0; row < 10; row++)
                    scene.Fight.SetGround(new Vec3(7.5F, row + 0.5F, 0), Ground.Floor);
                scene.Frame(2000);
                scene.Fight.GetRoute(First, route);
                Expect.True(route.All(point => point.Y > 2), "no detour");
            }
    }

    [Test]
    static void ATurnBringsStepsAndBlows()
    {
        var map = new Map(Hall(), 1, new Vec3(100, 0, 0));
        using (var scene = new Scene(
            new EncounterOptions { Map = map, TurnBased = true, Seed = 7 }))
        {
            scene.Fight.SetActor(Hero, new Vec3(101.5F, 5.5F, 0), 20);
            scene.Join(First, x: 105.5F, y: 5.5F);
            scene.Fight.TakeTurn(First);
            scene.Frame();
            ClientEvent answer = scene.Await(EventKind.Turn);
            Expect.Equal(First, answer.Actor);
            Expect.Near(104.5, answer.Turn.Steps[0].X);
            Expect.Equal("strike", answer.Turn.Blows[0].Attack);
            Expect.Equal(Hero, answer.Turn.Blows[0].Target);
            Expect.Near(1, answer.Turn.Blows[0].Damage);
        }
    }

    [Test]
    static void FramesAreBehindUntilTheyAreAnswered()
    {
        using (var scene = new Scene())
        {
            scene.Frame();
            scene.Fight.Step(200);
            scene.Fight.Step(300);
            Expect.Equal(2U, scene.Fight.FramesBehind);
            scene.Frame(300);
            Expect.Equal(0U, scene.Fight.FramesBehind);
        }
    }

    [Test]
    static void TheGuidesSkirmishIsPlayedAndRecorded()
    {
        using (var daemon = new Daemon(""))
        using (var observer = new Client(daemon.Address))
        {
            using (var skirmish = new Skirmish(daemon.Address, Axes.Unity, new Vec3(9, 0, 0)))
            {
                var goblin = new Vec3(9, 0, 0);
                for (long nowMs = 0; skirmish.HeroHealth > 18; nowMs += 100)
                {
                    Expect.True(nowMs < 100L * PatienceMs, "the goblin to land two blows");
                    goblin = skirmish.Frame(nowMs, default(Vec3), goblin);
                    System.Threading.Thread.Sleep(1);
                }
                skirmish.Win();
            }
            observer.AskProfile("alice");
            Expect.Equal(1UL, Await(observer, EventKind.Profile).Profile.Fights);
        }
    }
}
