using System;
using System.Collections.Generic;
using Ringmaster.Native;
using static Ringmaster.Native.Functions;

namespace Ringmaster
{
    /// <summary>
    /// One fight. The game picks its players' and enemies' ids: above 0, and unique within it.
    /// </summary>
    public sealed unsafe class Encounter : IDisposable
    {
        private const int ExplanationSize = 512;
        private const int BatchSize = 128; // actors or orders on the stack at once

        private readonly Client client;
        private IntPtr handle;

        internal Encounter(Client client, IntPtr handle)
        {
            this.client = client;
            this.handle = handle;
        }

        /// <summary>False once it is closed, or it or its client is disposed.</summary>
        public bool IsOpen => handle != IntPtr.Zero;

        /// <summary>Frames sent and not yet answered: the round trip, in frames.</summary>
        public uint FramesBehind => rm_frames_behind(Handle);

        private IntPtr Handle
        {
            get
            {
                if (!IsOpen)
                    throw new ObjectDisposedException(nameof(Encounter));
                return handle;
            }
        }

        /// <summary>Ends a frame. Game time may stand still but not run backwards.</summary>
        public void Step(long gameTimeMs) => client.Check(rm_step(Handle, gameTimeMs));

        /// <summary>
        /// Queues the result. If it throws, the encounter stays open and nothing is lost.
        /// </summary>
        public void Close(Outcome outcome)
        {
            client.Check(rm_close(Handle, outcome));
            client.Forget(handle);
            Detach();
        }

        /// <summary>Abandons the encounter, if it is still open.</summary>
        public void Dispose()
        {
            if (IsOpen)
                Close(Outcome.Abandoned);
        }

        /// <summary>A null or empty name makes an unrecorded guest.</summary>
        public void AddPlayer(uint id, string name, float maxHealth)
        {
            using (Scratch scratch = client.Scratch)
                client.Check(rm_add_player(Handle, id, scratch.Text(name), maxHealth));
        }

        public void AddPlayer(uint id, PlayerOptions player)
        {
            if (player == null)
                throw new ArgumentNullException(nameof(player));
            using (Scratch scratch = client.Scratch)
            {
                rm_player native = player.ToNative(scratch);
                client.Check(rm_add_player_with(Handle, id, &native));
            }
        }

        /// <summary>
        /// Attacks on an ally count against its owner's capacities. Any call that takes a player
        /// takes an ally too, but for SetDifficulty.
        /// </summary>
        public void AddAlly(uint id, AllyOptions ally)
        {
            rm_ally native = ally.ToNative();
            client.Check(rm_add_ally(Handle, id, &native));
        }

        /// <summary>
        /// Adds an enemy of one of the rulebook's types. The position is also its home.
        /// </summary>
        public void Spawn(uint id, string type, Vec3 position)
        {
            using (Scratch scratch = client.Scratch)
                client.Check(rm_spawn(Handle, id, scratch.Text(type), position));
        }

        /// <summary>A level is at most 1,000, and 0 means the type's own.</summary>
        public void Spawn(uint id, string type, Vec3 position, uint level)
        {
            using (Scratch scratch = client.Scratch)
                client.Check(rm_spawn_at_level(Handle, id, scratch.Text(type), position, level));
        }

        /// <summary>
        /// Despawns an enemy or ally, or lets a player leave. A player who leaves gets no result.
        /// </summary>
        public void Remove(uint id) => client.Check(rm_remove(Handle, id));

        /// <summary>At a health of 0 or less an actor is down.</summary>
        public void SetActor(uint id, Vec3 position, float health) =>
            client.Check(rm_set_actor(Handle, id, position, health));

        public void SetFacing(uint id, Vec3 forward) =>
            client.Check(rm_set_facing(Handle, id, forward));

        /// <summary>
        /// SetActor and SetFacing for many actors. If one is at fault, the others are still set.
        /// </summary>
        public void SetActors(IReadOnlyList<Actor> actors)
        {
            if (actors == null)
                throw new ArgumentNullException(nameof(actors));
            IntPtr fight = Handle;
            rm_actor* batch = stackalloc rm_actor[BatchSize];
            Status status = Status.Ok;
            for (int first = 0; first < actors.Count; first += BatchSize)
            {
                int count = Math.Min(BatchSize, actors.Count - first);
                for (int i = 0; i < count; i++)
                    batch[i] = actors[first + i].ToNative();
                Status latest = rm_set_actors(fight, batch, (UIntPtr)count);
                if (latest != Status.Ok)
                    status = latest;
            }
            client.Check(status);
        }

        /// <summary>
        /// Says who hit whom, for the result's damage by enemy type and attack. It changes no
        /// health. The enemy is 0 for a trap, and may have been removed. The attack may be null.
        /// </summary>
        public void PlayerHurt(uint player, uint enemy, string attack, float damage)
        {
            using (Scratch scratch = client.Scratch)
                client.Check(rm_player_hurt(Handle, player, enemy, scratch.Text(attack), damage));
        }

        /// <summary>
        /// Replaces the difficulty, from 0 to 1, that the player's health would give.
        /// </summary>
        public void SetDifficulty(uint player, double difficulty) =>
            client.Check(rm_set_difficulty(Handle, player, difficulty));

        /// <summary>A request stands until it is replaced.</summary>
        public void RequestAttack(uint enemy) => client.Check(rm_request_attack(Handle, enemy));

        /// <summary>The enemy follows, but never takes the right to attack.</summary>
        public void RequestPursue(uint enemy) => client.Check(rm_request_pursue(Handle, enemy));

