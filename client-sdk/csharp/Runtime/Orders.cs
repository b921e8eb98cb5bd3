// What a game reads each frame. These are copies: they make no garbage, and never dangle.
using Ringmaster.Native;

namespace Ringmaster
{
    /// <summary>
    /// What an enemy should do now. <see cref="Encounter.GetRoute"/> has its waypoints.
    /// </summary>
    public readonly struct Order
    {
        internal unsafe Order(rm_order* given, Names names)
        {
            Enemy = given->enemy;
            Role = given->role;
            Reason = given->reason;
            SinceMs = given->since_ms;
            Target = given->target;
            Place = given->place;
            Destination = given->destination;
            Ring = given->ring;
            Slot = given->slot;
            MayAttack = given->may_attack != 0;
            MustStop = given->must_stop != 0;
            Attack = given->attack == null ? (Attack?)null : new Attack(given->attack, names);
            GridWeight = given->grid_weight;
            Threshold = given->threshold;
            InLine = given->in_line;
            Brain = given->brain;
            DamageFactor = given->damage_factor;
            ArmourFactor = given->armour_factor;
            Healing = given->healing;
            Victim = given->victim;
            ArrivalRadius = given->arrival_radius;
            Pace = given->pace;
        }

        /// <summary>Whose order it is.</summary>
        public uint Enemy { get; }
        public Role Role { get; }
        public Reason Reason { get; }
        /// <summary>When it got its right, began to wait, or fell idle.</summary>
        public long SinceMs { get; }
        /// <summary>A player or an ally, or 0.</summary>
        public uint Target { get; }
        /// <summary>Where to walk now, which may be a point that leads round the target.</summary>
        public Vec3 Place { get; }
        /// <summary>Where it should end up.</summary>
        public Vec3 Destination { get; }
        /// <summary>1 is melee, 2 ranged, 3 and up for waiting; 0 is no slot.</summary>
        public uint Ring { get; }
        public uint Slot { get; }
        /// <summary>TryBeginAttack would succeed. Reach is for you to judge.</summary>
        public bool MayAttack { get; }
        /// <summary>Break off the swing and call EndAttack (the ibai policy).</summary>
        public bool MustStop { get; }
        /// <summary>Its next one, if it has one. A support attack comes with any role.</summary>
        public Attack? Attack { get; }
        /// <summary>The grid capacity that it takes, or needs.</summary>
        public int GridWeight { get; }
        /// <summary>The weight of the heaviest attack that it may be given.</summary>
        public int Threshold { get; }
        /// <summary>Its place among its target's waiters, from 1; or 0.</summary>
        public uint InLine { get; }
        public BrainState Brain { get; }
        /// <summary>For the game to apply; 1 unless it rages.</summary>
        public float DamageFactor { get; }
        /// <summary>For the game to apply; 1 unless it rages.</summary>
        public float ArmourFactor { get; }
        /// <summary>The share of its full health to give back each second, or each turn.</summary>
        public float Healing { get; }
        /// <summary>A fellow enemy that it has turned on, and may attack unasked; or 0.</summary>
        public uint Victim { get; }
        /// <summary>It may stop this far from Place; 0 on the way to Destination.</summary>
        public float ArrivalRadius { get; }
        public Pace Pace { get; }
    }

    public readonly struct Attack
    {
        internal unsafe Attack(rm_attack* given, Names names)
        {
            Name = names.Find(given->name);
            Target = given->target;
            Weight = given->weight;
            Damage = given->damage;
            Reach = given->reach;
            NotBeforeMs = given->not_before_ms;
            DurationMs = given->duration_ms;
            CooldownMs = given->cooldown_ms;
            GlobalCooldownMs = given->global_cooldown_ms;
            WarningMs = given->warning_ms;
            MinReach = given->min_reach;
            LingersMs = given->lingers_ms;
            AimsAt = given->aims_at;
        }

        public string Name { get; }
        /// <summary>A player or an ally; or an enemy, if it does not aim at a foe.</summary>
        public uint Target { get; }
        public int Weight { get; }
        public float Damage { get; }
        /// <summary>Between the bodies' edges.</summary>
        public float Reach { get; }
        public long NotBeforeMs { get; }
        public uint DurationMs { get; }
        /// <summary>From its start, for this enemy.</summary>
        public uint CooldownMs { get; }
        /// <summary>From its start, for everyone on this target.</summary>
        public uint GlobalCooldownMs { get; }
        /// <summary>Above 0, the player cannot see this enemy: give them a cue.</summary>
        public uint WarningMs { get; }
        /// <summary>Do not use it from nearer.</summary>
        public float MinReach { get; }
        /// <summary>Its weight stays counted for this long after its duration.</summary>
        public uint LingersMs { get; }
        public Aim AimsAt { get; }
    }

    /// <summary>A player's budgets for attackers and for their skills.</summary>
    public readonly struct Capacity
    {
        internal unsafe Capacity(rm_capacity* given)
        {
            Grid = given->grid;
            Attack = given->attack;
            GridFree = given->grid_free;
            AttackFree = given->attack_free;
            Tempo = given->tempo;
            Intensity = given->intensity;
        }

        public int Grid { get; }
        public int Attack { get; }
        public int GridFree { get; }
        public int AttackFree { get; }
        /// <summary>1 unless DDA steers: below, fewer attacks; above, skills come sooner.</summary>
        public float Tempo { get; }
        /// <summary>In a continuous encounter: from 0 in calm to 1 at a peak.</summary>
        public float Intensity { get; }
    }
}
