// The structs of ringmaster.h, under their own names. All are blittable, so nothing is marshalled:
// a C bool is a byte, and a size_t is a UIntPtr.
using System;

#pragma warning disable 649 // The C library assigns the fields.

namespace Ringmaster.Native
{
    internal unsafe struct rm_options
    {
        public UIntPtr size;
        public IntPtr reallocate, allocator_context;
        public IntPtr engine;
        public Axes axes;
        public uint timeout_ms, max_backoff_ms, max_requests;
        public byte* token, trusted_certificates;
        public uint frame_interval_ms;
    }

    internal unsafe struct rm_engine_options
    {
        public UIntPtr size;
        public byte* rules, store;
    }

    internal unsafe struct rm_group
    {
        public byte* enemies;
        public byte** spawns;
        public UIntPtr spawn_count;
        public double target;
        public byte on_target;
        public Vec3* points;
        public UIntPtr point_count;
        public uint* levels;
        public byte* obstacle;
    }

    internal unsafe struct rm_profile
    {
        public byte* player;
        public byte known, pinned;
        public ulong fights;
        public double skill, skill_uncertainty, form;
        public byte** enemies;
        public double* edges;
        public UIntPtr edge_count;
        public int grid_capacity, attack_capacity;
        public double bot_strength;
    }

    internal unsafe struct rm_blow
    {
        public byte* attack;
        public uint target;
        public float hit_chance, damage;
        public Aim aims_at;
    }

    internal unsafe struct rm_turn
    {
        public Vec3* steps;
        public UIntPtr step_count;
        public rm_blow** blows;
        public UIntPtr blow_count;
        public uint points_left;
    }

    internal unsafe struct rm_event
    {
        public EventKind kind;
        public Status status;
        public byte* message;
        public IntPtr encounter;
        public ulong request;
        public uint actor;
        public byte on_defaults, already_known;
        public double difficulty, baseline;
        public ulong fights;
        public double uncertainty;
        public rm_group* group;
        public rm_profile* profile;
        public rm_turn* turn;
        public rm_decision* decision;
        public double wipe_chance;
        public double* difficulties, uncertainties;
        public UIntPtr player_count;
    }

    internal unsafe struct rm_map
    {
        public UIntPtr size;
        public byte* name, cells;
        public uint width, height;
        public float cell_size;
        public Vec3 origin;
    }

    internal unsafe struct rm_encounter_options
    {
        public UIntPtr size;
        public byte* stage, policy;
        public byte @fixed, turn_based;
        public rm_map* map;
        public ulong seed;
        public byte* label;
        public double target;
        public byte continuous;
    }

    internal unsafe struct rm_fact
    {
        public byte* name, word;
        public double number;
    }

    internal unsafe struct rm_player
    {
        public UIntPtr size;
        public byte* name;
        public double party;
        public float max_health, radius, field_of_view;
        public double dodge;
        public rm_fact* context;
        public UIntPtr context_count;
    }

    internal struct rm_ally
    {
        public UIntPtr size;
        public uint owner;
        public float max_health, radius, dodge;
    }

    internal struct rm_actor
    {
        public UIntPtr size;
        public uint id;
        public Vec3 position;
        public float health;
        public Vec3 forward;
    }

    internal unsafe struct rm_attack
    {
        public byte* name;
        public uint target;
        public int weight;
        public float damage, reach;
        public long not_before_ms;
        public uint duration_ms, cooldown_ms, global_cooldown_ms, warning_ms;
        public float min_reach;
        public uint lingers_ms;
        public Aim aims_at;
    }

    internal unsafe struct rm_order
    {
        public Role role;
        public Reason reason;
        public long since_ms;
        public uint target;
        public Vec3 place, destination;
        public uint ring, slot;
        public byte may_attack, must_stop;
        public rm_attack* attack;
        public int grid_weight, threshold;
        public uint in_line;
        public Vec3* route;
        public UIntPtr route_count;
        public BrainState brain;
        public float damage_factor, armour_factor, healing;
        public uint victim;
        public float arrival_radius;
        public Pace pace;
        public uint enemy;
    }

    internal struct rm_capacity
    {
        public int grid, attack, grid_free, attack_free;
        public float tempo, intensity;
    }

    internal unsafe struct rm_member
    {
        public UIntPtr size;
        public double strength, start_health;
        public rm_fact* context;
        public UIntPtr context_count;
    }

    internal unsafe struct rm_result
    {
        public UIntPtr size;
        public byte* id, player, enemies;
        public double party, difficulty;
        public Outcome outcome;
        public byte against_bot;
        public double bot_strength;
        public byte* stage, label;
        public uint party_size;
        public long played_at_s;
        public rm_member* member;
    }

    internal unsafe struct rm_question
    {
        public UIntPtr size;
        public byte** players;
        public UIntPtr player_count;
        public byte* enemies;
        public double party;
        public byte* stage;
        public rm_member* members;
        public UIntPtr member_count;
    }

    internal unsafe struct rm_wish
    {
        public UIntPtr size;
        public byte** players;
        public UIntPtr player_count;
        public double party, target;
        public byte* target_name;
        public ulong seed;
        public byte** allowed;
        public UIntPtr allowed_count;
        public byte* required, limits;
        public uint max_enemies;
        public rm_map* map;
        public Vec3 party_position;
        public float nearest, furthest;
        public byte* stage;
        public rm_member* members;
        public UIntPtr member_count;
        public byte for_weakest;
        public double max_wipe_chance;
        public byte** excluded;
        public UIntPtr excluded_count;
        public uint max_kinds, min_level, max_level;
        public byte mix_families;
        public byte* template_name;
        public Vec3* hidden_from;
        public UIntPtr hidden_from_count;
        public float pack_radius;
    }

    internal unsafe struct rm_unit
    {
        public UIntPtr size;
        public uint id, side, place, level;
        public byte* type, faction;
        public double experience, durability_lost, energy_lost;
        public double durability, energy, attack, defence, speed, recovery;
    }

    internal unsafe struct rm_battle
    {
        public UIntPtr size;
        public rm_unit* units;
        public UIntPtr unit_count;
        public uint mover, turn;
        public ulong seed;
    }

    internal struct rm_effect
    {
        public uint unit;
        public byte destroyed;
        public double durability_change, energy_change, durability_lost, energy_lost;
    }

    internal unsafe struct rm_action
    {
        public byte* method;
        public uint target, next_mover;
        public double experience, score;
        public rm_effect** effects;
        public UIntPtr effect_count;
    }

    internal struct rm_sheet
    {
        public uint unit;
        public double cost, durability, energy, attack, defence, speed, recovery;
    }

    internal unsafe struct rm_decision
    {
        public rm_action** actions;
        public UIntPtr action_count;
        public Bot bot;
        public byte draw;
        public uint mover;
        public rm_sheet** sheets;
        public UIntPtr sheet_count;
    }
}