        public void Withdraw(uint enemy) => client.Check(rm_withdraw(Handle, enemy));

        /// <summary>Fixes an enemy's target. 0 gives the choice back to Ringmaster.</summary>
        public void SetTarget(uint enemy, uint player) =>
            client.Check(rm_set_target(Handle, enemy, player));

        /// <summary>
        /// Damage draws an enemy to the player who dealt it, and lifts its leash for a while.
        /// </summary>
        public void EnemyHurt(uint enemy, uint player, float damage) =>
            client.Check(rm_enemy_hurt(Handle, enemy, player, damage));

        /// <summary>
        /// Multiplies the player's threat by the factor, and adds the amount as if it were damage.
        /// Enemy 0 means every one that is in the fight.
        /// </summary>
        public void AdjustThreat(uint enemy, uint player, float factor, float amount) =>
            client.Check(rm_adjust_threat(Handle, enemy, player, factor, amount));

        /// <summary>Ends the enemy's swing and frees its right at once.</summary>
        public void Stun(uint enemy, uint durationMs) =>
            client.Check(rm_stun(Handle, enemy, durationMs));

        public void Taunt(uint enemy, uint player, uint durationMs) =>
            client.Check(rm_taunt(Handle, enemy, player, durationMs));

        /// <summary>The enemy cannot stand in its slot.</summary>
        public void SlotBlocked(uint enemy) => client.Check(rm_slot_blocked(Handle, enemy));

        /// <summary>The enemy has no way to its target for now.</summary>
        public void TargetUnreachable(uint enemy, uint durationMs) =>
            client.Check(rm_target_unreachable(Handle, enemy, durationMs));

        /// <summary>Changes the map's cell under a position, in this encounter only.</summary>
        public void SetGround(Vec3 position, Ground ground) =>
            client.Check(rm_set_ground(Handle, position, ground));

        /// <summary>
        /// In a turn-based encounter. After the next Step, a Turn event brings the answer.
        /// </summary>
        public void TakeTurn(uint enemy) => client.Check(rm_take_turn(Handle, enemy));

        /// <summary>
        /// Read it afresh each frame. It is idle until one comes, and for an unknown id.
        /// </summary>
        public Order OrderFor(uint enemy) => new Order(rm_order_for(Handle, enemy), client.Names);

        /// <summary>
        /// Fills the list with the orders that have changed since this call last gave them, in any
        /// way that OrderFor or GetRoute would show.
        /// </summary>
        public void GetChangedOrders(List<Order> orders)
        {
            if (orders == null)
                throw new ArgumentNullException(nameof(orders));
            rm_order** batch = stackalloc rm_order*[BatchSize];
            orders.Clear();
            for (int count = BatchSize; count == BatchSize;)
            {
                count = (int)rm_changed_orders(Handle, batch, (UIntPtr)BatchSize);
                for (int i = 0; i < count; i++)
                    orders.Add(new Order(batch[i], client.Names));
            }
        }

        /// <summary>
        /// Fills the list with the waypoints still ahead. Without a map there are none.
        /// </summary>
        public void GetRoute(uint enemy, List<Vec3> waypoints)
        {
            if (waypoints == null)
                throw new ArgumentNullException(nameof(waypoints));
            rm_order* order = rm_order_for(Handle, enemy);
            waypoints.Clear();
            for (int i = 0; i < (int)order->route_count; i++)
                waypoints.Add(order->route[i]);
        }

        /// <summary>All zero until the first orders come, and for an unknown id.</summary>
        public Capacity CapacityOf(uint player) => new Capacity(rm_capacity_of(Handle, player));

        /// <summary>Of a continuous encounter's director.</summary>
        public Phase Phase => rm_phase_of(Handle);

        /// <summary>
        /// Starts the order's attack, at the time of the last Step, if it MayAttack.
        /// </summary>
        public bool TryBeginAttack(uint enemy, out Attack attack)
        {
            rm_attack* begun = rm_begin_attack(Handle, enemy);
            attack = begun == null ? default(Attack) : new Attack(begun, client.Names);
            return begun != null;
        }

        public void EndAttack(uint enemy) => client.Check(rm_end_attack(Handle, enemy));

        /// <summary>
        /// A disabled attack is not offered until it is enabled again. Only a change travels.
        /// </summary>
        public void EnableAttack(uint enemy, string attack, bool enabled)
        {
            using (Scratch scratch = client.Scratch)
                client.Check(rm_enable_attack(
                    Handle, enemy, scratch.Text(attack), Convert.ToByte(enabled)));
        }

        /// <summary>
        /// Gives the order's attack back, if it has one. It is not offered again for this long.
        /// </summary>
        public void DeclineAttack(uint enemy, uint durationMs) =>
            client.Check(rm_decline_attack(Handle, enemy, durationMs));

        /// <summary>
        /// The game has begun one of the enemy's attacks by itself, such as a counter-attack. The
        /// player may be 0. End it with EndAttack.
        /// </summary>
        public void ReportAttack(uint enemy, string attack, uint player)
        {
            using (Scratch scratch = client.Scratch)
                client.Check(rm_report_attack(Handle, enemy, scratch.Text(attack), player));
        }

        /// <summary>The enemy's order in words, as a new string, for a debug overlay.</summary>
        public string Explain(uint enemy)
        {
            byte* text = stackalloc byte[ExplanationSize];
            return Copy.Text(rm_explain(Handle, enemy, text, (UIntPtr)ExplanationSize));
        }

        internal void Detach() => handle = IntPtr.Zero;
    }
}
