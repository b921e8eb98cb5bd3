using System.Collections.Generic;
using Ringmaster.Native;

namespace Ringmaster
{
    /// <summary>The enemy moves, and then attacks. Its brain's state is in its order.</summary>
    public sealed class Turn
    {
        internal unsafe Turn(rm_turn* given)
        {
            Steps = Copy.Points(given->steps, given->step_count);
            PointsLeft = given->points_left;

            var blows = new Blow[(int)given->blow_count];
            for (int i = 0; i < blows.Length; i++)
                blows[i] = new Blow(given->blows[i]);
            Blows = blows;
        }

        /// <summary>The centres of neighbouring cells.</summary>
        public IReadOnlyList<Vec3> Steps { get; }
        public uint PointsLeft { get; }
        public IReadOnlyList<Blow> Blows { get; }
    }

    /// <summary>An attack for the game to roll.</summary>
    public sealed class Blow
    {
        internal unsafe Blow(rm_blow* given)
        {
            Attack = Copy.Text(given->attack);
            Target = given->target;
            HitChance = given->hit_chance;
            Damage = given->damage;
            AimsAt = given->aims_at;
        }

        public string Attack { get; }
        /// <summary>A player; or an enemy, in a rage or if it does not aim at a foe.</summary>
        public uint Target { get; }
        /// <summary>After accuracy, dodge and cover.</summary>
        public float HitChance { get; }
        public float Damage { get; }
        public Aim AimsAt { get; }
    }
}
