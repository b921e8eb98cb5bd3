// The enums of ringmaster.h. A later library may give values that are not listed here.
namespace Ringmaster
{
    public enum Status
    {
        Ok,
        /// <summary>A null, a NaN, a value out of range, or time running backwards.</summary>
        Invalid,
        /// <summary>The rulebook has no such stage, policy, target or enemy type.</summary>
        UnknownName,
        UnknownActor,
        IdInUse,
        /// <summary>Past a limit on actors, encounters or queued requests.</summary>
        Full,
        NoMemory,
        Timeout,
        Connection,
        /// <summary>The token is missing, bad or expired, or does not allow it.</summary>
        Denied,
        /// <summary>Any other refusal, or a daemon too old for a call.</summary>
        Server,
        /// <summary>The results file is in use, or cannot be read or written.</summary>
        File,
    }

    public enum Axes
    {
        /// <summary>With x and y on the ground, z up, metres.</summary>
        ZUp,
        /// <summary>Y up, left-handed, metres.</summary>
        Unity,
        /// <summary>Y up, right-handed, metres.</summary>
        Godot,
        /// <summary>Z up, left-handed, centimetres.</summary>
        Unreal,
    }

    public enum EventKind
    {
        Connected,
        /// <summary>Once an outage, and once for each token that is refused.</summary>
        Disconnected,
        /// <summary>An encounter was opened or resumed.</summary>
        Opened,
        /// <summary>A result is on disk.</summary>
        Recorded,
        Estimate,
        /// <summary>It carries the group's estimate too.</summary>
        Generated,
        Profile,
        Turn,
        Decision,
        /// <summary>Something was refused, and will not be tried again.</summary>
        Error,
        /// <summary>The director proposes a group: spawn it, or not. It is like Generated.</summary>
        Wave,
    }

    /// <summary>The director goes through these in order, round and round.</summary>
    public enum Phase
    {
        /// <summary>There is no director, or no order yet.</summary>
        None,
        BuildUp,
        Peak,
        Fade,
        Rest,
    }

    public enum Ground
    {
        Floor,
        Wall,
        /// <summary>Cannot be walked on, but can be seen, shot and flown over.</summary>
        LowCover,
        /// <summary>The same, but gives no cover.</summary>
        Water,
    }

    public enum Outcome
    {
        Unstated,
        Victory,
        /// <summary>Counts as a difficulty of 1.</summary>
        Defeat,
        /// <summary>Teaches nothing.</summary>
        Abandoned,
    }

    public enum Role
    {
        Idle,
        Pursue,
        Wait,
        /// <summary>It holds the right.</summary>
        Attack,
        /// <summary>It walks home.</summary>
        Return,
        /// <summary>It goes about its brain's business.</summary>
        Roam,
    }

    public enum Reason
    {
        NoRequest,
        NoTarget,
        Down,
        Stunned,
        OutOfRange,
        GaveUp,
        CrowdedOut,
        Leashed,
        TooFar,
        OtherLevel,
        Unreachable,
        OnlyPursuing,
        MeleeOnly,
        TooHeavy,
        GridFull,
        PartyFull,
        RingFull,
        AttackersFull,
        BehindInLine,
        HandingOver,
        Granted,
        Overload,
        NoSight,
        Brain,
        OutOfReach,
        NoAttack,
    }

    public enum Pace
    {
        Run,
        Stroll,
        /// <summary>It holds its ground.</summary>
        Stand,
    }

    /// <summary>
    /// An attack that does not aim at a foe is a heal, buff or summons. Its damage is health to
    /// give back, and its target is an enemy.
    /// </summary>
    public enum Aim
    {
        Foe,
        Ally,
        Self,
    }

    public enum BrainState
    {
        None,
        Readiness,
        Aggression,
        Approach,
        Rage,
        Retreat,
        Restoration,
    }

    public enum ProfileAction
    {
        Read,
        /// <summary>From their next fight on, no DDA and no learning.</summary>
        Pin,
        Unpin,
        /// <summary>Forgets what was learned, but keeps the log and the pin.</summary>
        Reset,
        /// <summary>Forgets the player.</summary>
        Erase,
    }

    public enum Bot
    {
        Random,
        Clonalg,
        Lookahead,
    }
}
