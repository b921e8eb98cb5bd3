using System.Collections.Generic;
using Ringmaster.Native;

namespace Ringmaster
{
    /// <summary>
    /// An answer, a refusal or a change in the link. What its Kind lacks is zero or null.
    /// </summary>
    public sealed class ClientEvent
    {
        internal unsafe ClientEvent(rm_event* given, Encounter encounter)
        {
            Kind = given->kind;
            Status = given->status;
            Message = Copy.Text(given->message);
            Encounter = encounter;
            Request = given->request;
            Actor = given->actor;
            OnDefaults = given->on_defaults != 0;
            AlreadyKnown = given->already_known != 0;
            Difficulty = given->difficulty;
            Baseline = given->baseline;
            Fights = given->fights;
            Uncertainty = given->uncertainty;
            WipeChance = given->wipe_chance;
            Difficulties = Copy.Numbers(given->difficulties, given->player_count);
            Uncertainties = Copy.Numbers(given->uncertainties, given->player_count);
            Group = given->group == null ? null : new EnemyGroup(given->group);
            Profile = given->profile == null ? null : new PlayerProfile(given->profile);
            Turn = given->turn == null ? null : new Turn(given->turn);
            Decision = given->decision == null ? null : new Decision(given->decision);
        }

        public EventKind Kind { get; }
        public Status Status { get; }
        /// <summary>Never null.</summary>
        public string Message { get; }
        /// <summary>The one concerned, if it was open when the event was taken; or null.</summary>
        public Encounter Encounter { get; }
        /// <summary>The one answered, or 0.</summary>
        public ulong Request { get; }
        /// <summary>The one concerned, or 0.</summary>
        public uint Actor { get; }
        /// <summary>Opened: without the players' records: a slow store, or a stand-in.</summary>
        public bool OnDefaults { get; }
        /// <summary>Recorded: it had been counted before.</summary>
        public bool AlreadyKnown { get; }
        /// <summary>Estimate: for these players, from 0 to 1.</summary>
        public double Difficulty { get; }
        /// <summary>Estimate: for a stranger.</summary>
        public double Baseline { get; }
        /// <summary>Estimate: on record for the player who has fewest.</summary>
        public ulong Fights { get; }
        /// <summary>Estimate: one standard deviation of Difficulty.</summary>
        public double Uncertainty { get; }
        /// <summary>Estimate: that the whole party falls.</summary>
        public double WipeChance { get; }
        /// <summary>Estimate: for each of the party, in order. Otherwise empty.</summary>
        public IReadOnlyList<double> Difficulties { get; }
        /// <summary>Estimate: one for each of Difficulties.</summary>
        public IReadOnlyList<double> Uncertainties { get; }
        public EnemyGroup Group { get; }
        public PlayerProfile Profile { get; }
        /// <summary>Of the enemy Actor.</summary>
        public Turn Turn { get; }
        public Decision Decision { get; }
    }
}
