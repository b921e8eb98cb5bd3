// Results, questions and their answers. In what you pass, zero or null means the default.
using System;
using System.Collections.Generic;
using Ringmaster.Native;

namespace Ringmaster
{
    /// <summary>For co-op, report each player with the whole party and its size.</summary>
    public sealed class FightResult
    {
        /// <summary>It counts once for each player. By default the SDK makes one up.</summary>
        public string Id { get; set; }
        public string Player { get; set; }
        /// <summary>Such as "brute:2+sniper".</summary>
        public string Enemies { get; set; }
        /// <summary>The sum of the players' strengths. Default 1.</summary>
        public double Party { get; set; }
        /// <summary>Damage taken over maximum health, from 0 to 1.</summary>
        public double Difficulty { get; set; }
        public Outcome Outcome { get; set; }
        /// <summary>For a squad battle: what Decide was given.</summary>
        public double? BotStrength { get; set; }
        /// <summary>Default "default".</summary>
        public string Stage { get; set; }
        /// <summary>The game's name for the fight, such as a room's.</summary>
        public string Label { get; set; }
        /// <summary>How many fought, up to 16. Default 1.</summary>
        public uint PartySize { get; set; }
        /// <summary>For a fight from the past. Default: when it arrives.</summary>
        public DateTimeOffset? PlayedAt { get; set; }
        /// <summary>This player.</summary>
        public Member Member { get; set; }

        internal unsafe rm_result ToNative(Scratch scratch) => new rm_result
        {
            size = (UIntPtr)sizeof(rm_result),
            id = scratch.Text(Id),
            player = scratch.Text(Player),
            enemies = scratch.Text(Enemies),
            party = Party,
            difficulty = Difficulty,
            outcome = Outcome,
            against_bot = Convert.ToByte(BotStrength.HasValue),
            bot_strength = BotStrength ?? 0,
            stage = scratch.Text(Stage),
            label = scratch.Text(Label),
            party_size = PartySize,
            played_at_s = PlayedAt?.ToUnixTimeSeconds() ?? 0,
            member = Member == null ? null : Member.ToNative(new[] { Member }, scratch, out _),
        };
    }

    public sealed class Question
    {
        /// <summary>None means a stranger.</summary>
        public IReadOnlyList<string> Players { get; set; }
        /// <summary>Such as "brute:2+sniper".</summary>
        public string Enemies { get; set; }
        public double Party { get; set; }
        /// <summary>Default "default".</summary>
        public string Stage { get; set; }
        /// <summary>
        /// Up to 16, in the order of Players; any beyond those are strangers. If one has a
        /// strength, Party is the sum of theirs, with 1 for each player who has none.
        /// </summary>
        public IReadOnlyList<Member> Members { get; set; }

        internal unsafe rm_question ToNative(Scratch scratch)
        {
            var native = new rm_question
            {
                size = (UIntPtr)sizeof(rm_question),
                enemies = scratch.Text(Enemies),
                party = Party,
                stage = scratch.Text(Stage),
            };
            native.members = Member.ToNative(Members, scratch, out native.member_count);
            native.players = scratch.Texts(Players, out native.player_count);
            return native;
        }
    }

    public sealed class Wish
    {
        /// <summary>None means a stranger.</summary>
        public IReadOnlyList<string> Players { get; set; }
        public double Party { get; set; }
        /// <summary>The difficulty wanted, from 0 to 1.</summary>
        public double Target { get; set; }
        /// <summary>In place of Target: one of the rulebook's, such as "hard".</summary>
        public string TargetName { get; set; }
        public ulong Seed { get; set; }
        /// <summary>Enemy types, or their tags. Default: all.</summary>
        public IReadOnlyList<string> Allowed { get; set; }
        /// <summary>A group that it must include.</summary>
        public string Required { get; set; }
        /// <summary>A group: at most this many of each type named.</summary>
        public string Limits { get; set; }
        /// <summary>Default 12.</summary>
        public uint MaxEnemies { get; set; }
        /// <summary>Asks for spawn points too, that can be walked to from the party.</summary>
        public Map Map { get; set; }
        public Vec3 PartyPosition { get; set; }
        /// <summary>The least distance of a spawn point from the party.</summary>
        public float Nearest { get; set; }
        /// <summary>The greatest. With a map, it has no default.</summary>
        public float Furthest { get; set; }
        /// <summary>Default "default".</summary>
        public string Stage { get; set; }
        /// <summary>As in a <see cref="Question"/>.</summary>
        public IReadOnlyList<Member> Members { get; set; }
        /// <summary>The target is for whoever the group costs most, not for the mean.</summary>
        public bool ForWeakest { get; set; }
        /// <summary>It comes before the target. Default: no cap.</summary>
        public double MaxWipeChance { get; set; }
        /// <summary>Enemy types, or their tags, that it must not have.</summary>
        public IReadOnlyList<string> Excluded { get; set; }
        /// <summary>The most enemy types. Default: any number.</summary>
        public uint MaxKinds { get; set; }
        /// <summary>The window for its enemies' levels. Default: any.</summary>
        public uint MinLevel { get; set; }
        public uint MaxLevel { get; set; }
        /// <summary>By default, tagged enemies keep to one family.</summary>
        public bool MixFamilies { get; set; }
        /// <summary>One of the rulebook's templates, for it to fill.</summary>
        public string TemplateName { get; set; }
        /// <summary>With a map: up to 16 positions that must see no spawn point.</summary>
        public IReadOnlyList<Vec3> HiddenFrom { get; set; }
        /// <summary>With a map: the points keep within this of one. Default: they scatter.</summary>
        public float PackRadius { get; set; }

