using System;
using Ringmaster.Native;

namespace Ringmaster
{
    /// <summary>A player, ally or enemy, for <see cref="Encounter.SetActors"/>.</summary>
    public readonly struct Actor
    {
        public Actor(uint id, Vec3 position, float health, Vec3 forward = default(Vec3))
        {
            Id = id;
            Position = position;
            Health = health;
            Forward = forward;
        }

        public uint Id { get; }
        public Vec3 Position { get; }
        /// <summary>At 0 or less it is down.</summary>
        public float Health { get; }
        /// <summary>By default its facing stays as it was.</summary>
        public Vec3 Forward { get; }

        internal unsafe rm_actor ToNative() => new rm_actor
        {
            size = (UIntPtr)sizeof(rm_actor),
            id = Id,
            position = Position,
            health = Health,
            forward = Forward,
        };
    }
}