        internal unsafe rm_wish ToNative(Scratch scratch)
        {
            var native = new rm_wish
            {
                size = (UIntPtr)sizeof(rm_wish),
                party = Party,
                target = Target,
                target_name = scratch.Text(TargetName),
                seed = Seed,
                required = scratch.Text(Required),
                limits = scratch.Text(Limits),
                max_enemies = MaxEnemies,
                map = Map == null ? null : Map.ToNative(scratch),
                party_position = PartyPosition,
                nearest = Nearest,
                furthest = Furthest,
                stage = scratch.Text(Stage),
                for_weakest = Convert.ToByte(ForWeakest),
                max_wipe_chance = MaxWipeChance,
                max_kinds = MaxKinds,
                min_level = MinLevel,
                max_level = MaxLevel,
                mix_families = Convert.ToByte(MixFamilies),
                template_name = scratch.Text(TemplateName),
                pack_radius = PackRadius,
            };
            native.excluded = scratch.Texts(Excluded, out native.excluded_count);
            native.hidden_from = scratch.Points(HiddenFrom, out native.hidden_from_count);
            native.members = Member.ToNative(Members, scratch, out native.member_count);
            native.players = scratch.Texts(Players, out native.player_count);
            native.allowed = scratch.Texts(Allowed, out native.allowed_count);
            return native;
        }
    }

    public sealed class EnemyGroup
    {
        internal unsafe EnemyGroup(rm_group* given)
        {
            Enemies = Copy.Text(given->enemies);
            Spawns = Copy.Texts(given->spawns, given->spawn_count);
            Target = given->target;
            OnTarget = given->on_target != 0;
            Points = Copy.Points(given->points, given->point_count);
            Levels = Copy.Numbers(given->levels, given->spawn_count);
            Obstacle = Copy.Text(given->obstacle);
        }

        /// <summary>Such as "brute:2+sniper".</summary>
        public string Enemies { get; }
        /// <summary>The same, as one type for each enemy.</summary>
        public IReadOnlyList<string> Spawns { get; }
        public double Target { get; }
        /// <summary>If not, this is the nearest group that is allowed.</summary>
        public bool OnTarget { get; }
        /// <summary>
        /// With a map: one for each spawn, or for the first few if the band is full.
        /// </summary>
        public IReadOnlyList<Vec3> Points { get; }
        /// <summary>One for each spawn; 0 is its type's own.</summary>
        public IReadOnlyList<uint> Levels { get; }
        /// <summary>Why it is not on target, or lacks points, as a sentence; or empty.</summary>
        public string Obstacle { get; }
    }

    /// <summary>
    /// Skill, form and edges are in logits: 0 is a stranger's, and higher is better.
    /// </summary>
    public sealed class PlayerProfile
    {
        internal unsafe PlayerProfile(rm_profile* given)
        {
            Player = Copy.Text(given->player);
            Known = given->known != 0;
            Pinned = given->pinned != 0;
            Fights = given->fights;
            Skill = given->skill;
            SkillUncertainty = given->skill_uncertainty;
            Form = given->form;
            GridCapacity = given->grid_capacity;
            AttackCapacity = given->attack_capacity;
            BotStrength = given->bot_strength;

            var edges = new Dictionary<string, double>();
            for (int i = 0; i < (int)given->edge_count; i++)
                edges[Copy.Text(given->enemies[i])] = given->edges[i];
            Edges = edges;
        }

        public string Player { get; }
        public bool Known { get; }
        public bool Pinned { get; }
        public ulong Fights { get; }
        public double Skill { get; }
        public double SkillUncertainty { get; }
        public double Form { get; }
        /// <summary>Against each type that they have met.</summary>
        public IReadOnlyDictionary<string, double> Edges { get; }
        /// <summary>At the start of a fight on the default stage.</summary>
        public int GridCapacity { get; }
        /// <summary>At the start of a fight on the default stage.</summary>
        public int AttackCapacity { get; }
        /// <summary>For Decide: the one that suits them.</summary>
        public double BotStrength { get; }
    }
}
